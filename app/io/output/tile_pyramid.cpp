#include "app/io/output/tile_pyramid.h"

#include <algorithm>

namespace burstlens::io {
namespace {

constexpr Size halving{2, 2};

}  // namespace

std::vector<int> TilePyramid::overviewFactors(Size size) {
    std::vector<int> factors{2};
    while (std::max(size.lines, size.samples) / factors.back() > mapTileSize.samples)
        factors.push_back(2 * factors.back());
    return factors;
}

Region TilePyramid::Level::pixelsOf(int tile) const {
    const int across = tiles().samples;
    return Region{tile / across, tile % across, 1, 1}.inPixels(mapTileSize).intersected(Region::of(size));
}

std::vector<int> TilePyramid::Level::tilesUnder(Region region) const {
    const Region under = region.inBlocks(mapTileSize);
    std::vector<int> numbers;
    for (int row = under.line; row < under.endLine(); ++row) {
        for (int column = under.sample; column < under.endSample(); ++column)
            numbers.push_back(row * tiles().samples + column);
    }
    return numbers;
}

TilePyramid::TilePyramid(Size size, int bands, const std::vector<Region>& regions, UnfinishedTiles& unfinished)
    : bands_(bands), levels_(overviewFactors(size).size() + 1), unfinished_(unfinished) {
    std::vector<Region> coming = regions;
    for (int index = 0; index < std::ssize(levels_); ++index) {
        Level& level = levels_[index];
        level.size = size;
        level.missingPixels.resize(level.tiles().pixels());
        for (const Region region : coming) {
            for (const int tile : level.tilesUnder(region))
                level.missingPixels[tile] += region.intersected(level.pixelsOf(tile)).pixels();
        }
        coming.clear();
        for (int tile = 0; tile < std::ssize(level.missingPixels); ++tile) {
            if (level.missingPixels[tile] > 0) {
                coming.push_back(level.pixelsOf(tile).inBlocks(halving));
            } else {
                finished_.push_back({{index, tile}, {}});
            }
        }
        size = Region::of(size).inBlocks(halving).size();
    }
}

void TilePyramid::add(Region region, const std::vector<View<const float>>& bands) { addToLevel(0, region, bands); }

void TilePyramid::addToLevel(int level, Region region, const std::vector<View<const float>>& bands) {
    for (const int tile : levels_[level].tilesUnder(region)) {
        const Region place = levels_[level].pixelsOf(tile);
        const Region part = region.intersected(place);
        TilePixels& pixels = unfinished_.open({level, tile});
        for (int band = 0; band < bands_; ++band) {
            if (bands[band].region.empty()) continue;
            const View<float> to{&pixels[band * mapTileSize.pixels()], place, mapTileSize.samples};
            for (int line = part.line; line < part.endLine(); ++line)
                std::copy_n(bands[band].pointer(line, part.sample), part.samples, to.pointer(line, part.sample));
        }
        if ((levels_[level].missingPixels[tile] -= part.pixels()) > 0) continue;
        FinishedTile done{{level, tile}, unfinished_.take({level, tile})};
        if (level + 1 < std::ssize(levels_)) addToNextLevel(done);
        finished_.push_back(std::move(done));
    }
}

void TilePyramid::addToNextLevel(const FinishedTile& tile) {
    const Region smaller = levels_[tile.index.level].pixelsOf(tile.index.tile).inBlocks(halving);
    std::vector<float> values(bands_ * smaller.pixels());
    std::vector<View<const float>> bands;
    for (int band = 0; band < bands_; ++band) {
        const float* from = &tile.pixels[band * mapTileSize.pixels()];
        float* to = &values[band * smaller.pixels()];
        bands.push_back({to, smaller, smaller.samples});
        for (int line = 0; line < smaller.lines; ++line) {
            for (int sample = 0; sample < smaller.samples; ++sample)
                *to++ = from[2 * (line * mapTileSize.samples + sample)];
        }
    }
    addToLevel(tile.index.level + 1, smaller, bands);
}

}  // namespace burstlens::io
