#include "app/inspections/layer_values.h"

#include <cmath>
#include <numbers>

#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"

namespace burstlens::inspections {
namespace {

/// Counts the bits that hold nearly all of a 16-bit picture's values, so that a few hot pixels do not decide.
int countBitsInUse(const Picture& picture, Context& context) {
    constexpr double heldShare = 1 - 1e-4;
    double most = 255;
    for (const std::size_t band : picture.shown) {
        const auto histogram = histogramOf(picture.bands[band].raster, {0, 65535}, 65535, context, "Grey range");
        most = std::max(most, std::round(histogram->quantile(heldShare).value_or(0)));
    }
    return static_cast<int>(std::ceil(std::log2(most + 1)));
}

/// Above 0 where the layer's threshold keeps a pixel. Null if it has none.
RasterPtr keptPixels(const Layer& layer) {
    if (!layer.mask.raster) return nullptr;
    const float least = std::nextafter(layer.mask.range.value_or(Range()).low, -std::numeric_limits<float>::infinity());
    return mixed({multilooked(layer.mask.raster, layer.mask.quantity, layer.channelLooks())}, {.offset = -least});
}

/// One raster, or a colour picture's three, with the looks and without the mask.
std::vector<RasterPtr> unmaskedValues(const Layer& layer) {
    if (!layer.readout.empty()) return layer.readout;
    std::vector<RasterPtr> rasters;
    for (const LayerChannel* channel : {&layer.colour, &layer.green, &layer.blue}) {
        if (!channel->raster) continue;
        const RasterPtr values = multilooked(channel->raster, channel->quantity, layer.channelLooks());
        rasters.push_back(channel->scale == 1 ? values : mixed({values}, {.weights = {channel->scale}}));
    }
    return rasters;
}

}  // namespace

Picture valuesOf(const Layer& layer) {
    Picture picture{.unit = layer.unit,
                    .colourMap = layer.colourMap,
                    .grid = layer.grid.inBlocks(layer.looks),
                    .onScene = layer.onScene && layer.looks == Size{1, 1},
                    .isPower = layer.isPower || layer.colour.quantity == Quantity::Decibels,
                    .measurand = layer.measurand};
    const RasterPtr kept = keptPixels(layer);
    for (const RasterPtr& values : unmaskedValues(layer))
        picture.bands.push_back({layer.id, quantityOf(values, Quantity::Value, kept)});
    if (picture.bands.size() == 3) picture.shown = {0, 1, 2};
    if (layer.readout.empty()) picture.range = layer.colour.range;
    if (layer.measurand.isCyclic) picture.range = Range{-layer.measurand.period / 2, layer.measurand.period / 2};
    return picture;
}

std::vector<ExportedBand> bandsOf(const Layer& layer) {
    if (!layer.readout.empty() || layer.isColourPicture()) return bandsOf(valuesOf(layer));
    Field field = Field{layer.colour.raster, layer.channelGrid(), layer.colour.quantity, layer.unit}.averaged(
        layer.channelLooks());
    if (const RasterPtr kept = keptPixels(layer))
        field.raster =
            field.isComplex() ? turned(field.raster, {}, kept) : quantityOf(field.raster, Quantity::Value, kept);
    return {{layer.id, field, layer.colour.scale}};
}

std::vector<float> valuesAt(const Layer& layer, int line, int sample, Context& context) {
    std::vector<float> values;
    for (const RasterPtr& raster : unmaskedValues(layer))
        values.push_back(
            valueAt(raster, Quantity::Value, line / layer.looks.lines, sample / layer.looks.samples, context));
    return values;
}

Range fullRangeOf(const Picture& picture, Context& context) {
    if (picture.range && picture.bitsUnknown && picture.range->high == 65535)
        return {0, std::ldexp(1.0F, countBitsInUse(picture, context)) - 1};
    if (picture.range) return *picture.range;
    Moments all;
    for (const std::size_t band : picture.shown) all.add(momentsOf(picture.bands[band].raster, context));
    if (all.count == 0) return {};
    return {all.least, all.most > all.least ? all.most : all.least + std::max(1.0F, std::abs(all.least))};
}

std::optional<Layer> differenceLayer(const Layer& after, const Layer& before) {
    const RasterPtr first = valuesOf(after).grey();
    const RasterPtr second = valuesOf(before).grey();
    if (first->size() != second->size() || after.unit != before.unit) return std::nullopt;
    RasterPtr change = difference(first, second);
    if (after.measurand.isCyclic) {
        const float turn = after.measurand.period;
        const RasterPtr wholeTurns = mixed({change}, {.weights = {1 / turn}, .rounds = true});
        change = mixed({change, wholeTurns}, {.weights = {1, -turn}});
    }

    const LayerChannel values{change};
    return Layer{.id = after.id,
                 .title = after.title + ", B − A",
                 .unit = after.unit,
                 .colourMap = ColourMap::Coolwarm,
                 .colour = values,
                 .looks = after.looks,
                 .covers = after.size(),
                 .onScene = after.onScene,
                 .grid = after.grid,
                 .measurand = {.id = after.scaleId() + "-change", .name = after.quantityName() + ", B − A"},
                 .axes = after.axes,
                 .isSquare = after.isSquare,
                 .isDifferenceOfPinned = true,
                 .takesShapes = after.takesShapes,
                 .isTimeline = after.isTimeline,
                 .describePixel = after.describePixel};
}

}  // namespace burstlens::inspections
