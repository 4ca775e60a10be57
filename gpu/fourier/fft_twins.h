#pragma once

#include "gpu/fourier/fft.h"

namespace burstlens {

void fftCpu(CFloat32* data, Size size, std::int64_t count, FftDirection direction, Stream& stream);
/// Needs `hasCufft`.
void fftCuda(CFloat32* data, Size size, std::int64_t count, FftDirection direction, Stream& stream);
bool hasCufft();

}  // namespace burstlens
