#include "app/inspections/keypoints/settings.h"

#include <fmt/format.h>

#include <cmath>

#include "app/inspections/chain.h"

namespace burstlens::inspections {
namespace {

using D = DetectorSettings;

/// Reads "0,4095", or "0 to 4095" as the findings write it.
std::optional<Range> parseGreyRange(const std::string& text) {
    if (text.empty()) return std::nullopt;
    std::string plain = text;
    if (const std::size_t to = plain.find(" to "); to != std::string::npos) plain.replace(to, 4, ",");
    const std::vector<std::string> ends = splitAt(plain, ',');
    const Range range{static_cast<float>(parseNumber(ends[0]).value_or(noData)),
                      static_cast<float>(parseNumber(ends.back()).value_or(noData))};
    if (ends.size() != 2 || !std::isfinite(range.high - range.low))
        throw InvalidArgument(
            fmt::format(R"(--grey-range takes the values of black and white, as in 0,4095, not "{}")", text));
    if (range.high <= range.low)
        throw InvalidArgument(
            fmt::format(R"(--grey-range takes black first, and then a larger value for white, not "{}")", text));
    return range;
}

std::string greyRangeText(const std::optional<Range>& range) {
    return range ? fmt::format("{},{}", range->low, range->high) : "";
}

std::string idleUnless(Detector wanted, const D& settings) {
    return settings.kind == wanted ? "" : "with --detector " + nameOf(settings.kind);
}

std::string idleUnlessSurf(const D& settings) { return idleUnless(Detector::Surf, settings); }

std::string idleUnlessDetecting(const D& settings) { return settings.loadsKeypoints() ? "with --keypoints" : ""; }

std::string idleUnlessDetectingSurf(const D& settings) {
    return settings.kind == Detector::Surf ? idleUnlessDetecting(settings) : idleUnlessSurf(settings);
}

SettingsTable<SurfShape> surfShapeTable() {
    using S = SurfShape;
    SettingsTable<S> table;
    table.add(&S::octaves, {.name = "octaves",
                            .label = "Octaves",
                            .help = "Each doubles the scale and the step",
                            .minimum = 1,
                            .maximum = 10});
    table.add(&S::intervals, {.name = "intervals",
                              .label = "Intervals per octave",
                              .help = "Scales in each octave",
                              .minimum = 3,
                              .maximum = 21});
    table.add(&S::initialScale, {.name = "initial-scale",
                                 .label = "Initial scale",
                                 .help = "Of the first octave",
                                 .minimum = 0.5,
                                 .maximum = 64,
                                 .decimals = 2,
                                 .slider = {.most = 8}});
    table.add(&S::initialStep, {.name = "initial-step",
                                .label = "Initial step",
                                .help = "Pixels between the first octave's samples",
                                .minimum = 1,
                                .maximum = 64,
                                .slider = {.most = 8},
                                .unit = "px"});
    const auto length = [](const char* name, const char* help, double least) {
        return Parameter{.name = name,
                         .label = "Filter length " + upperCase(name),
                         .help = help,
                         .minimum = least,
                         .maximum = 16,
                         .decimals = 3,
                         .slider = {.most = 6}};
    };
    table.add(&S::l1, length("l1", "The length of an outer lobe of Dxx and Dyy, in scales", 0.1));
    table.add(&S::l2, length("l2", "The width of those lobes, in scales", 0.1));
    table.add(&S::l3, length("l3", "The side of a square of Dxy, in scales", 0.1));
    table.add(&S::l4, length("l4", "The gap between those squares, in scales", 0));
    table.add(&S::edgeScale, {.name = "edge-scale",
                              .label = "Edge scale",
                              .help = "The weight of Dxy",
                              .maximum = 100,
                              .decimals = 2,
                              .slider = {.most = 2}});
    return table;
}

void addSurf(SettingsTable<D>& table) {
    const std::size_t first = table.parameters().size();
    table.add(&D::surfThreshold, {.name = "threshold",
                                  .label = "Response threshold",
                                  .help = "SURF's least response",
                                  .maximum = 1e6,
                                  .decimals = 4,
                                  .slider = {.most = 100, .logarithmic = true, .least = 0.01}});
    table.include(&D::shape, surfShapeTable());
    table.allIdle(first, idleUnlessDetectingSurf);
    table
        .add(&D::extended, {.name = "extended",
                            .label = "Descriptors of 128 values",
                            .help = "Descriptors of 128 values, and else of 64"})
        .idle(idleUnlessSurf);
    table.add(&D::upright, {.name = "upright", .label = "Upright, with no angles", .help = "Skip the orientation"})
        .idle(idleUnlessSurf);
}

SettingsTable<D> detectorTable() {
    std::vector<std::pair<std::string, Detector>> detectors{{"sift", Detector::Sift}, {"orb", Detector::Orb}};
    if (builtWithSurf) detectors.insert(detectors.begin(), {"surf", Detector::Surf});
    SettingsTable<D> table;
    table.addChoice(
        &D::kind,
        {.name = "detector", .label = "Detector", .help = "SIFT and ORB are OpenCV's, on the host, for comparison"},
        detectors);
    table
        .add(&D::siftThreshold, {.name = "sift-threshold",
                                 .label = "Response threshold",
                                 .help = "SIFT's least response",
                                 .maximum = 1,
                                 .decimals = 4,
                                 .slider = {.most = 0.2, .logarithmic = true, .least = 0.001}})
        .idle([](const D& settings) { return idleUnless(Detector::Sift, settings); });
    table
        .add(&D::orbThreshold, {.name = "orb-threshold",
                                .label = "Response threshold",
                                .help = "ORB's least response",
                                .maximum = 1,
                                .decimals = 6,
                                .slider = {.most = 0.1, .logarithmic = true}})
        .idle([](const D& settings) { return idleUnless(Detector::Orb, settings); });
    if (builtWithSurf) addSurf(table);

    const std::size_t firstLimit = table.parameters().size();
    table.add(&D::maxFeatures, {.name = "max-features",
                                .label = "Most keypoints",
                                .help = "Keep at most this many, the strongest; 0 leaves it to the ratio",
                                .maximum = 1e9,
                                .slider = {.most = 1e5, .logarithmic = true, .lowest = "Auto"}});
    table.add(&D::featuresRatio, {.name = "features-ratio",
                                  .label = "Features ratio",
                                  .help = "Keep at most this many keypoints for each pixel",
                                  .maximum = 1,
                                  .decimals = 4,
                                  .slider = {.logarithmic = true}});
    table.add(&D::mask, {.name = "mask",
                         .label = "Mask",
                         .help = "An image of the same size, nonzero where keypoints may lie",
                         .kind = TextKind::File});
    table.add(&D::region, regionParameter("Where keypoints may lie"));
    table.allIdle(firstLimit, idleUnlessDetecting);
    table.addText(
        &D::greyRange,
        {.name = "grey-range",
         .label = "Grey range",
         .help = "The values of black and white, as in 0,4095; by default the file's, or found from its values",
         .kind = TextKind::Typed},
        parseGreyRange, greyRangeText);
    for (Parameter& parameter : table.parameters()) parameter.link = "keypoints-" + parameter.name;
    return table;
}

SettingsTable<D> keypointFileTable() {
    SettingsTable<D> table;
    table
        .add(&D::keypoints, {.name = "keypoints",
                             .label = "Keypoint file",
                             .help = "Describe this file's keypoints, and detect none",
                             .kind = TextKind::File})
        .idle(idleUnlessSurf);
    table
        .add(&D::keepsAngles, {.name = "keep-angles",
                               .label = "Keep their angles",
                               .help = "Describe them at the file's angles, and do not find these again"})
        .idle([](const D& settings) {
            return settings.kind == Detector::Surf && settings.keypoints.empty() ? "without --keypoints"
                                                                                 : idleUnlessSurf(settings);
        });
    return table;
}

}  // namespace

double& DetectorSettings::threshold() {
    if (kind == Detector::Surf) return surfThreshold;
    return kind == Detector::Sift ? siftThreshold : orbThreshold;
}

std::string nameOf(Detector detector) {
    return std::array{"surf", "sift", "orb"}.at(static_cast<std::size_t>(detector));
}

Parameters keypointParameters() {
    using S = KeypointSettings;
    SettingsTable<S> table;
    addSource(table);
    table.include(&S::detector, detectorTable());
    table.addChoice(&S::colouring,
                    {.name = "colour-by", .label = "Colour by", .help = "What the circles' colours show"},
                    {{"laplacian", KeypointColouring::Laplacian}, {"octave", KeypointColouring::Octave}});
    table.add(&S::pick, {.name = "pick",
                         .label = "Shown keypoint",
                         .help = "The keypoint whose patch and descriptor are shown, counted from 0",
                         .maximum = 1e9,
                         .slider = {.most = 1e5, .logarithmic = true}});
    if (!builtWithSurf) return table.defaults();

    const std::size_t firstOfResponse = table.parameters().size();
    table
        .add(&S::responseOctave, {.name = "response-octave",
                                  .label = "Response octave",
                                  .help = "The octave of the response map, counted from 0",
                                  .maximum = 9})
        .checked([](const S& settings) {
            require(settings.responseOctave < settings.detector.shape.octaves,
                    "--response-octave counts from 0, and must be less than --octaves");
        });
    table
        .add(&S::responseInterval, {.name = "response-interval",
                                    .label = "Response interval",
                                    .help = "The interval of the response map, counted from 0",
                                    .maximum = 20})
        .checked([](const S& settings) {
            require(settings.responseInterval < settings.detector.shape.intervals,
                    "--response-interval counts from 0, and must be less than --intervals");
        });
    table.allIdle(firstOfResponse, [](const S& settings) { return idleUnlessSurf(settings.detector); });
    table.include(&S::detector, keypointFileTable());
    return table.defaults();
}

Parameters matchParameters() {
    using S = MatchSettings;
    SettingsTable<S> table;
    table.add(&S::ratio, {.name = "ratio",
                          .label = "Lowe's ratio",
                          .help = "Lowe's ratio: keep a match whose distance is under this share of the second best's",
                          .maximum = 1,
                          .decimals = 3});
    table.add(&S::tolerance, {.name = "tolerance",
                              .label = "Inlier distance",
                              .help = "Pixels by which an inlier may miss the homography",
                              .minimum = 0.1,
                              .maximum = 100,
                              .decimals = 1,
                              .slider = {.most = 10},
                              .unit = "px"});
    table.add(&S::mostMatched, {.name = "most-matched",
                                .label = "Most matched",
                                .help = "Match only this many of each image's strongest keypoints",
                                .minimum = 2,
                                .maximum = 1e7,
                                .slider = {.most = 1e5, .logarithmic = true}});
    table.include(&S::detector, detectorTable());
    table.add(&S::inliersOnly, {.name = "inliers-only",
                                .label = "Inliers alone",
                                .help = "Leave the outliers out of the picture and the export"});
    table.add(&S::pick, {.name = "pick",
                         .label = "Match of keypoint",
                         .help = "Show the match of this keypoint of the first image, counted from 0, or else the next",
                         .maximum = 1e9,
                         .slider = {.most = 1e5, .logarithmic = true}});
    return table.defaults();
}

}  // namespace burstlens::inspections
