#include "app/inspections/keypoints/findings.h"

#include <fmt/format.h>

#include "app/inspections/json.h"

namespace burstlens::inspections {
namespace {

/// Nothing unless the range of whole numbers had to be found.
std::string greyRangeWarning(const GreyRange& grey) {
    if (grey.origin != GreyRange::Origin::FoundForWholeNumbers) return {};
    return fmt::format(
        "The file declares no grey range, so black to white is taken as {} to {}, from its values. --grey-range sets "
        "another.",
        roughText(grey.range.low, 6), roughText(grey.range.high, 6));
}

}  // namespace

io::Json toJson(const KeypointFindings& findings) {
    io::Json json{{"count", findings.detection.count},
                  {"limited", findings.detection.limited},
                  {"lines", findings.size.lines},
                  {"samples", findings.size.samples},
                  {"grey_range", {findings.grey.range.low, findings.grey.range.high}},
                  {"octaves", io::Json::array()}};
    for (const auto& [octave, count] : findings.countByOctave)
        json["octaves"].push_back({{"octave", octave}, {"count", count}});
    if (!findings.picked) return json;
    const Keypoint& keypoint = findings.picked->keypoints[0];
    json["picked"] = {{"index", findings.pickedIndex},
                      {"x", keypoint.x},
                      {"y", keypoint.y},
                      {"size", keypoint.size},
                      {"angle", keypoint.angle},
                      {"response", keypoint.response},
                      {"descriptor", findings.picked->descriptors}};
    return json;
}

Summary summarise(const KeypointFindings& findings) {
    const auto count = static_cast<std::int64_t>(findings.detection.count);
    Summary summary{
        .facts = {{"Keypoints",
                   countText(count) + (findings.detection.limited ? ", the strongest that the limit allows" : "")}}};
    if (const auto dark = findings.darkCount)
        summary.facts.push_back({"Dark, bright", fmt::format("{}, {}", countText(*dark), countText(count - *dark))});
    for (const auto& [octave, inOctave] : findings.countByOctave)
        summary.facts.push_back({fmt::format("Octave {}", octave), countText(inOctave)});
    const GreyRange& grey = findings.grey;
    summary.facts.push_back(
        {"Black to white",
         fmt::format("{} to {} {}{}", roughText(grey.range.low, 5), roughText(grey.range.high, 5), grey.unit,
                     grey.origin == GreyRange::Origin::FoundForFloats ? " (the least and the largest value)" : "")});
    if (const std::string warning = greyRangeWarning(grey); !warning.empty()) summary.warnings.push_back(warning);
    if (count == 0)
        summary.warnings.emplace_back(
            "There is no keypoint: the image is too small or too flat, or the threshold, the limit or the mask leaves "
            "none.");
    return summary;
}

io::Json toJson(const std::optional<Homography>& homography) {
    if (!homography) return nullptr;
    const Homography& h = *homography;
    return {{h[0], h[1], h[2]}, {h[3], h[4], h[5]}, {h[6], h[7], h[8]}};
}

io::Json toJson(const MatchFindings& findings) {
    io::Json json{{"keypoints", findings.keypoints},
                  {"matches", findings.set->matches.size()},
                  {"inliers", findings.inliers},
                  {"homography", toJson(findings.set->homography)},
                  {"rms_error_pixels", orNull(findings.rmsErrorPixels)}};
    for (const GreyRange& grey : findings.grey) json["grey_ranges"].push_back({grey.range.low, grey.range.high});
    return json;
}

Summary summarise(const MatchFindings& findings) {
    const auto keypointsIn = [&](std::size_t image) {
        return countText(static_cast<std::int64_t>(findings.keypoints.at(image)));
    };
    Summary summary{
        .facts = {
            {"Keypoints", keypointsIn(0) + " and " + keypointsIn(1)},
            {"Matches", countText(std::ssize(findings.set->matches))},
            {"Inliers", countText(findings.inliers)},
            {"RMS error", findings.rmsErrorPixels ? fmt::format("{:.2f} pixels", *findings.rmsErrorPixels) : "none"}}};
    if (const auto& homography = findings.set->homography) {
        for (std::size_t row = 0; row < 3; ++row) {
            const double* h = homography->data() + 3 * row;
            summary.facts.push_back(
                {row == 0 ? "Homography" : "", joined({roughText(h[0]), roughText(h[1]), roughText(h[2])}, "  ")});
        }
    } else {
        summary.warnings.push_back(
            fmt::format("There is no homography: fewer than {} matches agree on one.", fewestInliers));
    }
    for (std::size_t image = 0; image < 2; ++image) {
        if (const std::string warning = greyRangeWarning(findings.grey.at(image)); !warning.empty())
            summary.warnings.push_back((image == 0 ? "First image: " : "Second image: ") + warning);
    }
    if (findings.cutTo)
        summary.warnings.push_back(fmt::format(
            "Only the strongest {} keypoints of each image are matched (--most-matched).", countText(*findings.cutTo)));
    return summary;
}

}  // namespace burstlens::inspections
