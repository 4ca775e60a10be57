#pragma once

#include <vector>

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

namespace burstlens {

/// Segments of one size that cover a region. Where they do not fit evenly, they overlap evenly. A size of 1 × L
/// gives a range spectrum, L × 1 an azimuth spectrum, and any other a two-dimensional one.
struct Segments {
    Region region;
    Size size;  ///< No larger than the region.

    Size count() const { return {divideUp(region.lines, size.lines), divideUp(region.samples, size.samples)}; }
    /// The pixels under rows [first, end) of the segments.
    Region rows(int first, int end) const;
    /// Σ w² of a segment's Hann window.
    double windowEnergy() const;
};

struct SpectrumInput {
    ConstView samples;       ///< Real or complex. No-data adds nothing.
    View<const float> mask;  ///< If it is given, neither do pixels at which it is not above 0.
    float mean = 0;          ///< Taken off real samples first, which is as if no-data were filled with it.
};

/// Adds |X|² of each Hann-windowed segment in rows [first, end) to `power`, which has an entry for each bin, in FFT
/// order.
void addPower(const SpectrumInput& in, const Segments& segments, int first, int end, std::vector<double>& power,
              Stream& stream);

}  // namespace burstlens
