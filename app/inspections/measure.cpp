#include "app/inspections/measure.h"

#include <fmt/format.h>

#include <complex>

#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/inspections/json.h"
#include "app/inspections/layer_values.h"
#include "app/inspections/settings_table.h"

namespace burstlens::inspections {
namespace {

constexpr int histogramSteps = 64000;
constexpr int regionBins = 64;

/// Converts positions from the layer's pixels to its blocks of looks.
std::vector<Point> inLooks(std::vector<Point> points, Size looks) {
    for (Point& point : points) point = {(point.x + 0.5) / looks.samples - 0.5, (point.y + 0.5) / looks.lines - 0.5};
    return points;
}

/// Null if the polygon lies outside the raster.
RasterPtr cutToPolygon(const RasterPtr& values, const std::vector<Point>& corners) {
    const Region bounds = boundsOf(corners).intersected(values->bounds());
    if (bounds.empty()) return nullptr;
    return crop(quantityOf(values, Quantity::Value, polygonMask(corners, values->size())), bounds);
}

std::int64_t countWithoutMask(Layer layer, const std::vector<Point>& corners, Context& context) {
    layer.mask = {};
    const RasterPtr inside = cutToPolygon(valuesOf(layer).grey(), corners);
    return inside ? momentsOf(inside, context).count : 0;
}

/// The mean of `term(value)` over a histogram's values.
template <class Term>
auto meanOver(const Histogram& histogram, Term term) {
    decltype(term(0.0)) sum{};
    for (std::size_t level = 0; level < histogram.counts.size(); ++level)
        sum += static_cast<double>(histogram.counts[level]) * term(histogram.level(level));
    return sum / static_cast<double>(histogram.total);
}

RegionStatistics measureRegion(const Layer& layer, const std::vector<Point>& corners, Context& context) {
    const Picture picture = valuesOf(layer);
    const RasterPtr inside = cutToPolygon(picture.grey(), corners);
    const Moments moments = inside ? momentsOf(inside, context) : Moments();
    RegionStatistics region{.pixels = moments.count};
    if (layer.mask.raster) region.maskedPixels = countWithoutMask(layer, corners, context) - moments.count;
    if (moments.count == 0) return region;

    const float narrowest = std::max(1e-20F, 1e-6F * std::abs(moments.least));
    const Range range{moments.least, std::max(moments.most, moments.least + narrowest)};
    const auto histogram = histogramOf(inside, range, histogramSteps, context, "Measuring");
    region.minimum = moments.least;
    region.maximum = moments.most;
    region.histogram.y = histogram->shares(regionBins);
    for (int bin = 0; bin < regionBins; ++bin)
        region.histogram.x.push_back(std::lerp<double>(range.low, range.high, (bin + 0.5) / regionBins));

    if (layer.colourMap == ColourMap::Twilight) {
        const std::complex<double> phasor = meanOver(*histogram, [](double phase) { return std::polar(1.0, phase); });
        region.mean = std::arg(phasor);
        region.deviation = std::sqrt(std::max(0.0, -2 * std::log(std::abs(phasor))));
        return region;
    }
    region.mean = moments.mean();
    region.deviation = std::sqrt(std::max(0.0, moments.rms() * moments.rms() - moments.mean() * moments.mean()));
    region.median = histogram->quantile(0.5);
    region.meanIsOfPower = picture.isPower;
    if (picture.isPower)
        region.mean =
            10 * std::log10(meanOver(*histogram, [](double decibels) { return std::pow(10, decibels / 10); }));
    return region;
}

void summariseRegion(const LayerMeasurement& measurement, Summary& summary) {
    const RegionStatistics& region = *measurement.region;
    summary.facts.push_back(
        {"Region", fmt::format("{} pixels of {}", countText(region.pixels), measurement.layerTitle)});
    if (region.maskedPixels > 0) {
        summary.facts.push_back(
            {"Region masked", countText(region.maskedPixels) + " more pixels, under the threshold"});
        summary.warnings.push_back(
            fmt::format("The threshold masks {} of the region's {} pixels, and the statistics are of the rest alone.",
                        countText(region.maskedPixels), countText(region.maskedPixels + region.pixels)));
    }
    if (region.pixels == 0) summary.warnings.emplace_back("The measured region holds no pixel with data.");
    const auto add = [&](const char* label, std::optional<double> value) {
        if (value) summary.facts.push_back({label, fmt::format("{} {}", roughText(*value, 5), measurement.unit)});
    };
    add(region.meanIsOfPower ? "Region mean power" : "Region mean", region.mean);
    add("Region deviation", region.deviation);
    add("Region median", region.median);
    add("Region minimum", region.minimum);
    add("Region maximum", region.maximum);
}

}  // namespace

Parameters measureParameters() {
    Parameter region = regionParameter("Gives the statistics of --layer within it");
    region.name = "measure";
    SettingsTable<MeasureSettings> table;
    table.add(&MeasureSettings::region, region);
    table.add(&MeasureSettings::line, lineParameter("measure-line", "Line", "Gives the values of --layer along it"));
    return table.defaults();
}

LayerMeasurement measureLayer(const Layer& layer, const MeasureSettings& shapes, Context& context) {
    LayerMeasurement measurement{.layerId = layer.id, .layerTitle = layer.title, .unit = layer.unit};
    if (!shapes.region.empty())
        measurement.region = measureRegion(layer, inLooks(polygonOf(shapes.region), layer.looks), context);
    if (!shapes.line.empty()) {
        const std::vector<Point> ends = inLooks(shapes.line, layer.looks);
        const LineProfile profile = profileOf(valuesOf(layer).grey(), ends[0], ends[1], context);
        measurement.profile = Curve{profile.distances, profile.values};
        measurement.profileIsCut = profile.isCut;
    }
    return measurement;
}

io::Json toJson(const LayerMeasurement& measurement) {
    io::Json json{{"layer", measurement.layerId}};
    if (const auto& region = measurement.region) {
        json["measure"] = {{"pixels", region->pixels},
                           {"mean", orNull(region->mean)},
                           {"deviation", orNull(region->deviation)},
                           {"median", orNull(region->median)},
                           {"minimum", orNull(region->minimum)},
                           {"maximum", orNull(region->maximum)},
                           {"masked_pixels", region->maskedPixels}};
        if (region->pixels > 0) json["measure"]["unit"] = measurement.unit;
    }
    if (const auto& profile = measurement.profile)
        json["measure_line"] = {{"distance", profile->x}, {"value", profile->y}};
    return json;
}

Summary summarise(const LayerMeasurement& measurement) {
    Summary summary;
    if (measurement.region) summariseRegion(measurement, summary);
    if (measurement.profileIsCut) summary.warnings.emplace_back("The measured line is cut to the image.");
    return summary;
}

}  // namespace burstlens::inspections
