#include "app/inspections/keypoints/keypoints_inspection.h"

#include <fmt/format.h>

#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/inspections/keypoints/surf_strips.h"
#include "app/inspections/typed_inspection.h"

namespace burstlens::inspections {
namespace {

constexpr int binsPerDecade = 16;

/// Counts the responses in equal steps of their logarithm.
Curve countResponses(const std::vector<Keypoint>& keypoints) {
    std::map<int, double> bins;
    for (const Keypoint& keypoint : keypoints) {
        if (keypoint.response > 1e-9F && std::isfinite(keypoint.response))
            ++bins[static_cast<int>(std::floor(binsPerDecade * std::log10(keypoint.response)))];
    }
    Curve curve;
    if (bins.empty()) return curve;
    for (int bin = bins.begin()->first; bin <= bins.rbegin()->first; ++bin) {
        curve.x.push_back(std::pow(10, (bin + 0.5) / binsPerDecade));
        curve.y.push_back(bins[bin]);
    }
    return curve;
}

void keepResponseInRange(KeypointSettings& settings) {
    settings.responseOctave = std::min(settings.responseOctave, settings.detector.shape.octaves - 1);
    settings.responseInterval = std::min(settings.responseInterval, settings.detector.shape.intervals - 1);
}

// The grey scale and the holes take a pass over the whole image, so these two layers are completed only when shown.

Layer responseLayer(const Picture& picture, KeypointSettings settings) {
    keepResponseInRange(settings);
    const auto complete = [picture, settings](Layer& layer, Context& context) {
        const GreyImage image = GreyImage::of(picture, settings.detector, true, context);
        layer.colour = {
            responseMap(image, settings.detector.shape, settings.responseOctave, settings.responseInterval)};
    };
    return {
        .id = "response",
        .title = fmt::format("Response, octave {}, interval {}", settings.responseOctave, settings.responseInterval),
        .colourMap = ColourMap::Coolwarm,
        .onScene = picture.onScene,
        .grid = picture.grid,
        .measurand = {.name = "Response"},
        .complete = complete};
}

Layer maskLayer(const Picture& picture, const DetectorSettings& settings) {
    const auto complete = [picture, settings](Layer& layer, Context& context) {
        const GreyImage image = GreyImage::of(picture, settings, true, context);
        layer.colour = {validityOf(quantityOf(image.values, Quantity::Value, image.mask)), Quantity::Value,
                        Range{0, 1}};
    };
    return {.id = "mask",
            .title = "Where keypoints may lie",
            .colourMap = ColourMap::Plain,
            .onScene = picture.onScene,
            .grid = picture.grid,
            .complete = complete};
}

class KeypointsInspection : public TypedInspection<OnePicture, KeypointSettings, KeypointFindings> {
public:
    KeypointsInspection()
        : TypedInspection({.name = "surf",
                           .title = "Keypoints",
                           .help = "Keypoints and their descriptors",
                           .filesHelp = "The image, or the files that --source needs",
                           .outputHelp = "The keypoints and descriptors",
                           .outputExtensions = io::keypointExtensions()},
                          keypointParameters()) {}

private:
    void fit(const Input&, KeypointSettings& settings) const override { keepResponseInRange(settings); }

    std::vector<Layer> makeLayers(const OnePicture& input, const KeypointSettings& settings, Context&) const override {
        Picture shown = input.picture;
        if (settings.detector.greyRange) shown.range = settings.detector.greyRange;
        std::vector<Layer> layers{shown.layer("keypoints", "Keypoints"), shown.layer("image", "Image")};
        if (settings.detector.kind == Detector::Surf) layers.push_back(responseLayer(input.picture, settings));
        layers.push_back(maskLayer(input.picture, settings.detector));
        return layers;
    }

    KeypointFindings find(const OnePicture& input, const KeypointSettings& settings, Context& context) const override {
        const GreyImage image = GreyImage::of(input.picture, settings.detector, true, context);
        KeypointFindings findings{.size = input.picture.size(),
                                  .grey = GreyRange::of(input.picture, settings.detector, context),
                                  .detection = detect(image, settings.detector, context)};
        const std::span kept(findings.detection.all->keypoints.data(), findings.detection.count);
        for (const Keypoint& keypoint : kept) ++findings.countByOctave[keypoint.octave];
        if (!kept.empty() && kept[0].laplacian != 0)
            findings.darkCount =
                std::ranges::count_if(kept, [](const Keypoint& keypoint) { return keypoint.laplacian > 0; });
        findings.responses = countResponses(findings.detection.all->keypoints);
        return findings;
    }

    bool findDetails(const OnePicture& input, const KeypointSettings& settings, Context& context,
                     KeypointFindings& findings) const override {
        if (findings.detection.count == 0) return false;
        const GreyImage image = GreyImage::of(input.picture, settings.detector, true, context);
        findings.pickedIndex = std::min<std::size_t>(settings.pick, findings.detection.count - 1);
        findings.picked = described(image, findings.detection, findings.pickedIndex, 1, settings.detector, context);
        findings.patch = cutPatch(input.picture, findings.picked->keypoints[0], settings.detector, context);
        return true;
    }

    void writeFile(const OnePicture& input, const KeypointSettings& settings, const Output& output,
                   Context& context) const override {
        const GreyImage image = GreyImage::of(input.picture, settings.detector, true, context);
        const Detection detection = detect(image, settings.detector, context);
        io::writeKeypoints(output.file, *described(image, detection, 0, detection.count, settings.detector, context),
                           input.picture.grid, output.record);
    }
};

}  // namespace

const Inspection& keypointsInspection() {
    static const KeypointsInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
