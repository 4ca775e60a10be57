#include "app/inspections/wavelet/wavelet_inspection.h"

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/inspections/typed_inspection.h"
#include "app/inspections/wavelet/mosaic_file.h"
#include "app/inspections/wavelet/statistics.h"
#include "app/io/output/picture_file.h"

namespace burstlens::inspections {
namespace {

/// A picture's coefficients before and after the settings' thresholds and gains.
struct Transform {
    bool isInverse = false;
    Decomposition raw;
    Decomposition edited;
    std::size_t shownBand = 0;

    /// What the reconstruction is measured against.
    Picture original() const { return isInverse ? raw.reconstruction() : raw.inPhysicalValues(raw.form); }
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
    if (settings.thresholdsAreGiven) settings.thresholds.checkNames(raw.bands);
    if (settings.gainsAreGiven) settings.gains.checkNames(raw.bands);
    std::vector<Shrinkage> edits;
    for (const WaveletBand& band : raw.bands)
        edits.push_back({.threshold = static_cast<float>(settings.thresholds.of(band, 0)),
                         .soft = settings.isSoft,
                         .gain = static_cast<float>(settings.gains.of(band, 1))});
    return {.isInverse = settings.isInverse,
            .raw = raw,
            .edited = raw.shrunk(edits),
            .shownBand = findShownBand(raw.bands, settings.band)};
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
void measureErrors(const Transform& made, const std::vector<HistogramRequest>& meanwhile, WaveletFindings& findings,
                   Context& context) {
    const Picture original = made.original();
    const Picture reconstruction = made.edited.reconstruction();
    std::vector<RasterPtr> errors;
    std::vector<RasterPtr> roundTrips;
    for (std::size_t plane = 0; plane < original.bands.size(); ++plane) {
        errors.push_back(difference(reconstruction.bands[plane].raster, original.bands[plane].raster));
        roundTrips.push_back(roundTripError(made, plane, context));
    }
    std::vector<RasterPtr> inOnePass = errors;
    if (!made.isInverse) std::ranges::copy(roundTrips, std::back_inserter(inOnePass));
    std::ranges::copy(made.edited.allMasked(), std::back_inserter(inOnePass));
    measureTogether(inOnePass, meanwhile, context);

    const Moments error = momentsOf(errors, context);
    if (error.count == 0) return;
    findings.largestError = error.largestMagnitude();
    findings.largestRoundTripError = momentsOf(roundTrips, context).largestMagnitude();
    findings.isLossless = error.squares == 0;
    if (const double psnr = 20 * std::log10(findings.peak / error.rms()); std::isfinite(psnr)) findings.psnrDb = psnr;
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
               .help = "The JPEG 2000 wavelet bands of an image, with gains and thresholds",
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
        const Picture reconstruction = made.edited.reconstruction();
        const Picture band =
            coefficientPicture(made.raw.form, bandRange(made.raw, made.shownBand, context),
                               [&](std::size_t plane) { return made.edited.masked(plane, made.shownBand); });
        const LayerChannel change{difference(reconstruction.grey(), original.grey())};
        const Layer error{.id = "error",
                          .title = "Reconstruction − original",
                          .unit = original.unit,
                          .colourMap = ColourMap::Coolwarm,
                          .colour = change,
                          .onScene = original.onScene,
                          .grid = original.grid};
        Layer swipe = reconstruction.layer("swipe", "Original and reconstruction");
        swipe.before = std::make_shared<Layer>(original.layer("original", "Original"));
        swipe.afterTitle = "Reconstruction";
        return {mosaicLayer(made, context), band.layer("band", "Band " + made.raw.bands[made.shownBand].name()),
                reconstruction.layer("reconstruction", "Reconstruction"), error, swipe};
    }

    std::optional<Input> makeInput(const OnePicture& input, const WaveletSettings& settings, const std::string& layer,
                                   Context& context) const override {
        if (layer != "reconstruction" && layer != "swipe") return std::nullopt;
        return Input::of(transform(input, settings, context).edited.reconstruction(), input.path);
    }

    WaveletFindings find(const OnePicture& input, const WaveletSettings& settings, Context& context) const override {
        const Transform made = transform(input, settings, context);
        const Picture original = made.original();
        const Range range = fullRangeOf(original, context);
        WaveletFindings findings{.size = original.size(),
                                 .channels = made.raw.planes.size(),
                                 .filter = made.raw.filter,
                                 .levels = made.raw.levels(),
                                 .peak = range.high - range.low,
                                 .isOfWrappedPhase = input.picture.periodOf(input.picture.shown.at(0)) > 0,
                                 .shownBand = made.shownBand};
        const BandStatistics statistics{
            .edited = made.edited,
            .unedited = made.raw,
            .range = made.raw.packing && !made.isInverse ? fullRangeOf(made.raw.form, context) : range,
            .step = made.raw.form.type == StoredType::Float32 ? findings.peak / 255 : 1,
            .plotted = made.shownBand};
        measureErrors(made, statistics.likelyHistograms(), findings, context);
        statistics.measure(findings, context);
        return findings;
    }

    void writeFile(const OnePicture& input, const WaveletSettings& settings, const Output& output,
                   Context& context) const override {
        const Transform made = transform(input, settings, context);
        const io::OutputFile& file = output.file;
        // A mosaic has the last word on these two flags.
        std::vector<Fact> record = output.record;
        std::ranges::replace(record, Fact{"filter", nameOf(settings.filter)}, Fact{"filter", nameOf(made.raw.filter)});
        std::ranges::replace(record, Fact{"levels", std::to_string(settings.levels)},
                             Fact{"levels", std::to_string(made.raw.levels())});
        if (file.extension() == ".csv") {
            file.write(summarise(find(input, settings, context)).table.csv(record));
        } else if (settings.isInverse || settings.writesReconstruction) {
            exportPicture(made.edited.reconstruction(), {file, record, output.map}, context);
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
