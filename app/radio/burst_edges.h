#pragma once

#include <optional>
#include <span>

namespace burstlens::radio {

/// A burst in a series of powers, in which value i covers [i, i + 1).
struct BurstEdges {
    /// Where the power is half way between the floor and the plateau, or the ends of the series.
    double start = 0;
    double end = 0;
    double plateau = 0;  ///< The median inside.
    double floor = 0;    ///< The median outside.
};

/// The burst with the most energy. It reaches across dips that are shorter than what lies on both sides of them. None
/// unless it stands out from the scatter of the rest.
std::optional<BurstEdges> findBurstEdges(std::span<const double> powers);

}  // namespace burstlens::radio
