#pragma once

#include <functional>
#include <future>

#include "app/io/output/output_file.h"
#include "app/io/output/tile_pyramid.h"
#include "gpu/runtime/buffer.h"

struct tiff;

namespace burstlens::io {

/// Fills a GeoTIFF with compressed tiles and overviews, on other threads, while its caller computes the next pixels.
/// GDAL can write a compressed tile only once and in its own order, so it only lays the file out.
class MapWriter {
public:
    /// The file has Float32 bands in separate, empty tiles of `mapTileSize`, for deflate with the floating-point
    /// predictor, and the overviews of `TilePyramid`. `regions` are all that will be written.
    MapWriter(const OutputFile& file, Size size, int bands, const std::vector<Region>& regions, std::int64_t mostBytes);

    /// `bands` are on the host. One without pixels is no-data. Throws what an earlier write has met.
    void write(Region region, std::vector<Tile> bands);
    void finish();

private:
    struct Piece {
        Region region;
        std::vector<Tile> bands;
    };

    /// One step of the work, which takes its batches one at a time on another thread.
    class Step {
    public:
        /// Waits for the batch before, and throws what that threw.
        void start(std::function<void()> work);
        void wait();

    private:
        std::future<void> running_;
    };

    struct PackedTile {
        TileIndex index;
        int band = 0;
        std::vector<std::uint8_t> bytes;
    };

    void startBatch();
    void gather(const std::vector<Piece>& pieces);
    void compress(const std::vector<TilePyramid::FinishedTile>& tiles);
    void append(std::vector<PackedTile>& tiles);

    std::string path_;
    int bands_;
    std::int64_t batchPixels_;
    UnfinishedTiles unfinished_;
    TilePyramid pyramid_;
    std::vector<std::unique_ptr<tiff, void (*)(tiff*)>> levels_;  ///< The file, opened at each level's directory.
    std::vector<Piece> waiting_;
    std::int64_t waitingPixels_ = 0;
    // Last, and each after the one that it starts, so that they end before what they use.
    Step appending_;
    Step compressing_;
    Step gathering_;
};

}  // namespace burstlens::io
