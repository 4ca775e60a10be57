#pragma once

#include <array>
#include "app/engine/context.h"
#include "app/inspections/interferogram/cells.h"

namespace burstlens::inspections {

/// The phase along a line, unwrapped from its start. The line is straight on the ground where the grid knows the
/// ground.
struct MotionProfile {
    enum class Stop { LowCoherence, NoData, AmbiguousStep };

    /// From the line's start, about a cell apart. They are metres if `isInMetres`, and else pixels.
    std::vector<double> distances;
    /// 0 at the first that is known, and NaN in a gap or from a stop on. They are centimetres towards the satellite if
    /// `isInCentimetres`, and else radians.
    std::vector<double> values;
    bool isInMetres = false;
    bool isInCentimetres = false;
    double length = 0;  ///< Of the whole line, of which the part in the scene is measured.

    std::optional<Stop> stop;   ///< A product that came unwrapped has gaps instead.
    std::size_t unwrapped = 0;  ///< How many values there are before the stop.
    std::optional<double> lowestCoherence;

    bool hasGaps() const;
    /// The indices of the lowest value and of the highest. None without two values.
    std::optional<std::array<std::size_t, 2>> extremes() const;
    std::optional<double> peakToTrough() const;

    /// Why it stops, and where, as a sentence. Empty if it does not.
    std::string whyStopped() const;
};

/// `line` has two ends, in the scene's pixels.
MotionProfile profileMotion(const InterferogramCells& cells, const std::vector<Point>& line,
                            const InterferogramSettings& settings, Context& context);

}  // namespace burstlens::inspections
