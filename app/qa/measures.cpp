#include "app/qa/measures.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/inspections/json.h"

namespace burstlens::qa {
namespace {

constexpr int smallestJudgedSide = 48;

/// Those that one picture shows by itself.
std::vector<Measure> ownMeasures() {
    return {{"dead_channels", "Dead channels", "Dead channel", "Colour channels that hold nothing.", false, 1, 0},
            {"blocking", "Blockiness", "JPEG blocks", "How far the edges of JPEG's blocks of 8 pixels stand out.",
             false, 1, 1},
            {"flat_share", "Flat part", "Partly flat",
             "The largest rectangle of one colour, as a share of the picture.", true, 1, 0.02},
            {"dropped_lines", "Dropped lines", "Dropped lines",
             "Lines or columns of one level that cut through the scene.", false, 1, 0},

            {"grain", "Grain", "Noisy", "The noise in the calmest parts, as a share of the scale.", true, 1, 0.027},
            {"brightness", "Brightest parts", "Underexposed",
             "How bright the brightest parts are, as a share of the scale.", true, -1, 0.28},
            {"burnt_share", "Burnt-out part", "Overexposed",
             "The share of the pixels that are at the top of the scale.", true, 1, 0.35},
            {.name = "motion_blur",
             .title = "Smear",
             .fault = "Motion blur",
             .meaning = "How many times less detail there is along a smear than across it.",
             .usualLimit = 4,
             .isSecondary = true},
            {.name = "blur_px",
             .title = "Edge width in pixels",
             .fault = "Blurred",
             .meaning = "How wide the sharpest edges are.",
             .usualLimit = 1.6,
             .isSecondary = true},
            {.name = "repeated_lines",
             .title = "Repeated lines",
             .fault = "Repeated lines",
             .meaning = "Lines or columns that are copies of the one before.",
             .usualLimit = 2,
             .isSecondary = true}};
}

/// Those that mean something only beside those of like images.
std::vector<Measure> comparedMeasures() {
    return {{.name = "no_data_share",
             .title = "No-data share",
             .fault = "Missing data",
             .meaning = "The share of the pixels that hold no value.",
             .isShare = true,
             .matters = 0.05},
            {.name = "clipped_share",
             .title = "Clipped share",
             .fault = "Clipped",
             .meaning = "The share of the values that lie at an end of the scale.",
             .isShare = true,
             .matters = 0.1,
             .isOfScenes = true,
             .isSecondary = true},
            {.name = "sharpness",
             .title = "Sharpness",
             .fault = "Blurred",
             .meaning = "The finest detail's strength, against that of detail four times as large.",
             .worse = -1,
             .matters = 2,
             .floor = 0.005,
             .isOfScenes = true},
            {.name = "noise",
             .title = "Noise",
             .fault = "Noisy",
             .meaning = "The typical difference between neighbouring pixels, as a share of the scale.",
             .isShare = true,
             .matters = 2,
             .floor = 0.002,
             .isOfScenes = true},
            {.name = "keypoint_density",
             .title = "Keypoints a megapixel",
             .fault = "Little detail",
             .meaning = "How many distinct spots it has for its size.",
             .worse = -1,
             .matters = 5,
             .floor = 100,
             .isOfScenes = true,
             .isSecondary = true},
            {.name = "keypoints",
             .title = "Keypoints",
             .fault = "Few keypoints",
             .meaning = "How many distinct spots it has.",
             .worse = -1,
             .isOfScenes = true}};
}

std::vector<Measure> radarMeasures() {
    return {
        {"missing_bursts", "Missing bursts", "Missing bursts", "Gaps between bursts, and swaths without samples.",
         false, 1, 0},
        {"empty_bursts", "Zero-filled bursts", "Empty bursts", "Bursts whose valid lines are all zero.", false, 1, 0},
        {"empty_lines", "Zero-filled lines", "Empty lines", "Valid lines that are all zero.", false, 1, 0},
        {"checksum_faults", "Files that differ from the manifest", "Wrong checksum",
         "Files that are missing, or have another MD5 than the manifest says.", false, 1, 0},
        {"interference_db", "Interference in dB", "Interference",
         "How far the worst narrow band stands above the range spectrum.", false, 1, 3, Status::Warn},
        {"residue_share", "Residues", "No fringes",
         "The share of the pixels around which the phase does not close. Pure noise has a third.", true, 1, 0.3,
         Status::Warn},
        {"closure_error_share", "Closure errors", "Unwrapping errors",
         "The share of the pixels at which the worst triangle of interferograms is off by a cycle.", true, 1, 0.05},
        {"swath_disagreement_lines", "Disagreement of the swaths in lines", "Swaths disagree",
         "How far one swath's ESD shift lies from the pair's, beyond four times its error.", false, 1, 0.002,
         Status::Warn},
        {.name = "coherence",
         .title = "Mean coherence",
         .fault = "Incoherent",
         .meaning = "How alike the two dates are, from 0 to 1.",
         .worse = -1,
         .matters = 1 / 0.6,
         .floor = 0.01,
         .isOfNetwork = true},
        {.name = "esd_shift_lines",
         .title = "ESD shift in lines",
         .fault = "Timing error",
         .meaning = "The shift along track that the bursts' overlaps show.",
         .isOfNetwork = true},
        {.name = "esd_sigma_lines",
         .title = "Error of the ESD shift in lines",
         .fault = "Uncertain shift",
         .meaning = "The standard error of that shift.",
         .isOfNetwork = true},
        {.name = "synchronisation_ms",
         .title = "Burst synchronisation in ms",
         .fault = "Out of step",
         .meaning = "How far apart in time the bursts start over the same ground.",
         .isOfNetwork = true}};
}

}  // namespace

const std::vector<Measure>& allMeasures() {
    static const std::vector<Measure> all = [] {
        std::vector<Measure> joint;
        for (const auto& part : {ownMeasures(), comparedMeasures(), radarMeasures()})
            joint.insert(joint.end(), part.begin(), part.end());
        return joint;
    }();
    return all;
}

const Measure* measureNamed(const std::string& name) {
    const auto found = std::ranges::find(allMeasures(), name, &Measure::name);
    return found != allMeasures().end() ? &*found : nullptr;
}

bool Measure::isCount() const { return usualLimit == 0 || std::string_view(name) == "repeated_lines"; }

std::string Measure::text(double value) const {
    if (isShare) return roughText(100 * value, 3) + " %";
    return std::abs(value) >= 1000 && std::abs(value) < 1e15 ? countText(std::llround(value)) : roughText(value, 3);
}

bool Measure::suits(const QaItem& item) const {
    const bool isScene = !item.isPlain() && item.subject != Subject::Interferogram;
    return item.measures.contains(name) && (isScene || !isOfScenes);
}

session::Limit Measure::limitAt(double value) const {
    return worse > 0 ? session::Limit{.most = value} : session::Limit{.least = value};
}

bool isTooSmall(const QaItem& item) {
    return item.subject != Subject::None && std::min(item.size.lines, item.size.samples) < smallestJudgedSide;
}

void checkLimits(const session::Preset& preset) {
    std::vector<std::string> names;
    for (const Measure& measure : allMeasures()) names.emplace_back(measure.name);
    for (const auto& [name, limit] : preset.limits) {
        if (measureNamed(name) == nullptr)
            throw FileError(preset.path, "limits." + name + " is none of the measures: " + joined(names));
    }
}

void recordLimits(const Limits& limits, std::vector<Fact>& record) {
    std::erase_if(record, [](const Fact& fact) { return fact.label == "limits"; });
    if (!limits.empty())
        record.push_back({"limits", io::jsonText(session::Preset{.limits = limits}.json()["limits"], -1)});
}

Limits limitsIn(const Delivery& delivery) {
    const auto fact = std::ranges::find(delivery.record, "limits", &Fact::label);
    if (fact == delivery.record.end()) return {};
    const std::string path = "summary.json";
    io::Json json = session::Preset().json();
    json["limits"] = io::parseJson(fact->text, path);
    return session::Preset::of(io::JsonEntry(json, {}, path), path).limits;
}

std::string breach(const std::string& measure, double value, const session::Limit& limit) {
    const bool low = limit.least && value < *limit.least;
    if (!low && !(limit.most && value > *limit.most)) return {};
    const Measure& known = *measureNamed(measure);
    const std::string text = fmt::format("{}: {}", known.title, known.text(value));
    if (low) return text + ", under the limit of " + known.text(*limit.least);
    return limit.most == 0 ? text : text + ", over the limit of " + known.text(*limit.most);
}

}  // namespace burstlens::qa
