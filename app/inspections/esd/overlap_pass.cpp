#include "app/inspections/esd/overlap_pass.h"

#include <numbers>

#include "app/engine/context.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "gpu/esd/criteria.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::inspections {
namespace {

/// At coherence 0.6, two looks of this many patches give the offset to about 0.005 line, a tenth of the ambiguity.
constexpr int patchesPerLook = 6;

/// The forward look's reference and secondary, then the backward look's, cut to the overlap.
std::vector<RasterPtr> cutLooks(const insar::Interferogram& pair, const Overlap& overlap) {
    std::vector<RasterPtr> rasters;
    for (const std::size_t burst : {overlap.earlier, overlap.earlier + 1}) {
        const RasterPtr reference = pair.reference(burst);
        const Region lines = reference->bounds()
                                 .withLines(overlap.sceneLines.first, overlap.sceneLines.end)
                                 .moved(-pair.layout().segments[burst].sceneLine, 0);
        rasters.insert(rasters.end(), {crop(reference, lines), crop(pair.secondary(burst), lines)});
    }
    for (std::size_t date = 0; date < 2; ++date) {
        if (rasters[date]->type() == rasters[date + 2]->type()) continue;
        for (const std::size_t look : {date, date + 2}) rasters[look] = asCFloat32(rasters[look]);
    }
    return rasters;
}

OverlapBins binsOf(const std::vector<RasterPtr>& looks, const std::vector<double>& rates, const Selector& selector,
                   const Progress& progress, Context& context) {
    Stream& stream = context.stream();
    const Region bounds = looks[0]->bounds();
    const RangeBlocks blocks{bounds.samples};
    const Buffer bins(blocks.bins() * std::int64_t{sizeof(PhasorSum)}, stream);
    zeroBytes(bins.data(), bins.bytes(), stream);
    for (const Region strip : stripsOf(looks, bounds, context)) {
        context.checkpoint(progress);
        if (!selector.isPlain()) {
            const Tile measure = selector.measure(looks)->read(strip, context);
            binPhasors(measure.as<float>(), selector.phasor(looks)->read(strip, context).as<CFloat32>(), blocks,
                       bins.data<PhasorSum>(), stream);
            continue;
        }
        const Region needed = withHalo(strip, haloOf(selector.window), bounds);
        for (const RasterPtr& look : looks) look->prefetch(needed, context);
        std::vector<Tile> tiles(looks.size());
        std::transform(looks.begin(), looks.end(), tiles.begin(),
                       [&](const RasterPtr& look) { return look->read(needed, context); });
        esd(viewOf(tiles), selector.window, strip, blocks, {bins.data<PhasorSum>(), {}, {}}, stream);
    }
    const Buffer totals(coherenceBins * sizeof(BinTotal), stream);
    sumRangeBlocks(bins.data<PhasorSum>(), upload(rates, stream).data<double>(), 1, blocks, totals.data<BinTotal>(),
                   stream);
    return {download<PhasorSum>(bins, stream), download<BinTotal>(totals, stream)};
}

std::optional<insar::AmplitudeOffset> coarseOffsetOf(const std::vector<RasterPtr>& looks, const Overlap& overlap,
                                                     double lineInterval, Context& context) {
    if (overlap.cycleSeconds <= 0) return std::nullopt;  // Without the Doppler rate, the samples cannot be oversampled.
    const Context::Scope uncached(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const Region bounds = looks[0]->bounds();
    std::vector<Tile> tiles;
    for (const Region patch : insar::correlationPatches(bounds, patchesPerLook)) {
        for (const RasterPtr& look : looks)
            tiles.push_back(download(look->read(patch, context).view, context.stream()));
    }
    std::vector<std::optional<insar::PatchCorrelation>> all(tiles.size() / 2);
    parallelFor(static_cast<int>(all.size()), [&](std::size_t index) {
        const PairView patch{tiles[2 * index].view, tiles[2 * index + 1].view};
        const double share = (patch.reference.region.sample + patch.reference.region.samples / 2.0) / bounds.samples;
        all[index] = insar::correlate(
            patch, overlap.separationHz.at(share) / overlap.cycleSeconds * lineInterval * lineInterval);
    });
    std::vector<insar::PatchCorrelation> usable;
    for (auto& patch : all) {
        if (patch) usable.push_back(std::move(*patch));
    }
    return insar::findOffset(usable);
}

RasterPtr mapOf(const std::vector<RasterPtr>& looks, const Selector& selector, int thresholdStep, OverlapMap map) {
    if (map == OverlapMap::Phasor) return selector.phasor(looks);
    const RasterPtr measure = selector.measure(looks);
    if (map == OverlapMap::Coherence) return measure;
    const auto compute = [thresholdStep](std::span<const Tile> in, AnyView out, Stream& stream) {
        keptMask(in[0].as<float>(), thresholdStep, out.as<float>(), stream);
    };
    const RasterPtr kept = makeStage({.name = makeKey("kept", thresholdStep),
                                      .size = measure->size(),
                                      .inputs = {StageInput::around(measure)},
                                      .compute = compute});
    return map == OverlapMap::Kept ? kept : quantityOf(selector.phasor(looks), Quantity::Phase, kept);
}

/// The double-difference phase of a shift of one line, for each range block.
std::vector<double> radiansPerLine(const SegmentLayout& layout, const Overlap& overlap) {
    const RangeBlocks blocks{layout.placeOf(overlap).samples};
    std::vector<double> rates(blocks.count());
    for (int block = 0; block < blocks.count(); ++block) {
        const double separationHz = overlap.separationHz.at(blocks.centre(block) / std::max(1, blocks.samples - 1));
        rates[block] = 2 * std::numbers::pi * separationHz * layout.lineInterval;
    }
    return rates;
}

/// Its two parts are remembered apart, so that a cancelled pass resumes, and a new window keeps the coarse offset.
OverlapSums sumOverlap(const std::vector<RasterPtr>& looks, const SegmentLayout& layout, std::size_t index,
                       const Selector& selector, Context& context) {
    const Overlap& overlap = layout.overlaps[index];
    const std::vector<double> rates = radiansPerLine(layout, overlap);
    const Progress progress{"ESD", static_cast<double>(index) / static_cast<double>(layout.overlaps.size())};
    OverlapSums sums;
    const Selector own = selector.within(layout.placeOf(overlap));
    sums.bins = context.remember(makeKey("bins", looks, rates, own),
                                 [&] { return binsOf(looks, rates, own, progress, context); });
    sums.coarse =
        *context.remember(makeKey("coarse", looks, overlap.separationHz, overlap.cycleSeconds, layout.lineInterval),
                          [&] { return coarseOffsetOf(looks, overlap, layout.lineInterval, context); });
    for (std::size_t block = 0; block < rates.size(); ++block)
        sums.blocks.push_back(
            {std::span(sums.bins->byBlock).subspan(coherenceBins * block, coherenceBins), rates[block]});
    return sums;
}

/// Starts reading an overlap and the next, if they fit a strip.
void prefetchOverlaps(const std::vector<std::vector<RasterPtr>>& looks, std::size_t index, Context& context) {
    for (std::size_t ahead = index; ahead < std::min(index + 2, looks.size()); ++ahead) {
        if (looks[ahead][0]->size().pixels() > context.stripPixels()) return;
        for (const RasterPtr& look : looks[ahead]) look->prefetch(look->bounds(), context);
    }
}

}  // namespace

std::shared_ptr<const std::vector<OverlapSums>> sumOverlaps(const insar::Interferogram& pair, const Selector& selector,
                                                            Context& context) {
    const SegmentLayout& layout = pair.layout();
    std::vector<std::vector<RasterPtr>> looks;
    for (const Overlap& overlap : layout.overlaps) looks.push_back(cutLooks(pair, overlap));
    return context.remember(makeKey("overlaps", looks, layout.overlaps, layout.swaths, layout.lineInterval, selector),
                            [&] {
                                std::vector<OverlapSums> all;
                                for (std::size_t index = 0; index < looks.size(); ++index) {
                                    prefetchOverlaps(looks, index, context);
                                    all.push_back(sumOverlap(looks[index], layout, index, selector, context));
                                }
                                return all;
                            });
}

Field overlapMosaic(const insar::Interferogram& pair, const Selector& selector, int thresholdStep, OverlapMap map) {
    std::vector<MosaicPiece> pieces;
    const SegmentLayout& layout = pair.layout();
    for (const Overlap& overlap : layout.overlaps) {
        const Region place = layout.placeOf(overlap);
        const SwathColumns columns = layout.columnsOf(overlap.earlier);
        Region shown =
            place.intersected({place.line, columns.firstShown, place.lines, columns.endShown - columns.firstShown});
        // Where three bursts share lines, the earlier overlap is shown.
        if (!pieces.empty() && pieces.back().sample == shown.sample)
            shown = shown.withLines(std::max(shown.line, pieces.back().place().endLine()), shown.endLine());
        if (shown.empty()) continue;
        const RasterPtr raster = mapOf(cutLooks(pair, overlap), selector.within(place), thresholdStep, map);
        pieces.push_back({raster, shown.moved(-place.line, -place.sample), shown.line, shown.sample});
    }
    Field mosaic{makeMosaic(pair.layout().size, std::move(pieces)), pair.stack->grid};
    if (map == OverlapMap::Phasor) mosaic.quantity = Quantity::Phase;
    if (map == OverlapMap::Phasor || map == OverlapMap::KeptPhase) mosaic.unit = "rad";
    return mosaic;
}

}  // namespace burstlens::inspections
