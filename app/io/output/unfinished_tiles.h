#pragma once

#include <fstream>
#include <list>
#include <map>
#include <optional>
#include <vector>

#include "app/io/output/temporary_names.h"
#include "gpu/runtime/view.h"

namespace burstlens::io {

inline constexpr Size mapTileSize{256, 256};

struct TileIndex {
    int level = 0;
    int tile = 0;  ///< Counted line by line.

    bool operator==(const TileIndex&) const = default;
    bool operator<(const TileIndex& other) const {
        return level != other.level ? level < other.level : tile < other.tile;
    }
};

/// A whole tile of each band, one after the other.
using TilePixels = std::vector<float>;

/// The tiles of a map that are partly filled. Those that do not fit `mostBytes` wait in a hidden file beside the map.
class UnfinishedTiles {
public:
    UnfinishedTiles(std::string mapPath, int bands, std::int64_t mostBytes);

    /// A new tile is all no-data. The reference holds until the next call.
    TilePixels& open(TileIndex index);
    TilePixels take(TileIndex index);

private:
    struct HeldTile {
        TileIndex index;
        TilePixels pixels;
    };

    void spillOldest();
    void check() const;

    std::string mapPath_;
    std::int64_t tileValues_;
    std::int64_t mostTiles_;
    std::list<HeldTile> newestFirst_;

    std::optional<TemporaryName> spillName_;
    std::fstream spill_;
    std::map<TileIndex, std::int64_t> spilledAt_;
    std::vector<std::int64_t> freeOffsets_;
};

}  // namespace burstlens::io
