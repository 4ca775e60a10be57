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

/// A shift along track, in lines, that may grow through a segment.
struct AzimuthShift {
    double lines = 0;  ///< At the segment's line 0.
    double perLine = 0;

    double at(double line) const { return lines + perLine * line; }
    bool operator==(const AzimuthShift&) const = default;
};

/// A date's samples on one of the reference's segments, with a further shift added to their positions.
using AlignedSegment = std::function<RasterPtr(AzimuthShift shift)>;

/// How the radar sees the middle of a scene.
struct Viewing {
    double wavelength = 0;  ///< In metres, as the slant range is.
    double slantRange = 0;
    double incidence = 0;  ///< In radians.

    /// The height in metres that makes one fringe.
    double heightOfAmbiguity(double perpendicularBaseline) const {
        return wavelength * slantRange * std::sin(incidence) / (2 * std::abs(perpendicularBaseline));
    }
};

struct StackDate {
    std::vector<AlignedSegment> segments;
    /// The middle burst that it has in common with the first date, where orbits have matched them.
    std::optional<BurstMatch> match;
    std::optional<Instant> time;
    std::optional<double> perpendicularBaseline;  ///< In metres, from one date of the stack.
    std::string name;                             ///< Of a date without a time.
};

/// What coregistration by correlation has measured, and taken out.
struct AppliedOffset {
    Position atCentre;
    double rmsPixels = 0;
};

struct Interferogram;

/// Any number of dates, on the segments of the first. Each date's rasters are the same in all its pairs, so it is read
/// and resampled once for as long as the cache holds it.
struct Stack : std::enable_shared_from_this<Stack> {
    SegmentLayout layout;
    Grid grid;
    std::vector<StackDate> dates;
    bool canShift = false;  ///< Whether the dates take a shift other than 0.
    std::optional<Viewing> viewing;
    std::optional<Truth> truth;
    bool isFlattenedElsewhere = false;  ///< Another processor has taken out the flat Earth and the topography.
    std::optional<AppliedOffset> appliedOffset;
    std::string key = uniqueKey();  ///< Names it in the keys of results, without touching a date's rasters.

    Interferogram pair(DateIndex reference, DateIndex secondary) const;
    /// The scene, from a raster for each segment.
    Field mosaic(const std::function<RasterPtr(std::size_t segment)>& part) const;
    /// One date's complex samples over the whole scene.
    Field slc(DateIndex date) const;

    /// The same scene with only one of its swaths.
    std::shared_ptr<const Stack> ofSwath(std::size_t swath) const;

    /// A part of the scene, with the segments that it shows. Those stay whole, and so do their overlaps.
    std::shared_ptr<const Stack> cropped(Region region) const;
};

using StackPtr = std::shared_ptr<const Stack>;

/// Two dates of a stack.
struct Interferogram {
    StackPtr stack;
    DateIndex referenceDate = 0;
    DateIndex secondaryDate = 1;
    std::vector<AzimuthShift> shifts;  ///< Of the secondary, for each segment. Empty for none.

    const SegmentLayout& layout() const { return stack->layout; }
    RasterPtr reference(std::size_t segment) const { return stack->dates[referenceDate].segments[segment]({}); }
    RasterPtr secondary(std::size_t segment) const {
        return stack->dates[secondaryDate].segments[segment](shifts.empty() ? AzimuthShift() : shifts[segment]);
    }

    /// The secondary's samples over the whole scene.
    Field secondarySlc() const;

    Interferogram ofSwath(std::size_t swath) const;
    /// In metres, where the stack knows it of both dates.
    std::optional<double> perpendicularBaseline() const;
};

/// A stack of channels that are coregistered already, and have one layout.
std::shared_ptr<Stack> stackCoregistered(const std::vector<const RadarChannel*>& channels,
                                         const std::optional<Truth>& truth = {});

/// A stack of one complex image.
StackPtr stackAlone(const Field& samples);

}  // namespace burstlens::insar
