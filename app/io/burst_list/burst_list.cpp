#include "app/io/burst_list/burst_list.h"

#include <deque>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/engine/file_error.h"
#include "app/io/output/geotiff.h"
#include "app/io/readers.h"
#include "app/io/text/json_file.h"

namespace burstlens {
namespace {

namespace fs = std::filesystem;

constexpr const char* burstListFormat = "burstlens-burst-list";
/// Empty lines between bare overlaps in the scene.
constexpr int gapLines = 8;

class ListReader {
public:
    explicit ListReader(Dataset& dataset) : dataset_(dataset) {}

    RasterPtr raster(const JsonEntry& entry, bool complex) {
        const std::string file = (fs::path(dataset_.path).parent_path() / entry.text()).string();
        std::error_code ignored;
        if (lowerCase(file).ends_with(".json") || fs::is_directory(file, ignored))
            entry.fail("must name an image file");
        Dataset opened;
        try {
            opened = openDataset(file);
        } catch (const FileError& error) {
            entry.fail(std::string("cannot be read: ") + error.what());
        }
        if (opened.images.empty() || isComplex(opened.image().raster->type()) != complex) {
            entry.fail("names " + file +
                       (complex ? ", which holds no phase: a complex image is needed" : ", which is not a real image"));
        }

        return opened.image().raster;
    }

    void addBurst(const JsonEntry& entry, int sceneLine) {
        const RasterPtr reference = raster(entry["reference"], true);
        const RasterPtr secondary = raster(entry["secondary"], true);
        const Size size = reference->size();
        if (secondary->size() != size) {
            entry.fail("has a reference of " + sizeText(size) + " and a secondary of " + sizeText(secondary->size()) +
                       "; coregistered images have one size");
        }
        if (!pair.bursts.empty() && size.samples != pair.size.samples)
            entry.fail("is not as wide as the rasters before it");
        BurstPair burst = plainPair(reference, secondary).bursts[0];
        burst.number = static_cast<int>(pair.bursts.size()) + 1;
        burst.sceneLine = sceneLine;
        if (entry.has("valid_lines")) {
            const std::vector<JsonEntry> ends = entry["valid_lines"].list();
            burst.valid = {ends.front().count(), ends.back().count() + 1};
            if (ends.size() != 2 || burst.valid.count() < 1 || burst.valid.end > size.lines) {
                entry["valid_lines"].fail("must be the first and the last valid line of the " +
                                          std::to_string(size.lines));
            }
        }
        pair.size = checkedSize(std::max(pair.size.lines, sceneLine + size.lines), size.samples, dataset_.path);
        pair.bursts.push_back(burst);
    }

    void addOverlap(const JsonEntry& separation, double cycleSeconds) {
        const std::size_t earlier = pair.bursts.size() - 2;
        Overlap overlap{earlier, commonLines(pair.bursts[earlier], pair.bursts[earlier + 1]), {}, cycleSeconds};
        for (const JsonEntry& value : separation.isList() ? separation.list() : std::vector{separation}) {
            overlap.separationHz.values.push_back(value.positive());
        }
        if (overlap.sceneLines.count() > 0) pair.overlaps.push_back(overlap);
    }

    void readBursts(const std::vector<JsonEntry>& entries) {
        const int origin = entries[0]["first_line"].count();
        for (std::size_t index = 0; index < entries.size(); ++index) {
            addBurst(entries[index], entries[index]["first_line"].count() - origin);
            if (index == 0) continue;
            const BurstPair& earlier = pair.bursts[index - 1];
            const BurstPair& later = pair.bursts[index];
            const int step = later.sceneLine - earlier.sceneLine;
            if (step <= 0 || step + later.valid.end <= earlier.valid.end ||
                step + later.valid.first <= earlier.valid.first) {
                entries[index]["first_line"].fail("must put the burst after the one before it");
            }
            if (commonLines(earlier, later).count() > 0)
                addOverlap(entries[index - 1]["spectral_separation_hz"], step * pair.lineInterval);
        }
        allowShifts(pair);
    }

    /// The two looks become two bursts on the same lines of the scene.
    void readOverlaps(const std::vector<JsonEntry>& entries) {
        for (const JsonEntry& entry : entries) {
            const int sceneLine = pair.bursts.empty() ? 0 : pair.size.lines + gapLines;
            addBurst(entry["forward"], sceneLine);
            addBurst(entry["backward"], sceneLine);
            BurstPair& forward = pair.bursts[pair.bursts.size() - 2];
            if (forward.reference->size() != pair.bursts.back().reference->size())
                entry.fail("has two looks of different sizes");
            forward.number = static_cast<int>(pair.bursts.size()) / 2;
            pair.bursts.back().number = forward.number + 1;
            addOverlap(entry["spectral_separation_hz"], 0);
        }
    }

    Pair pair;

private:
    Dataset& dataset_;
};

}  // namespace

Dataset readBurstList(const std::string& path) {
    const Json json = readJsonFile(path);
    const JsonEntry root(json, {}, path);
    if (!root.has("format") || json["format"] != burstListFormat) {
        throw FileError(path, std::string("this is not a burst list: it needs \"format\": \"") + burstListFormat + '"');
    }
    requireVersion(root, burstListVersion);
    if (root.has("bursts") == root.has("overlaps"))
        throw FileError(path, "a burst list has either \"bursts\" or \"overlaps\"");
    Dataset dataset{.path = path, .format = "burst list"};
    ListReader reader(dataset);
    Pair& pair = reader.pair;
    pair.lineInterval = root["line_interval_s"].positive();
    if (root.has("bursts")) reader.readBursts(root["bursts"].list());
    if (root.has("overlaps")) reader.readOverlaps(root["overlaps"].list());
    if (root.has("simulated")) {
        const JsonEntry truth = root["simulated"];
        pair.truth = {truth["shift_lines"].number(),
                      truth.has("coherence") ? reader.raster(truth["coherence"], false) : nullptr};
        if (pair.truth->coherence && pair.truth->coherence->size() != pair.size)
            truth["coherence"].fail("must have the scene's size");
    }
    Image scene{"reference", {}, pair.mosaic([](const BurstPair& burst) { return burst.reference; })};
    scene.storedType = scene.raster->type() == SampleType::CInt16 ? "CInt16" : "CFloat32";
    if (root.has("pixel_spacing_m")) {
        scene.georeference.spacing = {root["pixel_spacing_m"]["line"].positive(),
                                      root["pixel_spacing_m"]["sample"].positive()};
    }
    dataset.images = {scene};
    dataset.bursts = std::move(pair);
    return dataset;
}

std::string writeBurstList(const std::string& folder, const Pair& pair, const std::optional<PixelSpacing>& spacing,
                           Context& context) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw FileError(folder, "the folder cannot be made: " + lowerCase(error.message()));
    // No file replaces an older one until all are written.
    std::deque<OutputFile> outputs;
    const auto write = [&](const std::string& name, const RasterPtr& raster) {
        writeGeoTiff(outputs.emplace_back((fs::path(folder) / name).string()), {{{raster}}}, context);
        return name;
    };
    Json list{{"format", burstListFormat}, {"version", burstListVersion}, {"line_interval_s", pair.lineInterval}};
    if (spacing) list["pixel_spacing_m"] = {{"line", spacing->line}, {"sample", spacing->sample}};
    if (pair.truth) list["simulated"] = {{"shift_lines", pair.truth->shiftLines}};
    if (pair.truth && pair.truth->coherence)
        list["simulated"]["coherence"] = write("true-coherence.tif", pair.truth->coherence);
    for (const BurstPair& burst : pair.bursts) {
        const std::string suffix = '-' + std::to_string(burst.number) + ".tif";
        list["bursts"].push_back({{"reference", write("reference" + suffix, burst.reference)},
                                  {"secondary", write("secondary" + suffix, burst.secondary(0))},
                                  {"first_line", burst.sceneLine},
                                  {"valid_lines", {burst.valid.first, burst.valid.end - 1}}});
    }
    for (const Overlap& overlap : pair.overlaps)
        list["bursts"][overlap.earlier]["spectral_separation_hz"] = overlap.separationHz.values;
    outputs.emplace_back((fs::path(folder) / burstListFileName).string()).write(list.dump(2) + '\n');
    for (OutputFile& output : outputs) output.commit();
    return outputs.back().path();
}

}  // namespace burstlens
