#include "app/inspections/esd/overlap_pass.h"

#include <numbers>

#include "app/engine/context.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "gpu/esd/criteria.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

/// At coherence 0.6, two looks of this many patches give the offset to about 0.005 line, a tenth of the ambiguity.
constexpr int patchesPerLook = 6;

/// The forward look's reference and secondary, then the backward look's, cut to the overlap.
std::vector<RasterPtr> looksOf(const Pair& pair, const Overlap& overlap, double shiftLines) {
    std::vector<RasterPtr> rasters;
    for (const BurstPair& burst : std::span(pair.bursts).subspan(overlap.earlier, 2)) {
        const Region lines = burst.reference->bounds()
                                 .withLines(overlap.sceneLines.first, overlap.sceneLines.end)
                                 .moved(-burst.sceneLine, 0);
        rasters.insert(rasters.end(), {crop(burst.reference, lines), crop(burst.secondary(shiftLines), lines)});
    }
    for (std::size_t date = 0; date < 2; ++date) {
        if (rasters[date]->type() == rasters[date + 2]->type()) continue;
        for (const std::size_t look : {date, date + 2}) rasters[look] = asCFloat32(rasters[look]);
    }
    return rasters;
}

std::string passKeyOf(const std::vector<RasterPtr>& looks) {
    std::string key;
    for (const RasterPtr& look : looks) key += look->key();
    return key;
}

OverlapBins binsOf(const std::vector<RasterPtr>& looks, const Overlap& overlap, const std::vector<double>& rates,
                   const Selector& selector, const Progress& progress, Context& context) {
    Stream& stream = context.stream();
    const Region bounds = looks[0]->bounds();
    const RangeBlocks blocks{bounds.samples};
    const Buffer bins(blocks.bins() * std::int64_t{sizeof(PhasorSum)}, stream);
    zeroBytes(bins.data(), bins.bytes(), stream);
    for (const Region strip : stripsOf(looks, bounds, context)) {
        context.checkpoint(progress);
        if (!selector.isPlain()) {
            const Tile measure = selector.measure(looks, overlap)->read(strip, context);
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

std::optional<AmplitudeOffset> coarseOffsetOf(const std::vector<RasterPtr>& looks, const Overlap& overlap,
                                              double lineInterval, Context& context) {
    if (overlap.cycleSeconds <= 0) return std::nullopt;  // Without the Doppler rate, the samples cannot be oversampled.
    const Context::Scope glance(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const Region bounds = looks[0]->bounds();
    std::vector<Tile> tiles;
    for (const Region patch : correlationPatches(bounds, patchesPerLook)) {
        for (const RasterPtr& look : looks)
            tiles.push_back(download(look->read(patch, context).view, context.stream()));
    }
    std::vector<std::optional<PatchCorrelation>> all(tiles.size() / 2);
    parallelFor(static_cast<int>(all.size()), [&](std::size_t index) {
        const PairView patch{tiles[2 * index].view, tiles[2 * index + 1].view};
        const double share = (patch.reference.region.sample + patch.reference.region.samples / 2.0) / bounds.samples;
        all[index] =
            correlate(patch, overlap.separationHz.at(share) / overlap.cycleSeconds * lineInterval * lineInterval);
    });
    std::vector<PatchCorrelation> usable;
    for (auto& patch : all) {
        if (patch) usable.push_back(std::move(*patch));
    }
    return findOffset(usable);
}

RasterPtr mapOf(const std::vector<RasterPtr>& looks, const Overlap& overlap, const Selector& selector,
                int thresholdStep, OverlapMap map) {
    if (map == OverlapMap::Phasor) return selector.phasor(looks);
    const RasterPtr measure = selector.measure(looks, overlap);
    if (map == OverlapMap::Coherence) return measure;
    const RasterPtr kept = makeStage({"kept" + std::to_string(thresholdStep),
                                      measure->size(),
                                      SampleType::Float32,
                                      {StageInput::around(measure)},
                                      [thresholdStep](std::span<const Tile> in, AnyView out, Stream& stream) {
                                          keptMask(in[0].as<float>(), thresholdStep, out.as<float>(), stream);
                                      }});
    return map == OverlapMap::Kept ? kept : quantityOf(selector.phasor(looks), Quantity::Phase, kept);
}

}  // namespace

std::shared_ptr<const std::vector<OverlapSums>> sumOverlaps(const Pair& pair, const Selector& selector,
                                                            double shiftLines, Context& context) {
    std::vector<std::vector<RasterPtr>> looks;
    std::string key = "overlaps" + selector.key();
    for (const Overlap& overlap : pair.overlaps)
        key += passKeyOf(looks.emplace_back(looksOf(pair, overlap, shiftLines)));
    return context.remember(key, [&] {
        std::vector<OverlapSums> all(looks.size());
        for (std::size_t index = 0; index < all.size(); ++index) {
            for (std::size_t ahead = index; ahead < std::min(index + 2, all.size()); ++ahead) {
                if (looks[ahead][0]->size().pixels() > context.stripPixels()) break;
                for (const RasterPtr& look : looks[ahead]) look->prefetch(look->bounds(), context);
            }
            // Each overlap is remembered too, so that a cancelled pass resumes, and a new window keeps the offsets.
            const Overlap& overlap = pair.overlaps[index];
            const Progress progress{"ESD", static_cast<double>(index) / static_cast<double>(all.size())};
            OverlapSums& sums = all[index];
            const RangeBlocks blocks{pair.size.samples};
            std::vector<double> rates(blocks.count());
            for (int block = 0; block < blocks.count(); ++block)
                rates[block] = 2 * std::numbers::pi *
                               overlap.separationHz.at(blocks.centre(block) / std::max(1, blocks.samples - 1)) *
                               pair.lineInterval;
            sums.bins = context.remember("bins" + selector.key() + passKeyOf(looks[index]), [&] {
                return binsOf(looks[index], overlap, rates, selector, progress, context);
            });
            sums.coarse = *context.remember("coarse" + passKeyOf(looks[index]), [&] {
                return coarseOffsetOf(looks[index], overlap, pair.lineInterval, context);
            });
            for (int block = 0; block < blocks.count(); ++block)
                sums.blocks.push_back(
                    {std::span(sums.bins->byBlock).subspan(std::size_t{coherenceBins} * block, coherenceBins),
                     rates[block]});
        }
        return all;
    });
}

RasterPtr overlapMosaic(const Pair& pair, const Selector& selector, int thresholdStep, double shiftLines,
                        OverlapMap map) {
    std::vector<MosaicPiece> pieces;
    for (const Overlap& overlap : pair.overlaps) {
        const RasterPtr raster = mapOf(looksOf(pair, overlap, shiftLines), overlap, selector, thresholdStep, map);
        // Where three bursts share lines, the earlier overlap is shown.
        const int hidden = pieces.empty() ? 0 : std::max(0, pieces.back().place().endLine() - overlap.sceneLines.first);
        if (hidden < raster->size().lines)
            pieces.push_back(
                {raster, raster->bounds().withLines(hidden, raster->size().lines), overlap.sceneLines.first + hidden});
    }
    return makeMosaic(pair.size, std::move(pieces));
}

}  // namespace burstlens
