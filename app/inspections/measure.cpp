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

/// Bins of whole numbers each hold as many of them, or the plot would be a comb.
Curve plotHistogram(const Histogram& histogram, StoredType type) {
    const Range range = histogram.range;
    const bool isWhole = type != StoredType::Float32;
    const double span = range.high - range.low + (isWhole ? 1.0 : 0.0);
    const double width = isWhole ? std::ceil(span / regionBins) : span / regionBins;
    const double start = isWhole ? range.low - 0.5 : range.low;
    Curve curve{.y = std::vector<double>(std::lround(isWhole ? std::ceil(span / width) : regionBins))};
    for (int bin = 0; bin < std::ssize(curve.y); ++bin) curve.x.push_back(start + (bin + 0.5) * width);
    for (std::size_t level = 0; level < histogram.counts.size(); ++level) {
        const auto bin = static_cast<std::size_t>((histogram.level(level) - start) / width);
        curve.y[std::min(bin, curve.y.size() - 1)] +=
            static_cast<double>(histogram.counts[level]) / static_cast<double>(histogram.total);
    }
    return curve;
}

/// Outliers, such as an undeclared no-data value, leave the rest in a few levels. Those are then counted more finely.
std::optional<double> medianOf(const RasterPtr& values, std::shared_ptr<const Histogram> histogram, Context& context) {
    constexpr int mostPasses = 10;
    constexpr double fewestLevels = 500;
    for (int pass = 0; pass < mostPasses; ++pass) {
        const double step = histogram->level(1) - histogram->level(0);
        const double low = histogram->quantile(0.25).value();
        const double high = histogram->quantile(0.75).value();
        const Range narrower{static_cast<float>(low - step), static_cast<float>(high + step)};
        if (high - low >= fewestLevels * step || step <= std::max(1e-7 * std::abs(high), 1e-20)) break;
        histogram = histogramOf(values, narrower, histogramSteps, context, "Measuring");
    }
    return histogram->quantile(0.5);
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
    RegionStatistics region = inside ? measureValues(inside, picture, context) : RegionStatistics();
    if (layer.mask.raster) region.maskedPixels = countWithoutMask(layer, corners, context) - region.pixels;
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

RegionStatistics measureValues(const RasterPtr& values, const Picture& kind, Context& context) {
    const Moments moments = momentsOf(values, context);
    RegionStatistics region{.pixels = moments.count};
    if (moments.count == 0) return region;

    const float narrowest = std::max(1e-20F, 1e-6F * std::abs(moments.least));
    const Range range{moments.least, std::max(moments.most, moments.least + narrowest)};
    // Whole numbers get a level each, which makes their median exact.
    const float span = range.high - range.low;
    const bool isCounted = kind.type != StoredType::Float32 && span >= 1 && span <= histogramSteps;
    const auto histogram =
        histogramOf(values, range, isCounted ? static_cast<int>(span) : histogramSteps, context, "Measuring");
    region.minimum = moments.least;
    region.maximum = moments.most;
    region.histogram = plotHistogram(*histogram, kind.type);

    if (kind.measurand.isCyclic) {
        const double perRadian = kind.measurand.period / Measurand().period;
        const std::complex<double> phasor =
            meanOver(*histogram, [perRadian](double phase) { return std::polar(1.0, phase / perRadian); });
        region.mean = perRadian * std::arg(phasor);
        region.deviation = perRadian * std::sqrt(std::max(0.0, -2 * std::log(std::abs(phasor))));
        return region;
    }
    region.mean = moments.mean();
    region.deviation = std::sqrt(std::max(0.0, moments.rms() * moments.rms() - moments.mean() * moments.mean()));
    region.median = isCounted ? histogram->quantile(0.5) : medianOf(values, histogram, context);
    region.meanIsOfPower = kind.isPower;
    if (kind.isPower)
        region.mean =
            10 * std::log10(meanOver(*histogram, [](double decibels) { return std::pow(10, decibels / 10); }));
    return region;
}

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
