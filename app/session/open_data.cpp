#include "app/session/open_data.h"

#include <fmt/format.h>

#include "app/inspections/interval.h"
#include "app/io/files/input_files.h"
#include "app/io/gdal/map_sheet.h"
#include "app/io/readers.h"
#include "app/session/area.h"
#include "app/session/chosen_pair.h"
#include "app/session/open_coregistered.h"
#include "app/session/open_images.h"
#include "app/session/open_sentinel1.h"

namespace burstlens::session {
namespace {

void requireProductsFit(const std::vector<Product>& products) {
    const bool areSentinel1 = products[0].satelliteDate() != nullptr;
    for (const Product& product : products) {
        if (product.recording() != nullptr && products.size() > 1)
            throw FileError(product.path, "a radio recording stands alone");
        if (product.hasCoregisteredBursts() && products.size() > 1)
            throw FileError(product.path, "a burst list or a coregistered stack holds its own dates, and stands alone");
        if ((product.satelliteDate() != nullptr) != areSentinel1)
            throw FileError(product.path, "a Sentinel-1 product pairs only with another Sentinel-1 product");
    }
}

void requireChoicesFit(const Product& product, const Selection& selection) {
    const bool isSentinel1 = product.satelliteDate() != nullptr;
    for (const Choice* choice : madeChoices(selection)) {
        const auto refuse = [&](const char* why) {
            throw FileError(product.path, fmt::format("--{} {}", choice->name, why));
        };
        if (choice->among == ChoiceOf::Samples && product.recording() == nullptr)
            refuse("applies to radio recordings only");
        if (choice->among == ChoiceOf::Images && isSentinel1)
            refuse("does not apply to Sentinel-1 products: use --swath and --pol");
        if (choice->among == ChoiceOf::Values &&
            (isSentinel1 || product.hasCoregisteredBursts() || product.recording() != nullptr))
            refuse("applies to a raster of phase only");
        const bool namesSwaths = product.isAnotherProcessors();
        if (choice->needsSentinel1() && !isSentinel1 && !(namesSwaths && choice->among == ChoiceOf::Swaths))
            refuse("applies to Sentinel-1 products only");
    }
}

/// For data that has one image, whose name a script may still give.
void requireOnlyImage(const OpenData& data, const std::vector<Listing>& images) {
    const std::string& choice = data.selection.image;
    if (!choice.empty() && !isCalled(choice, images.at(0).name, {}))
        throw FileError(data.input.path,
                        fmt::format(R"(there is no image "{}"; the file holds {})", choice, describeArrays(images)));
}

/// Dates are opened only when they are used, so this makes a file that cannot be read fail now.
void openChosenDates(const inspections::Input& input) {
    if (const std::optional<insar::Interferogram> pair = input.pair()) {
        input.first();
        pair->secondarySlc();
    }
}

/// Once the data has all that does not depend on its pair.
void settlePair(OpenData& data) {
    inspections::Input& input = data.input;
    if (input.network || (choosesPair(data.selection, input.dateCount()) && !input.wholeSecondary)) {
        data.card.insert(data.card.begin(), describeSpan(input));
        data.stackCard = data.card;
        choosePair(data);
    } else if (!std::exchange(data.selection.pair, {}).empty()) {
        data.warnings.emplace_back("--pair has no effect: this data is no stack of dates.");
    }
    openChosenDates(input);
}

void openRecording(OpenData& data) {
    const Product& product = data.products[0];
    const Recording& recording = *product.recording();
    data.input.data = recording;
    data.input.whyNoPair = product.path + ": this is a radio recording, for Spectrogram and OFDM";
    requireOnlyImage(data, {{"samples", data.input.first().size()}});
    data.title = io::shortName(product.path);
    data.storedType = recording.format.name();
    data.warnings = recording.warnings;
    data.card = {{recording.grid ? "Grid" : "Recording", product.format + ", " + data.storedType},
                 {"Samples", countText(recording.samples)},
                 {"Rate", recording.rateHz ? roughText(*recording.rateHz / 1e6, 6) + " MS/s" : "not known"}};
    if (recording.rateHz && !recording.grid)
        data.card.push_back(
            {"Length", inspections::secondsText(static_cast<double>(recording.samples) / *recording.rateHz)});
    if (recording.centreHz) data.card.push_back({"Centre", roughText(*recording.centreHz / 1e6, 7) + " MHz"});
    if (recording.captures.size() > 1) data.card.push_back({"Captures", countText(std::ssize(recording.captures))});
    if (!recording.allAnnotations().empty())
        data.card.push_back({"Annotations", countText(std::ssize(recording.allAnnotations()))});
}

void addSizeFacts(OpenData& data) {
    const Field first = data.input.first();
    const std::string inLines = fmt::format("{} lines × {} samples", first.size().lines, first.size().samples);
    data.card.push_back({"Size", data.input.isRadar() ? inLines : pixelSizeText(first.size())});
    if (const auto& spacing = first.grid.spacing)
        data.card.push_back({"Ground pixel", fmt::format("{:.1f} m × {:.1f} m", spacing->line, spacing->sample)});
}

}  // namespace

OpenData openData(std::vector<Product> products, const Selection& selection) {
    require(!products.empty(), "there is nothing to open");
    requireProductsFit(products);
    requireChoicesFit(products[0], selection);
    const io::InputFiles inputs;
    for (const Product& product : products) {
        for (const std::string& file : product.files) io::InputFiles::note(file);
    }

    OpenData data{.products = std::move(products), .selection = selection};
    const Product& first = data.products[0];
    data.input.path = first.path;
    if (first.satelliteDate() != nullptr) {
        openSentinel1(data);
    } else if (first.hasCoregisteredBursts() && first.image()->findBand(selection.image) == nullptr) {
        openCoregisteredBursts(data);
    } else if (first.recording() != nullptr) {
        openRecording(data);
    } else {
        openImages(data);
    }
    if (!selection.area.empty()) {
        data.selection.area = selection.area;
        data.input = cropToArea(data.input, readArea(selection.area));
    }
    if (first.recording() == nullptr) addSizeFacts(data);
    settlePair(data);
    if (selection.isForWindow) data.sheet = sheetFor(data);
    data.files = inputs.paths();
    return data;
}

OpenData withPair(OpenData stack, const std::string& pair) {
    stack.selection.pair = pair;
    choosePair(stack);
    openChosenDates(stack.input);
    return stack;
}

std::optional<MapSheet> sheetFor(const OpenData& data) {
    if (data.input.recording() != nullptr) return std::nullopt;
    const Field scene = data.input.first();
    if (!scene.grid.locate || !scene.grid.find || !scene.grid.spacing) return std::nullopt;
    const PixelSpacing spacing = *scene.grid.spacing;

    // No one projection suits a continent, so such a map stays on its own grid.
    constexpr double widestMetres = 3000e3;
    if (std::max(scene.size().lines * spacing.line, scene.size().samples * spacing.sample) > widestMetres)
        return scene.grid.map() != nullptr ? std::optional(MapSheet{scene.size(), scene.grid}) : std::nullopt;
    if (data.footprints.empty())
        return io::makeLocalSheet(outlineOf(scene.grid, scene.size()), std::min(spacing.line, spacing.sample));

    // The footprints alone decide, so that the view stays when other bursts or a DEM are chosen.
    constexpr double burstMapMetres = 5;
    std::vector<GeoPoint> outline;
    for (const BurstFootprint& footprint : data.footprints)
        outline.insert(outline.end(), footprint.ring.begin(), footprint.ring.end());
    return io::makeLocalSheet(outline, burstMapMetres);
}

std::string describeArrays(const std::vector<Listing>& arrays) {
    std::vector<std::string> entries;
    for (const Listing& array : arrays) entries.push_back(fmt::format("{} ({})", array.name, sizeText(array.size)));
    return joined(entries);
}

ImageChoiceNeeded::ImageChoiceNeeded(const Product& product)
    : FileError(product.path, "nothing says which of its arrays is the image. Choose one with --image: " +
                                  describeArrays(product.list())),
      arrays(product.list()) {}

}  // namespace burstlens::session
