#include "app/inspections/keypoints/keypoints_inspection.h"

#include <numbers>

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/inspections/chain.h"
#include "app/inspections/json.h"
#include "app/inspections/keypoints/surf_strips.h"

namespace burstlens {
namespace {

constexpr int binsPerDecade = 16;

std::vector<Parameter> keypointsParameters() {
    std::vector<Parameter> all = detectorParameters();
    all.insert(all.begin(), sourceParameter());
    all.push_back(choiceParameter("colour-by", "Colour by", "What the circles' colours show", {"laplacian", "octave"}));
    all.push_back(numberParameter("pick", "Shown keypoint",
                                  "The keypoint whose patch and descriptor are shown, counted from 0", 0, 0, 1e9, 0,
                                  {1e5, true}));
    if (!builtWithSurf) return all;
    const std::size_t first = all.size();
    all.insert(all.end(), {numberParameter("response-octave", "Response octave",
                                           "The octave of the response map, counted from 0", 0, 0, 9, 0),
                           numberParameter("response-interval", "Response interval",
                                           "The interval of the response map, counted from 0", 1, 0, 20, 0),
                           textParameter("keypoints", "Keypoints", "Describe this file's keypoints, and detect none",
                                         TextKind::File),
                           {"keep-angles", "Keep their angles",
                            "Describe them at the file's angles, and do not find these again", false}});
    for (std::size_t index = first; index < all.size(); ++index) {
        all[index].whyIdle = [needsFile = index + 1 == all.size()](const Parameters& parameters) -> std::string {
            if (parameters.text("detector") != "surf") return "with --detector " + parameters.text("detector");
            return needsFile && parameters.isDefault("keypoints") ? "without --keypoints" : "";
        };
    }
    return all;
}

struct KeypointsSetup {
    Picture picture;
    GreyImage image;

    KeypointsSetup(const Scene& scene, const Parameters& parameters, Context& context)
        : picture(sourcePicture(scene, parameters, context)),
          image(GreyImage::of(picture, parameters, true, context)) {}
};

/// Counts in equal steps of the logarithm.
Curve responseHistogram(const std::vector<Keypoint>& keypoints) {
    std::map<int, double> bins;
    for (const Keypoint& keypoint : keypoints) {
        if (keypoint.response > 1e-9F && std::isfinite(keypoint.response))
            ++bins[static_cast<int>(std::floor(binsPerDecade * std::log10(keypoint.response)))];
    }
    Curve curve;
    for (int bin = bins.empty() ? 0 : bins.begin()->first; !bins.empty() && bin <= bins.rbegin()->first; ++bin) {
        curve.x.push_back(std::pow(10, (bin + 0.5) / binsPerDecade));
        curve.y.push_back(bins[bin]);
    }
    return curve;
}

/// The square that the detector's descriptor covers.
std::vector<float> patchOf(const GreyImage& image, const Keypoint& keypoint, const std::string& detector,
                           Context& context) {
    constexpr int side = KeypointFindings::patchSide;
    const double step = keypoint.size * (detector == "surf" ? 3.2 : detector == "sift" ? 6 : 1) / side;
    const double cosine = step * std::cos(keypoint.angle * std::numbers::pi / 180);
    const double sine = step * std::sin(keypoint.angle * std::numbers::pi / 180);
    constexpr double middle = (side - 1) / 2.0;
    const RasterPtr patch = warped(image.stretched(),
                                   {cosine, -sine, keypoint.x - middle * (cosine - sine), sine, cosine,
                                    keypoint.y - middle * (sine + cosine), 0, 0, 1},
                                   {side, side}, Interpolation::Bilinear);
    const Context::Scope glance(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const Tile tile = download(patch->read(patch->bounds(), context).view, context.stream());
    std::vector<float> values;
    for (int line = 0; line < side; ++line)
        values.insert(values.end(), tile.as<float>().pointer(line, 0), tile.as<float>().pointer(line, side));
    return values;
}

class KeypointsInspection : public Inspection {
public:
    KeypointsInspection()
        : Inspection({"surf", "Keypoints", "Keypoints and their descriptors", "The keypoints and descriptors",
                      keypointExtensions(), keypointsParameters(), "The image, or the files that --source needs"}) {}

    std::string refusal(const Scene& scene) const override { return scene.whyNoPicture(); }

    void check(const Parameters& parameters) const override {
        for (const std::string part : {"octave", "interval"}) {
            if (parameters.isGiven("response-" + part) &&
                parameters.whole("response-" + part) >= parameters.whole(part + 's'))
                throw InvalidArgument("--response-" + part + " counts from 0, and must be less than --" + part + 's');
        }
    }

    Parameters tidied(const Scene&, Parameters parameters) const override {
        for (const std::string part : {"octave", "interval"}) {
            if (builtWithSurf)
                parameters.set("response-" + part,
                               std::min(parameters.number("response-" + part), parameters.number(part + 's') - 1));
        }
        return parameters;
    }

    std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const Picture picture = sourcePicture(scene, parameters, context);
        std::vector<Layer> layers{picture.layer("keypoints", "Keypoints"), picture.layer("image", "Image")};

        // The grey scale and the holes take a pass over the whole image, for which the picture itself need not wait.
        const auto later = [&](std::string id, std::string title, ColourMap map, auto make) {
            layers.push_back({std::move(id), std::move(title), {}, map});
            layers.back().onScene = picture.onScene;
            layers.back().complete = [=](Layer& layer, Context& own) {
                layer.colour = make(GreyImage::of(picture, parameters, true, own));
            };
        };
        if (parameters.text("detector") == "surf") {
            const int octave = std::min(parameters.whole("response-octave"), parameters.whole("octaves") - 1);
            const int interval = std::min(parameters.whole("response-interval"), parameters.whole("intervals") - 1);
            later("response", "Response, octave " + std::to_string(octave) + ", interval " + std::to_string(interval),
                  ColourMap::Coolwarm, [=](const GreyImage& image) {
                      return LayerChannel{responseMap(image, parameters, octave, interval)};
                  });
        }
        later("mask", "Where keypoints may lie", ColourMap::Plain, [](const GreyImage& image) {
            return LayerChannel{validityOf(quantityOf(image.values, Quantity::Value, image.mask)), Quantity::Value,
                                Range{0, 1}};
        });
        return layers;
    }

    Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const KeypointsSetup setup(scene, parameters, context);
        const Detection detection = detect(setup.image, parameters, context);
        const std::span kept(detection.all->keypoints.data(), detection.count);
        std::map<int, std::int64_t> byOctave;
        std::int64_t dark = 0;
        for (const Keypoint& keypoint : kept) {
            ++byOctave[keypoint.octave];
            dark += keypoint.laplacian > 0 ? 1 : 0;
        }
        const Size size = setup.picture.size();
        const Range range = setup.image.range;
        Result result{std::make_shared<Json>(Json{{"count", kept.size()},
                                                  {"limited", detection.limited},
                                                  {"lines", size.lines},
                                                  {"samples", size.samples},
                                                  {"grey_range", {range.low, range.high}},
                                                  {"octaves", Json::array()}})};
        result.facts = {{"Keypoints", countText(std::ssize(kept)) +
                                          (detection.limited ? ", the strongest that the limit allows" : "")}};
        if (!kept.empty() && kept[0].laplacian != 0)
            result.facts.push_back({"Dark, bright", countText(dark) + ", " + countText(std::ssize(kept) - dark)});
        for (const auto& [octave, count] : byOctave) {
            (*result.summary)["octaves"].push_back({{"octave", octave}, {"count", count}});
            result.facts.push_back({"Octave " + std::to_string(octave), countText(count)});
        }
        result.facts.push_back(
            {"Black to white",
             roughText(range.low, 5) + " to " + roughText(range.high, 5) + ' ' + setup.picture.unit +
                 (setup.picture.range || !parameters.isDefault("grey-range") ? ""
                                                                             : " (the least and the largest value)")});
        if (const std::string warning = greyRangeWarning(setup.picture, setup.image, parameters); !warning.empty())
            result.warnings.push_back(warning);
        if (kept.empty())
            result.warnings.emplace_back(
                "There is no keypoint: the image is too small or too flat, or the threshold, the limit or the mask "
                "leaves none.");
        result.curves["responses"] = responseHistogram(detection.all->keypoints);
        result.details = KeypointFindings{detection};
        return result;
    }

    bool addDetails(const Scene& scene, const Parameters& parameters, Context& context, Result& result) const override {
        auto& findings = std::any_cast<KeypointFindings&>(result.details);
        if (findings.detection.count == 0) return false;
        const KeypointsSetup setup(scene, parameters, context);
        const std::size_t index = std::min<std::size_t>(parameters.whole("pick"), findings.detection.count - 1);
        findings.picked = described(setup.image, findings.detection, index, 1, parameters, context);
        const Keypoint& k = findings.picked->keypoints[0];
        findings.patch = patchOf(setup.image, k, parameters.text("detector"), context);
        result.summary = std::make_shared<Json>(*result.summary);
        (*result.summary)["picked"] = {{"index", index},
                                       {"x", k.x},
                                       {"y", k.y},
                                       {"size", k.size},
                                       {"angle", k.angle},
                                       {"response", k.response},
                                       {"descriptor", findings.picked->descriptors}};
        return true;
    }

    void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
               Context& context) const override {
        const KeypointsSetup setup(scene, parameters, context);
        const Detection detection = detect(setup.image, parameters, context);
        writeKeypoints(file, *described(setup.image, detection, 0, detection.count, parameters, context),
                       setup.picture.georeference, recordOf(*this, scene, parameters));
    }
};

}  // namespace

const Inspection& keypointsInspection() {
    static const KeypointsInspection inspection;
    return inspection;
}

}  // namespace burstlens
