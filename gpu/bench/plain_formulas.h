#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "gpu/esd/esd.h"

/// The operators' definitions, one pixel at a time in double precision, sharing no code with the operators.
/// Benchmarks check their answers against them, and so do the tests. Views are on the host.
namespace burstlens::plain {

using Complex = std::complex<double>;

/// 0 outside the view, and for a sample that is not finite.
Complex sampleAt(ConstView view, int line, int sample);

/// Σ m s* / sqrt(Σ|m|² Σ|s|²). None where the pixel is not valid in both images.
std::optional<Complex> coherenceAt(PairView pair, Window window, int line, int sample);

struct EsdPixel {
    double coherence;
    Complex phasor;
};

std::optional<EsdPixel> esdAt(OverlapView overlap, Window window, int line, int sample);

/// Σ x[n]·exp(sign·2πj·kn/N).
std::vector<std::complex<double>> dft(const std::vector<std::complex<double>>& x, int sign);

}  // namespace burstlens::plain
