#include "app/inspections/measure.h"

#include <numbers>

#include "app/data/picture_file.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/inspections/json.h"
#include "app/inspections/shapes.h"
#include "app/inspections/source.h"

namespace burstlens {
namespace {

constexpr int steps = 64000;
constexpr int regionBins = 64;

/// From the layer's pixels to its blocks of looks.
std::vector<Point> inLooks(std::vector<Point> points, Size looks) {
    for (Point& point : points) point = {(point.x + 0.5) / looks.samples - 0.5, (point.y + 0.5) / looks.lines - 0.5};
    return points;
}

void addStatistics(const RasterPtr& values, const std::vector<Point>& corners, const Layer& layer, Result& result,
                   Context& context) {
    const Region bounds = boundsOf(corners).intersected(values->bounds());
    const RasterPtr inside =
        bounds.empty() ? nullptr
                       : crop(quantityOf(values, Quantity::Value, polygonMask(corners, values->size())), bounds);
    const Moments moments = inside ? momentsOf(inside, context) : Moments();
    Json& json =
        (*result.summary)["measure"] = {{"pixels", moments.count}, {"mean", nullptr},    {"deviation", nullptr},
                                        {"median", nullptr},       {"minimum", nullptr}, {"maximum", nullptr}};
    result.facts.push_back({"Region", countText(moments.count) + " pixels of " + layer.title});
    if (moments.count == 0) return result.warnings.push_back("The measured region holds no pixel with data.");
    const Range range{moments.least,
                      std::max(moments.most, moments.least + std::max(1e-20F, 1e-6F * std::abs(moments.least)))};
    const auto histogram = histogramOf(inside, range, steps, context, "Measuring");
    double mean = moments.mean();
    double deviation = std::sqrt(std::max(0.0, moments.rms() * moments.rms() - mean * mean));
    const bool circular = layer.colourMap == ColourMap::Wheel;
    if (circular) {
        std::complex<double> sum;
        for (std::size_t level = 0; level < histogram->counts.size(); ++level)
            sum += std::polar(static_cast<double>(histogram->counts[level]) / static_cast<double>(moments.count),
                              histogram->level(level));
        std::tie(mean, deviation) = std::pair(std::arg(sum), std::sqrt(std::max(0.0, -2 * std::log(std::abs(sum)))));
    }
    for (const auto& [key, label, value] : {std::tuple("mean", "Region mean", mean),
                                            {"deviation", "Region deviation", deviation},
                                            {"median", "Region median", histogram->quantile(0.5).value()},
                                            {"minimum", "Region minimum", moments.least},
                                            {"maximum", "Region maximum", moments.most}}) {
        if (circular && key == std::string_view("median")) continue;
        json[key] = value;
        result.facts.push_back({label, roughText(value, 5) + ' ' + layer.unit});
    }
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
        addStatistics(values, inLooks(polygonOf(shapes.text("measure")), layer.looks), layer, result, context);
    if (const std::vector<Point> ends = inLooks(parsePoints(shapes.text("measure-line")), layer.looks); !ends.empty()) {
        const LineProfile profile = profileOf(values, ends[0], ends[1], context);
        result.curves["profile"] = {profile.distances, profile.values};
        (*result.summary)["measure_line"] = {{"distance", profile.distances}, {"value", profile.values}};
    }
    return result;
}

std::optional<Layer> differenceLayer(const Layer& after, const Layer& before, const Scene& scene) {
    const RasterPtr first = pictureOfLayer(after, scene).grey();
    const RasterPtr second = pictureOfLayer(before, scene).grey();
    if (first->size() != second->size() || after.unit != before.unit) return std::nullopt;
    RasterPtr change = difference(first, second);
    if (after.colourMap == ColourMap::Wheel) {
        constexpr float turn = 2 * std::numbers::pi_v<float>;
        change = mixed({change, mixed({change}, {.weights = {1 / turn}, .rounds = true})}, {{1, -turn}});
    }
    const Point step{1.0 / after.looks.samples, 1.0 / after.looks.lines};
    if (change->size() != after.size())
        change = warped(change, {step.x, 0, (step.x - 1) / 2, 0, step.y, (step.y - 1) / 2, 0, 0, 1}, after.size(),
                        Interpolation::Nearest);
    Layer layer{after.id, after.title + ", B − A", after.unit, ColourMap::Balance, {change}};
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
