#include "app/inspections/esd/esd_inspection.h"

#include <numbers>

#include "app/engine/strips.h"
#include "app/inspections/esd/findings.h"
#include "app/inspections/json.h"
#include "app/inspections/pair_layers.h"

namespace burstlens {
namespace {

constexpr int phaseBins = 72;

std::vector<Parameter> esdParameters() {
    std::vector<Parameter> all = selectorParameters({});
    all.insert(all.end(), {applyEsdParameter(), geocodeParameter()});
    return all;
}

/// What the parameters make of a pair.
struct EsdSetup {
    const Pair& pair;
    EsdSettings settings;
    /// None unless it is asked for and there is an estimate.
    std::optional<double> applied;

    EsdSetup(const Scene& scene, const Parameters& parameters, Context& context)
        : pair(scene.pair.value()), settings(EsdSettings::of(parameters)) {
        if (!parameters.isOn("apply-esd")) return;
        requireShiftable(scene);
        applied = diagnose(pair, settings, 0, context).combined.shift;
    }

    RasterPtr map(OverlapMap which) const {
        return overlapMosaic(pair, settings.selector, settings.thresholdStep(), applied.value_or(0), which);
    }
};

class EsdInspection : public Inspection {
public:
    EsdInspection()
        : Inspection({"esd",
                      "ESD",
                      "Azimuth misregistration from the overlaps of TOPS bursts",
                      "A CSV of the shifts, or a GeoTIFF of the overlaps' maps",
                      {".csv", ".tif", ".tiff"},
                      esdParameters()}) {}

    std::string refusal(const Scene& scene) const override {
        if (!scene.pair) return scene.whyNoPair;
        if (!scene.pair->overlaps.empty()) return {};
        if (scene.pair->lineInterval > 0)
            return scene.title + ": ESD needs two or more consecutive bursts that overlap, and this choice has none";
        return scene.title +
               ": ESD needs the overlaps of TOPS bursts, and these images have no bursts. Give two Sentinel-1 SLC "
               "products, or a burst list";
    }

    std::string whyUnavailable(const Scene& scene, const std::string& parameter) const override {
        return parameter == "apply-esd" ? whyNotShiftable(scene) : "";
    }

    std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const EsdSetup setup(scene, parameters, context);
        const RasterPtr coherence = setup.map(OverlapMap::Coherence);
        std::vector<Layer> layers{
            phaseLayer("difference", "Double difference", setup.map(OverlapMap::Phasor)),
            phaseLayer("phase", "Interferogram phase",
                       coherenceMosaic(setup.pair, setup.applied.value_or(0), setup.settings.selector.window,
                                       CoherencePart::Complex)),
            coherenceLayer("kept", "Kept pixels", setup.map(OverlapMap::Kept)),
            coherenceLayer("coherence",
                           parameters.isDefault("criterion") ? "Overlap coherence"
                                                             : "Measure of " + upperCase(parameters.text("criterion")),
                           coherence)};
        layers[0].mask = {coherence, Quantity::Value, Range{static_cast<float>(setup.settings.threshold), 1}};
        layers[2].unit = "share";
        for (Layer& layer : layers) {
            layer.backdrop = layer.id != "phase";
            if (layer.backdrop) layer.brightness = {scene.reference.raster, Quantity::Decibels};
        }
        return layers;
    }

    Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const EsdSetup setup(scene, parameters, context);
        EsdFindings findings{setup.pair,
                             setup.settings,
                             diagnose(setup.pair, setup.settings, 0, context),
                             {},
                             parameters.isOn("apply-esd")};
        if (setup.applied) findings.after = diagnose(setup.pair, setup.settings, *setup.applied, context);
        return reportOf(findings);
    }

    bool addDetails(const Scene& scene, const Parameters& parameters, Context& context, Result& result) const override {
        constexpr float pi = std::numbers::pi_v<float>;
        const RasterPtr phase = EsdSetup(scene, parameters, context).map(OverlapMap::KeptPhase);
        Curve& curve = result.curves["phase"];
        curve.y = histogramOf(phase, {-pi, pi}, 100 * phaseBins, context, "Phase histogram")->shares(phaseBins);
        for (int bin = 0; bin < phaseBins; ++bin)
            curve.x.push_back(std::numbers::pi * ((2 * bin + 1.0) / phaseBins - 1));
        result.summary = std::make_shared<Json>(*result.summary);
        (*result.summary)["phase_histogram"] = {{"phase_rad", curve.x}, {"share", curve.y}};
        return true;
    }

    void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
               Context& context) const override {
        if (file.extension() == ".csv")
            return file.write(analyse(scene, parameters, context).table.csv(recordOf(*this, scene, parameters)));
        const EsdSetup setup(scene, parameters, context);
        RasterExport content{{{"double-difference", "rad", setup.map(OverlapMap::Phasor), Quantity::Phase},
                              {"kept", {}, setup.map(OverlapMap::Kept)},
                              {"coherence", {}, setup.map(OverlapMap::Coherence)}}};
        content.geocode = parameters.isOn("geocode");
        if (setup.applied) content.notes = {{"applied-shift-lines", exactText(*setup.applied)}};
        exportRasters(content, *this, scene, parameters, file, context);
    }
};

}  // namespace

const Inspection& esdInspection() {
    static const EsdInspection inspection;
    return inspection;
}

Parameter applyEsdParameter() {
    return {.name = "apply-esd",
            .label = "Apply ESD shift",
            .help = "Resample the secondary with the ESD shift",
            .initial = false,
            .link = "apply-esd"};
}

std::string whyNotShiftable(const Scene& scene) {
    if (std::string refusal = esdInspection().refusal(scene); !refusal.empty()) return refusal;
    return scene.pair->canShift ? ""
                                : scene.title + ": applying a shift needs whole bursts that each overlap a neighbour";
}

void requireShiftable(const Scene& scene) {
    if (const std::string why = whyNotShiftable(scene); !why.empty()) throw Error(why);
}

}  // namespace burstlens
