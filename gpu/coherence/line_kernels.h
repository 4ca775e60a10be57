#pragma once

#include <span>

#include "gpu/runtime/samples.h"

/// The vectorised loops of the CPU twin, chosen for the processor at run time. A "line" is four planes of
/// floats, `stride` apart, that hold the members of Terms. Counts are multiples of `lineStep`.
namespace burstlens::line_kernels {

/// The floats in the widest vector that is used.
inline constexpr int lineStep = 16;

/// Terms of `count` pixels, whose samples are of the given complex types.
void terms(const void* reference, SampleType referenceType, const void* secondary, SampleType secondaryType, int count,
           float* line, int stride);

/// out[i] = parts[0][i] + parts[1][i] + …, in that order. Meanwhile, the 2·count bytes from `soon` are brought into the
/// cache.
void sum(std::span<const float* const> parts, int count, float* out, const std::byte* soon);

/// Turns window sums into planes of the complex coherence (re, im) and its magnitude, in place. `centrePower`
/// is zero where the pixel is not valid; there the planes get 0, 0 and NaN.
void finish(float* line, int stride, const float* centrePower, int count);

}  // namespace burstlens::line_kernels
