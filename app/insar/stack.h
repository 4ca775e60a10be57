#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "app/geometry/orbit.h"
#include "app/model/acquisition.h"

namespace burstlens::insar {

using DateIndex = std::size_t;

/// Two bursts over the same ground. Indices count from 0.
struct BurstMatch {
    std::size_t reference = 0;
    std::size_t secondary = 0;
    Baseline baseline;  ///< At the reference's centre.
    /// How much later on the ground the secondary's burst lies. Bursts that are out of step share less spectrum.
    double lagSeconds = 0;
};

/// A date's samples on one of the reference's segments, with a further shift in lines added to their positions.
using AlignedSegment = std::function<RasterPtr(double shiftLines)>;

struct StackDate {
    std::vector<AlignedSegment> segments;
    /// The middle burst that it has in common with the first date, where orbits have matched them.
    std::optional<BurstMatch> match;
};

struct Interferogram;

/// Any number of dates, on the segments of the first. Each date's rasters are the same in all its pairs, so it is read
/// and resampled once for as long as the cache holds it.
struct Stack : std::enable_shared_from_this<Stack> {
    SegmentLayout layout;
    Grid grid;
    std::vector<StackDate> dates;
    bool canShift = false;  ///< Whether the dates take a shift other than 0.
    std::optional<Truth> truth;

    Interferogram pair(DateIndex reference, DateIndex secondary) const;
    /// The scene, from a raster for each segment.
    Field mosaic(const std::function<RasterPtr(std::size_t segment)>& part) const;
    /// One date's complex samples over the whole scene.
    Field slc(DateIndex date, double shiftLines = 0) const;
};

using StackPtr = std::shared_ptr<const Stack>;

/// Two dates of a stack.
struct Interferogram {
    StackPtr stack;
    DateIndex referenceDate = 0;
    DateIndex secondaryDate = 1;

    const SegmentLayout& layout() const { return stack->layout; }
    RasterPtr reference(std::size_t segment) const { return stack->dates[referenceDate].segments[segment](0); }
    RasterPtr secondary(std::size_t segment, double shiftLines = 0) const {
        return stack->dates[secondaryDate].segments[segment](shiftLines);
    }
};

/// A stack of channels that are coregistered already, and have one layout.
StackPtr stackCoregistered(const std::vector<const RadarChannel*>& channels, const std::optional<Truth>& truth = {});

/// A stack of one complex image.
StackPtr stackAlone(const Field& samples);

}  // namespace burstlens::insar
