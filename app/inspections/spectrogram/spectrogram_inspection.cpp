#include "app/inspections/spectrogram/spectrogram_inspection.h"

#include <cmath>

#include "app/inspections/spectrogram/findings.h"
#include "app/inspections/spectrogram/spectrogram_source.h"
#include "app/inspections/typed_inspection.h"

namespace burstlens::inspections {
namespace {

/// The colours span at least this, which leaves room for a burst that the survey has missed.
constexpr double leastAutomaticDecibels = 50;
/// Below that lie rounding errors, where a simulation has no noise.
constexpr double mostAutomaticDecibels = 120;

/// Below that lies the stop band of the receiver's filter.
constexpr double mostDecibelsBelowMedian = 25;

/// From the noise floor to the strongest bin of a survey, unless the settings say otherwise.
Range choosePowerRange(const Recording& recording, const SpectrogramSettings& settings, Context& context) {
    const std::shared_ptr<const BinPowers> survey = surveyPowers(recording, settings.fftSize, context);
    const double strongest = std::ranges::max(survey->peak);
    const double peak = strongest > 0 ? std::ceil(decibelsOfPower(strongest)) : 0;
    const auto level = [&](double share) { return std::floor(decibelsOfPower(powerBelowShare(survey->mean, share))); };
    const double floor =
        std::max({level(quietShare), level(0.5) - mostDecibelsBelowMedian, peak - mostAutomaticDecibels});
    double high = settings.powerMax.value_or(std::max(peak, floor + leastAutomaticDecibels));
    double low = settings.powerMin.value_or(floor);
    // Two sliders may pass each other.
    if (low >= high && settings.powerMax) low = high - 1;
    if (low >= high) high = low + 1;
    return {static_cast<float>(low), static_cast<float>(high)};
}

class SpectrogramInspection : public TypedInspection<Recording, SpectrogramSettings, SpectrogramFindings> {
public:
    SpectrogramInspection()
        : TypedInspection({.name = "spectrogram",
                           .title = "Spectrogram",
                           .help = "A recording's power over time and frequency, with cursors that measure and export",
                           .filesHelp = "A SigMF or WAV recording, or a raw IQ file",
                           .outputHelp = "The samples between the cursors, as SigMF",
                           .outputExtensions = {".sigmf-data"}},
                          spectrogramParameters()) {}

    std::string refusal(const Input& input) const override {
        if (input.recording() == nullptr)
            return input.path +
                   ": this is an image. A spectrogram needs a radio recording: SigMF, WAV or a raw IQ file";
        return input.recording()->grid ? input.path + ": this is a resource grid, for OFDM, and not a waveform" : "";
    }

private:
    std::vector<Layer> makeLayers(const Recording& recording, const SpectrogramSettings& settings,
                                  Context& context) const override {
        const auto source = std::make_shared<const SpectrogramSource>(recording, settings.fftSize, settings.detector);
        const SpectrogramScene& scene = source->scene();
        Layer layer{.id = "power",
                    .title = "Spectrogram",
                    .unit = "dBFS",
                    .colourMap = ColourMap::Magma,
                    .colour = {.raster = source->inBlocks(source->overviewLooks()),
                               .range = choosePowerRange(recording, settings, context)},
                    .looks = source->overviewLooks(),
                    .covers = scene.size(),
                    .measurand = {.name = "Power"},
                    .isPower = true,
                    .isTimeline = true,
                    .screenSource = source};
        layer.placeOn(scene.frequencyAxis(), scene.timeAxis());
        return {layer};
    }

    SpectrogramFindings find(const Recording& recording, const SpectrogramSettings& settings,
                             Context& context) const override {
        SpectrogramFindings findings{.recording = recording,
                                     .scene = SpectrogramScene(recording),
                                     .fftSize = settings.fftSize,
                                     .powerRange = choosePowerRange(recording, settings, context)};
        const RecordingSelection selection(recording, findings.scene, settings);
        if (settings.hasCursors()) {
            findings.selection = selection;
            findings.signal = measureSignal(recording, findings.scene, selection, settings.fftSize, context);
            return findings;
        }
        const Recording longest = sliced(recording, selection.stretch.first, selection.stretch.end);
        findings.surveyedSpectrum =
            spectrumOver(selection.band, surveyPowers(longest, settings.fftSize, context)->mean);
        return findings;
    }

    void writeFile(const Recording& recording, const SpectrogramSettings& settings, const Output& output,
                   Context& context) const override {
        writeSelection(recording, settings, output, context);
    }
};

}  // namespace

const Inspection& spectrogramInspection() {
    static const SpectrogramInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
