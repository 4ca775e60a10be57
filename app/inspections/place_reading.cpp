#include "app/inspections/place_reading.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/inspections/json.h"
#include "app/inspections/layer_values.h"
#include "app/inspections/shapes.h"

namespace burstlens::inspections {
namespace {

Region pixelAt(Point position) { return pixelsAround({position}); }

/// None for a layer whose pixels lie elsewhere, as a spectrum's do.
std::optional<Point> positionIn(const Layer& layer, const PlaceReading& reading) {
    if (layer.onScene) return reading.pixel;
    const std::optional<Position> found =
        layer.liesOnGround() && reading.ground ? layer.grid.find(*reading.ground) : std::nullopt;
    return found ? std::optional(Point{found->sample, found->line}) : std::nullopt;
}

void findBurstOf(const SegmentLayout& layout, PlaceReading& reading) {
    const Region pixel = pixelAt(reading.pixel);
    const std::optional<std::size_t> segment = layout.segmentAt(pixel.line, pixel.sample);
    if (!segment || !layout.hasBursts()) return;
    const Placement& burst = layout.segments[*segment];
    const SwathColumns columns = layout.columnsOf(*segment);
    reading.swath = columns.name;
    reading.burst = burst.number;
    reading.own = {reading.pixel.y - burst.sceneLine,
                   reading.pixel.x - columns.sceneSample - burst.sampling.rampSample};
}

}  // namespace

PlaceReading readPlace(const Input& input, const std::vector<Layer>& layers, const GivenPlace& place,
                       Context& context) {
    const Field scene = input.first();
    PlaceReading reading{.pixel = pixelOf(place, scene.grid)};
    reading.own = {reading.pixel.y, reading.pixel.x};
    if (!scene.raster->bounds().contains(pixelAt(reading.pixel))) {
        const auto* ground = std::get_if<GeoPoint>(&place);
        throw FileError(input.path,
                        fmt::format("{} lies outside the scene, which has {} lines and {} samples{}",
                                    ground != nullptr ? placeText(*ground) : pointsText({reading.pixel}),
                                    scene.size().lines, scene.size().samples,
                                    scene.grid.radar() != nullptr ? ". --swath all searches every swath" : ""));
    }
    if (scene.grid.locate) reading.ground = scene.grid.locate(reading.pixel.y, reading.pixel.x);
    if (const auto* given = std::get_if<GeoPoint>(&place)) reading.ground = *given;
    if (input.stack() != nullptr) findBurstOf(input.stack()->layout, reading);

    for (const Layer& listed : layers) {
        const Layer layer = listed.completed(context);
        const std::optional<Point> position = positionIn(layer, reading);
        if (!position || !Region::of(layer.size()).contains(pixelAt(*position))) continue;
        reading.values.push_back({layer.id, layer.title, layer.unit,
                                  valuesAt(layer, pixelAt(*position).line, pixelAt(*position).sample, context)});
    }
    return reading;
}

io::Json toJson(const PlaceReading& reading) {
    io::Json at{{"line", reading.own.line},
                {"sample", reading.own.sample},
                {"x", reading.pixel.x},
                {"y", reading.pixel.y},
                {"latitude", reading.ground ? io::Json(reading.ground->latitude) : io::Json()},
                {"longitude", reading.ground ? io::Json(std::remainder(reading.ground->longitude, 360.0)) : io::Json()},
                {"swath", reading.swath.empty() ? io::Json() : io::Json(reading.swath)},
                {"burst", orNull(reading.burst)},
                {"values", io::Json::object()}};
    for (const PlaceReading::Value& value : reading.values)
        at["values"][value.layerId] =
            value.channels.size() == 1 ? io::Json(value.channels[0]) : io::Json(value.channels);
    return {{"at", at}};
}

Summary summarise(const PlaceReading& reading) {
    Summary summary{.facts = {{"At", fmt::format("x {:.1f}, y {:.1f}", reading.pixel.x, reading.pixel.y)}}};
    if (reading.ground) summary.facts[0].text += ", " + placeText(*reading.ground);
    if (reading.burst)
        summary.facts.push_back(
            {"In", std::string(trimmed(fmt::format("{} burst {}, line {:.1f}, sample {:.1f}", reading.swath,
                                                   *reading.burst, reading.own.line, reading.own.sample)))});
    for (const PlaceReading::Value& value : reading.values) {
        std::vector<std::string> texts;
        for (const float channel : value.channels)
            texts.push_back(std::isnan(channel) ? "no data" : roughText(channel, 5));
        summary.facts.push_back({value.title + " there", joined(texts) + (value.unit.empty() ? "" : ' ' + value.unit)});
    }
    return summary;
}

}  // namespace burstlens::inspections
