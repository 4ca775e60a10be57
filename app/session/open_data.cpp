#include "app/session/open_data.h"

#include <filesystem>

#include "app/engine/file_error.h"
#include "app/engine/stage.h"
#include "app/inspections/pair_layers.h"
#include "app/io/files/input_files.h"
#include "app/session/open_sentinel1.h"

namespace burstlens {
namespace {

std::string describe(const Dataset& dataset, const Image& image) {
    return shortName(dataset.path) + (dataset.images.size() > 1 ? " (" + image.name + ')' : "");
}

std::string noPhase(const Dataset& dataset, const Image& image) {
    const std::string product =
        dataset.format.starts_with("NISAR") ? "this is a " + dataset.format + " product, and " : "";
    return dataset.path + ": " + product + "this image holds no phase (its samples are " + image.storedType +
           "). Coherence and ESD need complex samples, such as those of an SLC";
}

void addSizeFacts(Scene& scene) {
    const Size size = scene.reference.raster->size();
    scene.card.push_back({"Size", countText(size.lines) + " lines × " + countText(size.samples) + " samples"});
    if (const auto& spacing = scene.reference.georeference.spacing) {
        scene.card.push_back(
            {"Ground pixel", fixedText(spacing->line, 1) + " m × " + fixedText(spacing->sample, 1) + " m"});
    }
}

void useBurstList(Scene& scene) {
    const Dataset& list = scene.datasets[0];
    scene.reference = list.image(scene.selection.image);
    scene.pair = list.bursts;
    if (!scene.selection.secondaryImage.empty())
        scene.warnings.emplace_back("--secondary-image has no effect: a burst list names its own secondaries.");
    scene.title = shortName(list.path);
    if (list.bursts->truth)
        scene.card.push_back({"Simulated", "true shift " + signedText(list.bursts->truth->shiftLines, 5) + " line"});
    scene.card.push_back({"Overlaps", std::to_string(list.bursts->overlaps.size())});
}

void useRecording(Scene& scene) {
    const Dataset& dataset = scene.datasets[0];
    const Recording& recording = *dataset.recording;
    scene.reference = dataset.image(scene.selection.image);
    scene.title = shortName(dataset.path);
    scene.whyNoPair = dataset.path + ": this is a radio recording, for Spectrum and OFDM";
    scene.card = {{recording.grid ? "Grid" : "Recording", dataset.format + ", " + recording.format.name()},
                  {"Samples", countText(recording.samples)},
                  {"Rate", recording.rateHz ? roughText(*recording.rateHz / 1e6, 6) + " MS/s" : "not known"}};
    if (recording.rateHz && !recording.grid)
        scene.card.push_back(
            {"Length", roughText(1e3 * static_cast<double>(recording.samples) / *recording.rateHz, 6) + " ms"});
    if (recording.centreHz) scene.card.push_back({"Centre", roughText(*recording.centreHz / 1e6, 7) + " MHz"});
    if (recording.captures.size() > 1) scene.card.push_back({"Captures", countText(std::ssize(recording.captures))});
    scene.warnings.insert(scene.warnings.end(), recording.warnings.begin(), recording.warnings.end());
}

void addWarnings(const Dataset& dataset, const Image& image, Scene& scene) {
    for (const std::string& warning : image.warnings) {
        const std::string text = shortName(dataset.path) + ": " + warning + '.';
        if (std::ranges::count(scene.warnings, text) == 0) scene.warnings.push_back(text);
    }
}

Picture amplitudeOf(const Image& image) {
    if (!isComplex(image.raster->type())) return image.picture();
    Picture picture = Picture::of("amplitude", quantityOf(image.raster, Quantity::Decibels));
    picture.unit = "dB";
    picture.isPower = true;
    picture.colourMap = ColourMap::Grey;
    picture.georeference = image.georeference;
    return picture;
}

std::string describe(const Picture& picture) {
    const std::size_t count = picture.bands.size();
    return (count == 1 ? "1 band" : std::to_string(count) + " bands") + (picture.alpha ? " and alpha" : "");
}

/// Images without phase, whose choice of bands may be a colour picture.
void usePictures(Scene& scene, const Picture& picture) {
    const Dataset& first = scene.datasets.front();
    const Dataset& second = scene.datasets.back();
    Selection& selection = scene.selection;
    const auto imageOf = [](const Dataset& dataset, const Picture& chosen) -> const Image& {
        const auto same = std::find_if(dataset.images.begin(), dataset.images.end(),
                                       [&](const Image& image) { return image.raster == chosen.bands[0].raster; });
        return same != dataset.images.end() ? *same : dataset.images[0];
    };
    scene.reference = imageOf(first, picture);
    scene.whyNoPair = noPhase(first, scene.reference);
    scene.title = shortName(first.path);
    scene.pictures = {picture};
    const bool whole = first.whole && (selection.image.empty() || lowerCase(selection.image) == allBandsChoice);
    if (first.images.size() == 1)
        selection.image.clear();
    else if (whole || picture.bands.size() == 1)
        selection.image = whole ? allBandsChoice : scene.reference.name;
    if (!whole && !selection.image.empty()) scene.title += " (" + selection.image + ')';
    scene.card.push_back(
        {"Image", scene.title + ", " + first.format + ", " + scene.reference.storedType + ", " + describe(picture)});
    if (scene.datasets.size() == 1 && selection.secondaryImage.empty()) return;
    // The same bands of the other file, if it has as many.
    const bool alike =
        !whole && second.images.size() == first.images.size() && second.images.back().name == first.images.back().name;
    const std::string choice = selection.secondaryImage.empty() && alike ? selection.image : selection.secondaryImage;
    const std::optional<Picture> other = second.picture(choice);
    scene.pictures.push_back(other ? *other : amplitudeOf(second.image(choice)));
    scene.pictures[1].onScene = false;
    if (second.images.size() > 1)
        selection.secondaryImage = !choice.empty() ? choice : second.whole ? allBandsChoice : second.image().name;
    scene.title += " and " + shortName(second.path);
    scene.card.push_back(
        {"Second image", shortName(second.path) + ", " + second.format + ", " + describe(scene.pictures[1])});
}

void useImages(Scene& scene) {
    const Dataset& first = scene.datasets.front();
    const Dataset& second = scene.datasets.back();
    Selection& selection = scene.selection;
    if (const auto picture = first.picture(selection.image)) return usePictures(scene, *picture);
    const Image& reference = first.image(selection.image);
    const Image* secondary = second.secondaryImage(selection.secondaryImage, reference);
    if (secondary == nullptr && scene.datasets.size() == 2) {
        // The same image of the other date, so that choosing HV does not pair it with HH.
        const bool sameName = std::any_of(second.images.begin(), second.images.end(),
                                          [&](const Image& image) { return image.name == reference.name; });
        secondary = &second.image(sameName ? reference.name : "");
    }
    scene.reference = reference;
    scene.title = describe(first, reference);
    scene.card.push_back({secondary != nullptr ? "Reference" : "Image",
                          scene.title + ", " + first.format + ", " + reference.storedType});
    selection.image = first.images.size() > 1 ? reference.name : "";
    if (secondary != nullptr) {
        selection.secondaryImage = second.images.size() > 1 || scene.datasets.size() == 1 ? secondary->name : "";
        scene.card.push_back(
            {"Secondary", describe(second, *secondary) + ", " + second.format + ", " + secondary->storedType});
    }
    addWarnings(first, reference, scene);
    if (secondary != nullptr) addWarnings(second, *secondary, scene);
    if (reference.isInterferogram || (secondary != nullptr && secondary->isInterferogram)) {
        const Dataset& derived = reference.isInterferogram ? first : second;
        scene.whyNoPair = derived.path + ": this is a " + derived.format +
                          " product, whose complex layer is an interferogram. Coherence and ESD need two SLCs";
    } else if (secondary == nullptr) {
        scene.whyNoPair = first.path + ": this is one image. Coherence and ESD need a second, coregistered one" +
                          (first.images.size() > 1 ? ", from another file or chosen as the secondary image" : "");
    } else if (!isComplex(secondary->raster->type())) {
        scene.whyNoPair = noPhase(second, *secondary);
        scene.pictures = {amplitudeOf(reference), second.picture(selection.secondaryImage).value()};
        scene.pictures[1].onScene = false;
    } else if (secondary->raster->size() != reference.raster->size()) {
        throw Error(
            first.path + " is " + sizeText(reference.raster->size()) + " and " + second.path + " is " +
            sizeText(secondary->raster->size()) +
            " (lines x samples). A pair must have the same size: coregister the secondary to the reference first");
    } else {
        scene.pair = plainPair(reference.raster, secondary->raster);
        scene.title += " and " + describe(second, *secondary);
        const auto& own = reference.georeference.transform;
        if (own && secondary->georeference.transform && own != secondary->georeference.transform) {
            scene.warnings.emplace_back(
                "The two images have different map grids. They are compared pixel by pixel all the same.");
        }
    }
}

}  // namespace

BurstSpan BurstSpan::parse(const std::string& text) {
    const std::size_t dash = text.find('-');
    const auto first = parseInteger(text.substr(0, dash));
    const auto last = dash == std::string::npos ? first : parseInteger(text.substr(dash + 1));
    if (!first || !last || *first < 1 || *last < *first) {
        throw InvalidArgument("--bursts takes a burst or a rising range, counted from 1, as in 2-4, not \"" + text +
                              '"');
    }
    return {*first, *last};
}

std::string BurstSpan::text() const {
    return std::to_string(first) + (last == first ? "" : '-' + std::to_string(last));
}

std::vector<Fact> Selection::choices() const {
    const char* datum = demDatum == DemDatum::Geoid ? "geoid" : demDatum == DemDatum::Ellipsoid ? "ellipsoid" : "";
    std::vector<Fact> all{{"image", image},
                          {"secondary-image", secondaryImage},
                          {"swath", swath},
                          {"pol", polarisation},
                          {"bursts", bursts ? bursts->text() : ""},
                          {"orbits", orbits},
                          {"dem", dem},
                          {"dem-datum", datum},
                          {"sample-format", iq.format},
                          {"sample-rate", iq.rateHz ? exactText(*iq.rateHz) : ""}};
    std::erase_if(all, [](const Fact& choice) { return choice.text.empty(); });
    return all;
}

void Selection::choose(const std::string& name, const std::string& text) {
    const std::map<std::string, std::string*> plain{{"image", &image},   {"secondary-image", &secondaryImage},
                                                    {"swath", &swath},   {"pol", &polarisation},
                                                    {"orbits", &orbits}, {"dem", &dem}};
    if (plain.contains(name)) {
        *plain.at(name) = text;
    } else if (name == "bursts") {
        bursts = BurstSpan::parse(text);
    } else if (name == "dem-datum") {
        require(text == "geoid" || text == "ellipsoid", "--dem-datum takes geoid or ellipsoid");
        demDatum = text == "geoid" ? DemDatum::Geoid : DemDatum::Ellipsoid;
    } else if (name == "sample-format") {
        require(IqFormat::named(text).has_value(),
                "--sample-format takes ci16, cf32, ci8, cu8, cu16, ci32, cu32 or cf64");
        iq.format = text;
    } else if (name == "sample-rate") {
        iq.rateHz = parseNumber(text);
        require(iq.rateHz > 0, "--sample-rate takes a number above 0, as in 7.68e6");
    } else {
        throw InvalidArgument("there is no choice --" + name);
    }
}

std::string shortName(const std::string& path) {
    std::filesystem::path name(path);
    if (!name.has_filename() || name.filename() == "manifest.safe") name = name.parent_path();
    return name.has_filename() ? name.filename().string() : path;
}

std::vector<Dataset> openDatasets(const std::vector<std::string>& paths, const RawIq& iq) {
    std::vector<Dataset> datasets(paths.size());
    std::transform(paths.begin(), paths.end(), datasets.begin(),
                   [&](const std::string& path) { return openDataset(path, iq); });
    return datasets;
}

Scene makeScene(std::vector<Dataset> datasets, const Selection& selection) {
    require(!datasets.empty(), "a scene needs a dataset");
    Scene scene{.datasets = std::move(datasets), .selection = selection};
    const InputFiles inputs;
    const bool products = scene.datasets[0].product != nullptr;
    for (const Dataset& dataset : scene.datasets) {
        for (const std::string& file : dataset.files) InputFiles::note(file);
        if (dataset.recording && scene.datasets.size() > 1)
            throw FileError(dataset.path, "a radio recording stands alone");
        if (dataset.bursts && scene.datasets.size() > 1)
            throw FileError(dataset.path, "a burst list holds both dates, and stands alone");
        if ((dataset.product != nullptr) != products)
            throw FileError(dataset.path, "a Sentinel-1 product pairs only with another Sentinel-1 product");
    }
    for (const Fact& choice : selection.choices()) {
        if (choice.label.starts_with("sample-") && !scene.datasets[0].recording)
            throw FileError(scene.datasets[0].path, "--" + choice.label + " applies to radio recordings only");
        if (choice.label.starts_with("sample-") || choice.label.ends_with("image") != products) continue;
        throw FileError(scene.datasets[0].path,
                        "--" + choice.label +
                            (products ? " does not apply to Sentinel-1 products: use --swath and --pol"
                                      : " applies to Sentinel-1 products only"));
    }
    if (!products && scene.datasets.size() > 2)
        throw FileError(scene.datasets[2].path, "a pair has two files, and this is a third");
    (products                      ? useSentinel1
     : scene.datasets[0].bursts    ? useBurstList
     : scene.datasets[0].recording ? useRecording
                                   : useImages)(scene);
    if (scene.pictures.empty()) scene.pictures = {amplitudeOf(scene.reference)};
    if (scene.pair)
        scene.pictures.push_back(
            amplitudeOf({.raster = secondaryMosaic(*scene.pair, 0), .georeference = scene.reference.georeference}));
    if (!scene.datasets[0].recording) addSizeFacts(scene);
    scene.files = inputs.paths();
    return scene;
}

}  // namespace burstlens
