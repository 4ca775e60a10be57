#include "app/inspections/spectrum/spectrum_inspection.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/engine/reduction.h"
#include "app/engine/source.h"
#include "app/inspections/spectrum/subject.h"
#include "app/inspections/typed_inspection.h"
#include "app/io/output/geotiff.h"
#include "gpu/fourier/fft.h"

namespace burstlens::inspections {
namespace {

/// The CPU first shows the range spectrum of a share of the lines, where all of them take over a tenth of a second.
constexpr std::int64_t fewestPixelsForProvisional = 8 << 20;
constexpr int provisionalShare = 32;

/// The spectra that some settings ask of their subject.
class Spectra {
public:
    Spectra(const Input& input, const SpectrumSettings& settings, Context& context)
        : subject_(input, settings, context), settings_(settings) {}

    const SpectrumSubject& subject() const { return subject_; }
    bool deramps() const { return settings_.deramps && subject_.hasDoppler(); }

    /// With `lines`, it averages only that many lines from the middle.
    AxisSpectra alongRange(Context& context, std::optional<int> lines = std::nullopt) const {
        AxisSpectra axis{.title = subject_.isRecording ? "Frequency" : "Range frequency", .scale = rangeScale()};
        if (subject_.picture) axis.title = "Frequency across";
        for (SpectrumSignal image : subject_.images) {
            if (lines) {
                const int first = image.region.line + (image.region.lines - *lines) / 2;
                image.region = image.region.withLines(first, first + *lines);
            }
            const auto spectrum = powerSpectrum(image, {1, settings_.length}, context);
            ImageSpectrum& added = addImage(*spectrum, axis);
            if (!subject_.picture)
                added.interference = findInterference(added.decibels, spectrum->averages, settings_.interferenceDb);
        }
        return axis;
    }

    AxisSpectra alongAzimuth(Context& context) const {
        AxisSpectra axis{.title = subject_.picture ? "Frequency down" : "Doppler", .scale = azimuthScale()};
        for (std::size_t index = 0; index < subject_.images.size(); ++index)
            addImage(*powerSpectrum(azimuthSignal(index, context), {settings_.azimuthLength, 1}, context), axis);
        return axis;
    }

    void completeSpectrogram(Layer& layer, Context& context) const {
        const SpectrumSignal signal = azimuthSignal(0, context);
        const auto spectrogram =
            spectrogramOf(signal, subject_.sweeps(context) && !deramps() ? sweepLines : 4 * sweepLines, context);
        std::vector<float> values;
        for (const PowerSpectrum& block : spectrogram->blocks)
            std::ranges::copy(block.centredDecibels(), std::back_inserter(values));
        const Size size{static_cast<int>(spectrogram->blocks.size()), spectrogram->blocks[0].size.lines};
        layer.colour = {hostRaster(std::move(values), size, makeKey("spectrogram in dB", size, signal))};
        const double firstLine =
            spectrogram->firstCentre - spectrogram->step / 2.0 + subject_.inScene.line - signal.region.line;
        layer.placeOn({"Line", firstLine, 1.0 * spectrogram->step}, azimuthAxis(size.samples));
    }

    void completePlane(Layer& layer, Context& context) const {
        const SpectrumSignal signal = azimuthSignal(0, context);
        const auto spectrum = powerSpectrum(signal, {settings_.length, settings_.length}, context);
        std::vector<float> values = spectrum->centredDecibels();
        layer.colour = {hostRaster(values, spectrum->size, makeKey("spectrum in dB", spectrum->size, signal))};
        // Most of an image's power is in a few bins, which the usual stretch would cut off.
        std::erase_if(values, [](float value) { return std::isnan(value); });
        if (!values.empty()) {
            const Range range = rangeWithout(values, values.size() / 50, values.size() / 5000);
            layer.colour.range = Range{range.low, range.high + 0.1F};
        }
        layer.placeOn(azimuthAxis(spectrum->size.lines),
                      centredAxis(subject_.picture ? "Across" : "Range", rangeScale(), spectrum->size.samples),
                      /*square=*/true);
    }

private:
    static ImageSpectrum& addImage(const PowerSpectrum& spectrum, AxisSpectra& axis) {
        const auto widthOf = [&](const std::vector<bool>& bins) {
            return axis.scale.rate * static_cast<double>(std::count(bins.begin(), bins.end(), true)) /
                   static_cast<double>(bins.size());
        };
        const Curve decibels = spectrum.curve(axis.scale.rate);
        const std::vector<bool> occupied = occupiedBins(decibels);
        axis.common.resize(occupied.size(), true);
        std::transform(occupied.begin(), occupied.end(), axis.common.begin(), axis.common.begin(), std::logical_and());
        axis.commonBandwidth = widthOf(axis.common);
        return axis.images.emplace_back(ImageSpectrum{.decibels = decibels, .bandwidth = widthOf(occupied)});
    }

    static LayerAxis centredAxis(const char* name, const FrequencyScale& scale, int bins) {
        const double step = scale.rate / bins;
        return {.title = fmt::format("{} ({})", name, scale.unit), .origin = -((bins >> 1) + 0.5) * step, .step = step};
    }

    LayerAxis azimuthAxis(int bins) const {
        return centredAxis(subject_.picture ? "Down" : "Doppler", azimuthScale(), bins);
    }

    FrequencyScale rangeScale() const {
        if (subject_.sampling.rangeRateHz <= 0) return {.unit = "cycles a sample"};
        return {.rate = subject_.sampling.rangeRateHz / 1e6, .unit = "MHz", .hertz = 1e6};
    }

    FrequencyScale azimuthScale() const {
        if (subject_.sampling.lineInterval <= 0) return {.unit = "cycles a line"};
        return {.rate = 1 / subject_.sampling.lineInterval, .unit = "Hz", .hertz = 1};
    }

    SpectrumSignal azimuthSignal(std::size_t index, Context& context) const {
        return deramps() ? subject_.deramped(index, context) : subject_.images[index];
    }

    SpectrumSubject subject_;
    SpectrumSettings settings_;
};

/// Taking a known ramp out moves the annotated centroid to 0.
void markCentroids(const Doppler& doppler, bool rampIsKnown, AxisSpectra& azimuth) {
    const double origin = rampIsKnown ? doppler.annotatedCentroid.value_or(0) : 0;
    if (rampIsKnown && doppler.annotatedCentroid) azimuth.title = "Doppler from the annotated centroid";
    if (doppler.centroid) azimuth.centroid = azimuth.scale.rate * std::remainder(*doppler.centroid - origin, 1);
    if (doppler.annotatedCentroid)
        azimuth.annotatedCentroid = azimuth.scale.rate * std::remainder(*doppler.annotatedCentroid - origin, 1);
}

Layer powerLayer(const char* id, const char* title, std::function<void(Layer&, Context&)> complete) {
    return {.id = id,
            .title = title,
            .unit = "dB",
            .colourMap = ColourMap::Inferno,
            .measurand = {.name = "Power"},
            .complete = std::move(complete),
            .isPower = true,
            .takesShapes = false};
}

class SpectrumInspection : public TypedInspection<Input, SpectrumSettings, SpectrumFindings> {
public:
    SpectrumInspection()
        : TypedInspection(
              {.name = "spectrum",
               .title = "Spectrum",
               .help = "Power spectra of a burst, a region, an image or a recording",
               .filesHelp = "An image, a pair or a recording",
               .outputHelp = "A CSV of the spectra, or a TIFF of the spectrogram, or of an image's 2-D spectrum",
               .outputExtensions = {".csv", ".tif", ".tiff"}},
              spectrumParameters()) {}

    bool usesSecondImage(const Input& input) const override { return input.pair().has_value(); }

private:
    std::vector<Layer> makeLayers(const Input& input, const SpectrumSettings& settings,
                                  Context& context) const override {
        const Spectra spectra(input, settings, context);
        const SpectrumSubject& subject = spectra.subject();
        Layer image = subject.picture ? subject.picture->layer("image", "Image") : input.plainLayers().at(0);
        image.id = "image";
        if (subject.inScene.size() != image.size() && settings.region.empty())
            image.labels = {{.place = subject.inScene,
                             .text = subject.burst ? fmt::format("Burst {}", *subject.burst) : "Measured",
                             .marked = true}};
        if (subject.isRecording) return {image};
        const Layer plane = powerLayer("spectrum", "2-D spectrum",
                                       [spectra](Layer& layer, Context& own) { spectra.completePlane(layer, own); });
        if (!subject.hasDoppler()) return {plane, image};
        return {powerLayer("spectrogram", "Azimuth spectrogram",
                           [spectra](Layer& layer, Context& own) { spectra.completeSpectrogram(layer, own); }),
                plane, image};
    }

    SpectrumFindings find(const Input& input, const SpectrumSettings& settings, Context& context) const override {
        const Spectra spectra(input, settings, context);
        const Region region = spectra.subject().images.at(0).region;
        if (input.onPartialResult && !context.device().isCuda() && region.pixels() >= fewestPixelsForProvisional) {
            const AxisSpectra rough = spectra.alongRange(context, divideUp(region.lines, provisionalShare));
            input.onPartialResult(Result(findWith(rough, spectra, settings, context)));
        }
        return findWith(spectra.alongRange(context), spectra, settings, context);
    }

    static SpectrumFindings findWith(const AxisSpectra& range, const Spectra& spectra, const SpectrumSettings& settings,
                                     Context& context) {
        const SpectrumSubject& subject = spectra.subject();
        SpectrumFindings findings{.burst = subject.burst,
                                  .region = subject.inScene,
                                  .range = range,
                                  .whyFftOnHost = whyNoDeviceFft(context.device())};
        if (subject.picture) findings.subject = SpectrumOf::Picture;
        if (subject.isRecording) findings.subject = SpectrumOf::Recording;
        if (!subject.isRecording) findings.azimuth = spectra.alongAzimuth(context);
        if (!subject.hasDoppler()) return findings;

        const bool rampIsKnown = subject.sampling.ramp != nullptr;
        findings.doppler = dopplerOf(subject, settings.azimuthLength, context);
        findings.derampsWithoutAnnotation = spectra.deramps() && !rampIsKnown;
        // A ramp that is left in sweeps the whole band, and a centroid has no place on it.
        if (spectra.deramps() || !subject.sweeps(context))
            markCentroids(*findings.doppler, rampIsKnown, *findings.azimuth);
        return findings;
    }

    void writeFile(const Input& input, const SpectrumSettings& settings, const Output& output,
                   Context& context) const override {
        if (output.file.extension() == ".csv") {
            output.file.write(toCsv(find(input, settings, context), output.record));
            return;
        }
        require(input.recording() == nullptr, "a recording's spectrum is written as a .csv file");
        if (output.map)
            throw FileError(output.file.path(), "a spectrum does not lie on a map, so it takes no --geocode");
        const Layer layer = makeLayers(input, settings, context).at(0).completed(context);
        const auto& [down, across] = layer.axes.value();
        io::GeoTiff tiff{
            .bands = {{layer.colour.raster, layer.id, layer.unit}},
            .grid = {.kind = MapGrid{.transform = {across.origin, across.step, 0, down.origin, 0, down.step}}},
            .metadata = output.record};
        tiff.metadata.insert(tiff.metadata.end(), {{"y-axis", down.title}, {"x-axis", across.title}});
        io::writeGeoTiff(output.file, tiff, context);
    }
};

}  // namespace

const Inspection& spectrumInspection() {
    static const SpectrumInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
