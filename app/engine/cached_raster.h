#pragma once

#include "app/engine/tile_cache.h"

namespace burstlens {

/// A raster whose tiles are kept. Lines that a kept tile has are never produced again.
class CachedRaster : public Raster {
public:
    using Raster::Raster;

    Tile read(Region region, Context& context) const final;

protected:
    using Finish = std::function<void(Context&)>;

    /// Fills `out`, or starts to and returns what waits for the end. That may be called again after Cancelled.
    virtual Finish produce(const Tile& out, Context& context) const = 0;

    /// A tile that holds the region, or will once it is finished.
    CachedTilePtr fetch(Region region, Context& context) const;
};

}  // namespace burstlens
