#include "app/inspections/keypoints/match_inspection.h"

#include "app/engine/image_stages.h"
#include "app/engine/mosaic.h"
#include "app/inspections/typed_inspection.h"

namespace burstlens::inspections {
namespace {

constexpr int ratioBins = 50;
constexpr int errorBins = 40;

/// Where the second image starts when both are shown side by side.
int secondLeft(const TwoPictures& pictures) { return pictures[0].size().samples * 51 / 50 + 1; }

/// The mask and the region are the first image's.
GreyImage toGrey(const TwoPictures& pictures, std::size_t index, const MatchSettings& settings, Context& context) {
    return GreyImage::of(pictures.at(index), settings.detector, index == 0, context);
}

struct Matching {
    std::array<Detection, 2> detections;
    std::array<std::size_t, 2> used{};
    std::shared_ptr<const std::vector<Match>> nearest;
    std::shared_ptr<const MatchSet> set;
};

Matching match(const TwoPictures& pictures, const MatchSettings& settings, Context& context) {
    Matching matching;
    std::array<GreyImage, 2> images;
    std::array<Detection, 2>& detections = matching.detections;
    for (std::size_t index = 0; index < 2; ++index) {
        images.at(index) = toGrey(pictures, index, settings, context);
        detections.at(index) = detect(images.at(index), settings.detector, context);
        matching.used.at(index) = std::min<std::size_t>(detections.at(index).count, settings.mostMatched);
    }
    const std::string key =
        makeKey("nearest", detections[0].key, detections[1].key, matching.used, settings.detector.extended);
    matching.nearest = context.remember(key, [&] {
        const auto first = described(images[0], detections[0], 0, matching.used[0], settings.detector, context);
        const auto second = described(images[1], detections[1], 0, matching.used[1], settings.detector, context);
        context.checkpoint({"Matching", 0.5});
        return nearestMatches(*first, *second, context.stream());
    });
    const auto byTarget = context.remember(makeKey("by target", key), [&] { return orderByTarget(*matching.nearest); });
    matching.set = context.remember(makeKey("matches", key, settings.ratio, settings.tolerance), [&] {
        MatchSet set;
        const auto passes = [&](const Match& one) { return one.ratio < settings.ratio; };
        set.matches.reserve(std::ranges::count_if(*matching.nearest, passes));
        std::ranges::copy_if(*matching.nearest, std::back_inserter(set.matches), passes);
        set.homography =
            fitHomography(chooseVoters(*matching.nearest, *byTarget, settings.ratio), set.matches, settings.tolerance);
        return set;
    });
    return matching;
}

Curve countInBins(const std::vector<double>& values, double most, int bins) {
    Curve curve{.y = std::vector<double>(bins)};
    for (int bin = 0; bin < bins; ++bin) curve.x.push_back((bin + 0.5) * most / bins);
    for (const double value : values) {
        if (value <= most) ++curve.y[std::min(bins - 1, static_cast<int>(value / most * bins))];
    }
    return curve;
}

/// Fills in how far the matches lie from the homography.
void measureMisses(MatchFindings& findings, double tolerance) {
    std::vector<double> misses;
    double squares = 0;
    for (const Match& one : findings.set->matches) {
        if (!findings.set->homography) break;
        misses.push_back(distanceFrom(*findings.set->homography, one));
        if (!one.inlier) continue;
        squares += misses.back() * misses.back();
        ++findings.inliers;
    }
    if (findings.inliers > 0) findings.rmsErrorPixels = std::sqrt(squares / static_cast<double>(findings.inliers));
    findings.misses = countInBins(misses, std::max(10.0, tolerance), errorBins);
}

/// The first image's centre. If the second image does not show that, the homography is only a guess there, and the
/// inliers' mean takes its place.
Point chooseMappingPoint(const MatchSet& set, const TwoPictures& pictures) {
    const Point centre{(pictures[0].size().samples - 1) / 2.0, (pictures[0].size().lines - 1) / 2.0};
    const Point mapped = transformed(set.homography.value(), centre);
    const Size second = pictures[1].size();
    if (mapped.x >= 0 && mapped.x < second.samples && mapped.y >= 0 && mapped.y < second.lines) return centre;
    const std::vector<Match> inliers = set.shown(true);
    Point mean;
    for (const Match& one : inliers) {
        mean.x += one.from.x / static_cast<double>(inliers.size());
        mean.y += one.from.y / static_cast<double>(inliers.size());
    }
    return mean;
}

/// The pick names a keypoint, so that the same match stays selected while a slider adds others or takes them away.
std::optional<PickedMatch> pickMatch(const Matching& matching, const MatchSettings& settings) {
    const std::vector<Match> shown = matching.set->shown(settings.inliersOnly);
    if (shown.empty()) return std::nullopt;
    const auto found = std::min(std::ranges::lower_bound(shown, settings.pick, {}, &Match::first), shown.end() - 1);
    PickedMatch picked{.match = *found,
                       .place = static_cast<std::size_t>(found - shown.begin()),
                       .shownCount = shown.size(),
                       .keypoints = {matching.detections[0].all->keypoints.at(found->first),
                                     matching.detections[1].all->keypoints.at(found->second)}};
    if (const auto& homography = matching.set->homography) {
        if (const double error = distanceFrom(*homography, *found); std::isfinite(error)) picked.errorPixels = error;
    }
    return picked;
}

LayerChannel blackToWhite(const RasterPtr& stretched) { return {stretched, Quantity::Value, Range{0, 1}}; }

/// Takes one band as grey, or three as red, green and blue.
void showBands(Layer& layer, const std::vector<RasterPtr>& bands) {
    layer.colour = blackToWhite(bands.at(0));
    if (bands.size() == 1) return;
    layer.green = blackToWhite(bands.at(1));
    layer.blue = blackToWhite(bands.at(2));
}

/// The shown bands of both pictures, from 0 to 1. Beside a colour picture, a grey one has its band three times.
std::array<std::vector<RasterPtr>, 2> stretchBoth(const TwoPictures& pictures, const MatchSettings& settings,
                                                  Context& context) {
    std::array both{stretchShownBands(pictures[0], settings.detector, context),
                    stretchShownBands(pictures[1], settings.detector, context)};
    const std::size_t count = std::max(both[0].size(), both[1].size());
    for (std::vector<RasterPtr>& bands : both) bands.resize(count, RasterPtr(bands[0]));
    return both;
}

Layer sideBySideLayer(const TwoPictures& pictures, const MatchSettings& settings) {
    const auto complete = [pictures, settings](Layer& layer, Context& context) {
        const auto [first, second] = stretchBoth(pictures, settings, context);
        const Size size{std::max(pictures[0].size().lines, pictures[1].size().lines),
                        secondLeft(pictures) + pictures[1].size().samples};
        std::vector<RasterPtr> bands;
        for (std::size_t band = 0; band < first.size(); ++band)
            bands.push_back(makeMosaic(size, {{first[band], first[band]->bounds()},
                                              {second[band], second[band]->bounds(), 0, secondLeft(pictures)}}));
        showBands(layer, bands);
    };
    return {.id = "matches",
            .title = "Matches",
            .colourMap = ColourMap::Plain,
            .onScene = false,
            .measurand = {.id = "brightness", .name = "Brightness"},
            .complete = complete};
}

/// A band of the second image where the first one's pixels lie. Without a homography it is all no-data.
RasterPtr warpOntoFirst(const RasterPtr& band, const TwoPictures& pictures, const MatchSettings& settings,
                        Context& context) {
    constexpr Homography nowhere{1, 0, -1e8, 0, 1, -1e8, 0, 0, 1};
    const Homography homography = match(pictures, settings, context).set->homography.value_or(nowhere);
    return warped(band, homography, pictures[0].size(), Interpolation::Bilinear);
}

std::string matchesAsCsv(const std::vector<Match>& matches, const std::vector<Fact>& record) {
    Table table{.heading = {"first"},
                .columns = {{"second"},
                            {"x1", {}, 2},
                            {"y1", {}, 2},
                            {"x2", {}, 2},
                            {"y2", {}, 2},
                            {"distance", {}, 4},
                            {"ratio", {}, 4},
                            {"inlier"}}};
    for (const Match& one : matches)
        table.rows.push_back({.key = std::to_string(one.first),
                              .values = {one.second, one.from.x, one.from.y, one.to.x, one.to.y, one.distance,
                                         one.ratio, one.inlier ? 1 : 0}});
    return table.csv(record);
}

std::string matchesAsJson(const MatchSet& set, bool inliersOnly, const std::vector<Fact>& record) {
    io::Json json{{"format", "burstlens-matches"},
                  {"version", 1},
                  {"record", io::jsonOf(record)},
                  {"homography", toJson(set.homography)},
                  {"matches", io::Json::array()}};
    for (const Match& one : set.shown(inliersOnly)) json["matches"].push_back(toJson(one));
    return io::jsonText(json, 1) + '\n';
}

class MatchInspection : public TypedInspection<TwoPictures, MatchSettings, MatchFindings> {
public:
    MatchInspection()
        : TypedInspection({.name = "match",
                           .title = "Matches",
                           .help = "Matches the keypoints of two images, and fits a homography",
                           .filesHelp = "The two images",
                           .outputHelp = "The matches",
                           .outputExtensions = {".csv", ".json"}},
                          matchParameters()) {}

private:
    std::vector<Layer> makeLayers(const TwoPictures& pictures, const MatchSettings& settings, Context&) const override {
        Layer overlay{.id = "overlay",
                      .title = "Overlay: first magenta, second green",
                      .colourMap = ColourMap::Plain,
                      .grid = pictures[0].grid,
                      .measurand = {.id = "brightness", .name = "Brightness"}};
        overlay.complete = [pictures, settings](Layer& layer, Context& context) {
            const RasterPtr second = toGrey(pictures, 1, settings, context).stretched();
            layer.colour = layer.blue = blackToWhite(toGrey(pictures, 0, settings, context).stretched());
            layer.green = blackToWhite(warpOntoFirst(second, pictures, settings, context));
        };
        Layer swipe{.id = "swipe",
                    .title = "First and warped second",
                    .colourMap = ColourMap::Plain,
                    .afterTitle = "Second, warped",
                    .grid = pictures[0].grid,
                    .measurand = {.id = "brightness", .name = "Brightness"}};
        swipe.complete = [pictures, settings](Layer& layer, Context& context) {
            auto [first, second] = stretchBoth(pictures, settings, context);
            for (RasterPtr& band : second) band = warpOntoFirst(band, pictures, settings, context);
            showBands(layer, second);
            Layer before{.id = "first", .title = "First", .colourMap = ColourMap::Plain, .grid = layer.grid};
            showBands(before, first);
            layer.before = std::make_shared<Layer>(before);
        };
        return {sideBySideLayer(pictures, settings), overlay, swipe};
    }

    MatchFindings find(const TwoPictures& pictures, const MatchSettings& settings, Context& context) const override {
        const Matching matching = match(pictures, settings, context);
        MatchFindings findings{.detections = matching.detections,
                               .matched = matching.used,
                               .grey = {GreyRange::of(pictures[0], settings.detector, context),
                                        GreyRange::of(pictures[1], settings.detector, context)},
                               .set = matching.set,
                               .secondLeft = secondLeft(pictures),
                               .picked = pickMatch(matching, settings)};
        if (const auto& homography = matching.set->homography)
            findings.mapping = linearise(*homography, chooseMappingPoint(*matching.set, pictures));
        measureMisses(findings, settings.tolerance);
        std::vector<double> ratios;
        for (const Match& one : *matching.nearest) ratios.push_back(one.ratio);
        findings.ratios = countInBins(ratios, 1, ratioBins);
        return findings;
    }

    bool findDetails(const TwoPictures& pictures, const MatchSettings& settings, Context& context,
                     MatchFindings& findings) const override {
        if (!findings.picked) return false;
        const auto& [first, second] = findings.picked->keypoints;
        findings.picked->patches = {cutPatch(pictures[0], first, settings.detector, context),
                                    cutPatch(pictures[1], second, settings.detector, context)};
        return true;
    }

    void writeFile(const TwoPictures& pictures, const MatchSettings& settings, const Output& output,
                   Context& context) const override {
        const auto set = match(pictures, settings, context).set;
        output.file.write(output.file.extension() == ".csv"
                              ? matchesAsCsv(set->shown(settings.inliersOnly), output.record)
                              : matchesAsJson(*set, settings.inliersOnly, output.record));
    }
};

}  // namespace

const Inspection& matchInspection() {
    static const MatchInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
