#pragma once

#include <functional>

#include "app/engine/raster.h"
#include "gpu/display/histogram.h"

namespace burstlens {

/// Cuts a region of some rasters of one size at their seams, and further, at multiples of `lineStep`, until the
/// strips fit the context's budget.
std::vector<Region> stripsOf(const std::vector<RasterPtr>& rasters, Region region, const Context& context,
                             int lineStep = 1);

/// Starts reading the files behind one strip and the next.
void prefetchAhead(const std::vector<RasterPtr>& rasters, const std::vector<Region>& strips, std::size_t index,
                   Context& context);

/// For a raster that makes one tile from `count` strips of its input. If they are many, it reports the progress and
/// lets urgent jobs run. A few are one step of their caller's pass.
void reportLongRead(const std::string& activity, std::size_t index, std::size_t count, Context& context);

/// One pass over a region, from top to bottom. `use` gets a tile of each raster, while the files behind the
/// next strip are being read. Where a raster is blank, its tile is empty.
/// Reports progress as `activity`, and throws Cancelled between strips.
void forEachStrip(const std::vector<RasterPtr>& rasters, Region region, Context& context, const std::string& activity,
                  const std::function<void(Region strip, const std::vector<Tile>& tiles)>& use);

/// One pass over some regions of rasters of one size, in the order given. `use` gets a tile of each raster.
/// Reports progress as `activity`, and throws Cancelled between blocks.
void forEachBlock(const std::vector<RasterPtr>& rasters, const std::vector<Region>& blocks, Context& context,
                  const std::string& activity,
                  const std::function<void(Region block, const std::vector<Tile>& tiles)>& use);

/// One pass over whole rasters of any sizes, each at the same share of its height, so that what they are made from is
/// read and computed once. `use` gets a raster's index and its next lines.
void passTogether(const std::vector<RasterPtr>& rasters, Context& context, const std::string& activity,
                  const std::function<void(std::size_t, const Tile&)>& use);

struct HistogramRequest {
    RasterPtr raster;
    Range range;
    int steps = 0;

    bool isRemembered(const Context& context) const;
};

/// The histogram of a whole Float32 raster. It is remembered.
std::shared_ptr<const Histogram> histogramOf(const RasterPtr& raster, Range range, int steps, Context& context,
                                             const std::string& activity);

/// Makes that histogram from the strips of a pass that has another purpose too, such as an export.
class HistogramPass {
public:
    HistogramPass(const RasterPtr& raster, Range range, int steps, Context& context);

    void add(const Tile& strip);
    /// Call it once all strips are added. `histogramOf` then has nothing to do.
    std::shared_ptr<const Histogram> finish();

private:
    std::string key_;
    Context& context_;
    HistogramCounter counter_;
};

/// One pixel's quantity, or NaN for no-data.
float valueAt(const RasterPtr& raster, Quantity quantity, int line, int sample, Context& context);

}  // namespace burstlens
