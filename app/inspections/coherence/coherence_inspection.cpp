#include "app/inspections/coherence/coherence_inspection.h"

#include "app/engine/context.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/insar/effective_looks.h"
#include "app/insar/image_offset.h"
#include "app/inspections/esd/diagnosis.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/json.h"
#include "app/inspections/pair_layers.h"
#include "gpu/fourier/fft.h"

namespace burstlens {
namespace {

/// The median is then good to five decimals, one more than the coherence is promised to.
constexpr int histogramSteps = 100000;
constexpr int plottedBins = 100;
constexpr const char* allBands = "coherence,phase,reference-amplitude,secondary-amplitude";

std::vector<Parameter> coherenceParameters() {
    std::vector<Parameter> all{
        {"window", "Window", "Lines x samples that each estimate averages", Size{5, 19}, 1, largestWindow},
        {"looks", "Looks", "Lines x samples of the result that are averaged into one pixel", Size{1, 1}, 1, 256},
        {"threshold", "Threshold", "Coherence below which the map is masked, for the share kept", 0.0, 0, 1, 3},
        {"remove-fringes", "Remove fringes",
         "Take out each block's dominant fringe first, so that dense fringes do not lower the coherence", false},
        applyEsdParameter(),

        {.name = "bands",
         .label = "Bands",
         .help = "The bands to write, coherence first",
         .initial = std::string(allBands),
         .inForm = false},
        geocodeParameter()};
    // ESD's own, so that the coherence window never moves the shift.
    for (Parameter& parameter : selectorParameters("esd-")) all.push_back(std::move(parameter));
    return all;
}

std::vector<std::string> bandNames(const std::string& list) {
    std::vector<std::string> names = splitAt(list, ',');
    if (names.back().empty()) names.pop_back();
    return names;
}

/// What the parameters make of a pair.
struct CoherenceSetup {
    const Pair& pair;
    Window window;
    Size looks;
    bool removesFringes;
    std::optional<Diagnosis> esd;
    double shift = 0;

    CoherenceSetup(const Scene& scene, const Parameters& parameters, Context& context)
        : pair(scene.pair.value()),
          window(parameters.size("window")),
          looks(parameters.size("looks")),
          removesFringes(parameters.isOn("remove-fringes")) {
        if (!parameters.isOn("apply-esd")) return;
        requireShiftable(scene);
        esd = diagnose(pair, EsdSettings::of(parameters, "esd-"), 0, context);
        shift = esd->combined.shift.value_or(0);
    }

    RasterPtr coherence(CoherencePart part = CoherencePart::Magnitude) const {
        return coherenceMosaic(pair, shift, window, part, removesFringes);
    }
    RasterPtr looked() const { return multilooked(coherence(), Quantity::Value, looks); }
};

/// From the middle of the middle burst. The impulse response hardly changes over a scene.
SpeckleCorrelation speckleOf(const Pair& pair, Context& context) {
    const BurstPair& burst = pair.bursts[pair.bursts.size() / 2];
    const RasterPtr secondary = burst.secondary(0);
    return *context.remember("speckle" + burst.reference->key() + secondary->key(), [&] {
        const Context::Scope glance(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
        const Size size = secondary->size();
        const Region patch =
            Region{size.lines / 2, size.samples / 2, 0, 0}.grown({24, 1024}).intersected(secondary->bounds());
        const Tile first = download(burst.reference->read(patch, context).view, context.stream());
        const Tile second = download(secondary->read(patch, context).view, context.stream());
        return SpeckleCorrelation::measure({first.view, second.view});
    });
}

/// Half a pixel already costs a third of the coherence.
void checkCoregistration(const Pair& pair, Result& result, Context& context) {
    const BurstPair& burst = pair.bursts[pair.bursts.size() / 2];
    const auto offset = quickOffset(burst.reference, burst.secondary(0), context);
    if (!offset || std::max(std::abs(offset->line), std::abs(offset->sample)) < 0.45) return;
    result.summary->update({{"offset_lines", offset->line}, {"offset_samples", offset->sample}});
    result.warnings.push_back("The pair is not coregistered: in the middle of the scene, the secondary lies " +
                              signedText(offset->line, 1) + " lines and " + signedText(offset->sample, 1) +
                              " samples from the reference. The coherence reads too low until it is resampled.");
}

std::string numberText(std::optional<double> value) { return value ? fixedText(*value, 4) : "none"; }

/// A simulation's mean, and what theory expects the estimate to make of it.
void addTruth(const Histogram& truth, double looks, Result& result) {
    double expected = 0;
    for (std::size_t level = 0; level < truth.counts.size(); ++level) {
        if (truth.counts[level] > 0)
            expected += expectedCoherence(truth.level(level), looks) * static_cast<double>(truth.counts[level]) /
                        static_cast<double>(truth.total);
    }
    result.summary->update({{"true_mean", orNull(truth.mean)}, {"expected_mean", expected}});
    result.facts.insert(result.facts.end(),
                        {{"True mean", numberText(truth.mean)}, {"Theory expects", fixedText(expected, 4)}});
}

void addAppliedShift(const Diagnosis& esd, Result& result) {
    const auto shift = esd.combined.shift;
    (*result.summary)["applied_shift_lines"] = orNull(shift);
    result.facts.push_back({"ESD shift applied", shift ? signedText(*shift, 5) + " line" : "none"});
    result.warnings.insert(result.warnings.end(), esd.warnings.begin(), esd.warnings.end());
    if (!shift) result.warnings.emplace_back("No ESD shift was applied.");
}

class CoherenceInspection : public Inspection {
public:
    CoherenceInspection()
        : Inspection({"coherence",
                      "Coherence",
                      "Coherence, phase and amplitudes of a pair",
                      "A GeoTIFF of the bands",
                      {".tif", ".tiff"},
                      coherenceParameters()}) {}

    std::string refusal(const Scene& scene) const override { return scene.whyNoPair; }

    std::string whyUnavailable(const Scene& scene, const std::string& parameter) const override {
        return parameter == "apply-esd" ? whyNotShiftable(scene) : "";
    }

    std::vector<std::string> unusedInput(const Scene& scene, const Parameters& parameters) const override {
        std::vector<std::string> warnings;
        if (parameters.isOn("geocode") && scene.reference.georeference.transform)
            warnings.emplace_back(
                "--geocode has no effect: the images are on a map grid already, which the output keeps.");
        if (!parameters.isOn("apply-esd"))
            warnIfGiven(parameters, {"esd-criterion", "esd-window", "esd-threshold", "esd-region"},
                        "without --apply-esd", warnings);
        return warnings;
    }

    void check(const Parameters& parameters) const override {
        const std::vector<std::string> known = bandNames(allBands);
        const std::vector<std::string> names = bandNames(parameters.text("bands"));
        const auto isKnown = [&](const std::string& name) {
            return std::find(known.begin(), known.end(), name) != known.end();
        };
        if (names.empty() || names[0] != known[0] || !std::all_of(names.begin(), names.end(), isKnown)) {
            throw InvalidArgument(std::string("--bands takes coherence, and then any more of ") + allBands);
        }
    }

    std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const CoherenceSetup setup(scene, parameters, context);
        const RasterPtr coherence = setup.coherence();
        const RasterPtr gamma = setup.coherence(CoherencePart::Complex);
        std::vector<Layer> layers{
            coherenceLayer("coherence", "Coherence", coherence), phaseLayer("phase", "Phase", gamma),
            phaseLayer("phase-amplitude", "Phase over amplitude", gamma),
            amplitudeLayer("amplitude", "Reference amplitude", scene.reference.raster),
            amplitudeLayer("secondary-amplitude", "Secondary amplitude", secondaryMosaic(setup.pair, setup.shift))};
        layers[2].brightness = layers[3].colour;
        const auto threshold = static_cast<float>(parameters.number("threshold"));
        for (Layer& layer : layers) {
            layer.looks = setup.looks;
            if (threshold > 0) layer.mask = {coherence, Quantity::Value, Range{threshold, 1}};
        }
        if (const auto& truth = setup.pair.truth; truth && truth->coherence) {
            layers.push_back(coherenceLayer("truth", "True coherence (simulated)", truth->coherence));
        }
        return layers;
    }

    Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const CoherenceSetup setup(scene, parameters, context);
        const RasterPtr looked = setup.looked();
        const auto histogram = histogramOf(looked, {0, 1}, histogramSteps, context, "Coherence statistics");
        const auto median = histogram->quantile(0.5);
        const auto kept = histogram->shareFrom(parameters.number("threshold"));
        const double looks = speckleOf(setup.pair, context).effectiveLooks(setup.window);
        const double noise = noiseCoherence(looks);

        Result result;
        result.summary = std::make_shared<Json>(Json{{"lines", looked->size().lines},
                                                     {"samples", looked->size().samples},
                                                     {"valid_pixels", histogram->total},
                                                     {"mean", orNull(histogram->mean)},
                                                     {"median", orNull(median)},
                                                     {"kept_share", orNull(kept)},
                                                     {"effective_looks", looks},
                                                     {"noise_coherence", noise}});
        result.facts.push_back({"Mean", numberText(histogram->mean)});
        if (const auto& truth = setup.pair.truth; truth && truth->coherence) {
            addTruth(*histogramOf(truth->coherence, {0, 1}, 1000, context, "True coherence"), looks, result);
        }
        result.facts.insert(result.facts.end(),
                            {{"Median", numberText(median)},
                             {"Kept", kept ? fixedText(100 * *kept, 1) + " %" : "none"},
                             {"Effective looks", fixedText(looks, 1) + " of " + countText(setup.window.pixels())},
                             {"Pure noise reads", fixedText(noise, 3)},
                             {"Size", sizeText(looked->size())},
                             {"Valid pixels", countText(histogram->total)}});
        if (histogram->total == 0)
            result.warnings.emplace_back("No pixel is valid in both images, so there is no coherence.");
        if (const std::string why = setup.removesFringes ? whyNoDeviceFft(context.device()) : ""; !why.empty())
            result.warnings.push_back(why + '.');
        checkCoregistration(setup.pair, result, context);
        if (setup.esd) addAppliedShift(*setup.esd, result);

        Curve& curve = result.curves["histogram"];
        curve.y = histogram->shares(plottedBins);
        for (int bin = 0; bin < plottedBins; ++bin) curve.x.push_back((bin + 0.5) / plottedBins);
        result.marks["noise"] = noise;
        if (kept) result.marks["kept"] = *kept;
        return result;
    }

    void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
               Context& context) const override {
        const CoherenceSetup setup(scene, parameters, context);
        const std::vector<ExportedBand> bands{
            {"coherence", {}, setup.coherence()},
            {"phase", "rad", setup.coherence(CoherencePart::Complex), Quantity::Phase},
            {"reference-amplitude", {}, scene.reference.raster, Quantity::Amplitude},
            {"secondary-amplitude", {}, secondaryMosaic(setup.pair, setup.shift), Quantity::Amplitude}};
        HistogramPass statistics(setup.looked(), {0, 1}, histogramSteps, context);
        RasterExport content{{}, setup.looks, parameters.isOn("geocode"), {}, [&](const std::vector<Tile>& tiles) {
                                 statistics.add(tiles[0]);
                             }};
        for (const std::string& name : bandNames(parameters.text("bands"))) {
            std::copy_if(bands.begin(), bands.end(), std::back_inserter(content.bands),
                         [&](const ExportedBand& band) { return band.name == name; });
        }
        if (setup.esd) content.notes = {{"applied-shift-lines", exactText(setup.shift)}};
        exportRasters(content, *this, scene, parameters, file, context);
        statistics.finish();
    }
};

}  // namespace

const Inspection& coherenceInspection() {
    static const CoherenceInspection inspection;
    return inspection;
}

}  // namespace burstlens
