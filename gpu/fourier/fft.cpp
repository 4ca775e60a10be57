#include "gpu/fourier/fft_twins.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/dispatch.h"

namespace burstlens {

std::string whyNoDeviceFft([[maybe_unused]] const Device& device) {
    if constexpr (builtWithCuda) {
        if (device.isCuda() && !hasCufft())
            return "cuFFT (libcufft) is not installed, so Fourier transforms run on the CPU with FFTW";
    }
    return {};
}

void fft(CFloat32* data, Size size, std::int64_t count, FftDirection direction, Stream& stream) {
    require(size.lines >= 1 && size.samples >= 1 && count >= 0, "a transform needs at least one point");
    if (count == 0 || size.pixels() == 1) return;
    if (whyNoDeviceFft(stream.device()).empty()) {
        BURSTLENS_DISPATCH(stream, fft, data, size, count, direction);
    } else if constexpr (builtWithCpu) {
        const Buffer host = Buffer::onHost(count * size.pixels() * std::int64_t{sizeof(CFloat32)});
        copyBytes(data, host.data(), host.bytes(), stream);
        stream.synchronize();
        fftCpu(host.data<CFloat32>(), size, count, direction, stream);
        copyBytes(host.data(), data, host.bytes(), stream);
        stream.synchronize();
    } else {
        throw DeviceError("Fourier transforms need cuFFT, or a build with FFTW");
    }
}

}  // namespace burstlens
