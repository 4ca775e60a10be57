#include "gpu/runtime/device.h"

#include <charconv>
#include <optional>

#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/dispatch.h"
#include "gpu/runtime/errors.h"
#include "gpu/runtime/system.h"

namespace burstlens {
namespace {

std::optional<int> cudaIndexOf(std::string_view request) {
    if (request == "cuda") return 0;
    if (!request.starts_with("cuda:")) return std::nullopt;
    const std::string_view digits = request.substr(5);
    int index = -1;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error != std::errc() || end != digits.data() + digits.size() || index < 0) return std::nullopt;
    return index;
}

Device openCuda([[maybe_unused]] int index) {
    if constexpr (builtWithCuda) return {index, cuda_api::open(index), {}};
    throw DeviceError("this build has no CUDA support");
}

Device openCpu(std::string whyNotCuda) {
    if constexpr (builtWithCpu) return {-1, "CPU", std::move(whyNotCuda)};
    throw DeviceError("this build has no CPU operators");
}

}  // namespace

std::string Device::id() const { return isCuda() ? "cuda:" + std::to_string(cudaIndex) : "cpu"; }

bool isDeviceRequest(std::string_view request) {
    return request == "auto" || request == "cpu" || cudaIndexOf(request).has_value();
}

Device selectDevice(std::string_view request) {
    require(isDeviceRequest(request), "the device is auto, cpu, cuda or cuda:N");
    if (request == "cpu") return openCpu({});
    try {
        return openCuda(cudaIndexOf(request).value_or(0));
    } catch (const DeviceError& error) {
        if (request == "auto") return openCpu(error.what());
        throw DeviceError("cannot use " + std::string(request) + ": " + error.what());
    }
}

std::int64_t freeMemory(const Device& device) {
    if constexpr (builtWithCuda) {
        if (device.isCuda()) return cuda_api::freeMemory(device.cudaIndex);
    }
    return availableHostMemory();
}

}  // namespace burstlens
