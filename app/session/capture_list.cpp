#include "app/session/capture_list.h"

#include "app/inspections/json.h"

namespace burstlens {
namespace {

constexpr std::size_t mostPrintedCaptures = 20;

Json textOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string describeCapture(const Capture& capture) {
    std::vector<std::string> parts{"from sample " + countText(capture.start)};
    if (capture.centreHz) parts.push_back(exactText(*capture.centreHz / 1e6) + " MHz");
    if (!capture.datetime.empty()) parts.push_back(capture.datetime);
    if (!capture.discontinuity.empty()) parts.push_back("after " + capture.discontinuity);
    return joined(parts);
}

}  // namespace

void addCaptures(const Recording& recording, Result& result) {
    Json list = Json::array();
    for (const Capture& capture : recording.captures) {
        list.push_back({{"sample_start", capture.start},
                        {"centre_frequency_hz", orNull(capture.centreHz)},
                        {"global_index", orNull(capture.globalIndex)},
                        {"datetime", textOrNull(capture.datetime)},
                        {"discontinuity", textOrNull(capture.discontinuity)}});
        if (recording.captures.size() > 1 && list.size() <= mostPrintedCaptures)
            result.facts.push_back({"Capture " + std::to_string(list.size()), describeCapture(capture)});
    }
    (*result.summary)["captures"] = list;
}

}  // namespace burstlens
