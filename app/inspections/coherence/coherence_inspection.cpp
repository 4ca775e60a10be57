#include "app/inspections/coherence/coherence_inspection.h"

#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/insar/effective_looks.h"
#include "app/insar/quick_offset.h"
#include "app/inspections/chain.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/raster_export.h"
#include "app/inspections/typed_inspection.h"
#include "gpu/fourier/fft.h"

namespace burstlens::inspections {
namespace {

/// The median is then good to five decimals, one more than the coherence is promised to.
constexpr int histogramSteps = 100000;

/// The fields that some settings make of a pair, with ESD's shift applied if they ask for it.
class CoherenceFields {
public:
    CoherenceFields(const insar::Interferogram& pair, const CoherenceSettings& settings, Context& context)
        : esd_(correctIfAsked(pair, settings.esd, context)), pair_(esd_ ? esd_->pair : pair), settings_(settings) {}

    const std::optional<Correction>& esd() const { return esd_; }

    Field band(CoherenceBand which) const {
        if (which == CoherenceBand::ReferenceAmplitude) return pair_.stack->slc(pair_.referenceDate);
        if (which == CoherenceBand::SecondaryAmplitude) return pair_.secondarySlc();
        const CoherencePart part = which == CoherenceBand::Phase ? CoherencePart::Complex : CoherencePart::Magnitude;
        return coherenceMosaic(pair_, settings_.estimator(), part);
    }

    RasterPtr lookedCoherence() const {
        return multilooked(band(CoherenceBand::Coherence).raster, Quantity::Value, settings_.looks);
    }

private:
    std::optional<Correction> esd_;
    insar::Interferogram pair_;
    const CoherenceSettings& settings_;
};

CoherenceFindings::Simulation predictFromTruth(const RasterPtr& trueCoherence, double looks, Context& context) {
    const auto truth = histogramOf(trueCoherence, {0, 1}, 1000, context, "True coherence");
    CoherenceFindings::Simulation simulation{.trueMean = truth->mean};
    for (std::size_t level = 0; level < truth->counts.size(); ++level) {
        if (truth->counts[level] == 0) continue;
        const double share = static_cast<double>(truth->counts[level]) / static_cast<double>(truth->total);
        simulation.expectedMean += share * insar::expectedCoherence(truth->level(level), looks);
    }
    return simulation;
}

class CoherenceInspection : public TypedInspection<insar::Interferogram, CoherenceSettings, CoherenceFindings> {
public:
    CoherenceInspection()
        : TypedInspection({.name = "coherence",
                           .title = "Coherence",
                           .help = "Coherence, phase and amplitudes of a pair",
                           .outputHelp = "A GeoTIFF of the bands",
                           .outputExtensions = {".tif", ".tiff"}},
                          coherenceParameters()) {}

private:
    std::vector<Layer> makeLayers(const insar::Interferogram& pair, const CoherenceSettings& settings,
                                  Context& context) const override {
        const CoherenceFields fields(pair, settings, context);
        const Field coherence = fields.band(CoherenceBand::Coherence);
        const Field gamma = fields.band(CoherenceBand::Phase);
        const Layer amplitude =
            amplitudeLayer("amplitude", "Reference amplitude", fields.band(CoherenceBand::ReferenceAmplitude));
        Layer phaseOverAmplitude = phaseLayer("phase-amplitude", "Phase over amplitude", gamma);
        phaseOverAmplitude.brightness = amplitude.colour;

        std::vector<Layer> layers{coherenceLayer("coherence", "Coherence", coherence),
                                  phaseLayer("phase", "Phase", gamma), phaseOverAmplitude, amplitude,
                                  amplitudeLayer("secondary-amplitude", "Secondary amplitude",
                                                 fields.band(CoherenceBand::SecondaryAmplitude))};
        for (Layer& layer : layers) {
            layer.looks = settings.looks;
            if (settings.threshold > 0)
                layer.mask = {coherence.raster, Quantity::Value, Range{static_cast<float>(settings.threshold), 1}};
        }
        if (const auto& truth = pair.stack->truth; truth && truth->coherence)
            layers.push_back(coherenceLayer("truth", "True coherence (simulated)", {truth->coherence, coherence.grid}));
        return layers;
    }

    std::optional<Input> makeInput(const insar::Interferogram& pair, const CoherenceSettings& settings,
                                   const std::string& layer, Context& context) const override {
        if (layer != complexOutput) return std::nullopt;
        return Input::of(CoherenceFields(pair, settings, context).band(CoherenceBand::Phase), "the complex coherence");
    }

    CoherenceFindings find(const insar::Interferogram& pair, const CoherenceSettings& settings,
                           Context& context) const override {
        const CoherenceFields fields(pair, settings, context);
        const RasterPtr looked = fields.lookedCoherence();
        const auto histogram = histogramOf(looked, {0, 1}, histogramSteps, context, "Coherence statistics");
        CoherenceFindings findings{.size = looked->size(),
                                   .validPixels = histogram->total,
                                   .mean = histogram->mean,
                                   .median = histogram->quantile(0.5),
                                   .keptShare = histogram->shareFrom(settings.threshold),
                                   .windowPixels = settings.window.pixels()};
        findings.histogram = coherenceShares(*histogram);
        findings.effectiveLooks = measureSpeckle(pair, context).effectiveLooks(settings.window);
        findings.noiseCoherence = noiseCoherence(findings.effectiveLooks);
        findings.misregistration = findMisregistration(pair, context);
        findings.appliedOffset = pair.stack->appliedOffset;
        if (const auto& truth = pair.stack->truth; truth && truth->coherence)
            findings.simulation = predictFromTruth(truth->coherence, findings.effectiveLooks, context);
        if (const auto& esd = fields.esd()) findings.esd = esd->applied;
        if (settings.removesFringes) findings.whyFftOnHost = whyNoDeviceFft(context.device());
        return findings;
    }

    void writeFile(const insar::Interferogram& pair, const CoherenceSettings& settings, const Output& output,
                   Context& context) const override {
        const CoherenceFields fields(pair, settings, context);
        // The export passes over the coherence anyway, so the findings get their histogram from it.
        HistogramPass statistics(fields.lookedCoherence(), {0, 1}, histogramSteps, context);
        RasterExport content{.looks = settings.looks,
                             .geocode = settings.geocodes,
                             .observe = [&](const std::vector<Tile>& tiles) { statistics.add(tiles[0]); }};
        for (const CoherenceBand band : settings.bands) content.bands.push_back({nameOf(band), fields.band(band)});
        if (fields.esd()) content.notes = fields.esd()->applied.notes();
        exportRasters(content, output, context);
        statistics.finish();
    }
};

}  // namespace

const Inspection& coherenceInspection() {
    static const CoherenceInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
