#include "app/io/output/unfinished_tiles.h"

#include <algorithm>

#include "app/io/output/output_file.h"

namespace burstlens::io {

UnfinishedTiles::UnfinishedTiles(std::string mapPath, int bands, std::int64_t mostBytes)
    : mapPath_(std::move(mapPath)),
      tileValues_(bands * mapTileSize.pixels()),
      mostTiles_(std::max<std::int64_t>(16, mostBytes / tileValues_ / std::int64_t{sizeof(float)})) {}

TilePixels& UnfinishedTiles::open(TileIndex index) {
    if (const auto held = std::ranges::find(newestFirst_, index, &HeldTile::index); held != newestFirst_.end()) {
        newestFirst_.splice(newestFirst_.begin(), newestFirst_, held);
        return held->pixels;
    }
    if (std::ssize(newestFirst_) >= mostTiles_) spillOldest();
    newestFirst_.push_front({index, TilePixels(tileValues_, noData)});
    TilePixels& pixels = newestFirst_.front().pixels;
    if (const auto spilled = spilledAt_.extract(index)) {
        spill_.seekg(spilled.mapped()).read(reinterpret_cast<char*>(pixels.data()), tileValues_ * sizeof(float));
        check();
        freeOffsets_.push_back(spilled.mapped());
    }
    return pixels;
}

TilePixels UnfinishedTiles::take(TileIndex index) {
    TilePixels pixels = std::move(open(index));
    newestFirst_.pop_front();
    return pixels;
}

void UnfinishedTiles::spillOldest() {
    if (!spillName_)
        spill_.open(spillName_.emplace(mapPath_).path(),
                    std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    const std::int64_t tileBytes = tileValues_ * std::int64_t{sizeof(float)};
    if (freeOffsets_.empty()) freeOffsets_.push_back(std::ssize(spilledAt_) * tileBytes);
    const HeldTile& oldest = newestFirst_.back();
    spill_.seekp(freeOffsets_.back()).write(reinterpret_cast<const char*>(oldest.pixels.data()), tileBytes).flush();
    check();
    spilledAt_[oldest.index] = freeOffsets_.back();
    freeOffsets_.pop_back();
    newestFirst_.pop_back();
}

void UnfinishedTiles::check() const {
    if (!spill_) throwUnwritable(mapPath_, errno);
}

}  // namespace burstlens::io
