#include "app/insar/look_sums.h"

#include "app/engine/cached_raster.h"
#include "app/engine/context.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"

namespace burstlens::insar {
namespace {

/// One segment's two dates at their place in the scene, and the cells that it fills.
struct LookedSegment {
    RasterPtr reference;
    RasterPtr secondary;
    Region cells;
};

std::vector<LookedSegment> lookedSegments(const Interferogram& pair, Size looks) {
    const SegmentLayout& layout = pair.layout();
    const Size all = Region::of(layout.size).inBlocks(looks).size();
    std::vector<LookedSegment> segments;
    for (std::size_t index = 0; index < layout.segments.size(); ++index) {
        const Region shown = layout.shownRegion(index);
        const int top = firstBlockFrom(shown.line, looks.lines);
        const int left = firstBlockFrom(shown.sample, looks.samples);
        const int bottom =
            shown.endLine() == layout.size.lines ? all.lines : firstBlockFrom(shown.endLine(), looks.lines);
        const int right =
            shown.endSample() == layout.size.samples ? all.samples : firstBlockFrom(shown.endSample(), looks.samples);
        const auto inScene = [&](const RasterPtr& own) {
            return makeMosaic(layout.size, {{own, own->bounds(), layout.segments[index].sceneLine,
                                             layout.columnsOf(index).sceneSample}});
        };
        segments.push_back(
            {inScene(pair.reference(index)), inScene(pair.secondary(index)), {top, left, bottom - top, right - left}});
    }
    return segments;
}

/// Not a stage, because its inputs are many times its size, and must be read in strips of their own.
class LookSumsRaster : public CachedRaster {
public:
    LookSumsRaster(Size scene, std::vector<LookedSegment> segments, Size looks)
        : CachedRaster(Region::of(scene).inBlocks(looks).size(), SampleType::LookSums,
                       makeKey("look sums", segments, looks)),
          segments_(std::move(segments)),
          looks_(looks) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override {
        return std::ranges::all_of(segments_, [](const LookedSegment& segment) {
            return segment.reference->seeksCheaply() && segment.secondary->seeksCheaply();
        });
    }

    std::vector<int> seams() const override {
        std::vector<int> lines;
        for (const LookedSegment& segment : segments_) lines.push_back(segment.cells.endLine());
        return lines;
    }

private:
    struct Step {
        const LookedSegment* segment;
        Region cells;
    };

    std::vector<Step> stepsFor(Region wanted, const Context& context) const {
        std::vector<Step> steps;
        for (const LookedSegment& segment : segments_) {
            const Region cells = segment.cells.intersected(wanted);
            if (cells.empty()) continue;
            const auto rows =
                static_cast<int>(std::max<std::int64_t>(1, context.stripPixels() / (cells.samples * looks_.pixels())));
            for (int row = cells.line; row < cells.endLine(); row += rows)
                steps.push_back({&segment, cells.withLines(row, std::min(row + rows, cells.endLine()))});
        }
        return steps;
    }

    Region pixelsOf(const Step& step) const {
        return step.cells.inPixels(looks_).intersected(step.segment->reference->bounds());
    }

    Finish produce(const Tile& out, Context& context) const override {
        fillWithNoData(out.view, context.stream());
        const std::vector<Step> steps = stepsFor(out.view.region, context);
        for (std::size_t index = 0; index < steps.size(); ++index) {
            reportLongRead("Interferogram", index, steps.size(), context);
            for (const Step& ahead : std::span(steps).subspan(index, std::min<std::size_t>(2, steps.size() - index))) {
                ahead.segment->reference->prefetch(pixelsOf(ahead), context);
                ahead.segment->secondary->prefetch(pixelsOf(ahead), context);
            }
            const Step& step = steps[index];
            const Tile reference = step.segment->reference->read(pixelsOf(step), context);
            const Tile secondary = step.segment->secondary->read(pixelsOf(step), context);
            sumLooks({reference.view, secondary.view}, looks_, out.part(step.cells).as<LookSums>(), context.stream());
        }
        return nullptr;
    }

    std::vector<LookedSegment> segments_;
    Size looks_;
};

}  // namespace

RasterPtr lookSums(const Interferogram& pair, Size looks) {
    return std::make_shared<LookSumsRaster>(pair.layout().size, lookedSegments(pair, looks), looks);
}

RasterPtr partOfLooks(const RasterPtr& sums, LookPart part) {
    const auto compute = [part](std::span<const Tile> in, AnyView out, Stream& stream) {
        takeLookPart(in[0].as<LookSums>(), part, out.as<float>(), stream);
    };
    return makeStage({.name = makeKey("part of looks", part),
                      .size = sums->size(),
                      .inputs = {StageInput::around(sums)},
                      .compute = compute});
}

RasterPtr productsOfLooks(const RasterPtr& sums) {
    const auto compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        takeLookProducts(in[0].as<LookSums>(), out.as<CFloat32>(), stream);
    };
    return makeStage({.name = "products of looks",
                      .size = sums->size(),
                      .type = SampleType::CFloat32,
                      .inputs = {StageInput::around(sums)},
                      .compute = compute});
}

}  // namespace burstlens::insar
