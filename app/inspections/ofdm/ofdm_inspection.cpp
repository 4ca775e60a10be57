#include "app/inspections/ofdm/ofdm_inspection.h"

#include "app/inspections/ofdm/channel_response.h"
#include "app/inspections/ofdm/constellation.h"
#include "app/inspections/ofdm/grid_labels.h"
#include "app/inspections/ofdm/streaming.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/spectrum/power_spectra.h"
#include "app/inspections/typed_inspection.h"
#include "app/io/sigmf/sigmf.h"

namespace burstlens::inspections {
namespace {

constexpr int plottedSymbols = 3;

/// Fills in the magnitude of a few symbols, and where their prefixes lie.
void plotWaveform(SubframeSpan shown, int wantedSymbol, OfdmFindings& findings) {
    const Tuning& tuning = findings.tuning;
    const OfdmFormat format = tuning.format;
    const int first = std::min(wantedSymbol, shown.count * format.symbols() - plottedSymbols);
    const std::int64_t origin = tuning.startOf(shown.first);
    const std::int64_t start = origin + format.body(first) - format.prefix(first);
    const std::int64_t end = origin + format.body(first + plottedSymbols - 1) + format.fftSize;
    for (const Iq sample : tuning.waveform.read(start, end - start)) {
        findings.waveform.x.push_back(tuning.inFile(start + std::ssize(findings.waveform.y)));
        findings.waveform.y.push_back(std::abs(sample));
    }
    for (int symbol = first; symbol < first + plottedSymbols; ++symbol) {
        findings.prefixes.x.push_back(tuning.inFile(origin + format.body(symbol) - format.prefix(symbol)));
        findings.prefixes.y.push_back(tuning.inFile(origin + format.body(symbol)));
    }
    findings.firstSymbol = first;
}

class OfdmInspection : public TypedInspection<Recording, OfdmSettings, OfdmFindings> {
public:
    OfdmInspection()
        : TypedInspection({.name = "ofdm",
                           .title = "OFDM",
                           .help = "The resource grid and the cell of an LTE downlink recording",
                           .filesHelp = "A SigMF or WAV recording, or a raw IQ file",
                           .outputHelp = "The grid, or with --modulate the samples, in the input's sample type",
                           .outputExtensions = {".sigmf-data", ".iq", ".bin", ".raw", ".dat"},
                           .alwaysDetailed = true,
                           // They only say what an export would clip, and take a pass over the whole file.
                           .showsDetails = false},
                          ofdmParameters()) {}

private:
    std::vector<Layer> makeLayers(const Recording& recording, const OfdmSettings& settings,
                                  Context& context) const override {
        const Tuning tuning(recording, settings.tuning, context);
        const SubframeSpan shown = SubframeSpan::of(settings, tuning);
        const Field grid{gridRaster(tuning, shown.first, shown.count)};
        Layer magnitude = amplitudeLayer("magnitude", "Grid magnitude", grid);
        magnitude.colourMap = ColourMap::Magma;
        magnitude.measurand = {.name = "Magnitude"};
        std::vector layers{magnitude, phaseLayer("phase", "Grid phase", grid)};
        for (Layer& layer : layers) labelGrid(layer, tuning, shown, settings.region.empty() && settings.showsBroadcast);
        return layers;
    }

    OfdmFindings find(const Recording& recording, const OfdmSettings& settings, Context& context) const override {
        const Tuning tuning(recording, settings.tuning, context);
        const SubframeSpan shown = SubframeSpan::of(settings, tuning);
        OfdmFindings findings{.tuning = tuning,
                              .constellation = measureConstellation(tuning, settings, context),
                              .broadcastEvm = measureBroadcastEvm(tuning, shown, context),
                              .channel = measureChannel(tuning, shown, context),
                              .clippedInFile = countClippedInFile(tuning, context)};
        plotWaveform(shown, settings.plottedSymbol, findings);
        const int length = tuning.format.subframeSamples();
        const SpectrumSignal signal{
            .raster = tuning.waveform.lines(length),
            .region = {static_cast<int>(tuning.startOf(shown.first) / length), 0, shown.count, length}};
        findings.spectrum = powerSpectrum(signal, {1, tuning.format.fftSize}, context)->curve(tuning.rateHz / 1e6);
        return findings;
    }

    bool findDetails(const Recording& recording, const OfdmSettings&, Context& context,
                     OfdmFindings& findings) const override {
        findings.clipped = transformAll(recording, findings.tuning, nullptr, context);
        return true;
    }

    void writeFile(const Recording& recording, const OfdmSettings& settings, const Output& output,
                   Context& context) const override {
        const Tuning tuning(recording, settings.tuning, context);
        Recording written = recording;
        written.captures.clear();
        written.annotations = nullptr;
        written.rateHz = tuning.rateHz;
        written.centreHz = tuning.stretch.centreHz;
        written.grid = tuning.modulates ? std::nullopt : std::optional(tuning.format);
        std::vector<Fact> record = output.record;
        record.insert(record.end(),
                      {{"offset-samples", std::to_string(tuning.offsetInFile)}, {"cfo-hz", exactText(tuning.cfoHz)}});
        if (tuning.resamples) record.push_back({"resampled-from-hz", exactText(tuning.fileRateHz)});
        if (output.file.extension() == ".sigmf-data") io::writeSigmfMeta(output.file, written, record);
        transformAll(recording, tuning, &output.file, context);
    }
};

}  // namespace

const Inspection& ofdmInspection() {
    static const OfdmInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
