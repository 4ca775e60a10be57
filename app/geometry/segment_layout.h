#pragma once

#include <memory>
#include <optional>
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

/// Where the segments of one swath lie across the scene.
struct SwathColumns {
    std::string name;
    int sceneSample = 0;  ///< Of their sample 0.
    int samples = 0;
    /// The scene's samples that the swath fills. Neighbours join in the middle of the ground that they share.
    int firstShown = 0;
    int endShown = 0;
};

/// Where one segment, a burst or a whole image, lies in the scene. It is as wide as its swath.
struct Placement {
    int number = 1;     ///< As the user counts bursts.
    int sceneLine = 0;  ///< Of the segment's line 0.
    int lines = 0;
    LineRange valid;  ///< In the segment's own lines.
    Sampling sampling;
    std::size_t swath = 0;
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
    std::vector<Placement> segments;  ///< Swath by swath, each in order of time.
    std::vector<Overlap> overlaps;
    double lineInterval = 0;  ///< In seconds. It is 0 for an image without bursts.

    /// From near to far range. Empty for one swath without a name that is as wide as the scene.
    std::vector<SwathColumns> swaths;

    static SegmentLayout ofWholeImage(Size size, const Sampling& sampling);

    bool hasBursts() const { return lineInterval > 0; }
    bool isFrame() const { return swaths.size() > 1; }

    SwathColumns columnsOf(std::size_t segment) const;
    /// The scene's lines that are valid in a segment and in the next. There may be none.
    LineRange commonLines(std::size_t earlier) const;
    /// The scene's line from which the next segment is shown: the middle of the overlap.
    int seamAfter(std::size_t segment) const;
    /// The scene's lines that a segment fills.
    LineRange shownLines(std::size_t segment) const;
    /// The scene's pixels that it fills.
    Region shownRegion(std::size_t segment) const;

    /// All of an overlap, which may reach beyond the scene.
    Region placeOf(const Overlap& overlap) const;

    /// The segment that fills a pixel, if any does.
    std::optional<std::size_t> segmentAt(int line, int sample) const;

    /// The same scene with only some segments, which are consecutive within each swath.
    SegmentLayout only(const std::vector<std::size_t>& kept) const;

    /// The same segments, in a scene that is a part of this one.
    SegmentLayout cropped(Region region) const;

    /// Joins a raster for each segment into the scene.
    RasterPtr join(const std::vector<RasterPtr>& rasters) const;
    /// "1-2" from the bursts' numbers, and in a frame "IW1 1-2".
    std::string nameOf(const Overlap& overlap) const;
};

/// The first block of `looks` pixels whose middle pixel lies at an edge or after it. A block that a join cuts goes to
/// the segment that has its middle.
inline int firstBlockFrom(int edge, int looks) { return divideUp(std::max(0, edge - looks / 2), looks); }

}  // namespace burstlens
