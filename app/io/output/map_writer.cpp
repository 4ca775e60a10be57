#include "app/io/output/map_writer.h"

#include <fcntl.h>
#include <isa-l/igzip_lib.h>
#include <tiffio.h>

#include <bit>

#include "app/engine/file_error.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::io {
namespace {

using TileBytes = std::vector<std::uint8_t>;

/// TIFF's floating-point predictor: each line becomes the planes of its bytes, highest first, and then their
/// differences.
TileBytes predicted(const float* pixels) {
    constexpr int width = mapTileSize.samples;
    TileBytes bytes(mapTileSize.pixels() * sizeof(float));
    std::array<std::uint8_t, 1 + 4 * width> planes{};
    for (std::int64_t line = 0; line < mapTileSize.lines; ++line) {
        for (int plane = 0; plane < 4; ++plane) {
            for (int i = 0; i < width; ++i)
                planes[1 + plane * width + i] =
                    std::bit_cast<std::uint32_t>(pixels[line * width + i]) >> (24 - 8 * plane);
        }
        std::transform(planes.begin() + 1, planes.end(), planes.begin(), &bytes[line * 4 * width], std::minus());
    }
    return bytes;
}

TileBytes compressedTile(const float* pixels) {
    constexpr std::size_t mostGrowth = 1024;
    TileBytes plain = predicted(pixels);
    TileBytes packed(plain.size() + mostGrowth);
    thread_local TileBytes tables(ISAL_DEF_LVL1_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_stateless_init(stream.get());
    stream->level = 1;
    stream->level_buf = tables.data();
    stream->level_buf_size = static_cast<std::uint32_t>(tables.size());
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = plain.data();
    stream->avail_in = static_cast<std::uint32_t>(plain.size());
    stream->next_out = packed.data();
    stream->avail_out = static_cast<std::uint32_t>(packed.size());
    if (isal_deflate_stateless(stream.get()) != COMP_OK) throw Error("internal error: a tile cannot be compressed");
    return {packed.begin(), packed.begin() + stream->total_out};
}

}  // namespace

MapWriter::MapWriter(const OutputFile& file, Size size, int bands, const std::vector<Region>& regions,
                     std::int64_t mostBytes)
    : path_(file.path()),
      bands_(bands),
      // Batches are held in six places: waiting, being gathered, twice as tiles, and twice compressed.
      batchPixels_(std::min<std::int64_t>(mostBytes / 12, 16 << 20) / bands / std::int64_t{sizeof(float)}),
      unfinished_(path_, bands, mostBytes / 2),
      pyramid_(size, bands, regions, unfinished_) {
    for (std::size_t level = 0; level <= TilePyramid::overviewFactors(size).size(); ++level) {
        const auto& opened = levels_.emplace_back(TIFFOpen(file.temporaryPath().c_str(), "r+"), TIFFClose);
        if (!opened || TIFFSetDirectory(opened.get(), static_cast<tdir_t>(level)) == 0)
            throw FileError(path_, "cannot be written: the file is incomplete. The disk may be full");
    }
}

void MapWriter::write(Region region, std::vector<Tile> bands) {
    waiting_.push_back({region, std::move(bands)});
    waitingPixels_ += region.pixels();
    if (waitingPixels_ >= batchPixels_) startBatch();
}

void MapWriter::finish() {
    startBatch();
    gathering_.wait();
    compressing_.wait();
    appending_.wait();
    for (const auto& level : levels_) {
        if (TIFFFlush(level.get()) == 0) throwUnwritable(path_, errno);
    }
    levels_.clear();
}

void MapWriter::Step::start(std::function<void()> work) {
    wait();
    running_ = std::async(std::launch::async, std::move(work));
}

void MapWriter::Step::wait() {
    if (running_.valid()) running_.get();
}

void MapWriter::startBatch() {
    waitingPixels_ = 0;
    gathering_.start([this, pieces = std::exchange(waiting_, {})] { gather(pieces); });
}

void MapWriter::gather(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) {
        std::vector<View<const float>> bands;
        for (const Tile& band : piece.bands) bands.emplace_back(band.as<float>());
        pyramid_.add(piece.region, bands);
    }
    compressing_.start([this, tiles = pyramid_.takeFinished()] { compress(tiles); });
}

void MapWriter::compress(const std::vector<TilePyramid::FinishedTile>& tiles) {
    static const TileBytes blank = compressedTile(TilePixels(mapTileSize.pixels(), noData).data());
    std::vector<PackedTile> packed(tiles.size() * bands_);
    parallelFor(static_cast<int>(packed.size()), [&](int number) {
        const auto& [index, pixels] = tiles[number / bands_];
        const int band = number % bands_;
        packed[number] = {index, band, pixels.empty() ? blank : compressedTile(&pixels[band * mapTileSize.pixels()])};
    });
    appending_.start([this, all = std::move(packed)]() mutable { append(all); });
}

void MapWriter::append(std::vector<PackedTile>& tiles) {
    for (PackedTile& tile : tiles) {
        TIFF* level = levels_[tile.index.level].get();
        const std::uint32_t number = tile.band * (TIFFNumberOfTiles(level) / bands_) + tile.index.tile;
        if (TIFFWriteRawTile(level, number, tile.bytes.data(), std::ssize(tile.bytes)) < 0)
            throwUnwritable(path_, errno);
    }
    // The disk starts now, so that committing the file has little left to wait for.
    sync_file_range(TIFFFileno(levels_[0].get()), 0, 0, SYNC_FILE_RANGE_WRITE);
}

}  // namespace burstlens::io
