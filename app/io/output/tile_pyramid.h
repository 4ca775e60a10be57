#pragma once

#include <utility>
#include <vector>

#include "app/io/output/unfinished_tiles.h"

namespace burstlens::io {

/// Gathers a map's pixels, which come in any order, into square tiles, and makes the overviews from the tiles as they
/// are finished. Level 0 is the map, and each further level takes every second pixel of the one before. It takes the
/// nearest pixel because the plain mean of a wrapped phase is wrong.
class TilePyramid {
public:
    struct FinishedTile {
        TileIndex index;
        TilePixels pixels;  ///< Empty for a tile that is all no-data.
    };

    /// The factors of the overviews, from 2 until one tile holds the map.
    static std::vector<int> overviewFactors(Size size);

    /// `regions` are all that will be added, and do not overlap. The rest of the map is no-data.
    TilePyramid(Size size, int bands, const std::vector<Region>& regions, UnfinishedTiles& unfinished);

    /// `bands` are on the host. One without pixels is no-data.
    void add(Region region, const std::vector<View<const float>>& bands);
    /// The tiles that have been finished since the last call. The first call also gives those that nothing will fill.
    std::vector<FinishedTile> takeFinished() { return std::exchange(finished_, {}); }

private:
    struct Level {
        Size size;
        std::vector<std::int64_t> missingPixels;  ///< For each tile, line by line.

        Region tiles() const { return Region::of(size).inBlocks(mapTileSize); }
        Region pixelsOf(int tile) const;
        std::vector<int> tilesUnder(Region region) const;
    };

    void addToLevel(int level, Region region, const std::vector<View<const float>>& bands);
    void addToNextLevel(const FinishedTile& tile);

    int bands_;
    std::vector<Level> levels_;
    UnfinishedTiles& unfinished_;
    std::vector<FinishedTile> finished_;
};

}  // namespace burstlens::io
