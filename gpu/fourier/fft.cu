#include <cuda_runtime.h>

#include <list>
#include <tuple>

#include "gpu/fourier/fft_twins.h"
#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/system.h"

namespace burstlens {
namespace {

constexpr std::size_t mostPlans = 24;

// The few parts of cuFFT's C interface that are used. They are declared here because cufft.h comes with the library and
// not with the compiler, and the library is only needed at run time.
using CufftHandle = int;
enum class CufftResult { Success = 0, AllocationFailed = 2 };
constexpr int cufftComplexToComplex = 0x29;
constexpr int cufftForward = -1;
constexpr int cufftInverse = 1;
/// CUDA 12 comes with libcufft.so.11, and CUDA 13 with libcufft.so.12.
constexpr int cufftMajorVersion = CUDART_VERSION / 1000 - 1;

/// cuFFT is large and not part of the driver, so the program must start without it.
struct Cufft {
    void* library = nullptr;
    CufftResult (*planMany)(CufftHandle* plan, int rank, int* sides, int* inSides, int inStride, int inDistance,
                            int* outSides, int outStride, int outDistance, int type, int count) = nullptr;
    CufftResult (*setStream)(CufftHandle plan, cudaStream_t stream) = nullptr;
    CufftResult (*execute)(CufftHandle plan, float2* in, float2* out, int direction) = nullptr;
    CufftResult (*destroy)(CufftHandle plan) = nullptr;

    Cufft() {
        const std::string name = "libcufft.so." + std::to_string(cufftMajorVersion);
        const char* chosen = std::getenv("BURSTLENS_CUFFT");
        for (const std::string& path :
             chosen != nullptr ? std::list<std::string>{chosen} : std::list{name, "/usr/local/cuda/lib64/" + name}) {
            if (library == nullptr) library = openLibrary(path);
        }
        const auto find = [this]<class Function>(Function& function, const char* symbol) {
            function = reinterpret_cast<Function>(findSymbol(library, symbol));
        };
        find(planMany, "cufftPlanMany");
        find(setStream, "cufftSetStream");
        find(execute, "cufftExecC2C");
        find(destroy, "cufftDestroy");
    }
};

const Cufft& cufft() {
    static const Cufft loaded;
    return loaded;
}

void check(CufftResult result) {
    if (result == CufftResult::AllocationFailed) throw OutOfMemory("the card has no room for a Fourier transform");
    if (result != CufftResult::Success)
        throw DeviceError("cuFFT failed with code " + std::to_string(static_cast<int>(result)));
}

/// A plan has scratch memory, and so belongs to one stream.
struct Plan {
    using Key = std::tuple<void*, int, int, std::int64_t>;

    Key key;
    CufftHandle handle = 0;

    Plan(Key wanted, Size size, std::int64_t count) : key(wanted) {
        const bool flat = size.lines == 1 || size.samples == 1;
        int sides[2]{flat ? static_cast<int>(size.pixels()) : size.lines, size.samples};
        check(cufft().planMany(&handle, flat ? 1 : 2, sides, nullptr, 1, 0, nullptr, 1, 0, cufftComplexToComplex,
                               static_cast<int>(count)));
        // Planning uploads its tables on the default stream, which ours do not wait for.
        cuda_api::synchronize(nullptr);
    }
    Plan(const Plan&) = delete;
    ~Plan() { cufft().destroy(handle); }
};

}  // namespace

bool hasCufft() {
    return cufft().planMany != nullptr && cufft().setStream != nullptr && cufft().execute != nullptr &&
           cufft().destroy != nullptr;
}

void fftCuda(CFloat32* data, Size size, std::int64_t count, FftDirection direction, Stream& stream) {
    thread_local std::list<Plan> plans;  // The most recently used first.
    void* queue = stream.handle().get();
    const Plan::Key key{queue, size.lines, size.samples, count};
    const auto known = std::find_if(plans.begin(), plans.end(), [&](const Plan& plan) { return plan.key == key; });
    if (known != plans.end())
        plans.splice(plans.begin(), plans, known);
    else
        plans.emplace_front(key, size, count);
    if (plans.size() > mostPlans) plans.pop_back();
    auto* points = reinterpret_cast<float2*>(data);
    check(cufft().setStream(plans.front().handle, static_cast<cudaStream_t>(queue)));
    check(cufft().execute(plans.front().handle, points, points,
                          direction == FftDirection::Forward ? cufftForward : cufftInverse));
}

}  // namespace burstlens
