#pragma once

#include "app/engine/context.h"
#include "app/engine/raster.h"
#include "gpu/offsets/offsets.h"

namespace burstlens::insar {

struct MeasuredPatch {
    Position centre;    ///< In the reference.
    PatchOffset found;  ///< Its offset is where its ground lies in the secondary, less `centre`.
};

struct PatchGrid {
    std::vector<MeasuredPatch> patches;  ///< They do not overlap.
    int side = 0;
    bool wholeImagesCorrelate = false;
};

/// Correlates up to 20 × 20 patches over the ground that two images share. Both are complex, or both real. Where that
/// ground is narrower than `side`, so are the patches, down to 16 pixels. It is remembered.
std::shared_ptr<const PatchGrid> measurePatches(const RasterPtr& reference, const RasterPtr& secondary, int side,
                                                Context& context);

}  // namespace burstlens::insar
