#pragma once

#include "app/engine/raster.h"
#include "gpu/tops/tops.h"

namespace burstlens {

/// All that it takes to bring one secondary burst onto its reference.
struct BurstResampling {
    std::string planKey;  ///< Differs between plans.
    Size size;            ///< Of the reference burst.
    RasterPtr secondary;
    std::shared_ptr<const Resampling> plan;
    RasterPtr heights;  ///< Of each reference pixel. Null without a DEM.
    Range heightRange{0, 0};
};

RasterPtr resampled(const BurstResampling& burst, double shiftLines);

}  // namespace burstlens
