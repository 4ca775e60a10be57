#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/engine/raster.h"

namespace burstlens {

/// Lines [first, end).
struct LineRange {
    int first = 0;
    int end = 0;

    int count() const { return end - first; }
};

/// A value along range, given at even steps from the first sample to the last.
struct AlongRange {
    std::vector<double> values;

    /// `share` is 0 at the first sample and 1 at the last.
    double at(double share) const;
};

struct DopplerRamp;

/// What a file says of an image's frequencies. What it does not say is 0 or empty.
struct Sampling {
    double lineInterval = 0;
    double rangeRateHz = 0;
    AlongRange centroidHz;
    /// The Doppler ramp of a TOPS burst, with the centroid in it. Its sample 0 is the raster's `rampSample`.
    std::shared_ptr<const DopplerRamp> ramp;
    int rampSample = 0;
};

/// Where one segment, a burst or a whole image, lies in the scene. It is as wide as the scene.
struct Placement {
    int number = 1;     ///< As the user counts bursts.
    int sceneLine = 0;  ///< Of the segment's line 0.
    int lines = 0;
    LineRange valid;  ///< In the segment's own lines.
    Sampling sampling;
};

/// The lines that two consecutive bursts both see.
struct Overlap {
    std::size_t earlier = 0;  ///< The index of the forward look's burst. The backward look's is the next.
    LineRange sceneLines;
    AlongRange separationHz;
    /// The time between the two looks, in which Doppler rises by the separation. 0 if it is not known.
    double cycleSeconds = 0;
};

/// How the segments of a date make one scene.
struct SegmentLayout {
    Size size;
    std::vector<Placement> segments;
    std::vector<Overlap> overlaps;
    double lineInterval = 0;  ///< In seconds. It is 0 for an image without bursts.

    static SegmentLayout ofWholeImage(Size size, const Sampling& sampling);

    bool hasBursts() const { return lineInterval > 0; }
    /// The scene's lines that are valid in a segment and in the next. There may be none.
    LineRange commonLines(std::size_t earlier) const;
    /// The scene's line from which the next segment is shown: the middle of the overlap.
    int seamAfter(std::size_t segment) const;
    /// The scene's lines that a segment fills.
    LineRange shownLines(std::size_t segment) const;
    /// Joins a raster for each segment into the scene.
    RasterPtr join(const std::vector<RasterPtr>& rasters) const;
    /// "1-2", from the bursts' numbers.
    std::string nameOf(const Overlap& overlap) const;
};

}  // namespace burstlens
