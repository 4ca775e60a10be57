#pragma once

#include <functional>
#include <unordered_map>

#include "app/engine/raster.h"

namespace burstlens {

struct CachedTile {
    Tile tile;
    /// What is left to do before the pixels may be used. Empty once they are there.
    std::function<void(Context&)> finish;
    std::uint64_t lastUse = 0;
};

using CachedTilePtr = std::shared_ptr<CachedTile>;

/// A run of lines of a wanted region, with the tile that holds them, if any does.
struct Cover {
    Region region;
    CachedTilePtr held;
};

/// Tiles of any shape by their raster's key, under a byte budget. The least recently used go first.
/// For the computing thread alone.
class TileCache {
public:
    explicit TileCache(std::int64_t budgetBytes) : budget_(budgetBytes) {}

    std::int64_t budget() const { return budget_; }
    std::int64_t bytes() const { return bytes_; }

    /// Cuts the region, from top to bottom, into runs that are held and runs that are not.
    std::vector<Cover> cover(const std::string& key, Region region);
    /// Whether every line of the region is held.
    bool holds(const std::string& key, Region region);
    /// Makes room first, and empties the cache if the device has less room than the budget promised.
    Tile allocate(Region region, SampleType type, Stream& stream);
    /// For memory that is not a tile's.
    void makeRoom(std::int64_t bytes) { shrinkTo(budget_ - bytes); }
    /// Drops the tiles that the new one makes needless.
    void insert(const std::string& key, const CachedTilePtr& tile);
    void eraseUnfinished(const std::string& key);
    /// Empties it.
    void reset(std::int64_t budgetBytes);

private:
    void shrinkTo(std::int64_t bytes);
    void eraseIf(const std::string& key, const std::function<bool(const CachedTilePtr&)>& unwanted);

    std::unordered_map<std::string, std::vector<CachedTilePtr>> tiles_;
    std::int64_t budget_;
    std::int64_t bytes_ = 0;
    std::uint64_t clock_ = 0;
};

}  // namespace burstlens
