#include "app/engine/strips.h"

#include <set>

#include "app/engine/context.h"
#include "app/engine/stage.h"
#include "app/engine/text.h"

namespace burstlens {
namespace {

std::string histogramKey(const Raster& raster, Range range, int steps) {
    return makeKey("histogram", range, steps, raster);
}

}  // namespace

std::vector<Region> stripsOf(const std::vector<RasterPtr>& rasters, Region region, const Context& context,
                             int lineStep) {
    std::set<int> cuts{rasters.at(0)->size().lines};
    std::int64_t pixelsPerLine = 1;
    for (const RasterPtr& raster : rasters) {
        for (const int seam : raster->seams()) cuts.insert(seam);
        pixelsPerLine = std::max(pixelsPerLine, raster->pixelsPerPixel() * region.samples);
    }
    const auto mostLines = static_cast<int>(std::max<std::int64_t>(1, context.stripPixels() / pixelsPerLine));
    // The cuts depend on the raster and the width alone, so that passes over different lines share their tiles.
    std::vector<Region> strips;
    int top = 0;
    for (const int bottom : cuts) {
        if (bottom <= top) continue;
        const int lines = roundUp(divideUp(bottom - top, divideUp(bottom - top, mostLines)), lineStep);
        for (int line = top / lineStep * lineStep; line < bottom; line += lines) {
            const Region strip =
                region.withLines(std::max(line, top), std::min(line + lines, bottom)).intersected(region);
            if (!strip.empty()) strips.push_back(strip);
        }
        top = bottom;
    }
    return strips;
}

void prefetchAhead(const std::vector<RasterPtr>& rasters, const std::vector<Region>& strips, std::size_t index,
                   Context& context) {
    for (std::size_t ahead = index; ahead < std::min(index + 2, strips.size()); ++ahead) {
        for (const RasterPtr& raster : rasters) raster->prefetch(strips[ahead], context);
    }
}

void reportLongRead(const std::string& activity, std::size_t index, std::size_t count, Context& context) {
    constexpr std::size_t fewStrips = 16;
    if (count > fewStrips) context.checkpoint({activity, static_cast<double>(index) / static_cast<double>(count)});
}

void forEachStrip(const std::vector<RasterPtr>& rasters, Region region, Context& context, const std::string& activity,
                  const std::function<void(Region, const std::vector<Tile>&)>& use) {
    const std::vector<Region> strips = stripsOf(rasters, region, context);
    for (std::size_t index = 0; index < strips.size(); ++index) {
        context.checkpoint({activity, static_cast<double>(strips[index].line - region.line) / region.lines});
        prefetchAhead(rasters, strips, index, context);
        std::vector<Tile> tiles;
        tiles.reserve(rasters.size());
        for (const RasterPtr& raster : rasters) {
            tiles.push_back(raster->isBlank(strips[index]) ? Tile::empty(raster->type())
                                                           : raster->read(strips[index], context));
        }
        use(strips[index], tiles);
    }
}

void forEachBlock(const std::vector<RasterPtr>& rasters, const std::vector<Region>& blocks, Context& context,
                  const std::string& activity, const std::function<void(Region, const std::vector<Tile>&)>& use) {
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        context.checkpoint({activity, static_cast<double>(index) / static_cast<double>(blocks.size())});
        std::vector<Tile> tiles;
        tiles.reserve(rasters.size());
        for (const RasterPtr& raster : rasters) tiles.push_back(raster->read(blocks[index], context));
        use(blocks[index], tiles);
    }
}

void passTogether(const std::vector<RasterPtr>& rasters, Context& context, const std::string& activity,
                  const std::function<void(std::size_t, const Tile&)>& use) {
    std::int64_t pixels = 0;
    for (const RasterPtr& raster : rasters) pixels += raster->size().pixels() * raster->pixelsPerPixel();
    const std::int64_t steps = divideUp(pixels, context.stripPixels());
    const auto part = [&](const Raster& raster, std::int64_t step) {
        const auto line = [&](std::int64_t at) {
            return static_cast<int>(raster.size().lines * std::min(at, steps) / steps);
        };
        return raster.bounds().withLines(line(step), line(step + 1));
    };
    for (std::int64_t step = 0; step < steps; ++step) {
        context.checkpoint({activity, static_cast<double>(step) / static_cast<double>(steps)});
        for (std::size_t index = 0; index < rasters.size(); ++index) {
            if (index > 0) context.giveWay();
            if (const Region lines = part(*rasters[index], step); !lines.empty())
                use(index, rasters[index]->read(lines, context));
            if (const Region next = part(*rasters[0], step + 1); index == 0 && !next.empty())
                rasters[0]->prefetch(next, context);
        }
    }
}

bool HistogramRequest::isRemembered(const Context& context) const {
    return context.remembers(histogramKey(*raster, range, steps));
}

HistogramPass::HistogramPass(const RasterPtr& raster, Range range, int steps, Context& context)
    : key_(histogramKey(*raster, range, steps)), context_(context), counter_(range, steps, context.stream()) {}

void HistogramPass::add(const Tile& strip) { counter_.add(strip.as<float>(), context_.stream()); }

std::shared_ptr<const Histogram> HistogramPass::finish() {
    return context_.remember(key_, [&] { return counter_.result(context_.stream()); });
}

std::shared_ptr<const Histogram> histogramOf(const RasterPtr& raster, Range range, int steps, Context& context,
                                             const std::string& activity) {
    return context.remember(histogramKey(*raster, range, steps), [&] {
        HistogramCounter counter(range, steps, context.stream());
        forEachStrip({raster}, raster->bounds(), context, activity, [&](Region, const std::vector<Tile>& tiles) {
            counter.add(tiles[0].as<float>(), context.stream());
        });
        return counter.result(context.stream());
    });
}

float valueAt(const RasterPtr& raster, Quantity quantity, int line, int sample, Context& context) {
    const Context::Scope uncached(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const Tile tile = quantityOf(raster, quantity)->read({line, sample, 1, 1}, context);
    return download(tile.view, context.stream()).as<float>().at(line, sample);
}

}  // namespace burstlens
