#include "app/engine/stage.h"

#include <atomic>
#include <map>

#include "app/engine/cached_raster.h"
#include "app/engine/context.h"
#include "app/engine/sketch.h"
#include "app/engine/strips.h"
#include "app/engine/text.h"
#include "gpu/display/display.h"

namespace burstlens {
namespace {

std::string keyOf(const StageRecipe& recipe) {
    std::vector<RasterPtr> inputs;
    for (const StageInput& input : recipe.inputs) inputs.push_back(input.raster);
    return makeKey(recipe.name, recipe.size, recipe.type, inputs);
}

/// Lets one prefetch pass each stage once for a region. The four bands of a wavelet level lead to the same stage, so
/// the paths through a chain of them grow exponentially.
class PrefetchWalk {
public:
    PrefetchWalk() { ++depth; }
    PrefetchWalk(const PrefetchWalk&) = delete;
    PrefetchWalk& operator=(const PrefetchWalk&) = delete;
    ~PrefetchWalk() {
        if (--depth == 0) visited.clear();
    }

    static bool isFirstVisit(const Raster& stage, Region region) {
        std::vector<Region>& regions = visited[&stage];
        if (std::any_of(regions.begin(), regions.end(), [&](Region seen) { return seen.contains(region); }))
            return false;
        regions.push_back(region);
        return true;
    }

private:
    static inline thread_local int depth = 0;
    static inline thread_local std::map<const Raster*, std::vector<Region>> visited;
};

class Stage : public CachedRaster {
public:
    explicit Stage(StageRecipe recipe)
        : CachedRaster(recipe.size, recipe.type, keyOf(recipe)), recipe_(std::move(recipe)) {}

    void prefetch(Region region, Context& context) const override {
        const PrefetchWalk walk;
        if (!PrefetchWalk::isFirstVisit(*this, region)) return;
        for (const Cover& cover : context.cache().cover(key(), region)) {
            if (!cover.held && !isTooLarge(cover.region, context)) prefetchInputs(cover.region, context);
        }
    }

    std::vector<int> seams() const override {
        return recipe_.seams ? *recipe_.seams : recipe_.inputs.at(0).raster->seams();
    }

    bool seeksCheaply() const override {
        if (!seeksCheaply_)
            seeksCheaply_ = std::all_of(recipe_.inputs.begin(), recipe_.inputs.end(),
                                        [](const StageInput& input) { return input.raster->seeksCheaply(); });
        return seeksCheaply_;
    }

    bool isBlank(Region region) const override {
        return recipe_.pixelwise && recipe_.inputs.at(0).raster->isBlank(region);
    }

    RasterPtr overview(int most) const override {
        if (!recipe_.pixelwise) return nullptr;
        StageRecipe smaller = recipe_;
        for (StageInput& input : smaller.inputs) {
            const RasterPtr own = input.raster->overview(most);
            if (!own || (&input != smaller.inputs.data() && own->size() != smaller.size)) return nullptr;
            smaller.size = own->size();
            input = StageInput::around(own);
        }
        return makeStage(std::move(smaller));
    }

    std::optional<Sketch> sketch() const override {
        const std::optional<Sketch> first = recipe_.pixelwise ? recipe_.inputs.at(0).raster->sketch() : std::nullopt;
        if (!first) return std::nullopt;
        const auto make = [recipe = recipe_](int factor) {
            StageRecipe smaller = recipe;
            for (StageInput& input : smaller.inputs) input = StageInput::around(sketched(input.raster, factor));
            smaller.size = smaller.inputs[0].raster->size();
            return makeStage(std::move(smaller));
        };
        return Sketch{first->leastFactor, make};
    }

private:
    static Region needed(const StageInput& input, Region region) {
        return input.needs(region).intersected(input.raster->bounds());
    }

    std::int64_t mostNeeded(Region region) const {
        std::int64_t most = 0;
        for (const StageInput& input : recipe_.inputs) most = std::max(most, needed(input, region).pixels());
        return most;
    }

    /// Whether the region needs far more than a strip of an input, as a coarse wavelet band does, and halves would not.
    bool isTooLarge(Region region, const Context& context) const {
        const std::int64_t whole = mostNeeded(region);
        return region.lines > 1 && whole > 2 * context.stripPixels() &&
               3 * whole > 4 * mostNeeded(region.withLines(region.line, region.line + region.lines / 2));
    }

    void prefetchInputs(Region region, Context& context) const {
        for (const StageInput& input : recipe_.inputs) {
            if (const Region part = needed(input, region); !part.empty()) input.raster->prefetch(part, context);
        }
    }

    Finish produce(const Tile& out, Context& context) const override {
        if (const Region region = out.view.region; isTooLarge(region, context)) {
            const int middle = region.line + region.lines / 2;
            produce(out.part(region.withLines(region.line, middle)), context);
            return produce(out.part(region.withLines(middle, region.endLine())), context);
        }
        prefetchInputs(out.view.region, context);
        std::vector<Tile> tiles;
        for (const StageInput& input : recipe_.inputs) {
            const Region part = needed(input, out.view.region);
            tiles.push_back(part.empty() ? Tile::empty(input.raster->type()) : input.raster->read(part, context));
        }
        recipe_.compute(tiles, out.view, context.stream());
        return nullptr;
    }

    StageRecipe recipe_;
    mutable std::atomic<bool> seeksCheaply_ = false;  ///< Once it is true, it stays so.
};

/// Not a Stage, because its input is many times its size, and must be read in strips of its own.
class Multilook : public CachedRaster {
public:
    Multilook(RasterPtr input, Quantity quantity, Size looks, SampleType type)
        : CachedRaster(input->bounds().inBlocks(looks).size(), type, makeKey("looks", quantity, looks, input, type)),
          input_(std::move(input)),
          quantity_(quantity),
          looks_(looks) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return input_->seeksCheaply(); }
    bool isBlank(Region region) const override {
        return input_->isBlank(region.inPixels(looks_).intersected(input_->bounds()));
    }
    std::int64_t pixelsPerPixel() const override { return looks_.pixels() * input_->pixelsPerPixel(); }

private:
    Finish produce(const Tile& out, Context& context) const override {
        Stream& stream = context.stream();
        const Tile cells = context.cache().allocate(out.view.region, SampleType::Cell, stream);
        fillWithNoData(cells.view, stream);
        const Region region = out.view.region.inPixels(looks_).intersected(input_->bounds());
        // A block that a seam cuts is summed in two parts. The budget's cuts keep blocks whole, so that the
        // order of the sums, and with it every bit, is the same under any budget.
        const std::vector<Region> strips = stripsOf({input_}, region, context, looks_.lines);
        for (std::size_t i = 0; i < strips.size(); ++i) {
            reportLongRead("Averaging", i, strips.size(), context);
            if (input_->isBlank(strips[i])) continue;
            prefetchAhead({input_}, strips, i, context);
            reduce(input_->read(strips[i], context).view, quantity_, looks_, cells.as<Cell>(), stream);
        }
        if (isComplex(type())) {
            takeComplexMeans(cells.as<Cell>(), out.as<CFloat32>(), stream);
        } else {
            extract(cells.view, quantity_, out.as<float>(), stream);
        }
        return nullptr;
    }

    RasterPtr input_;
    Quantity quantity_;
    Size looks_;
};

class BlankRaster : public Raster {
public:
    BlankRaster(Size size, SampleType type) : Raster(size, type, makeKey("blank", size, type)) {}

    Tile read(Region region, Context& context) const override {
        Tile tile = context.cache().allocate(region, type(), context.stream());
        fillWithNoData(tile.view, context.stream());
        return tile;
    }
    void prefetch(Region, Context&) const override {}
    bool isBlank(Region) const override { return true; }
    bool seeksCheaply() const override { return true; }
};

}  // namespace

Region withHalo(Region region, Size halo, Region bounds) {
    constexpr Size step{8, 32};
    const bool tall = region.lines >= 8 * step.lines;
    const Size rounded{roundUp(halo.lines, step.lines), roundUp(halo.samples, step.samples)};
    return region.grown(tall ? rounded : halo).intersected(bounds);
}

StageInput StageInput::around(RasterPtr raster, Size halo) {
    const Region bounds = raster->bounds();
    return {std::move(raster), [=](Region region) { return withHalo(region, halo, bounds); }};
}

RasterPtr makeStage(StageRecipe recipe) { return std::make_shared<Stage>(std::move(recipe)); }

RasterPtr quantityOf(const RasterPtr& raster, Quantity quantity, const RasterPtr& mask) {
    if (quantity == Quantity::Value && !mask) return raster;
    std::vector inputs{StageInput::around(raster)};
    if (mask) inputs.push_back(StageInput::around(mask));
    const auto compute = [quantity](std::span<const Tile> in, AnyView out, Stream& stream) {
        extract(in[0].view, quantity, out.as<float>(), stream, in.size() > 1 ? in[1].as<float>() : View<float>());
    };
    return makeStage({.name = makeKey("quantity", quantity),
                      .size = raster->size(),
                      .inputs = inputs,
                      .compute = compute,
                      .pixelwise = true});
}

RasterPtr asCFloat32(const RasterPtr& raster) {
    if (raster->type() == SampleType::CFloat32) return raster;
    const auto compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        toCFloat32(in[0].view, out.as<CFloat32>(), stream);
    };
    return makeStage({.name = "float",
                      .size = raster->size(),
                      .type = SampleType::CFloat32,
                      .inputs = {StageInput::around(raster)},
                      .compute = compute});
}

RasterPtr multilooked(const RasterPtr& raster, Quantity quantity, Size looks) {
    if (looks == Size{1, 1}) return quantityOf(raster, quantity);
    return std::make_shared<Multilook>(raster, quantity, looks, SampleType::Float32);
}

RasterPtr averaged(const RasterPtr& raster, Quantity quantity, Size looks) {
    if (looks == Size{1, 1}) return raster;
    if (quantity == Quantity::Phase) return std::make_shared<Multilook>(raster, quantity, looks, SampleType::CFloat32);
    return multilooked(raster, quantity == Quantity::Decibels ? Quantity::Amplitude : quantity, looks);
}

RasterPtr turned(const RasterPtr& raster, PhaseTurn turn, const RasterPtr& mask) {
    std::vector inputs{StageInput::around(asCFloat32(raster))};
    if (mask) inputs.push_back(StageInput::around(mask));
    const auto compute = [turn](std::span<const Tile> in, AnyView out, Stream& stream) {
        turnPhase(in[0].as<CFloat32>(), turn, out.as<CFloat32>(), stream,
                  in.size() > 1 ? in[1].as<float>() : View<float>());
    };
    return makeStage({.name = makeKey("turn", turn),
                      .size = raster->size(),
                      .type = SampleType::CFloat32,
                      .inputs = inputs,
                      .compute = compute});
}

RasterPtr blankRaster(Size size, SampleType type) { return std::make_shared<BlankRaster>(size, type); }

}  // namespace burstlens
