#include "app/inspections/measure.h"

#include <numbers>

#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/inspections/chain.h"
#include "app/inspections/json.h"
#include "app/inspections/shapes.h"
#include "app/io/output/picture_file.h"

namespace burstlens {
namespace {

constexpr int steps = 64000;
constexpr int regionBins = 64;

/// From the layer's pixels to its blocks of looks.
std::vector<Point> inLooks(std::vector<Point> points, Size looks) {
    for (Point& point : points) point = {(point.x + 0.5) / looks.samples - 0.5, (point.y + 0.5) / looks.lines - 0.5};
    return points;
}

/// Null if the polygon lies outside the raster.
RasterPtr partInside(const RasterPtr& values, const std::vector<Point>& corners) {
    const Region bounds = boundsOf(corners).intersected(values->bounds());
    if (bounds.empty()) return nullptr;
    return crop(quantityOf(values, Quantity::Value, polygonMask(corners, values->size())), bounds);
}

std::int64_t pixelsInside(const RasterPtr& values, const std::vector<Point>& corners, Context& context) {
    const RasterPtr inside = partInside(values, corners);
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

void addMaskedPixels(const Layer& layer, const Scene& scene, const std::vector<Point>& corners, std::int64_t kept,
                     Result& result, Context& context) {
    Layer unmasked = layer;
    unmasked.mask = {};
    const std::int64_t masked =
        layer.mask.raster ? pixelsInside(pictureOfLayer(unmasked, scene).grey(), corners, context) - kept : 0;
    (*result.summary)["measure"]["masked_pixels"] = masked;
    if (masked == 0) return;
    result.facts.push_back({"Region masked", countText(masked) + " more pixels, under the threshold"});
    result.warnings.push_back("The threshold masks " + countText(masked) + " of the region's " +
                              countText(masked + kept) + " pixels, and the statistics are of the rest alone.");
}

void addStatistics(const Layer& layer, const Scene& scene, const std::vector<Point>& corners, Result& result,
                   Context& context) {
    const Picture picture = pictureOfLayer(layer, scene);
    const RasterPtr inside = partInside(picture.grey(), corners);
    const Moments moments = inside ? momentsOf(inside, context) : Moments();
    Json& json =
        (*result.summary)["measure"] = {{"pixels", moments.count}, {"mean", nullptr},    {"deviation", nullptr},
                                        {"median", nullptr},       {"minimum", nullptr}, {"maximum", nullptr}};
    result.facts.push_back({"Region", countText(moments.count) + " pixels of " + layer.title});
    addMaskedPixels(layer, scene, corners, moments.count, result, context);
    if (moments.count == 0) return result.warnings.push_back("The measured region holds no pixel with data.");

    const Range range{moments.least,
                      std::max(moments.most, moments.least + std::max(1e-20F, 1e-6F * std::abs(moments.least)))};
    const auto histogram = histogramOf(inside, range, steps, context, "Measuring");
    double mean = moments.mean();
    double deviation = std::sqrt(std::max(0.0, moments.rms() * moments.rms() - mean * mean));
    const bool circular = layer.colourMap == ColourMap::Twilight;
    if (circular) {
        const std::complex<double> phasor = meanOver(*histogram, [](double phase) { return std::polar(1.0, phase); });
        mean = std::arg(phasor);
        deviation = std::sqrt(std::max(0.0, -2 * std::log(std::abs(phasor))));
    } else if (picture.isPower) {
        mean = 10 * std::log10(meanOver(*histogram, [](double decibels) { return std::pow(10, decibels / 10); }));
    }
    const auto add = [&](const char* key, const char* label, double value) {
        json[key] = value;
        result.facts.push_back({label, roughText(value, 5) + ' ' + layer.unit});
    };
    add("mean", picture.isPower ? "Region mean power" : "Region mean", mean);
    add("deviation", "Region deviation", deviation);
    if (!circular) add("median", "Region median", histogram->quantile(0.5).value());
    add("minimum", "Region minimum", moments.least);
    add("maximum", "Region maximum", moments.most);
    json["unit"] = layer.unit;

    Curve& curve = result.curves["histogram"] = {{}, histogram->shares(regionBins)};
    for (int bin = 0; bin < regionBins; ++bin)
        curve.x.push_back(std::lerp<double>(range.low, range.high, (bin + 0.5) / regionBins));
}

}  // namespace

Parameters measureParameters() {
    Parameter region = regionParameter("Gives the statistics of --layer within it");
    region.name = "measure";
    return Parameters({region, lineParameter("measure-line", "Line", "Gives the values of --layer along it")});
}

Result measureLayer(const Layer& layer, const Scene& scene, const Parameters& shapes, Context& context) {
    const RasterPtr values = pictureOfLayer(layer, scene).grey();
    Result result{std::make_shared<Json>(Json{{"layer", layer.id}})};
    if (!shapes.isDefault("measure"))
        addStatistics(layer, scene, inLooks(polygonOf(shapes.text("measure")), layer.looks), result, context);
    if (const std::vector<Point> ends = inLooks(parsePoints(shapes.text("measure-line")), layer.looks); !ends.empty()) {
        const LineProfile profile = profileOf(values, ends[0], ends[1], context);
        result.curves["profile"] = {profile.distances, profile.values};
        if (profile.isCut) result.warnings.emplace_back("The measured line is cut to the image.");
        (*result.summary)["measure_line"] = {{"distance", profile.distances}, {"value", profile.values}};
    }
    return result;
}

std::optional<Layer> differenceLayer(const Layer& after, const Layer& before, const Scene& scene) {
    const RasterPtr first = pictureOfLayer(after, scene).grey();
    const RasterPtr second = pictureOfLayer(before, scene).grey();
    if (first->size() != second->size() || after.unit != before.unit) return std::nullopt;
    RasterPtr change = difference(first, second);
    if (after.colourMap == ColourMap::Twilight) {
        constexpr float turn = 2 * std::numbers::pi_v<float>;
        change = mixed({change, mixed({change}, {.weights = {1 / turn}, .rounds = true})}, {{1, -turn}});
    }
    const Point step{1.0 / after.looks.samples, 1.0 / after.looks.lines};
    if (change->size() != after.size())
        change = warped(change, {step.x, 0, (step.x - 1) / 2, 0, step.y, (step.y - 1) / 2, 0, 0, 1}, after.size(),
                        Interpolation::Nearest);
    Layer layer{after.id, after.title + ", B − A", after.unit, ColourMap::Coolwarm, {change}};
    std::tie(layer.looks, layer.onScene, layer.spacing, layer.axes, layer.shape, layer.takesShapes) =
        std::tie(after.looks, after.onScene, after.spacing, after.axes, after.shape, after.takesShapes);
    return layer;
}

void exportLayer(const Layer& layer, const Scene& scene, std::vector<Fact> record, const OutputFile& file,
                 Context& context) {
    record.push_back({"layer", layer.title});
    writePicture(file, pictureOfLayer(layer, scene), record, context);
}

}  // namespace burstlens
