#include "app/inspections/spectrum/spectrum_inspection.h"

#include "app/engine/context.h"
#include "app/engine/source.h"
#include "app/inspections/chain.h"
#include "app/inspections/json.h"
#include "app/inspections/shapes.h"
#include "app/inspections/spectrum/subject.h"
#include "gpu/fourier/fft.h"

namespace burstlens {
namespace {

constexpr std::array roles{"reference", "secondary"};

std::vector<Parameter> spectrumParameters() {
    Parameter burst =
        numberParameter("burst", "Burst", "The burst, or 0 for the middle one", 0, 0, 1000, 0, {.most = 12});
    burst.whyIdle = [](const Parameters& all) { return all.isDefault("region") ? "" : "beside --region"; };
    std::vector all{
        sourceParameter(),
        burst,
        regionParameter("The part of the image, within one burst"),
        Parameter{"deramp", "Deramp", "Take the TOPS Doppler ramp out of the azimuth spectra", false},
        numberParameter("length", "Range length",
                        "Samples in each transform along range, and each side of the 2-D spectrum", 512, 8, 4096, 0,
                        {.logarithmic = true}),
        numberParameter("azimuth-length", "Azimuth length", "Lines in each transform along azimuth", 128, 8, 4096, 0,
                        {.logarithmic = true}),
        numberParameter("interference", "Interference (dB)",
                        "How far a narrow band must stand above the range spectrum", 3, 0.5, 60, 1, {.most = 15}),
        numberParameter("range-rate", "Range rate (Hz)",
                        "The range sampling rate, where the file has none; 0 takes the file's", 0, 0, 1e11, 0,
                        {1e9, true}),
        numberParameter("line-rate", "Line rate (Hz)", "Lines a second, where the file has none; 0 takes the file's", 0,
                        0, 1e6, 2, {1e4, true})};
    all.back().advanced = (all.end() - 2)->advanced = true;
    return all;
}

/// A frequency axis: what one turn a sample is in its unit.
struct Scale {
    double rate = 1;
    std::string unit;
    double hertz = 0;  ///< In one unit, or 0 if the rate is not known.
};

struct SpectrumSetup {
    SpectrumSubject subject;
    const Parameters& parameters;
    std::array<Scale, 2> scales;

    SpectrumSetup(const Scene& scene, const Parameters& own, Context& context)
        : subject(scene, own, context), parameters(own) {
        const Sampling& sampling = subject.sampling;
        scales[0] =
            sampling.rangeRateHz > 0 ? Scale{sampling.rangeRateHz / 1e6, "MHz", 1e6} : Scale{1, "cycles a sample"};
        scales[1] = sampling.lineInterval > 0 ? Scale{1 / sampling.lineInterval, "Hz", 1} : Scale{1, "cycles a line"};
    }

    bool deramps() const { return parameters.isOn("deramp") && subject.hasDoppler(); }
    SpectrumSignal alongAzimuth(std::size_t index, Context& context) const {
        return deramps() ? subject.deramped(index, context) : subject.images[index];
    }

    LayerAxis axisOf(std::size_t axis, int bins) const {
        const double step = scales.at(axis).rate / bins;
        return {std::string(subject.picture ? (axis == 0 ? "Across" : "Down")
                            : axis == 0     ? "Range"
                                            : "Doppler") +
                    " (" + scales.at(axis).unit + ')',
                -((bins >> 1) + 0.5) * step, step};
    }

    void completeSpectrogram(Layer& layer, Context& context) const {
        const SpectrumSignal signal = alongAzimuth(0, context);
        const auto spectrogram =
            spectrogramOf(signal, subject.sweeps(context) && !deramps() ? sweepLines : 4 * sweepLines, context);
        std::vector<float> values;
        for (const PowerSpectrum& block : spectrogram->blocks) {
            for (const float value : block.centredDecibels()) values.push_back(value);
        }
        const Size size{static_cast<int>(spectrogram->blocks.size()), spectrogram->blocks[0].size.lines};
        layer.colour = {hostRaster(std::move(values), size, "spectrogram" + sizeText(size) + signal.key())};
        layer.placeOn(
            {"Line", spectrogram->firstCentre - spectrogram->step / 2.0 + subject.inScene.line - signal.region.line,
             1.0 * spectrogram->step},
            axisOf(1, size.samples));
    }

    void completePlane(Layer& layer, Context& context) const {
        const SpectrumSignal signal = alongAzimuth(0, context);
        const auto spectrum = powerSpectrum(signal, {parameters.whole("length"), parameters.whole("length")}, context);
        std::vector<float> values = spectrum->centredDecibels();
        layer.colour = {hostRaster(values, spectrum->size, "plane" + sizeText(spectrum->size) + signal.key())};
        // Most of an image's power is in a few bins, which the usual stretch would cut off.
        std::erase_if(values, [](float value) { return std::isnan(value); });
        const auto at = [&](std::size_t rank) {
            std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
            return values[rank];
        };
        if (!values.empty())
            layer.colour.range = Range{at(values.size() / 50), at(values.size() - 1 - values.size() / 5000) + 0.1F};
        layer.placeOn(axisOf(1, spectrum->size.lines), axisOf(0, spectrum->size.samples), 1);
    }
};

AxisSpectra spectraAlong(const SpectrumSetup& setup, std::size_t axis, Json& json, Context& context) {
    const SpectrumSubject& subject = setup.subject;
    const Scale& scale = setup.scales.at(axis);
    const double unit = scale.hertz > 0 ? scale.hertz : 1;
    AxisSpectra spectra{subject.picture       ? (axis == 0 ? "Frequency across" : "Frequency down")
                        : subject.isRecording ? "Frequency"
                        : axis == 0           ? "Range frequency"
                                              : "Doppler",
                        scale.unit};
    Json& own = json[axis == 0 ? "range" : "azimuth"] = {{"unit", scale.hertz > 0 ? "Hz" : scale.unit}};
    for (std::size_t index = 0; index < subject.images.size(); ++index) {
        const auto spectrum = axis == 0
                                  ? powerSpectrum(subject.images[index], {1, setup.parameters.whole("length")}, context)
                                  : powerSpectrum(setup.alongAzimuth(index, context),
                                                  {setup.parameters.whole("azimuth-length"), 1}, context);
        const Curve& curve = spectra.curves.emplace_back(spectrum->curve(scale.rate));
        const std::vector<bool> occupied = occupiedBins(curve);
        const auto widthOf = [&](const std::vector<bool>& bins) {
            return unit * scale.rate * static_cast<double>(std::count(bins.begin(), bins.end(), true)) /
                   static_cast<double>(bins.size());
        };
        spectra.common.resize(occupied.size(), true);
        std::transform(occupied.begin(), occupied.end(), spectra.common.begin(), spectra.common.begin(),
                       std::logical_and());
        const std::string prefix = index == 0 ? "" : "secondary_";
        own.update({{"frequency", spectrum->curve(scale.rate * unit).x},
                    {prefix + "power_db", curve.y},
                    {prefix + "bandwidth", widthOf(occupied)}});
        if (index > 0) own["common_bandwidth"] = widthOf(spectra.common);
        for (const Interference& found :
             axis == 0 && !subject.picture
                 ? findInterference(curve, spectrum->averages, setup.parameters.number("interference"))
                 : std::vector<Interference>()) {
            spectra.interference.push_back(found);
            json["interference"].push_back({{"image", roles.at(index)},
                                            {"frequency", unit * found.frequency},
                                            {"width", unit * found.width},
                                            {"excess_db", found.excessDb}});
        }
    }
    return spectra;
}

void addDoppler(const SpectrumSetup& setup, AxisSpectra& azimuth, Result& result, Context& context) {
    const Doppler doppler = dopplerOf(setup.subject, setup.parameters.whole("azimuth-length"), context);
    const Scale& scale = setup.scales[1];
    const auto add = [&](const char* key, const char* label, const std::optional<double>& value, double factor,
                         const std::string& unit, bool always) {
        (*result.summary)[key] = value && scale.hertz > 0 ? Json(*value * factor) : Json();
        if (value || always) result.facts.push_back({label, value ? roughText(*value * factor) + ' ' + unit : "none"});
    };
    const std::string rateUnit = scale.hertz > 0 ? "Hz/s" : "cycles a line²";
    add("doppler_centroid_hz", "Doppler centroid", doppler.centroid, scale.rate, scale.unit, true);
    add("annotated_doppler_centroid_hz", "Annotated centroid", doppler.annotatedCentroid, scale.rate, scale.unit, true);
    add("doppler_rate_hz_s", "Doppler rate", doppler.rate, scale.rate * scale.rate, rateUnit, false);
    add("annotated_doppler_rate_hz_s", "Annotated rate", doppler.annotatedRate, scale.rate * scale.rate, rateUnit,
        false);
    result.summary->update(
        {{"doppler_centroid_cycles", orNull(doppler.centroid)}, {"doppler_rate_cycles", orNull(doppler.rate)}});
    if (!doppler.centroid) result.warnings.emplace_back("The azimuth spectrum is too flat to have a Doppler centroid.");
    const bool known = setup.subject.sampling.ramp != nullptr;
    if (setup.deramps() && !known)
        result.warnings.emplace_back(
            doppler.rate ? "The file gives no Doppler ramp, so the measured one is taken out."
                         : "The file gives no Doppler ramp, and none can be measured, so nothing is taken out.");
    if (!setup.deramps() && setup.subject.sweeps(context))
        return;  // The ramp sweeps the whole band, and a centroid has no place on it.
    const double origin = known ? doppler.annotatedCentroid.value_or(0) : 0;
    if (known && doppler.annotatedCentroid) azimuth.title = "Doppler from the annotated centroid";
    if (doppler.centroid)
        azimuth.marks.emplace_back("centroid", scale.rate * std::remainder(*doppler.centroid - origin, 1));
    if (doppler.annotatedCentroid)
        azimuth.marks.emplace_back("annotated", scale.rate * std::remainder(*doppler.annotatedCentroid - origin, 1));
}

class SpectrumInspection : public Inspection {
public:
    SpectrumInspection()
        : Inspection({"spectrum",
                      "Spectrum",
                      "Power spectra of a burst, a region, an image or a recording",
                      "A CSV of the spectra, or a TIFF of the spectrogram, or of an image's 2-D spectrum",
                      {".csv", ".tif", ".tiff"},
                      spectrumParameters(),
                      "An image, a pair or a recording"}) {}

    std::string refusal(const Scene&) const override { return {}; }

    std::vector<std::string> unusedInput(const Scene& scene, const Parameters& parameters) const override {
        const bool isPicture = !parameters.isDefault("source") || !isComplex(scene.reference.raster->type());
        std::vector<std::string> warnings;
        if (isPicture || !scene.pair) warnings = Inspection::unusedInput(scene, parameters);
        if (isPicture)
            warnIfGiven(parameters, {"burst", "deramp", "interference"}, "on an image without phase", warnings);
        else if (!scene.pair && !scene.bursts)
            warnIfGiven(parameters, {"burst"}, "on data without bursts", warnings);
        if (scene.datasets[0].recording)
            warnIfGiven(parameters, {"deramp", "azimuth-length", "line-rate"}, "on a recording", warnings);
        return warnings;
    }

    std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const SpectrumSubject subject(scene, parameters, context);
        Layer image = subject.picture ? subject.picture->layer("image", "Image") : imageLayers(scene).at(0);
        image.id = "image";
        if (subject.inScene.size() != image.size() && parameters.isDefault("region"))
            image.labels = {
                {subject.inScene, subject.burst ? "Burst " + std::to_string(*subject.burst) : "Measured", true}};
        if (subject.isRecording) return {image};
        const auto later = [&](const char* id, const char* title,
                               void (SpectrumSetup::*complete)(Layer&, Context&) const) {
            Layer layer{id, title, "dB", ColourMap::Inferno};
            layer.isPower = true;
            layer.takesShapes = false;
            layer.complete = [&scene, parameters, complete](Layer& own, Context& in) {
                (SpectrumSetup(scene, parameters, in).*complete)(own, in);
            };
            return layer;
        };
        std::vector all{later("spectrum", "2-D spectrum", &SpectrumSetup::completePlane), image};
        if (subject.hasDoppler())
            all.insert(all.begin(), later("spectrogram", "Azimuth spectrogram", &SpectrumSetup::completeSpectrogram));
        return all;
    }

    Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const SpectrumSetup setup(scene, parameters, context);
        const SpectrumSubject& subject = setup.subject;
        const Region region = subject.inScene;
        Result result{std::make_shared<Json>(Json{{"burst", orNull(subject.burst)},
                                                  {"first_line", region.line},
                                                  {"first_sample", region.sample},
                                                  {"lines", region.lines},
                                                  {"samples", region.samples},
                                                  {"interference", Json::array()}})};
        Json& json = *result.summary;
        SpectrumFindings findings{spectraAlong(setup, 0, json, context)};
        if (!subject.isRecording) findings.push_back(spectraAlong(setup, 1, json, context));
        result.facts = {{"Taken of", (subject.burst ? "burst " + std::to_string(*subject.burst) + ", " : "") +
                                         sizeText(region.size())}};
        for (std::size_t axis = 0; axis < findings.size() && !subject.picture; ++axis) {
            const Json& own = json[axis == 0 ? "range" : "azimuth"];
            const auto text = [&](const char* key) {
                return roughText(own[key].get<double>() / std::max(1.0, setup.scales.at(axis).hertz), 3);
            };
            result.facts.push_back(
                {subject.isRecording ? "Bandwidth"
                 : axis == 0         ? "Range band"
                                     : "Azimuth band",
                 text("bandwidth") + ' ' + findings[axis].unit +
                     (own.contains("common_bandwidth") ? ", " + text("common_bandwidth") + " in common" : "")});
        }
        if (subject.hasDoppler()) addDoppler(setup, findings[1], result, context);
        const std::vector<Interference>& found = findings[0].interference;
        const auto worst = std::max_element(found.begin(), found.end(),
                                            [](const auto& a, const auto& b) { return a.excessDb < b.excessDb; });
        if (!subject.picture)
            result.facts.push_back({"Interference", found.empty()
                                                        ? "none"
                                                        : std::to_string(found.size()) + ", up to " +
                                                              fixedText(worst->excessDb, 1) + " dB at " +
                                                              roughText(worst->frequency) + ' ' + findings[0].unit});
        if (std::count(findings[0].common.begin(), findings[0].common.end(), true) == 0)
            result.warnings.emplace_back("There is no spectrum: the pixels have no data, or are all alike.");
        if (const std::string why = whyNoDeviceFft(context.device()); !why.empty())
            result.warnings.push_back(why + '.');
        result.details = findings;
        return result;
    }

    void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
               Context& context) const override {
        std::vector<Fact> record = recordOf(*this, scene, parameters);
        if (file.extension() != ".csv") {
            require(!scene.datasets[0].recording, "a recording's spectrum is written as a .csv file");
            const Layer layer = layers(scene, parameters, context).at(0).completed(context);
            const auto& [down, across] = layer.axes.value();
            record.insert(record.end(), {{"y-axis", down.title}, {"x-axis", across.title}});
            return writeGeoTiff(file,
                                {{{layer.colour.raster, layer.id, layer.unit}},
                                 {{{across.origin, across.step, 0, down.origin, 0, down.step}}},
                                 record},
                                context);
        }
        const Json json = *analyse(scene, parameters, context).summary;
        const bool pair = json["range"].contains("secondary_power_db");
        Table table{{"axis"}, {{"frequency", {}, significantDigits}, {"power_db", {}, 2}}};
        if (pair) table.columns.push_back({"secondary_power_db", {}, 2});
        for (const std::string axis : {"range", "azimuth"}) {
            for (std::size_t bin = 0; json.contains(axis) && bin < json[axis]["frequency"].size(); ++bin) {
                Table::Row& row = table.rows.emplace_back(Table::Row{axis});
                for (const Table::Column& column : table.columns) {
                    const double value = json[axis][column.key][bin];
                    row.values.push_back(std::isfinite(value) ? std::optional(value) : std::nullopt);
                }
            }
            if (json.contains(axis)) record.push_back({axis + "-unit", json[axis]["unit"]});
        }
        file.write(table.csv(record));
    }
};

}  // namespace

const Inspection& spectrumInspection() {
    static const SpectrumInspection inspection;
    return inspection;
}

}  // namespace burstlens
