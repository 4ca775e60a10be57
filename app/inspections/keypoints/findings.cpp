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

void addMappingKeys(const std::optional<LocalMapping>& mapping, io::Json& json) {
    for (const char* key : {"rotation_deg", "scale", "stretch", "mirrored", "shift", "mapping_at"}) json[key] = nullptr;
    if (!mapping) return;
    json["rotation_deg"] = mapping->rotationDegrees;
    json["scale"] = mapping->scale;
    json["stretch"] = mapping->stretch;
    json["mirrored"] = mapping->isMirrored;
    json["shift"] = {mapping->shift.x, mapping->shift.y};
    json["mapping_at"] = {mapping->at.x, mapping->at.y};
}

void addMappingFacts(const LocalMapping& mapping, Summary& summary) {
    summary.facts.insert(
        summary.facts.end(),
        {{"Rotation",
          signedText(mapping.rotationDegrees, 2) + "° clockwise" + (mapping.isMirrored ? ", mirrored" : "")},
         {"Scale", roughText(mapping.scale)},
         {"Stretch", fixedText(mapping.stretch, 3)},
         {"Shift", fmt::format("{}, {} pixels", signedText(mapping.shift.x, 1), signedText(mapping.shift.y, 1))},
         {"Taken at", fmt::format("x {:.1f}, y {:.1f} of the first image", mapping.at.x, mapping.at.y)}});
}

void addLimitWarnings(const MatchFindings& findings, Summary& summary) {
    const auto& [first, second] = findings.detections;
    const auto kept = [](const Detection& detection) { return countText(static_cast<std::int64_t>(detection.count)); };
    if (first.limited && second.limited && first.count == second.count && first.limitIsCount == second.limitIsCount) {
        summary.warnings.push_back(fmt::format("A limit has cut each image's keypoints to the strongest {} ({}).",
                                               kept(first), first.limitFlag()));
    } else {
        for (const auto& [detection, name] : {std::pair(&first, "first"), std::pair(&second, "second")}) {
            if (detection->limited)
                summary.warnings.push_back(
                    fmt::format("A limit has cut the {} image's keypoints to the strongest {} ({}).", name,
                                kept(*detection), detection->limitFlag()));
        }
    }
    if (findings.isMatchingCut())
        summary.warnings.push_back(
            fmt::format("Only the strongest {} keypoints of each image are matched (Most matched, --most-matched).",
                        countText(static_cast<std::int64_t>(std::ranges::max(findings.matched)))));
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

std::vector<Match> MatchSet::shown(bool inliersOnly) const {
    std::vector<Match> kept = matches;
    if (inliersOnly) std::erase_if(kept, [](const Match& match) { return !match.inlier; });
    return kept;
}

io::Json toJson(const Match& match) {
    return {{"first", match.first},       {"second", match.second}, {"x1", match.from.x},
            {"y1", match.from.y},         {"x2", match.to.x},       {"y2", match.to.y},
            {"distance", match.distance}, {"ratio", match.ratio},   {"inlier", match.inlier}};
}

io::Json toJson(const MatchFindings& findings) {
    io::Json json{{"keypoints", {findings.detections[0].count, findings.detections[1].count}},
                  {"keypoints_matched", findings.matched},
                  {"limited", findings.isLimited()},
                  {"matches", findings.set->matches.size()},
                  {"inliers", findings.inliers},
                  {"homography", toJson(findings.set->homography)},
                  {"rms_error_pixels", orNull(findings.rmsErrorPixels)}};
    for (const GreyRange& grey : findings.grey) json["grey_ranges"].push_back({grey.range.low, grey.range.high});
    addMappingKeys(findings.mapping, json);
    if (findings.picked && findings.picked->patches) {
        json["picked"] = toJson(findings.picked->match);
        json["picked"]["error_pixels"] = orNull(findings.picked->errorPixels);
    }
    return json;
}

Summary summarise(const MatchFindings& findings) {
    const auto keypointsIn = [&](std::size_t image) {
        return countText(static_cast<std::int64_t>(findings.detections.at(image).count));
    };
    Summary summary{
        .facts = {
            {"Keypoints", keypointsIn(0) + " and " + keypointsIn(1)},
            {"Matches", countText(std::ssize(findings.set->matches))},
            {"Inliers", countText(findings.inliers)},
            {"RMS error", findings.rmsErrorPixels ? fmt::format("{:.2f} pixels", *findings.rmsErrorPixels) : "none"}}};
    if (findings.mapping) addMappingFacts(*findings.mapping, summary);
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
    addLimitWarnings(findings, summary);
    if (const auto& picked = findings.picked; picked && picked->patches)
        summary.facts.push_back(
            {"Picked match",
             fmt::format("{:.1f}, {:.1f} to {:.1f}, {:.1f}, an {}", picked->match.from.x, picked->match.from.y,
                         picked->match.to.x, picked->match.to.y, picked->match.inlier ? "inlier" : "outlier")});
    return summary;
}

}  // namespace burstlens::inspections
