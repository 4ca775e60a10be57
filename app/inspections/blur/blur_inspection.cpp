#include "app/inspections/blur/blur_inspection.h"

#include <numeric>

#include "app/engine/cyclic_stages.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/inspections/blur/blurred.h"
#include "app/inspections/typed_inspection.h"
#include "app/io/output/picture_file.h"

namespace burstlens::inspections {
namespace {

BlurOptions toOptions(const BlurSettings& settings) {
    return {.radius = settings.radius,
            .sigma = settings.sigma > 0 ? std::optional(settings.sigma) : std::nullopt,
            .wrap = settings.wraps};
}

Curve plotKernel(const BlurOptions& options) {
    const std::vector<float> weights = blurWeights(options);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    Curve kernel;
    for (const float weight : weights) {
        kernel.x.push_back(static_cast<double>(kernel.y.size()) - options.halo());
        kernel.y.push_back(weight / total);
    }
    return kernel;
}

/// A phase changes by the shorter way round.
RasterPtr changeBetween(const RasterPtr& before, const RasterPtr& after, float period) {
    const RasterPtr change = difference(after, before);
    return period > 0 ? valuesOnCircle(partsOnCircle(change, period), period) : change;
}

void measureChange(const Picture& before, const Picture& after, BlurFindings& findings, Context& context) {
    std::vector<RasterPtr> changes;
    for (std::size_t band = 0; band < before.bands.size(); ++band)
        changes.push_back(
            quantityOf(changeBetween(before.bands[band].raster, after.bands[band].raster, before.periodOf(band)),
                       Quantity::Value, before.alpha));
    std::vector<RasterPtr> inOnePass = changes;
    inOnePass.push_back(before.grey());
    measureTogether(inOnePass, {}, context);

    findings.holes = before.size().pixels() - momentsOf(before.grey(), context).count;
    const Moments change = momentsOf(changes, context);
    if (change.count == 0) return;
    findings.rmsDifference = change.rms();
    findings.largestDifference = change.largestMagnitude();
}

class BlurInspection : public TypedInspection<OnePicture, BlurSettings, BlurFindings> {
public:
    BlurInspection()
        : TypedInspection({.name = "blur",
                           .title = "Blur",
                           .help = "A Gaussian blur that knows about holes",
                           .filesHelp = "The image, or the files that --source needs",
                           .outputHelp = "The blurred picture, in its own sample type",
                           .outputExtensions = io::pictureExtensions()},
                          blurParameters()) {}

private:
    std::vector<Layer> makeLayers(const OnePicture& input, const BlurSettings& settings, Context&) const override {
        const Picture& before = input.picture;
        const Picture after = blurred(before, toOptions(settings));
        const Layer original = before.layer("original", "Original");
        Layer swipe = after.layer("swipe", "Before and after");
        swipe.before = std::make_shared<Layer>(original);
        swipe.afterTitle = "Blurred";
        const LayerChannel values{
            changeBetween(before.grey(), after.grey(), before.measurand.isCyclic ? before.measurand.period : 0)};
        const Layer change{.id = "difference",
                           .title = "Blurred − original",
                           .unit = before.unit,
                           .colourMap = ColourMap::Coolwarm,
                           .colour = values,
                           .onScene = before.onScene,
                           .grid = before.grid};
        return {swipe, after.layer("blurred", "Blurred"), original, change};
    }

    std::optional<Input> makeInput(const OnePicture& input, const BlurSettings& settings, const std::string& layer,
                                   Context&) const override {
        if (layer != "blurred" && layer != "swipe") return std::nullopt;
        return Input::of(blurred(input.picture, toOptions(settings)), input.path);
    }

    BlurFindings find(const OnePicture& input, const BlurSettings& settings, Context& context) const override {
        const Picture& before = input.picture;
        const BlurOptions options = toOptions(settings);
        const Picture after = blurred(before, options);
        BlurFindings findings{.size = before.size(),
                              .channels = before.bands.size() + (before.alpha ? 1 : 0),
                              .type = before.packing ? before.packing->type : before.type,
                              .unit = before.unit,
                              .isGaussian = options.sigma.has_value(),
                              .sigmaPixels = options.sigma.value_or(std::sqrt(options.radius / 2.0)),
                              .kernel = plotKernel(options),
                              .profileEnds = settings.profile,
                              .profileIsAsked = !settings.profile.empty()};
        measureChange(before, after, findings, context);

        const double middle = findings.size.lines >> 1;
        if (!findings.profileIsAsked) findings.profileEnds = {{0, middle}, {findings.size.samples - 1.0, middle}};
        const LineProfile first = profileOf(before.grey(), findings.profileEnds[0], findings.profileEnds[1], context);
        const LineProfile second = profileOf(after.grey(), findings.profileEnds[0], findings.profileEnds[1], context);
        findings.profileIsCut = first.isCut;
        findings.before = {first.distances, first.values};
        findings.after = {second.distances, second.values};
        return findings;
    }

    void writeFile(const OnePicture& input, const BlurSettings& settings, const Output& output,
                   Context& context) const override {
        exportPicture(blurred(input.picture, toOptions(settings)), output, context);
    }
};

}  // namespace

const Inspection& blurInspection() {
    static const BlurInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
