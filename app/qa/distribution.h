#pragma once

#include "app/qa/measures.h"

namespace burstlens::qa {

/// One measure's values over one group, for a histogram.
struct Spread {
    const Measure* measure = nullptr;
    std::vector<double> values;  ///< Rising. Of a shift or a lag, its size.
    double median = 0;
    /// The preset's, the usual one, or that beyond which a value is an outlier. None if nothing limits it.
    std::optional<double> limit;
    double axisEnd = 1;  ///< A round value beyond all of these. The axis starts at 0.

    /// None if no item of the group has the measure.
    static std::optional<Spread> of(const Measure& measure, const Delivery& delivery, const std::string& group,
                                    const Limits& limits);

    int binOf(double value, int bins) const {
        return std::min(bins - 1, static_cast<int>(std::min(1.0, value / axisEnd) * bins));
    }
    std::vector<int> counts(int bins) const;
    bool isBeyond(double value) const { return limit && measure->worse * (value - *limit) > 0; }
};

}  // namespace burstlens::qa
