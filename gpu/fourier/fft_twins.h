#pragma once

#include "gpu/fourier/fft.h"

namespace burstlens {

void fftCpu(CFloat32* data, Size size, std::int64_t count, FftDirection direction, Stream& stream);
/// Needs `hasCufft`.
void fftCuda(CFloat32* data, Size size, std::int64_t count, FftDirection direction, Stream& stream);
bool hasCufft();

/// The forward transform on a card, for the lengths that need no plan of cuFFT's. Returns false for the others.
bool transformRowsWithoutPlan(CFloat32* rows, int length, int count, Stream& stream);

}  // namespace burstlens
