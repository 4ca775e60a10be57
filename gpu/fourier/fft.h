#pragma once

#include <string>

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

namespace burstlens {

enum class FftDirection { Forward, Inverse };

/// Transforms `count` arrays of `size` in place, unscaled. They follow each other on the stream's device. On a card
/// this is cuFFT, which is loaded on first use. Without it, the data goes to FFTW and back.
void fft(CFloat32* data, Size size, std::int64_t count, FftDirection direction, Stream& stream);

/// One array in host memory, on the calling thread, with FFTW.
void fftOnHost(CFloat32* data, Size size, FftDirection direction);

/// Why this device's transforms run on the host, or nothing.
std::string whyNoDeviceFft(const Device& device);

}  // namespace burstlens
