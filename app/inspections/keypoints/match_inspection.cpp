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
    std::array<std::size_t, 2> found{};
    std::array<std::size_t, 2> used{};
    std::shared_ptr<const std::vector<Match>> nearest;
    std::shared_ptr<const MatchSet> set;
};

Matching match(const TwoPictures& pictures, const MatchSettings& settings, Context& context) {
    Matching matching;
    std::array<GreyImage, 2> images;
    std::array<Detection, 2> detections;
    for (std::size_t index = 0; index < 2; ++index) {
        images.at(index) = toGrey(pictures, index, settings, context);
        detections.at(index) = detect(images.at(index), settings.detector, context);
        matching.found.at(index) = detections.at(index).count;
        matching.used.at(index) = std::min<std::size_t>(matching.found.at(index), settings.mostMatched);
    }
    const std::string key =
        makeKey("nearest", detections[0].key, detections[1].key, matching.used, settings.detector.extended);
    matching.nearest = context.remember(key, [&] {
        const auto first = described(images[0], detections[0], 0, matching.used[0], settings.detector, context);
        const auto second = described(images[1], detections[1], 0, matching.used[1], settings.detector, context);
        context.checkpoint({"Matching", 0.5});
        return nearestMatches(*first, *second, context.stream());
    });
    matching.set = context.remember(makeKey("matches", key, settings.ratio, settings.tolerance), [&] {
        MatchSet set;
        std::ranges::copy_if(*matching.nearest, std::back_inserter(set.matches),
                             [&](const Match& one) { return one.ratio < settings.ratio; });
        set.homography = fitHomography(set.matches, settings.tolerance);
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
        const Point mapped = transformed(*findings.set->homography, one.from);
        misses.push_back(std::hypot(mapped.x - one.to.x, mapped.y - one.to.y));
        if (!one.inlier) continue;
        squares += misses.back() * misses.back();
        ++findings.inliers;
    }
    if (findings.inliers > 0) findings.rmsErrorPixels = std::sqrt(squares / static_cast<double>(findings.inliers));
    findings.misses = countInBins(misses, std::max(10.0, tolerance), errorBins);
}

LayerChannel blackToWhite(const RasterPtr& stretched) { return {stretched, Quantity::Value, Range{0, 1}}; }

Layer sideBySideLayer(const TwoPictures& pictures, const MatchSettings& settings) {
    const auto complete = [pictures, settings](Layer& layer, Context& context) {
        const RasterPtr first = toGrey(pictures, 0, settings, context).stretched();
        const RasterPtr second = toGrey(pictures, 1, settings, context).stretched();
        const Size size{std::max(first->size().lines, second->size().lines),
                        secondLeft(pictures) + second->size().samples};
        layer.colour = blackToWhite(
            makeMosaic(size, {{first, first->bounds()}, {second, second->bounds(), 0, secondLeft(pictures)}}));
    };
    return {.id = "matches",
            .title = "Matches",
            .colourMap = ColourMap::Plain,
            .onScene = false,
            .measurand = {.id = "brightness", .name = "Brightness"},
            .complete = complete};
}

/// The first image, and the second warped onto it.
std::array<LayerChannel, 2> warpOntoFirst(const TwoPictures& pictures, const MatchSettings& settings,
                                          Context& context) {
    constexpr Homography nowhere{1, 0, -1e8, 0, 1, -1e8, 0, 0, 1};
    const Homography homography = match(pictures, settings, context).set->homography.value_or(nowhere);
    const RasterPtr first = toGrey(pictures, 0, settings, context).stretched();
    const RasterPtr second = toGrey(pictures, 1, settings, context).stretched();
    return {blackToWhite(first), blackToWhite(warped(second, homography, first->size(), Interpolation::Bilinear))};
}

std::string matchesAsCsv(const MatchSet& set, const std::vector<Fact>& record) {
    Table table{.heading = {"first"},
                .columns = {{"second"},
                            {"x1", {}, 2},
                            {"y1", {}, 2},
                            {"x2", {}, 2},
                            {"y2", {}, 2},
                            {"distance", {}, 4},
                            {"ratio", {}, 4},
                            {"inlier"}}};
    for (const Match& one : set.matches)
        table.rows.push_back({.key = std::to_string(one.first),
                              .values = {one.second, one.from.x, one.from.y, one.to.x, one.to.y, one.distance,
                                         one.ratio, one.inlier ? 1 : 0}});
    return table.csv(record);
}

std::string matchesAsJson(const MatchSet& set, const std::vector<Fact>& record) {
    io::Json json{{"format", "burstlens-matches"},
                  {"version", 1},
                  {"record", io::jsonOf(record)},
                  {"homography", toJson(set.homography)},
                  {"matches", io::Json::array()}};
    for (const Match& one : set.matches)
        json["matches"].push_back({{"first", one.first},
                                   {"second", one.second},
                                   {"x1", one.from.x},
                                   {"y1", one.from.y},
                                   {"x2", one.to.x},
                                   {"y2", one.to.y},
                                   {"distance", one.distance},
                                   {"ratio", one.ratio},
                                   {"inlier", one.inlier}});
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
            const auto [first, second] = warpOntoFirst(pictures, settings, context);
            layer.colour = layer.blue = first;
            layer.green = second;
        };
        Layer swipe{.id = "swipe",
                    .title = "First and warped second",
                    .colourMap = ColourMap::Plain,
                    .afterTitle = "Second, warped",
                    .grid = pictures[0].grid,
                    .measurand = {.id = "brightness", .name = "Brightness"}};
        swipe.complete = [pictures, settings](Layer& layer, Context& context) {
            const auto [first, second] = warpOntoFirst(pictures, settings, context);
            layer.colour = second;
            layer.before = std::make_shared<Layer>(Layer{
                .id = "first", .title = "First", .colourMap = ColourMap::Plain, .colour = first, .grid = layer.grid});
        };
        return {sideBySideLayer(pictures, settings), overlay, swipe};
    }

    MatchFindings find(const TwoPictures& pictures, const MatchSettings& settings, Context& context) const override {
        const Matching matching = match(pictures, settings, context);
        MatchFindings findings{.keypoints = matching.found,
                               .grey = {GreyRange::of(pictures[0], settings.detector, context),
                                        GreyRange::of(pictures[1], settings.detector, context)},
                               .set = matching.set,
                               .secondLeft = secondLeft(pictures)};
        if (matching.used != matching.found) findings.cutTo = settings.mostMatched;
        measureMisses(findings, settings.tolerance);
        std::vector<double> ratios;
        for (const Match& one : *matching.nearest) ratios.push_back(one.ratio);
        findings.ratios = countInBins(ratios, 1, ratioBins);
        return findings;
    }

    void writeFile(const TwoPictures& pictures, const MatchSettings& settings, const Output& output,
                   Context& context) const override {
        const auto set = match(pictures, settings, context).set;
        output.file.write(output.file.extension() == ".csv" ? matchesAsCsv(*set, output.record)
                                                            : matchesAsJson(*set, output.record));
    }
};

}  // namespace

const Inspection& matchInspection() {
    static const MatchInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
