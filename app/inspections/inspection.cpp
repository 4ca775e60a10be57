#include "app/inspections/inspection.h"

#include <cmath>

#include "app/engine/stage.h"
#include "app/insar/geocoding.h"
#include "app/inspections/blur/blur_inspection.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/inspections/keypoints/match_inspection.h"
#include "app/inspections/ofdm/ofdm_inspection.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/source.h"
#include "app/inspections/spectrum/spectrum_inspection.h"
#include "app/inspections/wavelet/wavelet_inspection.h"
#include "app/io/files/input_files.h"

namespace burstlens {

const std::vector<const Inspection*>& allInspections() {
    static const std::vector<const Inspection*> all{
        &coherenceInspection(), &esdInspection(),  &keypointsInspection(), &matchInspection(),
        &waveletInspection(),   &blurInspection(), &spectrumInspection(),  &ofdmInspection()};
    return all;
}

const Inspection* inspectionNamed(const std::string& name) {
    const auto& all = allInspections();
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Inspection* one) { return one->about().name == name; });
    return found != all.end() ? *found : nullptr;
}

const Inspection* suitableInspection(const Scene& scene, const Inspection& present) {
    if (scene.datasets[0].recording && &present != &spectrumInspection()) return &ofdmInspection();
    if (present.refusal(scene).empty()) return &present;
    if (isComplex(scene.reference.raster->type()) || scene.datasets[0].product)
        return &present == &esdInspection() ? &present : &coherenceInspection();
    return scene.pictures.size() == 2 ? &matchInspection() : &keypointsInspection();
}

Layer Inspection::layer(const Scene& scene, const Parameters& parameters, const std::string& name,
                        Context& context) const {
    std::vector<std::string> names;
    for (const Layer& candidate : layers(scene, parameters, context)) {
        if (candidate.id == name || name.empty()) return candidate.completed(context);
        names.push_back(candidate.id);
    }
    throw InvalidArgument(about_.name + " has no layer \"" + name + "\" here; it has " + joined(names));
}

Picture Inspection::picture(const Scene& scene, const Parameters& parameters, const std::string& name,
                            Context& context) const {
    return pictureOfLayer(layer(scene, parameters, name, context), scene);
}

std::vector<std::string> Inspection::unusedInput(const Scene& scene, const Parameters& parameters) const {
    // An inspection that takes a --source works on one image, unless its chain starts from a pair.
    if (!parameters.has("source") || scene.pictures.size() < 2 || scene.datasets[0].bursts) return {};
    for (Parameters link = parameters; link.has("source") && !link.isDefault("source");) {
        const LayerSource source = LayerSource::parse(link.text("source"));
        if (!source.parameters.has("source")) return {};
        link = source.parameters;
    }
    if (scene.datasets.size() > 1)
        return {shortName(scene.datasets.back().path) + " is not used: " + about_.name +
                " works on the first image alone."};
    return {"The secondary image is not used: " + about_.name + " works on the first image alone."};
}

void warnIfGiven(const Parameters& parameters, const std::vector<std::string>& names, const std::string& when,
                 std::vector<std::string>& warnings) {
    for (const std::string& name : names) {
        if (parameters.isGiven(name)) warnings.push_back("--" + name + " has no effect " + when + '.');
    }
}

std::vector<std::string> inputFilesOf(const Scene& scene, const Parameters& parameters) {
    const InputFiles inputs;
    for (const std::string& file : scene.files) InputFiles::note(file);
    for (const Parameter& parameter : parameters.declared()) {
        const std::string text = parameters.text(parameter.name);
        if (text.empty()) continue;
        if (parameter.kind == TextKind::Source) inputFilesOf(scene, LayerSource::parse(text).parameters);
        if (parameter.kind != TextKind::File) continue;
        InputFiles::note(text);
        try {
            openDataset(text);    // A mask has sidecars and sources of its own.
        } catch (const Error&) {  // It is no raster, or the inspection will say what is wrong with it.
        }
    }
    return inputs.paths();
}

std::vector<Layer> imageLayers(const Scene& scene) {
    const RasterPtr& image = scene.reference.raster;
    if (!isComplex(image->type())) return {scene.pictures[0].layer("value", scene.isAmplitude ? "Amplitude" : "Value")};
    return {amplitudeLayer("amplitude", "Amplitude", image), phaseLayer("phase", "Phase", image)};
}

Parameter geocodeParameter() {
    return {.name = "geocode",
            .label = "Geocode",
            .help = "Write the GeoTIFF north-up in latitude and longitude (Sentinel-1 products)",
            .initial = false,
            .inForm = false};
}

std::vector<Fact> recordOf(const Inspection& inspection, const Scene& scene, const Parameters& parameters) {
    std::vector<Fact> record{{"software", "Burstlens " BURSTLENS_VERSION}, {"inspection", inspection.about().name}};
    for (std::size_t index = 0; index < scene.datasets.size(); ++index) {
        record.push_back({"input" + std::to_string(index + 1), scene.datasets[index].path});
    }
    for (const Fact& choice : scene.selection.choices()) record.push_back(choice);
    for (const Parameter& parameter : parameters.declared()) {
        const std::string text = parameters.text(parameter.name);
        if (!text.empty() && parameters.whyIdle(parameter.name).empty()) record.push_back({parameter.name, text});
    }
    return record;
}

namespace {

GeoTiff inRadarGeometry(const RasterExport& content, const Scene& scene) {
    GeoTiff tiff{.georeference = scene.reference.georeference.inBlocks(content.looks), .observe = content.observe};
    for (const ExportedBand& band : content.bands)
        tiff.bands.push_back({multilooked(band.raster, band.quantity, content.looks), band.name, band.unit});
    return tiff;
}

/// Shows the observer the looked lines of the first band that start within each strip.
StripListener firstBandObserver(const RasterExport& content) {
    const RasterPtr looked = multilooked(content.bands.at(0).raster, content.bands.at(0).quantity, content.looks);
    return [looked, looks = content.looks.lines, observe = content.observe](Region strip, Context& context) {
        const Region lines = looked->bounds().withLines(divideUp(strip.line, looks), divideUp(strip.endLine(), looks));
        if (!lines.empty() && !looked->isBlank(lines)) observe({looked->read(lines, context)});
    };
}

/// The map's pixels are squares of the longer side of a looked pixel.
GeoTiff onMapGrid(const RasterExport& content, const Scene& scene, Context& context) {
    if (!scene.geometry)
        throw Error(scene.title + ": --geocode needs Sentinel-1 SLC products, whose orbits place each pixel");
    const PixelSpacing spacing = scene.geometry->spacing();
    const LatLonGrid grid =
        scene.geometry->mapGrid(std::max(spacing.line * content.looks.lines, spacing.sample * content.looks.samples));
    std::vector<RadarBand> bands;
    for (const ExportedBand& band : content.bands) bands.push_back({band.raster, band.quantity});
    if (content.observe) bands.at(0).onStrip = firstBandObserver(content);
    GeocodingPass pass = planGeocodingPass(bands, scene.geometry, grid, context);

    GeoTiff tiff{.georeference = grid.georeference(), .blocks = std::move(pass.blocks)};
    for (std::size_t index = 0; index < bands.size(); ++index)
        tiff.bands.push_back({pass.maps[index], content.bands[index].name, content.bands[index].unit});
    return tiff;
}

}  // namespace

void exportRasters(const RasterExport& content, const Inspection& inspection, const Scene& scene,
                   const Parameters& parameters, const OutputFile& file, Context& context) {
    const bool needsGeocoding = content.geocode && !scene.reference.georeference.transform;
    GeoTiff tiff = needsGeocoding ? onMapGrid(content, scene, context) : inRadarGeometry(content, scene);
    tiff.metadata = recordOf(inspection, scene, parameters);
    tiff.metadata.insert(tiff.metadata.end(), content.notes.begin(), content.notes.end());
    writeGeoTiff(file, tiff, context);
}

}  // namespace burstlens
