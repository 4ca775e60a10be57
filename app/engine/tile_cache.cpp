#include "app/engine/tile_cache.h"

#include <algorithm>
#include <atomic>

namespace burstlens {

std::string uniqueKey() {
    static std::atomic<std::uint64_t> last = 0;
    return '#' + std::to_string(++last);
}

std::vector<Cover> TileCache::cover(const std::string& key, Region region) {
    const auto found = tiles_.find(key);
    if (found == tiles_.end()) return {{region, nullptr}};
    std::vector<Cover> covers;
    for (int line = region.line; line < region.endLine(); line = covers.back().region.endLine()) {
        CachedTilePtr longest;
        int gapEnd = region.endLine();
        for (const CachedTilePtr& candidate : found->second) {
            const Region held = candidate->tile.view.region;
            if (held.sample > region.sample || held.endSample() < region.endSample() || held.endLine() <= line)
                continue;
            if (held.line > line) {
                gapEnd = std::min(gapEnd, held.line);
            } else if (!longest || held.endLine() > longest->tile.view.region.endLine()) {
                longest = candidate;
            }
        }
        if (longest) longest->lastUse = ++clock_;
        const int end = longest ? std::min(region.endLine(), longest->tile.view.region.endLine()) : gapEnd;
        covers.push_back({region.withLines(line, end), longest});
    }
    return covers;
}

bool TileCache::holds(const std::string& key, Region region) {
    return std::ranges::all_of(cover(key, region), [](const Cover& part) { return part.held != nullptr; });
}

Tile TileCache::allocate(Region region, SampleType type, Stream& stream) {
    shrinkTo(budget_ - region.pixels() * bytesOf(type));
    try {
        return Tile::allocate(region, type, stream);
    } catch (const OutOfMemory&) {
        reset(std::min(budget_, std::max(bytes_, budget_ / 8) / 2));
        stream.synchronize();
        return Tile::allocate(region, type, stream);
    }
}

void TileCache::insert(const std::string& key, const CachedTilePtr& tile) {
    eraseIf(key, [&](const CachedTilePtr& old) { return tile->tile.view.region.contains(old->tile.view.region); });
    tile->lastUse = ++clock_;
    tiles_[key].push_back(tile);
    bytes_ += tile->tile.buffer.bytes();
    shrinkTo(budget_);
}

void TileCache::eraseUnfinished(const std::string& key) {
    eraseIf(key, [](const CachedTilePtr& held) { return held->finish != nullptr; });
}

void TileCache::reset(std::int64_t budgetBytes) {
    budget_ = budgetBytes;
    tiles_.clear();
    bytes_ = 0;
}

void TileCache::eraseIf(const std::string& key, const std::function<bool(const CachedTilePtr&)>& unwanted) {
    const auto found = tiles_.find(key);
    if (found == tiles_.end()) return;
    std::erase_if(found->second, [&](const CachedTilePtr& held) {
        const bool drop = unwanted(held);
        if (drop) bytes_ -= held->tile.buffer.bytes();
        return drop;
    });
    if (found->second.empty()) tiles_.erase(found);
}

void TileCache::shrinkTo(std::int64_t bytes) {
    while (bytes_ > bytes && !tiles_.empty()) {
        const std::string* oldestKey = &tiles_.begin()->first;
        CachedTilePtr oldest = tiles_.begin()->second.front();
        for (const auto& [key, tiles] : tiles_) {
            for (const CachedTilePtr& tile : tiles) {
                if (tile->lastUse >= oldest->lastUse) continue;
                oldest = tile;
                oldestKey = &key;
            }
        }
        eraseIf(std::string(*oldestKey), [&](const CachedTilePtr& held) { return held == oldest; });
    }
}

}  // namespace burstlens
