#include "app/inspections/keypoints/match_inspection.h"

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/mosaic.h"
#include "app/inspections/json.h"

namespace burstlens {
namespace {

constexpr int ratioBins = 50;
constexpr int errorBins = 40;

std::vector<Parameter> matchParameters() {
    std::vector<Parameter> all{
        numberParameter("ratio", "Ratio", "Keep a match that is nearer than this share of the next nearest's distance",
                        0.8, 0, 1, 3),
        numberParameter("tolerance", "Inlier distance", "Pixels by which an inlier may miss the homography", 3, 0.1,
                        100, 1, {.most = 10}),
        numberParameter("most-matched", "Most matched", "Match only this many of each image's strongest keypoints",
                        20000, 2, 1e7, 0, {1e5, true})};
    all.back().advanced = true;
    for (Parameter& parameter : detectorParameters()) all.push_back(std::move(parameter));
    return all;
}

int secondLeftOf(const Scene& scene) { return scene.pictures[0].size().samples * 51 / 50 + 1; }

/// The mask and the region are the first image's.
GreyImage greyOf(const Scene& scene, std::size_t index, const Parameters& parameters, Context& context) {
    return GreyImage::of(scene.pictures.at(index), parameters, index == 0, context);
}

struct Matching {
    std::array<std::size_t, 2> found{};
    std::array<std::size_t, 2> used{};
    std::shared_ptr<const std::vector<Match>> nearest;
    std::shared_ptr<const MatchFindings> findings;

    Matching(const Scene& scene, const Parameters& parameters, Context& context) {
        std::array<GreyImage, 2> images;
        std::array<Detection, 2> detections;
        std::string key = parameters.has("extended") ? parameters.text("extended") : "";
        for (std::size_t i = 0; i < 2; ++i) {
            images.at(i) = greyOf(scene, i, parameters, context);
            detections.at(i) = detect(images.at(i), parameters, context);
            found.at(i) = detections.at(i).count;
            used.at(i) = std::min<std::size_t>(found.at(i), parameters.whole("most-matched"));
            key += ' ' + std::to_string(used.at(i)) + detections.at(i).key;
        }
        nearest = context.remember("nearest" + key, [&] {
            const auto first = described(images[0], detections[0], 0, used[0], parameters, context);
            const auto second = described(images[1], detections[1], 0, used[1], parameters, context);
            context.checkpoint({"Matching", 0.5});
            return nearestMatches(*first, *second, context.stream());
        });
        findings =
            context.remember(joined({"matches", parameters.text("ratio"), parameters.text("tolerance"), key}), [&] {
                MatchFindings made{.secondLeft = secondLeftOf(scene)};
                std::copy_if(nearest->begin(), nearest->end(), std::back_inserter(made.matches),
                             [ratio = parameters.number("ratio")](const Match& match) { return match.ratio < ratio; });
                made.homography = fitHomography(made.matches, parameters.number("tolerance"));
                return made;
            });
    }
};

double missOf(const Match& match, const Homography& homography) {
    const Point mapped = transformed(homography, match.from);
    return std::hypot(mapped.x - match.to.x, mapped.y - match.to.y);
}

Curve histogramCurve(const std::vector<double>& values, double most, int bins) {
    Curve curve{{}, std::vector<double>(bins)};
    for (int bin = 0; bin < bins; ++bin) curve.x.push_back((bin + 0.5) * most / bins);
    for (const double value : values) {
        if (value <= most) ++curve.y[std::min(bins - 1, static_cast<int>(value / most * bins))];
    }
    return curve;
}

Table matchTableOf(const MatchFindings& findings) {
    Table table{{"first"},
                {{"second"},
                 {"x1", {}, 2},
                 {"y1", {}, 2},
                 {"x2", {}, 2},
                 {"y2", {}, 2},
                 {"distance", {}, 4},
                 {"ratio", {}, 4},
                 {"inlier"}}};
    for (const Match& m : findings.matches)
        table.rows.push_back({std::to_string(m.first),
                              {},
                              {m.second, m.from.x, m.from.y, m.to.x, m.to.y, m.distance, m.ratio, m.inlier ? 1 : 0}});
    return table;
}

class MatchInspection : public Inspection {
public:
    MatchInspection()
        : Inspection({"match",
                      "Matches",
                      "Matches the keypoints of two images, and fits a homography",
                      "The matches",
                      {".csv", ".json"},
                      matchParameters(),
                      "The two images"}) {}

    std::string refusal(const Scene& scene) const override {
        if (!scene.whyNoPicture().empty()) return scene.whyNoPicture();
        return scene.pictures.size() == 2 ? ""
                                          : scene.datasets[0].path + ": this is one image, and matching needs a second";
    }

    std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context&) const override {
        Layer both{"matches", "Matches", {}, ColourMap::Plain};
        both.onScene = false;
        both.scaleTitle = "Black to white";
        both.complete = [&scene, parameters](Layer& layer, Context& context) {
            const RasterPtr first = greyOf(scene, 0, parameters, context).stretched();
            const RasterPtr second = greyOf(scene, 1, parameters, context).stretched();
            const Size size{std::max(first->size().lines, second->size().lines),
                            secondLeftOf(scene) + second->size().samples};
            layer.colour = {
                makeMosaic(size, {{first, first->bounds()}, {second, second->bounds(), 0, secondLeftOf(scene)}}),
                Quantity::Value, Range{0, 1}};
        };
        const auto over = [&](std::string id, std::string title, bool swipes) {
            Layer made{std::move(id), std::move(title), {}, ColourMap::Plain};
            made.scaleTitle = both.scaleTitle;
            made.afterTitle = "Second, warped";
            made.complete = [&scene, parameters, swipes](Layer& layer, Context& context) {
                const LayerChannel first{greyOf(scene, 0, parameters, context).stretched(), Quantity::Value,
                                         Range{0, 1}};
                // Without a homography, the second image lies nowhere.
                const Homography homography =
                    Matching(scene, parameters, context)
                        .findings->homography.value_or(Homography{1, 0, -1e8, 0, 1, -1e8, 0, 0, 1});
                const LayerChannel second{warped(greyOf(scene, 1, parameters, context).stretched(), homography,
                                                 first.raster->size(), Interpolation::Bilinear),
                                          Quantity::Value, Range{0, 1}};
                layer.colour = swipes ? second : first;
                if (swipes)
                    layer.before = std::make_shared<Layer>(Layer{"first", "First", {}, ColourMap::Plain, first});
                else
                    std::tie(layer.green, layer.blue) = std::pair(second, first);
            };
            return made;
        };
        return {both, over("overlay", "Overlay: first magenta, second green", false),
                over("swipe", "First and warped second", true)};
    }

    Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const Matching matching(scene, parameters, context);
        const MatchFindings& findings = *matching.findings;
        std::vector<double> misses;
        double squares = 0;
        std::int64_t inliers = 0;
        for (const Match& match : findings.matches) {
            if (findings.homography) misses.push_back(missOf(match, *findings.homography));
            squares += match.inlier ? misses.back() * misses.back() : 0;
            inliers += match.inlier ? 1 : 0;
        }
        const double rms = std::sqrt(squares / static_cast<double>(std::max<std::int64_t>(1, inliers)));
        Result result{std::make_shared<Json>(Json{{"keypoints", matching.found},
                                                  {"matches", findings.matches.size()},
                                                  {"inliers", inliers},
                                                  {"homography", nullptr},
                                                  {"rms_error_pixels", inliers > 0 ? Json(rms) : Json()}})};
        result.facts = {{"Keypoints", countText(static_cast<std::int64_t>(matching.found[0])) + " and " +
                                          countText(static_cast<std::int64_t>(matching.found[1]))},
                        {"Matches", countText(std::ssize(findings.matches))},
                        {"Inliers", countText(inliers)},
                        {"RMS error", inliers > 0 ? fixedText(rms, 2) + " pixels" : "none"}};
        for (std::size_t row = 0; findings.homography && row < 3; ++row) {
            const double* h = findings.homography->data() + 3 * row;
            (*result.summary)["homography"].push_back({h[0], h[1], h[2]});
            result.facts.push_back(
                {row == 0 ? "Homography" : "", joined({roughText(h[0]), roughText(h[1]), roughText(h[2])}, "  ")});
        }
        if (!findings.homography)
            result.warnings.push_back("There is no homography: fewer than " + std::to_string(fewestInliers) +
                                      " matches agree on one.");
        for (std::size_t index = 0; index < 2; ++index) {
            const GreyImage image = greyOf(scene, index, parameters, context);
            (*result.summary)["grey_ranges"].push_back({image.range.low, image.range.high});
            if (const std::string warning = greyRangeWarning(scene.pictures[index], image, parameters);
                !warning.empty())
                result.warnings.push_back((index == 0 ? "First image: " : "Second image: ") + warning);
        }
        if (matching.used != matching.found)
            result.warnings.push_back("Only the strongest " + countText(parameters.whole("most-matched")) +
                                      " keypoints of each image are matched (--most-matched).");
        std::vector<double> ratios;
        for (const Match& match : *matching.nearest) ratios.push_back(match.ratio);
        result.curves = {{"ratios", histogramCurve(ratios, 1, ratioBins)},
                         {"misses", histogramCurve(misses, std::max(10.0, parameters.number("tolerance")), errorBins)}};
        result.details = matching.findings;
        return result;
    }

    void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
               Context& context) const override {
        const auto findings = Matching(scene, parameters, context).findings;
        const std::vector<Fact> record = recordOf(*this, scene, parameters);
        if (file.extension() == ".csv") return file.write(matchTableOf(*findings).csv(record));
        Json json{{"format", "burstlens-matches"},
                  {"version", 1},
                  {"record", jsonOf(record)},
                  {"homography", analyse(scene, parameters, context).summary->at("homography")},
                  {"matches", Json::array()}};
        for (const Match& m : findings->matches) {
            json["matches"].push_back({{"first", m.first},
                                       {"second", m.second},
                                       {"x1", m.from.x},
                                       {"y1", m.from.y},
                                       {"x2", m.to.x},
                                       {"y2", m.to.y},
                                       {"distance", m.distance},
                                       {"ratio", m.ratio},
                                       {"inlier", m.inlier}});
        }
        file.write(jsonText(json, 1) + '\n');
    }
};

}  // namespace

const Inspection& matchInspection() {
    static const MatchInspection inspection;
    return inspection;
}

}  // namespace burstlens
