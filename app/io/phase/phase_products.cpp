#include "app/io/phase/phase_products.h"

#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <regex>
#include <string>

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/io/phase/phase_names.h"
#include "app/io/readers.h"
#include "app/io/topsapp/run_folder.h"

namespace burstlens::io {
namespace {

constexpr double sentinel1Wavelength = lightSpeed / 5.405000454e9;

/// The real bands, and then the complex images of the first date.
std::vector<Band> allBandsOf(const Product& product) {
    std::vector<Band> bands = product.image()->bands;
    if (product.acquisitions() == nullptr) return bands;
    for (const RadarChannel& channel : product.acquisitions()->dates[0].channels)
        bands.push_back({.name = channel.name, .field = {channel.segments[0].open(), channel.grid}});
    return bands;
}

std::string metadataItem(const Product& product, const std::string& key) {
    const auto found = product.image()->metadata.find(key);
    return found != product.image()->metadata.end() ? found->second : "";
}

/// 0 is no-data in every processor's coherence. Bytes run to 255.
RasterPtr coherenceOfBand(const Band& band) {
    const bool isBytes = band.storedType == "Byte" && !band.encoding.isScaled();
    return withoutZeros(isBytes ? mixed({band.field.raster}, {.weights = {1.0F / 255}}) : band.field.raster);
}

PhaseProduct describePhase(const Product& product, const Band& band, const char* maker, PhaseKind kind) {
    if (band.field.isComplex()) kind = PhaseKind::Wrapped;
    PhaseProduct phase{.maker = maker,
                       .path = product.path,
                       .band = band.name,
                       .values = phaseValues(band.field, kind, band.encoding.noData.has_value()),
                       .kind = kind,
                       .wavelength = std::max(0.0, parseNumber(metadataItem(product, wavelengthItem)).value_or(0)),
                       .dates = datesInName(band.name)};
    if (!phase.dates) phase.dates = datesInName(shortName(product.path));
    const auto first = parseDay(metadataItem(product, dateItems[0]), "%F");
    const auto second = parseDay(metadataItem(product, dateItems[1]), "%F");
    if (first && second) phase.dates = {*first, *second};
    return phase;
}

/// A file with phases and coherences among its bands.
struct BandNaming {
    const char* maker;
    std::vector<std::pair<std::regex, PhaseKind>> phases;  ///< The most finished first.
    std::regex coherence;
};

std::optional<BandNaming> bandNamingOf(const Product& product) {
    using enum PhaseKind;
    using std::regex;
    if (product.isDerived)
        return BandNaming{"NISAR",
                          {{regex("/unwrappedPhase$"), Unwrapped}, {regex("/wrappedInterferogram$"), Wrapped}},
                          regex("/coherenceMagnitude$")};
    if (product.format == "BEAM-DIMAP")
        return BandNaming{
            "SNAP",
            {{regex("^Unw_Phase_"), Unwrapped}, {regex("^Phase_ifg"), Wrapped}, {regex("^ifg_"), Wrapped}},
            regex("^coh_")};
    const std::string inspection = metadataItem(product, "inspection");
    if (!metadataItem(product, "software").starts_with("Burstlens") ||
        (inspection != "interferogram" && inspection != "coherence"))
        return std::nullopt;
    return BandNaming{"Burstlens",
                      {{regex("^unwrapped$"), Unwrapped}, {regex("^phase$"), Wrapped}, {regex("^filtered$"), Wrapped}},
                      regex("^coherence$")};
}

/// Of several on its grid, it is the one whose name shares the most words with the phase's, such as dates and
/// polarisation.
const Band* findCoherenceBand(const std::vector<Band>& bands, const Band& phase, const std::regex& isCoherence) {
    const auto wordsOf = [](std::string name) {
        std::ranges::replace(name, '/', '_');
        return splitAt(name, '_');
    };
    const std::vector<std::string> own = wordsOf(phase.name);
    const auto likeness = [&](const Band& band) -> std::ptrdiff_t {
        if (band.field.isComplex() || band.field.size() != phase.field.size() ||
            !std::regex_search(band.name, isCoherence))
            return -1;
        return std::ranges::count_if(wordsOf(band.name),
                                     [&](const std::string& word) { return std::ranges::count(own, word) > 0; });
    };
    const Band& best = *std::ranges::max_element(bands, {}, likeness);
    return likeness(best) >= 0 ? &best : nullptr;
}

std::vector<PhaseProduct> phasesAmongBands(const Product& product, const BandNaming& naming) {
    constexpr std::size_t longestName = 1000;  // The regular expressions recurse.
    std::vector<Band> bands = allBandsOf(product);
    std::erase_if(bands, [](const Band& band) { return band.name.size() > longestName; });
    std::vector<PhaseProduct> phases;
    for (const auto& [name, kind] : naming.phases) {
        for (const Band& band : bands) {
            if (!std::regex_search(band.name, name)) continue;
            phases.push_back(describePhase(product, band, naming.maker, kind));
            if (const Band* coherence = findCoherenceBand(bands, band, naming.coherence)) {
                phases.back().coherence = coherenceOfBand(*coherence);
                phases.back().coherenceName = coherence->name;
            }
        }
    }
    return phases;
}

void addCoherenceFile(const std::string& path, PhaseProduct& phase) {
    const Product file = openProduct(path);
    const Image* image = std::get_if<Image>(&file.content);
    // ISCE2 and ROI_PAC put an amplitude before the coherence.
    if (image == nullptr || image->bands.size() > 2 || image->bands.back().field.isComplex())
        throw FileError(path, "it is not a real raster of one or two bands");
    const Band& band = image->bands.back();
    const MapGrid* own = phase.values.grid.map();
    const MapGrid* other = band.field.grid.map();
    if (band.field.size() != phase.values.size() ||
        (own != nullptr && other != nullptr && own->transform != other->transform))
        throw FileError(path, "it is not on the phase's grid");
    phase.coherence = coherenceOfBand(band);
    phase.coherenceName = shortName(path);
}

/// What a processor keeps elsewhere than in the common items.
void addMakersFacts(const Product& product, PhaseProduct& phase) {
    if (phase.maker == "HyP3" || phase.maker == "LiCSAR") phase.wavelength = sentinel1Wavelength;
    if (product.format == "ROI_PAC") {
        phase.maker = "ROI_PAC";
        phase.wavelength = std::max(0.0, parseNumber(metadataItem(product, "ROI_PAC WAVELENGTH")).value_or(0));
        const std::vector<std::string> days = splitAt(metadataItem(product, "ROI_PAC DATE12"), '-');
        const auto dayOf = [](const std::string& text) {
            return parseDay(text, text.size() == 6 ? "%y%m%d" : "%Y%m%d");
        };
        if (days.size() == 2 && dayOf(days[0]) && dayOf(days[1])) phase.dates = {*dayOf(days[0]), *dayOf(days[1])};
    }
    if (phase.maker != "ISCE2") return;
    const RunFolder run(std::filesystem::path(product.path).parent_path() / "..");
    if (run.swaths().empty()) return;
    const RunFolder::Pair pair = run.readPair(run.swaths()[0]);
    phase.wavelength = pair.wavelength;
    phase.dates = pair.dates;
}

std::vector<PhaseProduct> phasesByFileName(const Product& product, const PhaseNaming& naming) {
    const std::vector<Band> bands = allBandsOf(product);
    // Of two bands, the first is an amplitude.
    if (bands.empty() || bands.size() > 2) return {};
    const Band& band = bands.back();
    if (!band.field.isComplex() && !band.storedType.starts_with("Float")) return {};
    PhaseProduct phase = describePhase(product, band, naming.maker, naming.kind);
    phase.isUnitAssumed =
        !naming.namesFolder && bands.size() == 1 && lowerCase(metadataItem(product, "DATA_UNITS")) != "radians";
    const auto attempt = [&](const char* consequence, const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            phase.warnings.push_back(fmt::format("{}: {}.", consequence, error.what()));
        }
    };
    attempt("The dates and the wavelength are not known", [&] { addMakersFacts(product, phase); });
    if (const auto file = findCoherenceFile(product.path, naming))
        attempt("The coherence is not used", [&] { addCoherenceFile(*file, phase); });
    return {phase};
}

}  // namespace

std::vector<PhaseProduct> findPhases(const Product& product) {
    if (product.image() == nullptr || product.satelliteDate() != nullptr || product.hasCoregisteredBursts()) return {};
    if (const std::optional<BandNaming> naming = bandNamingOf(product)) return phasesAmongBands(product, *naming);
    const PhaseNaming* naming = phaseNamingOf(product.path);
    return naming != nullptr ? phasesByFileName(product, *naming) : std::vector<PhaseProduct>();
}

PhaseProduct takeAsPhase(const Product& product, const std::string& name, PhaseKind kind) {
    for (const Band& band : allBandsOf(product)) {
        if (isCalled(name, band.name, band.aliases)) return describePhase(product, band, "", kind);
    }
    throw FileError(product.path, fmt::format(R"(it has no band "{}" that could hold a phase)", name));
}

Reader phaseFolderReader() {
    const auto recognises = [](const Candidate& file) {
        const std::vector<std::string> files = file.isFolder ? phaseFilesIn(file.path) : std::vector<std::string>();
        return files.size() == 1 && phaseNamingOf(files[0])->namesFolder;
    };
    return {.name = "Folders of one interferogram", .recognises = recognises, .open = [](const Candidate& folder) {
                return openProduct(phaseFilesIn(folder.path).at(0));
            }};
}

}  // namespace burstlens::io
