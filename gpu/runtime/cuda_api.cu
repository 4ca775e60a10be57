#include <cuda_runtime.h>

#include <deque>
#include <limits>
#include <mutex>

#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/errors.h"

namespace burstlens::cuda_api {
namespace {

void check(cudaError_t status, const char* action) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Otherwise the next launch would be blamed for it.
    const std::string message = std::string("CUDA could not ") + action + ": " + cudaGetErrorString(status);
    if (status == cudaErrorMemoryAllocation) throw OutOfMemory(message);
    throw DeviceError(message);
}

cudaStream_t native(void* stream) { return static_cast<cudaStream_t>(stream); }

/// Pinning takes milliseconds, and unpinning waits for the whole card. So the blocks that were freed last are kept, for
/// the next frame or upload of their size.
class IdlePinnedBlocks {
public:
    void* take(std::int64_t bytes) {
        const std::scoped_lock lock(mutex_);
        for (auto block = blocks_.begin(); block != blocks_.end(); ++block) {
            if (block->bytes != bytes) continue;
            void* memory = block->memory;
            bytes_ -= bytes;
            blocks_.erase(block);
            return memory;
        }
        return nullptr;
    }

    void give(void* memory, std::int64_t bytes) {
        constexpr std::int64_t mostBytes = 128 << 20;
        const std::scoped_lock lock(mutex_);
        blocks_.push_front({memory, bytes});
        for (bytes_ += bytes; bytes_ > mostBytes; blocks_.pop_back()) {
            bytes_ -= blocks_.back().bytes;
            cudaFreeHost(blocks_.back().memory);
        }
    }

private:
    struct Block {
        void* memory;
        std::int64_t bytes;
    };

    std::mutex mutex_;
    std::deque<Block> blocks_;
    std::int64_t bytes_ = 0;
};

/// Never launched: asking for its attributes tells whether the build has code for the card.
__global__ void architectureProbe() {}

}  // namespace

std::string open(int index) {
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        throw DeviceError("no NVIDIA driver is installed");
    }
    int count = 0;
    check(cudaGetDeviceCount(&count), "find a card");
    if (index >= count) {
        throw DeviceError("there is no CUDA device " + std::to_string(index) + " (" + std::to_string(count) +
                          " found, counted from 0)");
    }
    makeCurrent(index);
    cudaDeviceProp card{};
    check(cudaGetDeviceProperties(&card, index), "describe the card");
    cudaFuncAttributes attributes{};
    if (cudaFuncGetAttributes(&attributes, architectureProbe) != cudaSuccess) {
        cudaGetLastError();
        throw DeviceError(std::string("this build has no kernels for the ") + card.name + " (sm_" +
                          std::to_string(card.major * 10 + card.minor) + ")");
    }
    // Freed tiles stay in the pool, so that a moving slider never waits for the driver's allocator.
    cudaMemPool_t pool = nullptr;
    check(cudaDeviceGetDefaultMemPool(&pool, index), "open the memory pool");
    std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep), "configure the memory pool");
    return card.name;
}

void makeCurrent(int index) { check(cudaSetDevice(index), "select the card"); }

std::int64_t freeMemory(int index) {
    makeCurrent(index);
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "measure its memory");
    cudaMemPool_t pool = nullptr;
    std::uint64_t reserved = 0;
    std::uint64_t used = 0;
    check(cudaDeviceGetDefaultMemPool(&pool, index), "open the memory pool");
    check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved), "measure its pool");
    check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used), "measure its pool");
    return static_cast<std::int64_t>(free + reserved - used);
}

std::shared_ptr<void> createStream(int index) {
    makeCurrent(index);
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
    return {stream, [](void* done) { cudaStreamDestroy(native(done)); }};
}

void synchronize(void* stream) { check(cudaStreamSynchronize(native(stream)), "finish its work"); }

std::shared_ptr<void> recordEvent(void* stream) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "create an event");
    std::shared_ptr<void> owner(event, [](void* done) { cudaEventDestroy(static_cast<cudaEvent_t>(done)); });
    check(cudaEventRecord(event, native(stream)), "record an event");
    return owner;
}

void waitOnStream(void* stream, void* event) {
    check(cudaStreamWaitEvent(native(stream), static_cast<cudaEvent_t>(event)), "order two streams");
}

void waitOnHost(void* event) { check(cudaEventSynchronize(static_cast<cudaEvent_t>(event)), "finish its work"); }

std::shared_ptr<std::byte> allocate(std::int64_t bytes, int index, const std::shared_ptr<void>& stream) {
    void* memory = nullptr;
    check(cudaMallocAsync(&memory, bytes, native(stream.get())), "allocate memory");
    return {static_cast<std::byte*>(memory), [stream, index](std::byte* done) {
                cudaSetDevice(index);
                cudaFreeAsync(done, native(stream.get()));
            }};
}

std::shared_ptr<std::byte> allocatePinned(std::int64_t bytes) {
    static const auto idle = std::make_shared<IdlePinnedBlocks>();
    void* memory = idle->take(bytes);
    if (memory == nullptr) check(cudaMallocHost(&memory, bytes), "allocate pinned memory");
    return {static_cast<std::byte*>(memory), [pool = idle, bytes](std::byte* done) { pool->give(done, bytes); }};
}

void copyLines(void* to, std::int64_t toPitch, const void* from, std::int64_t fromPitch, std::int64_t lineBytes,
               int lines, void* stream) {
    if (lines == 1 || (toPitch == lineBytes && fromPitch == lineBytes)) {
        check(cudaMemcpyAsync(to, from, lineBytes * lines, cudaMemcpyDefault, native(stream)), "copy");
    } else {
        check(cudaMemcpy2DAsync(to, toPitch, from, fromPitch, lineBytes, lines, cudaMemcpyDefault, native(stream)),
              "copy");
    }
}

void fillLines(void* to, std::int64_t pitch, int byte, std::int64_t lineBytes, int lines, void* stream) {
    if (lines == 1 || pitch == lineBytes) {
        check(cudaMemsetAsync(to, byte, lineBytes * lines, native(stream)), "clear memory");
    } else {
        check(cudaMemset2DAsync(to, pitch, byte, lineBytes, lines, native(stream)), "clear memory");
    }
}

void checkLaunch(const char* kernel) {
    const cudaError_t status = cudaGetLastError();
    if (status != cudaSuccess) check(status, (std::string("launch ") + kernel).c_str());
}

}  // namespace burstlens::cuda_api
