#include "app/inspections/wavelet/wavelet_inspection.h"

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/inspections/typed_inspection.h"
#include "app/inspections/wavelet/denoising.h"
#include "app/inspections/wavelet/mosaic_file.h"
#include "app/inspections/wavelet/opponent_colours.h"
#include "app/inspections/wavelet/rate_curve.h"
#include "app/inspections/wavelet/statistics.h"
#include "app/io/output/picture_file.h"

namespace burstlens::inspections {
namespace {

/// A picture's coefficients before and after what the settings do to them.
struct Transform {
    bool isInverse = false;
    Decomposition raw;
    Decomposition denoised;  ///< Without denoising, it is the raw one.
    Decomposition edited;    ///< That one after the thresholds, the gains and the quantiser.
    std::size_t shownBand = 0;
    Decomposition coded;     ///< What the rate is of. With a step, it is the same in opponent colours.
    Picture reconstruction;  ///< Of the edited bands.

    void quantise(const Decomposition& bands, double step) {
        coded = step > 0 ? toOpponentColours(bands).quantised(step) : bands;
        edited = step > 0 ? toPrimaries(coded) : bands;
    }

    /// What the reconstruction is measured against.
    Picture original() const { return isInverse ? raw.reconstruction() : raw.inPhysicalValues(raw.form); }
    /// From black to white, in the values that were transformed.
    Range range(Context& context) const { return fullRangeOf(isInverse ? original() : raw.form, context); }
};

/// The band of that name, or else the finest HL, or else LL.
std::size_t findShownBand(const std::vector<WaveletBand>& bands, const std::string& name) {
    for (const std::string& wanted : {upperCase(name), std::string("HL1")}) {
        const auto found = std::ranges::find(bands, wanted, &WaveletBand::name);
        if (found != bands.end() && !found->place.empty()) return found - bands.begin();
    }
    return 0;
}

Transform transform(const OnePicture& input, const WaveletSettings& settings, Context& context) {
    const Decomposition raw = settings.isInverse
                                  ? readMosaic(input, settings, context)
                                  : Decomposition::of(input.picture, settings.filter, settings.levels, context);
    Transform made{.isInverse = settings.isInverse,
                   .raw = raw,
                   .denoised = raw,
                   .shownBand = findShownBand(raw.bands, settings.band)};
    if (settings.isDenoising()) {
        made.denoised = denoise(raw, made.range(context), settings.strength, context);
        made.quantise(made.denoised, settings.step);
        made.reconstruction = settings.step > 0 ? made.edited.reconstruction() : made.denoised.transformedPicture();
        return made;
    }
    if (settings.thresholdsAreGiven) settings.thresholds.checkNames(raw.bands);
    if (settings.gainsAreGiven) settings.gains.checkNames(raw.bands);
    std::vector<Shrinkage> edits;
    for (const WaveletBand& band : raw.bands)
        edits.push_back({.threshold = static_cast<float>(settings.thresholds.of(band, 0)),
                         .soft = settings.isSoft,
                         .gain = static_cast<float>(settings.gains.of(band, 1))});
    made.quantise(raw.shrunk(edits), settings.step);
    made.reconstruction = made.edited.reconstruction();
    return made;
}

/// A picture of the shown planes alone, off the scene's grid.
Picture coefficientPicture(const Picture& form, Range range, const std::function<RasterPtr(std::size_t plane)>& make) {
    Picture picture{.shown = {},
                    .range = range,
                    .unit = form.unit,
                    .grid = {.spacing = form.grid.spacing},
                    .onScene = false,
                    .measurand = {.name = "Coefficient"}};
    for (const std::size_t plane : form.shown) {
        picture.shown.push_back(picture.bands.size());
        picture.bands.push_back({form.bands[plane].name, make(plane)});
    }
    return picture;
}

/// Maps each band to 0 to 1, or −1 to 1, by its scale before its gain, which would otherwise never show.
std::vector<Mix> bandStretches(const Decomposition& raw, Context& context) {
    momentsOf(raw.allMasked(), context);  // One pass for all bands.
    std::vector<Mix> stretches;
    for (std::size_t band = 0; band < raw.bands.size(); ++band) {
        const Range range = bandRange(raw, band, context);
        const float black = band == 0 ? range.low : 0;
        const float gain = 1 / (range.high - black);
        stretches.push_back({.weights = {gain}, .offset = -gain * black, .limits = {band == 0 ? 0.0F : -1.0F, 1}});
    }
    return stretches;
}

Layer mosaicLayer(const Transform& made, Context& context) {
    const Decomposition& edited = made.edited;
    const std::vector<Mix> stretches = bandStretches(made.raw, context);
    std::vector<RasterPtr> values;
    const auto stretchPlane = [&](std::size_t plane) {
        Decomposition::Coefficients masked;
        Decomposition::Coefficients stretched;
        for (std::size_t band = 0; band < edited.bands.size(); ++band) {
            const RasterPtr raster = masked.emplace_back(edited.masked(plane, band));
            stretched.push_back(raster ? mixed({raster}, stretches[band]) : nullptr);
        }
        values.push_back(edited.mosaic(masked));
        return edited.mosaic(stretched);
    };
    Layer layer = coefficientPicture(edited.form, {0, 1}, stretchPlane).layer("mosaic", "Mosaic");
    // Signed coefficients would average to nothing in a reduced view.
    for (LayerChannel* channel : {&layer.colour, &layer.green, &layer.blue}) channel->quantity = Quantity::Amplitude;
    layer.readout = values;
    layer.measurand.name = "Magnitude in its band";
    for (const WaveletBand& band : edited.bands)
        layer.labels.push_back({band.place, band.name(), &band == &edited.bands[made.shownBand]});
    return layer;
}

/// What a plane loses on the way to the other side and back, without edits.
RasterPtr roundTripError(const Transform& made, std::size_t plane, Context& context) {
    if (!made.isInverse) return difference(made.raw.inverse(plane), made.raw.form.bands[plane].raster);
    Decomposition solid = made.raw;
    solid.valid[plane] = nullptr;
    Picture picture = Picture::of({}, {solid.inverse(plane)});
    picture.type = solid.filter == WaveletFilter::Lossless53 ? StoredType::Int16 : StoredType::Float32;
    const Decomposition again = Decomposition::of(picture, solid.filter, solid.levels(), context);
    return difference(again.mosaic(again.planes[0]), solid.mosaic(solid.planes[plane]));
}

/// The same pass takes the moments of all bands, and the histograms of `meanwhile`.
void measureErrors(const Transform& made, const Reference& original, const std::optional<Reference>& clean,
                   const std::vector<HistogramRequest>& meanwhile, WaveletFindings& findings, Context& context) {
    const Picture& reconstruction = made.reconstruction;
    const std::vector<RasterPtr> errors = original.errorsOf(reconstruction);
    std::vector<RasterPtr> roundTrips;
    for (std::size_t plane = 0; plane < errors.size(); ++plane)
        roundTrips.push_back(roundTripError(made, plane, context));
    std::vector<RasterPtr> inOnePass = errors;
    if (!made.isInverse) std::ranges::copy(roundTrips, std::back_inserter(inOnePass));
    if (clean) {
        std::ranges::copy(clean->errorsOf(reconstruction), std::back_inserter(inOnePass));
        std::ranges::copy(clean->errorsOf(original.picture), std::back_inserter(inOnePass));
    }
    std::ranges::copy(made.edited.allMasked(), std::back_inserter(inOnePass));
    measureTogether(inOnePass, meanwhile, context);

    if (clean)
        findings.clean = {.psnrDb = clean->psnrOf(reconstruction, context),
                          .inputPsnrDb = clean->psnrOf(original.picture, context),
                          .peak = clean->peak};
    const Moments error = momentsOf(errors, context);
    if (error.count == 0) return;
    findings.largestError = error.largestMagnitude();
    findings.largestRoundTripError = momentsOf(roundTrips, context).largestMagnitude();
    findings.isLossless = error.squares == 0;
    if (!findings.isLossless) findings.psnrDb = original.psnrOf(reconstruction, context);
}

/// In the values that the user sees.
void measureNoise(const Transform& made, WaveletFindings& findings, Context& context) {
    findings.noiseSigmas = estimateNoise(made.raw, made.range(context), context);
    Moments known;
    for (std::optional<double>& sigma : findings.noiseSigmas) {
        if (!sigma) continue;
        if (made.raw.packing) *sigma *= std::abs(made.raw.packing->scale);
        known.add({.count = 1, .squares = *sigma * *sigma});
    }
    if (known.count > 0) findings.noiseSigma = known.rms();
}

std::optional<Reference> cleanReference(const Transform& made, const WaveletSettings& settings, Context& context) {
    if (settings.clean.empty()) return std::nullopt;
    return Reference::of(openCleanPicture(settings.clean, made.raw.form, context), context);
}

Layer errorLayer(std::string id, std::string title, const Picture& reconstruction, const Picture& truth) {
    return {.id = std::move(id),
            .title = std::move(title),
            .unit = reconstruction.unit,
            .colourMap = ColourMap::Coolwarm,
            .colour = {difference(reconstruction.grey(), truth.grey())},
            .onScene = reconstruction.onScene,
            .grid = reconstruction.grid};
}

/// The clean file is opened only when the layer is shown, so that a wrong one leaves the other layers alone.
Layer cleanErrorLayer(const std::string& path, const std::string& result, const Picture& reconstruction) {
    Layer layer = errorLayer("clean-error", result + " − clean", reconstruction, reconstruction);
    layer.complete = [path, reconstruction](Layer& shown, Context& context) {
        Picture clean = openCleanPicture(path, reconstruction, context);
        clean.shown = reconstruction.shown;
        shown.colour = {difference(reconstruction.grey(), clean.grey())};
    };
    return layer;
}

std::vector<std::string> waveletExtensions() {
    std::vector<std::string> all = io::pictureExtensions();
    all.emplace_back(".csv");
    return all;
}

class WaveletInspection : public TypedInspection<OnePicture, WaveletSettings, WaveletFindings> {
public:
    WaveletInspection()
        : TypedInspection(
              {.name = "wavelet",
               .title = "Wavelets",
               .help = "The JPEG 2000 wavelet bands of an image, to edit, denoise or compress it",
               .filesHelp = "The image, a mosaic for --inverse, or the files that --source needs",
               .outputHelp = "The mosaic of coefficients (.tif), the bands' table (.csv), or the reconstruction",
               .outputExtensions = waveletExtensions()},
              waveletParameters()) {}

private:
    void fit(const Input& input, WaveletSettings& settings) const override {
        const Pictures* images = input.realImages();
        if (settings.isInverse && images != nullptr && images->firstFile)
            takeMosaicSettings(*images->firstFile, settings);
        const std::vector<WaveletBand> bands = waveletBands({1, 1}, settings.levels);
        settings.thresholds = settings.thresholds.within(bands);
        settings.gains = settings.gains.within(bands);
        if (std::ranges::count(bands, upperCase(settings.band), &WaveletBand::name) == 0) settings.band.clear();
    }

    std::vector<Layer> makeLayers(const OnePicture& input, const WaveletSettings& settings,
                                  Context& context) const override {
        const Transform made = transform(input, settings, context);
        const Picture original = made.original();
        const Picture& reconstruction = made.reconstruction;
        const Picture band =
            coefficientPicture(made.raw.form, bandRange(made.raw, made.shownBand, context),
                               [&](std::size_t plane) { return made.edited.masked(plane, made.shownBand); });
        const std::string result = settings.isDenoising() ? "Denoised" : "Reconstruction";
        Layer swipe = reconstruction.layer("swipe", "Original and " + lowerCase(result));
        swipe.before = std::make_shared<Layer>(original.layer("original", "Original"));
        swipe.afterTitle = result;
        std::vector layers{mosaicLayer(made, context),
                           band.layer("band", "Band " + made.raw.bands[made.shownBand].name()),
                           reconstruction.layer("reconstruction", result),
                           errorLayer("error", result + " − original", reconstruction, original)};
        if (!settings.clean.empty()) layers.push_back(cleanErrorLayer(settings.clean, result, reconstruction));
        // The first is shown until another is chosen.
        layers.insert(settings.isDenoising() ? layers.begin() : layers.end(), swipe);
        return layers;
    }

    std::optional<Input> makeInput(const OnePicture& input, const WaveletSettings& settings, const std::string& layer,
                                   Context& context) const override {
        if (layer != "reconstruction" && layer != "swipe") return std::nullopt;
        return Input::of(transform(input, settings, context).reconstruction, input.path);
    }

    WaveletFindings find(const OnePicture& input, const WaveletSettings& settings, Context& context) const override {
        const Transform made = transform(input, settings, context);
        const std::optional<Reference> clean = cleanReference(made, settings, context);
        const Reference original = Reference::of(made.original(), context);
        WaveletFindings findings{.size = original.picture.size(),
                                 .channels = made.raw.planes.size(),
                                 .filter = made.raw.filter,
                                 .levels = made.raw.levels(),
                                 .peak = original.peak,
                                 .isDenoised = settings.isDenoising(),
                                 .isOfWrappedPhase = input.picture.periodOf(input.picture.shown.at(0)) > 0,
                                 .shownBand = made.shownBand};
        const BandStatistics statistics{
            .edited = made.coded, .unedited = made.raw, .range = made.range(context), .plotted = made.shownBand};
        std::vector<HistogramRequest> histograms = statistics.likelyHistograms();
        std::ranges::copy(likelyNoiseHistograms(made.raw, statistics.range), std::back_inserter(histograms));
        measureErrors(made, original, clean, histograms, findings, context);
        measureNoise(made, findings, context);
        statistics.measure(findings, context);
        return findings;
    }

    bool findDetails(const OnePicture& input, const WaveletSettings& settings, Context& context,
                     WaveletFindings& findings) const override {
        if (!findings.bitsPerPixel) return false;
        const Transform made = transform(input, settings, context);
        const RateSubject subject{.bands = made.denoised,
                                  .range = made.range(context),
                                  .original = Reference::of(made.original(), context),
                                  .clean = cleanReference(made, settings, context)};
        findings.rateCurves = measureRateCurves(subject, !settings.isDenoising(), settings.isSoft, context);
        return true;
    }

    void writeFile(const OnePicture& input, const WaveletSettings& settings, const Output& output,
                   Context& context) const override {
        const Transform made = transform(input, settings, context);
        const io::OutputFile& file = output.file;
        // A wrong clean file is refused before the export's work.
        if (!settings.clean.empty()) openCleanPicture(settings.clean, made.raw.form, context);
        // A mosaic has the last word on these two flags.
        std::vector<Fact> record = output.record;
        std::ranges::replace(record, Fact{"filter", nameOf(settings.filter)}, Fact{"filter", nameOf(made.raw.filter)});
        std::ranges::replace(record, Fact{"levels", std::to_string(settings.levels)},
                             Fact{"levels", std::to_string(made.raw.levels())});
        if (file.extension() == ".csv") {
            file.write(summarise(find(input, settings, context)).table.csv(record));
        } else if (settings.isInverse || settings.isDenoising() || settings.writesReconstruction) {
            exportPicture(made.reconstruction, {file, record, output.map}, context);
        } else if (output.map) {
            throw FileError(
                file.path(),
                "the mosaic's coefficients do not lie on a map. For the reconstructed picture, add --reconstruction");
        } else if (file.extension().starts_with(".tif")) {
            writeMosaic(file, made.edited, record, context);
        } else {
            throw FileError(
                file.path(),
                "the mosaic's coefficients need a .tif file. For the reconstructed picture, add --reconstruction");
        }
    }
};

}  // namespace

const Inspection& waveletInspection() {
    static const WaveletInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
