#pragma once

#include <functional>

#include "app/engine/raster.h"
#include "app/engine/text.h"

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
    /// Of a TOPS burst, with the centroid in it. Its sample 0 is this sample of the raster.
    std::shared_ptr<const DopplerRamp> ramp;
    int rampSample = 0;
};

/// One burst of both dates, on the reference's grid. A pair without bursts is a single one of these.
struct BurstPair {
    int number = 1;  ///< As the user counts it.
    RasterPtr reference;
    /// The coregistered secondary, with a further shift in lines added to its positions.
    std::function<RasterPtr(double shiftLines)> secondary;
    int sceneLine = 0;  ///< Of the burst's line 0.
    LineRange valid;    ///< In the burst's own lines.
    Sampling sampling;  ///< The reference's.
};

/// The lines that two consecutive bursts both see.
struct Overlap {
    std::size_t earlier = 0;  ///< The index of the forward look's burst. The backward look's is the next.
    LineRange sceneLines;
    AlongRange separationHz;
    /// The time between the two looks, in which Doppler rises by the separation. 0 if it is not known.
    double cycleSeconds = 0;
};

/// What a simulation put in.
struct Truth {
    double shiftLines = 0;
    RasterPtr coherence;  ///< Of the scene's size, or null.
};

struct Pair {
    Size size;  ///< Of the scene: the bursts joined.
    std::vector<BurstPair> bursts;
    std::vector<Overlap> overlaps;
    double lineInterval = 0;  ///< In seconds.
    bool canShift = false;    ///< Whether the secondaries take a shift other than 0.
    std::optional<Truth> truth;

    /// The scene's line from which the next burst is shown: the middle of the overlap.
    int seamAfter(std::size_t burst) const;
    /// The scene's lines that a burst fills.
    LineRange shownLines(std::size_t burst) const;
    /// The scene, from a raster for each burst.
    RasterPtr mosaic(const std::function<RasterPtr(const BurstPair&)>& rasterOf) const;
    /// "1-2", from the bursts' numbers.
    std::string nameOf(const Overlap& overlap) const;
};

/// Two coregistered images of one size.
Pair plainPair(const RasterPtr& reference, const RasterPtr& secondary);

/// The scene's lines that are valid in both bursts. There may be none.
LineRange commonLines(const BurstPair& earlier, const BurstPair& later);

/// Lets the secondaries of coregistered bursts take a shift. Their Doppler rate follows from the overlaps, and
/// their Doppler is taken to be zero at the middle line. Another centroid would add the same small phase to every
/// burst, and so no seam. Does nothing unless each burst has an overlap with a known cycle.
void allowShifts(Pair& pair);

}  // namespace burstlens
