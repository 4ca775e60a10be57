#pragma once

#include <unordered_map>

#include "app/engine/frame.h"

namespace burstlens {

/// The pixels of an image of that size that the screen shows.
Region inView(Viewport viewport, Size screen, Size size);

/// From the least to the most of what is left without the `lowest` and the `highest` values. Some must be left.
Range rangeWithout(std::vector<float> values, std::size_t lowest, std::size_t highest);

/// From the 2nd to the 98th percentile, or with `aboutZero` as far on both sides of 0. None without a value.
std::optional<Range> stretchOf(std::vector<float> values, bool aboutZero);

/// The cells that a frame has left in the cache. Null unless one tile holds all of `cells`.
const Tile* findCachedCells(const LayerChannel& channel, Size factor, Region cells, Context& context);

/// A layer's channels, reduced by one factor.
class Reduction {
public:
    Reduction(const Layer& layer, Size factor) : layer_(layer), factor_(factor) {}

    bool isCached(Region cells, Context& context) const;

    /// Takes from the cache what it has, and zeroes cells for the rest.
    void prepare(Region cells, Region withMargin, Context& context);

    std::vector<RasterPtr> missingRasters() const;

    /// Takes a tile of each missing raster.
    void add(const std::vector<Tile>& strips, Stream& stream);

    void keep(Context& context) const;

    Frame paintFrame(FrameKind kind, Viewport viewport, Size screen, Context& context) const;

    /// The rows of the screen that lie above a line of the layer. None if there is no such row.
    std::optional<Frame> paintAbove(int endLine, Viewport viewport, Size screen, Context& context) const;

    /// With fewer, larger pixels, as coarse cells allow.
    Frame paintRoughly(Viewport viewport, Size screen, Context& context) const;
    /// An even choice of the values that are shown in colour.
    std::vector<float> sampleValues(Region cells, Stream& stream) const;

private:
    std::string keyOf(const LayerChannel& channel) const;

    const Layer& layer_;
    Size factor_;
    std::unordered_map<std::string, Tile> tiles_;
    std::vector<const LayerChannel*> missing_;
};

}  // namespace burstlens
