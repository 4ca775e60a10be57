#include "app/engine/sketch.h"

#include "app/engine/cached_raster.h"
#include "app/engine/context.h"
#include "app/engine/reduction.h"
#include "app/engine/stage.h"

namespace burstlens {
namespace {

class Sketched : public Raster {
public:
    Sketched(RasterPtr exact, Sketch sketch)
        : Raster(exact->size(), exact->type(), exact->key()), exact_(std::move(exact)), sketch_(std::move(sketch)) {}

    Tile read(Region region, Context& context) const override { return exact_->read(region, context); }
    void prefetch(Region region, Context& context) const override { exact_->prefetch(region, context); }
    std::vector<int> seams() const override { return exact_->seams(); }
    bool seeksCheaply() const override { return exact_->seeksCheaply(); }
    std::optional<Sketch> sketch() const override { return sketch_; }

private:
    RasterPtr exact_;
    Sketch sketch_;
};

/// Like `multilooked`, but from the cells of a frame where the cache has them, which is several times as quick. Its
/// last bits then depend on what was shown before, so it serves previews alone.
class BlockMeans : public CachedRaster {
public:
    BlockMeans(RasterPtr input, int factor)
        : CachedRaster(input->bounds().inBlocks({factor, factor}).size(), SampleType::Float32,
                       makeKey("block means", factor, input)),
          input_(std::move(input)),
          factor_(factor) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return input_->seeksCheaply(); }

private:
    Finish produce(const Tile& out, Context& context) const override {
        Stream& stream = context.stream();
        const Region pixels = out.view.region.inPixels({factor_, factor_}).intersected(input_->bounds());
        for (int side = factor_; side > 1; side /= 2) {
            const Region cells = pixels.inBlocks({side, side});
            const Tile* cached = findCachedCells({input_}, {side, side}, cells, context);
            if (cached == nullptr) continue;
            const Tile sums = Tile::allocate(out.view.region, SampleType::Cell, stream);
            fillWithNoData(sums.view, stream);
            reduce(cached->view.part(cells), Quantity::Value, {factor_ / side, factor_ / side}, sums.as<Cell>(),
                   stream);
            extract(sums.view, Quantity::Value, out.as<float>(), stream);
            return nullptr;
        }
        const Tile means = multilooked(input_, Quantity::Value, {factor_, factor_})->read(out.view.region, context);
        copyPixels(means.view, out.view, stream);
        return nullptr;
    }

    RasterPtr input_;
    int factor_;
};

}  // namespace

RasterPtr withSketch(const RasterPtr& raster, Sketch sketch) {
    return std::make_shared<Sketched>(raster, std::move(sketch));
}

RasterPtr sketched(const RasterPtr& raster, int factor) {
    const std::optional<Sketch> own = raster->sketch();
    return own ? own->make(factor) : std::make_shared<BlockMeans>(raster, factor);
}

}  // namespace burstlens
