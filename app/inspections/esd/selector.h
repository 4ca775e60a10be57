#pragma once

#include <span>

#include "app/geometry/pair.h"
#include "app/inspections/parameters.h"
#include "gpu/esd/esd.h"
#include "gpu/image/image.h"

namespace burstlens {

enum class Criterion { Coherence, Isce2, Snap };

/// The measure by which ESD keeps pixels, and where it looks.
struct Selector {
    Window window;
    Criterion criterion = Criterion::Coherence;
    std::vector<Point> region;  ///< In the scene. Empty for all of it.

    /// From the parameters whose names start with `prefix`.
    static Selector of(const Parameters& parameters, const std::string& prefix);
    /// Whether the one-pass kernel does it all.
    bool isPlain() const { return criterion == Criterion::Coherence && region.empty(); }
    std::string key() const;

    /// Of one overlap, from its four rasters. The measure is no-data where no threshold keeps the pixel.
    RasterPtr measure(const std::vector<RasterPtr>& looks, const Overlap& overlap) const;
    RasterPtr phasor(const std::vector<RasterPtr>& looks) const;
};

/// The criterion, the window, the threshold and the region, linked between tabs.
std::vector<Parameter> selectorParameters(const std::string& prefix);

/// The threshold as the criterion's own tool takes it, or nothing for ours.
std::string toolSetting(Criterion criterion, double threshold);

inline OverlapView viewOf(std::span<const Tile> tiles) {
    return {{tiles[0].view, tiles[1].view}, {tiles[2].view, tiles[3].view}};
}

}  // namespace burstlens
