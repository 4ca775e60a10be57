#include "gpu/runtime/stream.h"

#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/dispatch.h"
#include "gpu/runtime/errors.h"

namespace burstlens {

void Event::wait() const {
    if constexpr (builtWithCuda) {
        if (handle_) cuda_api::waitOnHost(handle_.get());
    }
}

Stream::Stream(Device device) : device_(std::move(device)) {
    const bool built = (device_.isCuda() && builtWithCuda) || (!device_.isCuda() && builtWithCpu);
    if (!built) throw DeviceError("this build has no operators for " + device_.id());
    if constexpr (builtWithCuda) {
        if (device_.isCuda()) handle_ = cuda_api::createStream(device_.cudaIndex);
    }
}

const std::shared_ptr<void>& Stream::handle() const {
    if constexpr (builtWithCuda) {
        if (handle_) cuda_api::makeCurrent(device_.cudaIndex);
    }
    return handle_;
}

void Stream::synchronize() const {
    if constexpr (builtWithCuda) {
        if (handle_) cuda_api::synchronize(handle().get());
    }
}

Event Stream::record() const {
    Event event;
    if constexpr (builtWithCuda) {
        if (handle_) event.handle_ = cuda_api::recordEvent(handle().get());
    }
    return event;
}

void Stream::waitFor([[maybe_unused]] const Event& event) const {
    if constexpr (builtWithCuda) {
        if (handle_ && event.handle_) cuda_api::waitOnStream(handle().get(), event.handle_.get());
    }
}

}  // namespace burstlens
