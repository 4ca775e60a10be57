#include "app/inspections/wavelet/whole_blocks.h"

#include "app/engine/cached_raster.h"
#include "app/engine/context.h"
#include "app/io/files/chunk_spill.h"

namespace burstlens::inspections {
namespace {

constexpr int wholeBlockLines = 512;
/// While one block is in use, its input, its neighbour and the stages after it fill about this many blocks of the
/// cache.
constexpr std::int64_t cachedPerBlock = 12;

class WholeBlocks : public CachedRaster {
public:
    WholeBlocks(RasterPtr stage, int together)
        : CachedRaster(stage->size(), stage->type(), makeKey("whole blocks", stage)),
          stage_(std::move(stage)),
          block_{std::min(wholeBlockLines, size().lines), size().samples},
          together_(together) {}

    /// Reading takes little time beside computing, and the next block's input would crowd the cache.
    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return stage_->seeksCheaply(); }

private:
    Finish produce(const Tile& out, Context& context) const override {
        const Region region = out.view.region;
        if (!context.keepsTiles()) {
            copyPixels(stage_->read(region, context).view, out.view, context.stream());
        } else if (cachedPerBlock * together_ * block_.pixels() * bytesOf(type()) > context.cache().budget()) {
            readThroughFile(out, context);
        } else {
            // A card has room for taller blocks, whose margins and launches cost less.
            const auto lines = static_cast<int>(std::clamp<std::int64_t>(
                context.stripPixels() / together_ / block_.samples, block_.lines, size().lines));
            for (int top = region.line / lines * lines; top < region.endLine(); top += lines) {
                const Region block = bounds().withLines(top, std::min(top + lines, size().lines));
                copyPixels(stage_->read(block, context).view, out.view, context.stream());
            }
        }
        return nullptr;
    }

    void readThroughFile(const Tile& out, Context& context) const {
        Stream& stream = context.stream();
        if (!spill_) spill_.emplace(size(), block_, type(), "The denoised picture");
        const Tile onHost = Tile::onHost(out.view.region, type());
        spill_->read(onHost.view, [&](AnyView block) {
            const Tile computed = stage_->read(block.region, context);
            copyPixels(computed.view, block, stream);
            stream.synchronize();
        });
        copyPixels(onHost.view, out.view, stream);
        stream.synchronize();
    }

    RasterPtr stage_;
    Size block_;
    int together_;
    mutable std::optional<io::ChunkSpill> spill_;  ///< Only the computing thread uses it.
};

}  // namespace

RasterPtr inWholeBlocks(RasterPtr stage, int together) {
    return std::make_shared<WholeBlocks>(std::move(stage), together);
}

}  // namespace burstlens::inspections
