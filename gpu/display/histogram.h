#pragma once

#include <optional>
#include <vector>

#include "gpu/display/quantity.h"
#include "gpu/runtime/buffer.h"

namespace burstlens {

/// Counts of values rounded to the nearest of `steps` + 1 even levels, from range.low to range.high. Values
/// beyond the range count at its ends.
struct Histogram {
    Range range;
    std::vector<std::int64_t> counts;
    std::int64_t total = 0;
    std::optional<double> mean;  ///< Of the values themselves, not of their levels.

    std::int64_t bytes() const { return std::ssize(counts) * 8; }
    double level(std::size_t index) const;
    /// To the nearest level. Between two values, as for the median of an even count, it interpolates.
    std::optional<double> quantile(double share) const;
    /// The share of the values whose level is `threshold` or more.
    std::optional<double> shareFrom(double threshold) const;
    /// Shares of the total in `bins` equal parts of the range.
    std::vector<double> shares(int bins) const;
};

/// Builds a histogram on a device, strip by strip. All sums are integers, so the result is the same for any
/// cut into strips.
class HistogramCounter {
public:
    HistogramCounter(Range range, int steps, Stream& stream);

    /// NaN is not counted.
    void add(View<const float> values, Stream& stream);
    Histogram result(Stream& stream) const;

private:
    Range range_;
    int steps_;
    Buffer counts_;
};

}  // namespace burstlens
