#include "app/inspections/wavelet/wavelet_inspection.h"

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/inspections/chain.h"
#include "app/inspections/json.h"
#include "app/inspections/wavelet/band_values.h"
#include "app/inspections/wavelet/mosaic_file.h"
#include "app/inspections/wavelet/statistics.h"
#include "app/io/output/picture_file.h"

namespace burstlens {
namespace {

std::vector<Parameter> waveletParameters() {
    Parameter source = sourceParameter();
    source.whyIdle = [](const Parameters& all) { return all.isOn("inverse") ? "with --inverse" : ""; };
    const auto checkThresholds = [](const std::string& text) {
        for (const auto& [name, value] : BandValues::parse(text).byName)
            require(value >= 0, "--threshold cannot be negative");
    };
    const auto checkGains = [](const std::string& text) {
        for (const auto& [name, value] : BandValues::parse(text).byName)
            require(std::abs(value) <= 100, "--gain must be from -100 to 100");
    };
    return {
        source,
        choiceParameter("filter", "Filter", "The 9/7 on floats, or the lossless 5/3 on integers", {"9/7", "5/3"}),
        numberParameter("levels", "Levels", "How often the low band is split", defaultWaveletLevels, 1,
                        mostWaveletLevels, 0, {.most = 10}),
        textParameter("threshold", "Threshold",
                      "Coefficients up to it become 0: for all detail bands, or by band, as in 10,HH=20,HL2=5",
                      TextKind::Plain, checkThresholds),
        choiceParameter("shrink", "Thresholding",
                        "Whether the coefficients above the threshold stay, or move towards 0 by as much",
                        {"hard", "soft"}),
        textParameter("gain", "Gain", "Multiplies the coefficients: for all detail bands, or by band, as in 2,LL=1.1",
                      TextKind::Plain, checkGains),
        {"inverse", "The file is a mosaic", "Reconstruct from a mosaic that -o wrote", false},
        {.name = "reconstruction",
         .label = "Reconstruction",
         .help = "-o writes the reconstruction, and not the mosaic",
         .initial = false,
         .inForm = false},
        textParameter("band", "Band", "The band that the window shows alone, such as HL1")};
}

struct WaveletSetup {
    bool inverse;
    Decomposition raw;
    Decomposition edited;
    std::size_t chosen = 0;

    WaveletSetup(const Scene& scene, const Parameters& parameters, Context& context)
        : inverse(parameters.isOn("inverse")) {
        const auto filter = parameters.text("filter") == "5/3" ? WaveletFilter::Lossless53 : WaveletFilter::Lossy97;
        const auto given = [&](const char* name, auto value) {
            return parameters.isGiven(name) ? std::optional(value) : std::nullopt;
        };
        const bool foreign = !scene.datasets[0].metadata.contains("mosaic-version");
        raw = inverse ? readMosaic(scene, foreign && !parameters.isDefault("filter") ? filter : given("filter", filter),
                                   foreign ? parameters.whole("levels") : given("levels", parameters.whole("levels")),
                                   context)
                      : Decomposition::of(sourcePicture(scene, parameters, context), filter, parameters.whole("levels"),
                                          context);
        const BandValues thresholds = BandValues::parse(parameters.text("threshold"));
        const BandValues gains = BandValues::parse(parameters.text("gain"));
        if (parameters.isGiven("threshold")) thresholds.checkNames(raw.bands);
        if (parameters.isGiven("gain")) gains.checkNames(raw.bands);
        std::vector<Shrinkage> each;
        for (const WaveletBand& band : raw.bands) {
            // Unless it is named, the band shown alone is the finest HL.
            const bool named = band.name() == upperCase(parameters.text("band"));
            if (!band.place.empty() &&
                (named || (band.name() == "HL1" && raw.bands[chosen].name() != upperCase(parameters.text("band")))))
                chosen = each.size();
            each.push_back({static_cast<float>(thresholds.of(band, 0)), parameters.text("shrink") == "soft",
                            static_cast<float>(gains.of(band, 1))});
        }
        edited = raw.shrunk(each);
    }

    /// What the reconstruction is measured against.
    Picture original() const { return inverse ? raw.reconstruction() : raw.inPhysicalValues(raw.form); }
};

/// A picture of the shown planes alone, off the scene's grid.
template <class Make>
Picture coefficientPicture(const Picture& form, Range range, Make make) {
    Picture picture{.shown = {}, .range = range, .unit = form.unit, .onScene = false};
    for (const std::size_t plane : form.shown) {
        picture.shown.push_back(picture.bands.size());
        picture.bands.push_back({form.bands[plane].name, make(plane)});
    }
    return picture;
}

Layer mosaicLayer(const WaveletSetup& setup, Context& context) {
    const Decomposition& edited = setup.edited;
    momentsOf(setup.raw.allMasked(), context);  // One pass for all bands.
    std::vector<Mix> stretches;
    for (std::size_t band = 0; band < edited.bands.size(); ++band) {
        // Of the band before its gain, which would else never show.
        const Range range = bandRange(setup.raw, band, context);
        const float black = band == 0 ? range.low : 0;
        const float gain = 1 / (range.high - black);
        stretches.push_back({.weights = {gain}, .offset = -gain * black, .limits = {band == 0 ? 0.0F : -1.0F, 1}});
    }
    std::vector<RasterPtr> values;
    Layer layer = coefficientPicture(edited.form, {0, 1}, [&](std::size_t plane) {
                      Decomposition::Coefficients masked;
                      Decomposition::Coefficients stretched;
                      for (std::size_t band = 0; band < edited.bands.size(); ++band) {
                          const RasterPtr raster = masked.emplace_back(edited.masked(plane, band));
                          stretched.push_back(raster ? mixed({raster}, stretches[band]) : nullptr);
                      }
                      values.push_back(edited.mosaic(masked));
                      return edited.mosaic(stretched);
                  }).layer("mosaic", "Mosaic");
    // Signed coefficients would average to nothing in a reduced view.
    for (LayerChannel* channel : {&layer.colour, &layer.green, &layer.blue}) channel->quantity = Quantity::Amplitude;
    layer.readout = values;
    layer.scaleTitle = "Magnitude, each band on its own scale";
    for (const WaveletBand& band : edited.bands)
        layer.labels.push_back({band.place, band.name(), &band == &edited.bands[setup.chosen]});
    return layer;
}

/// It also takes the moments of all bands, in the same pass.
void addErrors(const WaveletSetup& setup, float peak, const std::vector<HistogramRequest>& meanwhile, Result& result,
               Context& context) {
    const Picture original = setup.original();
    const Picture reconstruction = setup.edited.reconstruction();
    std::vector<RasterPtr> roundTrips;
    std::vector<RasterPtr> errors;
    for (std::size_t plane = 0; plane < original.bands.size(); ++plane) {
        const RasterPtr& band = original.bands[plane].raster;
        errors.push_back(difference(reconstruction.bands[plane].raster, band));
        if (!setup.inverse) {
            roundTrips.push_back(difference(setup.raw.inverse(plane), setup.raw.form.bands[plane].raster));
            continue;
        }
        // From a mosaic, the trip goes to the picture and back.
        Decomposition solid = setup.raw;
        solid.valid[plane] = nullptr;
        Picture back = Picture::of({}, solid.inverse(plane));
        back.type = solid.filter == WaveletFilter::Lossless53 ? StoredType::Int16 : StoredType::Float32;
        const Decomposition again = Decomposition::of(back, solid.filter, solid.levels(), context);
        roundTrips.push_back(difference(again.mosaic(again.planes[0]), solid.mosaic(solid.planes[plane])));
    }
    std::vector<RasterPtr> all = errors;
    for (const auto& more : {setup.inverse ? std::vector<RasterPtr>() : roundTrips, setup.edited.allMasked()})
        all.insert(all.end(), more.begin(), more.end());
    measureTogether(all, meanwhile, context);
    const Moments error = momentsOf(errors, context);
    const Moments roundTrip = momentsOf(roundTrips, context);
    const bool exact = error.count > 0 && error.squares == 0;
    const double psnr = 20 * std::log10(peak / error.rms());
    const auto known = [&](double value) { return error.count > 0 ? Json(value) : Json(); };
    result.summary->update({{"max_roundtrip_error", known(roundTrip.largestMagnitude())},
                            {"max_error", known(error.largestMagnitude())},
                            {"psnr_db", std::isfinite(psnr) ? Json(psnr) : Json()},
                            {"psnr_peak", peak},
                            {"lossless", exact}});
    result.facts.insert(result.facts.begin(),
                        {{"PSNR", std::isfinite(psnr) ? fixedText(psnr, 2) + " dB, for a peak of " + roughText(peak, 5)
                                  : exact             ? "lossless"
                                                      : "none"},
                         {"Largest error", roughText(error.largestMagnitude(), 5)},
                         {"Round trip", "within " + roughText(roundTrip.largestMagnitude(), 2)}});
    if (error.count == 0) result.warnings.emplace_back("No pixel has data, so there are no coefficients.");
}

class WaveletInspection : public Inspection {
public:
    WaveletInspection()
        : Inspection({"wavelet", "Wavelets", "The JPEG 2000 wavelet bands of an image, with gains and thresholds",
                      "The mosaic of coefficients (.tif), the bands' table (.csv), or the reconstruction", extensions(),
                      waveletParameters(), "The image, a mosaic for --inverse, or the files that --source needs"}) {}

    std::string refusal(const Scene& scene) const override { return scene.whyNoPicture(); }

    void check(const Parameters& parameters) const override {
        if (parameters.isOn("inverse")) return;
        const std::vector<WaveletBand> bands = waveletBands({1, 1}, parameters.whole("levels"));
        for (const char* name : {"threshold", "gain"}) {
            if (parameters.isGiven(name)) BandValues::parse(parameters.text(name)).checkNames(bands);
        }
        if (parameters.isGiven("band")) BandValues{{{upperCase(parameters.text("band")), 0}}}.checkNames(bands);
    }

    std::vector<std::string> unusedInput(const Scene& scene, const Parameters& parameters) const override {
        std::vector<std::string> warnings = Inspection::unusedInput(scene, parameters);
        if (parameters.isDefault("threshold")) warnIfGiven(parameters, {"shrink"}, "without --threshold", warnings);
        return warnings;
    }

    Parameters tidied(const Scene& scene, Parameters parameters) const override {
        const auto& notes = scene.datasets[0].metadata;
        if (parameters.isOn("inverse") && notes.contains("mosaic-levels") && notes.contains("mosaic-filter")) {
            for (const std::string name : {"filter", "levels"}) parameters.assign(name, notes.at("mosaic-" + name));
        }
        for (const char* name : {"threshold", "gain"})
            parameters.set(name, BandValues::parse(parameters.text(name))
                                     .within(waveletBands({1, 1}, parameters.whole("levels")))
                                     .text());
        if (BandValues{{{upperCase(parameters.text("band")), 0}}}
                .within(waveletBands({1, 1}, parameters.whole("levels")))
                .byName.empty())
            parameters.set("band", std::string());
        return parameters;
    }

    std::vector<Layer> layers(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const WaveletSetup setup(scene, parameters, context);
        const Picture original = setup.original();
        const Picture reconstruction = setup.edited.reconstruction();
        const Picture band =
            coefficientPicture(setup.raw.form, bandRange(setup.raw, setup.chosen, context),
                               [&](std::size_t plane) { return setup.edited.masked(plane, setup.chosen); });
        Layer error{"error",
                    "Reconstruction − original",
                    original.unit,
                    ColourMap::Coolwarm,
                    {difference(reconstruction.grey(), original.grey())}};
        error.onScene = original.onScene;
        Layer swipe = reconstruction.layer("swipe", "Original and reconstruction");
        swipe.before = std::make_shared<Layer>(original.layer("original", "Original"));
        swipe.afterTitle = "Reconstruction";
        return {mosaicLayer(setup, context), band.layer("band", "Band " + setup.raw.bands[setup.chosen].name()),
                reconstruction.layer("reconstruction", "Reconstruction"), error, swipe};
    }

    Picture picture(const Scene& scene, const Parameters& parameters, const std::string& layer,
                    Context& context) const override {
        if (layer == "reconstruction" || layer == "swipe")
            return WaveletSetup(scene, parameters, context).edited.reconstruction();
        return Inspection::picture(scene, parameters, layer, context);
    }

    Result analyse(const Scene& scene, const Parameters& parameters, Context& context) const override {
        const WaveletSetup setup(scene, parameters, context);
        const Picture original = setup.original();
        const Range range = fullRangeOf(original, context);
        const float peak = range.high - range.low;
        Result result{std::make_shared<Json>(
            Json{{"lines", original.size().lines},
                 {"samples", original.size().samples},
                 {"channels", setup.raw.planes.size()},
                 {"parameters", {{"filter", nameOf(setup.raw.filter)}, {"levels", setup.raw.levels()}}}})};
        const Range storedRange = setup.raw.packing && !setup.inverse ? fullRangeOf(setup.raw.form, context) : range;
        const BandStatistics statistics{setup.edited, setup.raw, storedRange,
                                        setup.raw.form.type == StoredType::Float32 ? peak / 255 : 1, setup.chosen};
        addErrors(setup, peak, statistics.likelyHistograms(), result, context);
        statistics.addTo(result, context);
        result.facts.push_back(
            {"Transform", std::to_string(setup.raw.levels()) + " levels of the " + nameOf(setup.raw.filter)});

        result.marks = {{"band", static_cast<double>(setup.chosen)}, {"peak", peak}};
        result.details = setup.raw.bands;
        return result;
    }

    void write(const Scene& scene, const Parameters& parameters, const OutputFile& file,
               Context& context) const override {
        const WaveletSetup setup(scene, parameters, context);
        Parameters used = parameters;
        used.set("filter", nameOf(setup.raw.filter));
        used.set("levels", 1.0 * setup.raw.levels());
        const std::vector<Fact> record = recordOf(*this, scene, used);
        if (file.extension() == ".csv") return file.write(analyse(scene, parameters, context).table.csv(record));
        if (setup.inverse || parameters.isOn("reconstruction"))
            return writePicture(file, setup.edited.reconstruction(), record, context);
        if (!file.extension().starts_with(".tif"))
            throw FileError(
                file.path(),
                "the mosaic's coefficients need a .tif file. For the reconstructed picture, add --reconstruction");
        writeMosaic(file, setup.edited, record, context);
    }

private:
    static std::vector<std::string> extensions() {
        std::vector<std::string> all = pictureExtensions();
        all.emplace_back(".csv");
        return all;
    }
};

}  // namespace

const Inspection& waveletInspection() {
    static const WaveletInspection inspection;
    return inspection;
}

}  // namespace burstlens
