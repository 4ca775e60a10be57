#include "app/inspections/ofdm/ofdm_inspection.h"

#include "app/engine/context.h"
#include "app/inspections/json.h"
#include "app/inspections/ofdm/streaming.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/shapes.h"
#include "app/inspections/spectrum/power_spectra.h"
#include "app/io/sigmf/sigmf.h"
#include "app/radio/equaliser.h"

namespace burstlens {
namespace {

constexpr std::size_t mostPlottedPoints = 6000;
constexpr int plottedSymbols = 3;

std::vector<Parameter> ofdmParameters() {
    std::vector<Parameter> all = tuningParameters();
    Parameter channel =
        choiceParameter("channel", "Constellation of",
                        "The broadcast channel, or all that is neither that nor a fixed signal", {"broadcast", "data"});
    channel.whyIdle = [](const Parameters& own) { return own.isDefault("region") ? "" : "beside --region"; };
    all.insert(all.end(),
               {numberParameter("first", "First subframe", "The first subframe that is shown and measured", 0, 0, 1e9,
                                0, {1e6, true}),
                numberParameter("shown", "Subframes", "How many are shown and measured", 20, 1, 200, 0, {.most = 50}),
                numberParameter("symbol", "Plotted symbol", "The first of the symbols whose waveform is plotted", 0, 0,
                                2800, 0, {.most = 28}),
                channel,
                regionParameter("The part of the shown grid whose constellation is plotted"),
                {"equalise", "Equalise", "Take the channel out, by the cell's reference signals", true},
                choiceParameter("modulation", "Modulation", "What the EVM is measured against",
                                {automatic, "qpsk", "16qam", "64qam"})});
    return all;
}

struct OfdmSetup {
    Tuning tuning;
    int first;
    int count;

    OfdmSetup(const Scene& scene, const Parameters& parameters, Context& context)
        : tuning(*scene.datasets[0].recording, parameters, context),
          first(std::min(parameters.whole("first"), tuning.subframes - 1)),
          count(std::min(parameters.whole("shown"), tuning.subframes - first)) {}

    /// The shown subframes' elements. Without a cell, they are those of the widest band that LTE gives this FFT size.
    std::shared_ptr<const std::vector<Element>> elements(bool equalised, Context& context) const {
        return context.remember((equalised ? "equalised" : "elements") + gridRaster(tuning, first, count)->key(), [&] {
            const HostGrid grid(tuning.waveform, tuning.format, tuning.startOf(first), count,
                                tuning.turnsPerSample() * tuning.format.fftSize);
            if (equalised && tuning.found)
                return equalise(grid, tuning.found->cell, tuning.numberOf(first), context.hooks().cancel);
            const int half =
                6 * (tuning.found ? tuning.found->cell.blocks
                                  : std::min(bandwidthsOf(tuning.format.fftSize).back(), tuning.format.fftSize / 17));
            std::vector<Element> all;
            for (int line = 0; line < count * tuning.format.symbols(); ++line) {
                const int subframe = line / tuning.format.symbols();
                const int symbol = line % tuning.format.symbols();
                for (int subcarrier = -half; subcarrier < half; ++subcarrier) {
                    const ElementRole role =
                        tuning.found ? tuning.found->cell.roleOf(tuning.numberOf(first + subframe), symbol, subcarrier)
                                     : ElementRole::Data;
                    if (role == ElementRole::Data || role == ElementRole::Broadcast)
                        all.push_back({subframe, symbol, subcarrier, role, grid.at(subframe, symbol, subcarrier)});
                }
            }
            return all;
        });
    }
};

std::vector<Iq> pointsOf(const std::vector<Element>& elements, const std::function<bool(const Element&)>& wanted) {
    std::vector<Iq> points;
    for (const Element& element : elements) {
        if (wanted(element)) points.push_back(element.value);
    }
    return points;
}

void addConstellation(const OfdmSetup& setup, const Parameters& parameters, Result& result, Context& context) {
    const OfdmFormat format = setup.tuning.format;
    const std::vector<Point> region = polygonOf(parameters.text("region"));
    const bool broadcast = region.empty() && setup.tuning.found && parameters.text("channel") == "broadcast";
    std::vector<Iq> points =
        pointsOf(*setup.elements(parameters.isOn("equalise"), context), [&](const Element& element) {
            if (region.empty()) return (element.role == ElementRole::Broadcast) == broadcast;
            return isInside(region.data(), static_cast<int>(region.size()),
                            element.subframe * format.symbols() + element.symbol,
                            format.fftSize / 2 + toneOf(element.subcarrier));
        });
    std::vector<Iq> pbch = pointsOf(*setup.elements(true, context),
                                    [](const Element& element) { return element.role == ElementRole::Broadcast; });
    Json& json = *result.summary;
    json.update({{"pbch_evm", pbch.empty() ? Json() : Json(errorVectorMagnitude(pbch, 2))},
                 {"evm", nullptr},
                 {"modulation", nullptr},
                 {"points", points.size()}});
    if (!pbch.empty() && !(broadcast && parameters.isOn("equalise")))
        result.facts.push_back({"Broadcast EVM", fixedText(json["pbch_evm"], 3)});
    if (points.empty())
        return result.warnings.push_back(
            broadcast ? "The shown subframes hold no broadcast channel: it is in subframe 0 of each frame."
                      : "The region holds no data elements.");
    // A denser constellation is near to anything, so each error is judged against the distance between its points.
    const std::map<int, std::string> names{{2, "qpsk"}, {4, "16qam"}, {8, "64qam"}};
    std::map<double, int> fits;
    for (const auto& [side, name] : names) {
        if (parameters.isDefault("modulation") ? side == 2 || !broadcast : parameters.text("modulation") == name)
            fits[errorVectorMagnitude(points, side) * std::sqrt(side * side - 1)] = side;
    }
    const int side = fits.begin()->second;
    const double evm = errorVectorMagnitude(points, side);
    json.update({{"evm", evm}, {"modulation", names.at(side)}});
    result.facts.push_back({"EVM", fixedText(evm, 3) + " against " + upperCase(names.at(side)) + ", " +
                                       countText(std::ssize(points)) + " points"});
    const auto plot = [&](const char* curve, Iq z) {
        result.curves[curve].x.push_back(z.real());
        result.curves[curve].y.push_back(z.imag());
    };
    for (std::size_t at = 0; at < points.size(); at += divideUp(points.size(), mostPlottedPoints) | 1)
        plot("constellation", points[at]);
    for (int at = 0; at < side * side; ++at) plot("ideal", qamPoint(side, at % side, at / side));
}

/// A few symbols' magnitude, and as `prefixes` the start and the end of each one's prefix.
void addWaveform(const OfdmSetup& setup, int wanted, Result& result) {
    const OfdmFormat format = setup.tuning.format;
    const int first = std::min(wanted, setup.count * format.symbols() - plottedSymbols);
    const std::int64_t origin = setup.tuning.startOf(setup.first);
    const std::int64_t start = origin + format.body(first) - format.prefix(first);
    Curve& waveform = result.curves["waveform"];
    for (const Iq z :
         setup.tuning.waveform.read(start, origin + format.body(first + plottedSymbols - 1) + format.fftSize - start)) {
        waveform.x.push_back(setup.tuning.inFile(start + std::ssize(waveform.y)));
        waveform.y.push_back(std::abs(z));
    }
    for (int symbol = first; symbol < first + plottedSymbols; ++symbol) {
        result.curves["prefixes"].x.push_back(
            setup.tuning.inFile(origin + format.body(symbol) - format.prefix(symbol)));
        result.curves["prefixes"].y.push_back(setup.tuning.inFile(origin + format.body(symbol)));
    }
    result.marks["symbol"] = first;
}

void addCell(const Tuning& tuning, Result& result) {
    Json& json = *result.summary;
    for (const char* key :
         {"cell_id", "antenna_ports", "resource_blocks", "ports_and_blocks_guessed", "frame_start_samples", "mib"})
        json[key] = nullptr;
    if (!tuning.found) {
        result.facts.push_back({"Cell", "none"});
        return;
    }
    const LteCell& cell = tuning.found->cell;
    const std::optional<Mib>& mib = tuning.found->mib;
    const int blocks = mib ? mib->blocks : cell.blocks;
    json.update({{"cell_id", cell.id},
                 {"antenna_ports", cell.ports},
                 {"resource_blocks", blocks},
                 {"ports_and_blocks_guessed", !mib},
                 {"frame_start_samples", std::llround(tuning.inFile(tuning.found->frameStart))}});
    if (mib)
        json["mib"] = {
            {"antenna_ports", mib->ports}, {"resource_blocks", mib->blocks}, {"frame_number", mib->frameNumber}};
    const std::string ports = std::to_string(cell.ports) + (cell.ports == 1 ? " port" : " ports");
    result.facts.push_back(
        {"Cell", joined({std::to_string(cell.id), ports, std::to_string(blocks) + " resource blocks"}) +
                     (mib ? "" : " (both guessed)")});
    result.facts.push_back({"MIB", mib ? "frame " + std::to_string(mib->frameNumber) : "not decoded"});
}

void addTuning(const Tuning& tuning, Result& result) {
    const std::string prefix = tuning.format.extendedPrefix ? "extended" : "normal";
    result.summary = std::make_shared<Json>(Json{{"fft_size", tuning.format.fftSize},
                                                 {"cyclic_prefix", prefix},
                                                 {"sample_rate_hz", tuning.fileRateHz},
                                                 {"resampled_rate_hz", tuning.resamples ? Json(tuning.rateHz) : Json()},
                                                 {"centre_frequency_hz", orNull(tuning.stretch.centreHz)},
                                                 {"subframes", tuning.subframes},
                                                 {"offset_samples", tuning.offsetInFile},
                                                 {"trailing_samples", tuning.trailingInFile},
                                                 {"cfo_hz", tuning.cfoHz},
                                                 {"parameters", {{"modulate", tuning.modulates}}}});
    addCell(tuning, result);
    result.facts.insert(result.facts.end(),
                        {{"FFT size", std::to_string(tuning.format.fftSize) + ", " + prefix + " prefix"},
                         {"Timing offset", countText(tuning.offsetInFile) + " samples"},
                         {"Frequency offset", signedText(tuning.cfoHz, 0) + " Hz"},
                         {"Subframes", countText(tuning.subframes)}});
    result.marks = {{"offset", static_cast<double>(tuning.offsetInFile)}, {"cfo", tuning.cfoHz}};
    result.warnings = tuning.warnings;
}

class OfdmInspection : public Inspection {
public:
    OfdmInspection()
        : Inspection({"ofdm",
                      "OFDM",
                      "The resource grid and the cell of an LTE downlink recording",
                      "The grid, or with --modulate the samples, in the input's sample type",
                      {".sigmf-data", ".iq", ".bin", ".raw", ".dat"},
                      ofdmParameters(),
                      "A SigMF or WAV recording, or a raw IQ file",
                      true}) {}

    std::string refusal(const Scene& scene) const override {
        return scene.datasets[0].recording
                   ? ""
                   : scene.datasets[0].path +
                         ": this is an image. OFDM needs a radio recording: SigMF, WAV or a raw IQ file";
    }

    std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const OfdmSetup setup(scene, parameters, context);
        const OfdmFormat format = setup.tuning.format;
        const RasterPtr grid = gridRaster(setup.tuning, setup.first, setup.count);
        std::vector layers{amplitudeLayer("magnitude", "Grid magnitude", grid),
                           phaseLayer("phase", "Grid phase", grid)};
        layers[0].colourMap = ColourMap::Viridis;
        const int slot = format.symbols() / 2;
        for (Layer& layer : layers) {
            layer.placeOn({"Subframe", 1.0 * setup.first, 1.0 / format.symbols()},
                          {"Subcarrier", -format.fftSize / 2.0 - 0.5, 1});
            layer.takesShapes = true;
            for (int subframe = 0; setup.tuning.found && subframe < setup.count; ++subframe) {
                const int number = setup.tuning.numberOf(setup.first + subframe);
                if (number % 5 == 0)
                    layer.labels.push_back(
                        {{subframe * format.symbols() + slot - 2, format.fftSize / 2 - 31, 2, 63}, "SSS, PSS"});
                if (number == 0)
                    layer.labels.push_back({{subframe * format.symbols() + slot, format.fftSize / 2 - 36, 4, 73},
                                            "Broadcast",
                                            parameters.isDefault("region") && parameters.isDefault("channel")});
            }
        }
        return layers;
    }

    Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const OfdmSetup setup(scene, parameters, context);
        Result result;
        addTuning(setup.tuning, result);
        addConstellation(setup, parameters, result, context);
        addWaveform(setup, parameters.whole("symbol"), result);
        const int length = setup.tuning.format.subframeSamples();
        const SpectrumSignal shown{
            setup.tuning.waveform.lines(length),
            {static_cast<int>(setup.tuning.startOf(setup.first) / length), 0, setup.count, length}};
        result.curves["spectrum"] =
            powerSpectrum(shown, {1, setup.tuning.format.fftSize}, context)->curve(setup.tuning.rateHz / 1e6);
        return result;
    }

    bool addDetails(const Scene& scene, const Parameters& parameters, Context& context, Result& result) const override {
        const std::int64_t clipped =
            transformAll(*scene.datasets[0].recording, OfdmSetup(scene, parameters, context).tuning, nullptr, context);
        result.summary = std::make_shared<Json>(*result.summary);
        (*result.summary)["clipped"] = clipped;
        result.facts.push_back({"Clipped", countText(clipped) + " values"});
        if (clipped > 0)
            result.warnings.push_back(countText(clipped) +
                                      " values of I or Q do not fit the output's sample type, and saturate.");
        return true;
    }

    void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
               Context& context) const override {
        const Tuning tuning = OfdmSetup(scene, parameters, context).tuning;
        Recording written = *scene.datasets[0].recording;
        written.rateHz = tuning.rateHz;
        written.centreHz = tuning.stretch.centreHz;
        written.grid = tuning.modulates ? std::nullopt : std::optional(tuning.format);
        std::vector<Fact> record = recordOf(*this, scene, parameters);
        record.insert(record.end(),
                      {{"offset-samples", std::to_string(tuning.offsetInFile)}, {"cfo-hz", exactText(tuning.cfoHz)}});
        if (tuning.resamples) record.push_back({"resampled-from-hz", exactText(tuning.fileRateHz)});
        if (file.extension() == ".sigmf-data") writeSigmfMeta(file, written, record);
        transformAll(*scene.datasets[0].recording, tuning, &file, context);
    }
};

}  // namespace

const Inspection& ofdmInspection() {
    static const OfdmInspection inspection;
    return inspection;
}

}  // namespace burstlens
