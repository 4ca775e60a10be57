#pragma once

#include <memory>

#include "app/insar/stack.h"
#include "gpu/tops/tops.h"

namespace burstlens::insar {

/// All that it takes to bring one secondary burst onto its reference.
struct BurstResampling {
    Size size;  ///< Of the reference burst.
    RasterPtr secondary;
    std::shared_ptr<const Resampling> plan;
    RasterPtr heights;  ///< Of each reference pixel. Null without a DEM.
    Range heightRange{0, 0};
};

AlignedSegment resampled(const BurstResampling& burst);

/// Samples that are in place already. A shift other than 0 needs the sampling's Doppler ramp.
AlignedSegment shiftable(const RasterPtr& samples, const Sampling& sampling);

/// Gives coregistered bursts the Doppler ramps that their overlaps imply, with zero Doppler at the middle line. Another
/// centroid would add the same small phase to every burst, and so no seam. Does nothing, and returns false, unless each
/// burst has an overlap with a known cycle.
bool deriveRamps(SegmentLayout& layout);

}  // namespace burstlens::insar
