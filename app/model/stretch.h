#pragma once

#include "app/model/recording.h"

namespace burstlens {

/// Samples that follow each other without a retune or a gap: one capture, or several that join.
struct Stretch {
    std::int64_t first = 0;
    std::int64_t end = 0;
    int firstCapture = 1;  ///< Captures are numbered from 1.
    int lastCapture = 1;
    std::optional<double> centreHz;
};

/// In order, and at least one.
std::vector<Stretch> listStretches(const Recording& recording);

/// The stretch that holds most of the samples from `first` up to `end`, cut to them.
Stretch stretchUnder(const std::vector<Stretch>& stretches, std::int64_t first, std::int64_t end);

}  // namespace burstlens
