#pragma once

#include <span>

#include "app/geometry/segment_layout.h"
#include "app/inspections/esd/settings.h"
#include "gpu/esd/esd.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

/// The measure by which ESD keeps pixels, and where it looks: all of a selection that a pass over the pixels depends
/// on.
struct Selector {
    Window window;
    Criterion criterion = Criterion::Coherence;
    std::vector<Point> region;  ///< In the scene. Empty for all of it.
    std::vector<Point> excluded;

    static Selector of(const EsdSelection& selection) {
        return {selection.window, selection.criterion, polygonOf(selection.region), polygonOf(selection.excluded)};
    }
    /// Whether the one-pass kernel does it all.
    bool isPlain() const { return criterion == Criterion::Coherence && region.empty() && excluded.empty(); }

    /// With its shapes in the pixels of an overlap, which lies at `place` in the scene.
    Selector within(Region place) const;

    /// Of one overlap, from its four rasters. The measure is no-data where no threshold keeps the pixel.
    RasterPtr measure(const std::vector<RasterPtr>& looks) const;
    RasterPtr phasor(const std::vector<RasterPtr>& looks) const;
};

inline OverlapView viewOf(std::span<const Tile> tiles) {
    return {{tiles[0].view, tiles[1].view}, {tiles[2].view, tiles[3].view}};
}

}  // namespace burstlens::inspections
