#include "app/session/info.h"

#include <fmt/format.h>

#include "app/session/sentinel1_info.h"

namespace burstlens::session {
namespace {

constexpr std::size_t mostPrintedCaptures = 20;

io::Json textOrNull(const std::string& text) { return text.empty() ? io::Json() : io::Json(text); }

std::string describeCapture(const Capture& capture) {
    std::vector<std::string> parts{"from sample " + countText(capture.start)};
    if (capture.centreHz) parts.push_back(exactText(*capture.centreHz / 1e6) + " MHz");
    if (!capture.datetime.empty()) parts.push_back(capture.datetime);
    if (!capture.discontinuity.empty()) parts.push_back("after " + capture.discontinuity);
    return joined(parts);
}

void addRecording(const Recording& recording, Report& report) {
    io::Json captures = io::Json::array();
    for (const Capture& capture : recording.captures) {
        captures.push_back({{"sample_start", capture.start},
                            {"centre_frequency_hz", inspections::orNull(capture.centreHz)},
                            {"global_index", inspections::orNull(capture.globalIndex)},
                            {"datetime", textOrNull(capture.datetime)},
                            {"discontinuity", textOrNull(capture.discontinuity)}});
        if (recording.captures.size() > 1 && captures.size() <= mostPrintedCaptures)
            report.summary.facts.push_back({fmt::format("Capture {}", captures.size()), describeCapture(capture)});
    }
    report.json.update({{"lines", 1},
                        {"samples", recording.samples},
                        {"sample_rate_hz", inspections::orNull(recording.rateHz)},
                        {"centre_frequency_hz", inspections::orNull(recording.centreHz)},
                        {"captures", captures}});
}

void addArrays(const Product& product, const char* key, Report& report) {
    const std::vector<Listing> arrays = product.list();
    for (const auto& [name, size, storedType] : arrays) {
        report.json[key].push_back(
            {{"name", name}, {"lines", size.lines}, {"samples", size.samples}, {"sample_type", storedType}});
        if (arrays.size() > 1) report.summary.facts.push_back({"Holds", joined({name, sizeText(size), storedType})});
    }
}

io::Json burstListJson(const SegmentLayout& layout) {
    io::Json swath{{"name", "bursts"},
                   {"polarisation", nullptr},
                   {"bursts", layout.segments.back().number},
                   {"line_interval_s", layout.lineInterval},
                   {"overlaps", io::Json::array()}};
    for (const Overlap& overlap : layout.overlaps)
        swath["overlaps"].push_back(overlapJson(layout.segments[overlap.earlier].number, overlap.sceneLines.count(),
                                                overlap.separationHz.at(0.5), layout.lineInterval));
    return swath;
}

}  // namespace

Report describeProducts(const std::vector<Product>& products, const Selection& selection) {
    if (std::ranges::all_of(products, [](const Product& product) { return product.satelliteDate() != nullptr; }))
        return describeSentinel1(products, selection);

    const OpenData data = openData(products, selection);
    const Field first = data.input.first();
    Report report{.json = formatAndSizeJson(products[0].format, first.size(), data.storedType),
                  .summary = {.facts = data.card, .warnings = data.warnings}};
    if (const Recording* recording = data.input.recording()) {
        addRecording(*recording, report);
        return report;
    }
    addArrays(products[0], "images", report);
    if (products.size() > 1) addArrays(products[1], "secondary_images", report);
    const Picture picture = data.input.picture(0);
    report.json["geotransform"] = first.grid.map() != nullptr ? io::Json(first.grid.map()->transform) : io::Json();
    if (data.input.phase) report.json["holds"] = data.input.phase->isWrapped() ? "wrapped" : "unwrapped";
    report.json["control_points"] = first.grid.controlPoints().size();
    report.json["channels"] = picture.bands.size() + (picture.alpha ? 1 : 0);
    if (products[0].hasCoregisteredBursts())
        report.json["swaths"] = io::Json::array({burstListJson(data.input.stack()->layout)});
    if (products.size() > 1 && !data.input.network && (!data.input.pair() || data.input.wholeSecondary))
        report.summary.warnings.push_back(data.input.whyNoPair + '.');
    return report;
}

}  // namespace burstlens::session
