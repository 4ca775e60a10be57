#include "app/io/burst_list/burst_list.h"

#include <fmt/format.h>

#include <deque>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/engine/file_error.h"
#include "app/io/output/geotiff.h"
#include "app/io/readers.h"
#include "app/io/text/json_file.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

constexpr const char* burstListFormat = "burstlens-burst-list";
/// Empty lines between bare overlaps in the scene.
constexpr int gapLines = 8;

class ListReader {
public:
    ListReader(std::string path, const JsonEntry& root) : path_(std::move(path)) {
        layout_.lineInterval = root["line_interval_s"].positive();
        if (root.has("bursts")) readBursts(root["bursts"].list());
        if (root.has("overlaps")) readOverlaps(root["overlaps"].list());
    }

    Acquisitions pair(const Grid& grid) const { return makeBurstPair(path_, layout_, dates_, grid); }

    Truth readTruth(const JsonEntry& entry) const {
        Truth truth{.shiftLines = entry["shift_lines"].number()};
        if (entry.has("coherence")) truth.coherence = openRaster(entry["coherence"], false);
        if (truth.coherence && truth.coherence->size() != layout_.size)
            entry["coherence"].fail("must have the scene's size");
        return truth;
    }

private:
    RasterPtr openRaster(const JsonEntry& entry, bool complex) const {
        const std::string file = (fs::path(path_).parent_path() / entry.text()).string();
        std::error_code ignored;
        if (lowerCase(file).ends_with(".json") || fs::is_directory(file, ignored))
            entry.fail("must name an image file");
        Product product;
        try {
            product = openProduct(file);
        } catch (const FileError& error) {
            entry.fail(std::string("cannot be read: ") + error.what());
        }
        if (product.needsChoice) entry.fail("names " + file + ", which holds several arrays");
        if (product.acquisitions() != nullptr && product.satelliteDate() == nullptr && complex)
            return product.acquisitions()->dates[0].defaultChannel().segments[0].open();
        const Image* image = std::get_if<Image>(&product.content);
        if (image != nullptr && !complex && !image->bands[0].field.isComplex()) return image->bands[0].field.raster;
        entry.fail("names " + file +
                   (complex ? ", which holds no phase: a complex image is needed" : ", which is not a real image"));
    }

    void addBurst(const JsonEntry& entry, int sceneLine, int number) {
        const RasterPtr reference = openRaster(entry["reference"], true);
        const RasterPtr secondary = openRaster(entry["secondary"], true);
        const Size size = reference->size();
        if (secondary->size() != size)
            entry.fail(fmt::format("has a reference of {} and a secondary of {}; coregistered images have one size",
                                   sizeText(size), sizeText(secondary->size())));
        if (!layout_.segments.empty() && size.samples != layout_.size.samples)
            entry.fail("is not as wide as the rasters before it");

        Placement burst{.number = number, .sceneLine = sceneLine, .lines = size.lines, .valid = {0, size.lines}};
        if (entry.has("valid_lines")) {
            const std::vector<JsonEntry> ends = entry["valid_lines"].list();
            burst.valid = {ends.front().count(), ends.back().count() + 1};
            if (ends.size() != 2 || burst.valid.count() < 1 || burst.valid.end > size.lines)
                entry["valid_lines"].fail(
                    fmt::format("must be the first and the last valid line of the {}", size.lines));
        }
        layout_.size = checkedSize(std::max(layout_.size.lines, sceneLine + size.lines), size.samples, path_);
        layout_.segments.push_back(burst);
        dates_[0].push_back(reference);
        dates_[1].push_back(secondary);
    }

    /// Adds the overlap of the last two bursts.
    void addOverlap(const JsonEntry& separation, double cycleSeconds) {
        const std::size_t earlier = layout_.segments.size() - 2;
        Overlap overlap{.earlier = earlier, .sceneLines = layout_.commonLines(earlier), .cycleSeconds = cycleSeconds};
        const std::vector<JsonEntry> values = separation.isList() ? separation.list() : std::vector{separation};
        for (const JsonEntry& value : values) overlap.separationHz.values.push_back(value.positive());
        if (overlap.sceneLines.count() > 0) layout_.overlaps.push_back(overlap);
    }

    void readBursts(const std::vector<JsonEntry>& entries) {
        const int origin = entries[0]["first_line"].count();
        for (std::size_t index = 0; index < entries.size(); ++index) {
            addBurst(entries[index], entries[index]["first_line"].count() - origin, static_cast<int>(index) + 1);
            if (index == 0) continue;
            const Placement& earlier = layout_.segments[index - 1];
            const Placement& later = layout_.segments[index];
            const int step = later.sceneLine - earlier.sceneLine;
            if (step <= 0 || step + later.valid.end <= earlier.valid.end ||
                step + later.valid.first <= earlier.valid.first)
                entries[index]["first_line"].fail("must put the burst after the one before it");
            if (layout_.commonLines(index - 1).count() > 0)
                addOverlap(entries[index - 1]["spectral_separation_hz"], step * layout_.lineInterval);
        }
    }

    /// The two looks of each overlap become two bursts on the same lines of the scene.
    void readOverlaps(const std::vector<JsonEntry>& entries) {
        int number = 1;
        for (const JsonEntry& entry : entries) {
            const int sceneLine = layout_.segments.empty() ? 0 : layout_.size.lines + gapLines;
            addBurst(entry["forward"], sceneLine, number);
            const Size forward = dates_[0].back()->size();
            addBurst(entry["backward"], sceneLine, ++number);
            if (dates_[0].back()->size() != forward) entry.fail("has two looks of different sizes");
            addOverlap(entry["spectral_separation_hz"], 0);
        }
    }

    std::string path_;
    SegmentLayout layout_;
    std::array<std::vector<RasterPtr>, 2> dates_;
};

bool isBurstList(const Candidate& file) {
    return file.isFolder ? isRegularFile(fs::path(file.path) / burstListFileName) : file.extension == ".json";
}

Product readBurstList(const Candidate& file) {
    const std::string path = file.isFolder ? (fs::path(file.path) / burstListFileName).string() : file.path;
    const Json json = readJsonFile(path);
    const JsonEntry root(json, {}, path);
    if (!root.has("format") || json["format"] != burstListFormat)
        throw FileError(path, fmt::format(R"(this is not a burst list: it needs "format": "{}")", burstListFormat));
    requireVersion(root, burstListVersion);
    if (root.has("bursts") == root.has("overlaps"))
        throw FileError(path, R"(a burst list has either "bursts" or "overlaps")");

    const ListReader reader(path, root);
    Grid grid;
    if (root.has("pixel_spacing_m"))
        grid.spacing = {root["pixel_spacing_m"]["line"].positive(), root["pixel_spacing_m"]["sample"].positive()};
    Acquisitions pair = reader.pair(grid);
    if (root.has("simulated")) pair.truth = reader.readTruth(root["simulated"]);
    return {.path = path, .format = "burst list", .content = pair, .isSimulated = pair.truth.has_value()};
}

}  // namespace

Reader burstListReader() {
    return {.name = "Burst lists", .recognises = isBurstList, .open = readBurstList, .sidecars = {".json"}};
}

Acquisitions makeBurstPair(const std::string& path, const SegmentLayout& layout,
                           const std::array<std::vector<RasterPtr>, 2>& dates, const Grid& grid) {
    Acquisitions pair;
    for (const std::vector<RasterPtr>& bursts : dates) {
        RadarChannel channel{.name = pair.dates.empty() ? "reference" : "secondary",
                             .storedType = "CInt16",
                             .grid = grid,
                             .layout = layout};
        for (const RasterPtr& burst : bursts) {
            channel.segments.push_back(Segment::of(burst));
            if (burst->type() != SampleType::CInt16) channel.storedType = "CFloat32";
        }
        pair.dates.push_back({path, {channel}});
    }
    return pair;
}

std::string writeBurstList(const std::string& folder, const Acquisitions& pair, Context& context) {
    const RadarChannel& reference = pair.dates.at(0).channels.at(0);
    const RadarChannel& secondary = pair.dates.at(1).channels.at(0);
    const std::optional<PixelSpacing>& spacing = reference.grid.spacing;
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw FileError(folder, "the folder cannot be made: " + lowerCase(error.message()));
    // No file replaces an older one until all are written.
    std::deque<OutputFile> outputs;
    const auto write = [&](const std::string& name, const RasterPtr& raster) {
        writeGeoTiff(outputs.emplace_back((fs::path(folder) / name).string()), {{{raster}}}, context);
        return name;
    };
    Json list{
        {"format", burstListFormat}, {"version", burstListVersion}, {"line_interval_s", reference.layout.lineInterval}};
    if (spacing) list["pixel_spacing_m"] = {{"line", spacing->line}, {"sample", spacing->sample}};
    if (pair.truth) list["simulated"] = {{"shift_lines", pair.truth->shiftLines}};
    if (pair.truth && pair.truth->coherence)
        list["simulated"]["coherence"] = write("true-coherence.tif", pair.truth->coherence);
    for (std::size_t index = 0; index < reference.segments.size(); ++index) {
        const Placement& burst = reference.layout.segments[index];
        list["bursts"].push_back(
            {{"reference", write(fmt::format("reference-{}.tif", burst.number), reference.segments[index].open())},
             {"secondary", write(fmt::format("secondary-{}.tif", burst.number), secondary.segments[index].open())},
             {"first_line", burst.sceneLine},
             {"valid_lines", {burst.valid.first, burst.valid.end - 1}}});
    }
    for (const Overlap& overlap : reference.layout.overlaps)
        list["bursts"][overlap.earlier]["spectral_separation_hz"] = overlap.separationHz.values;
    outputs.emplace_back((fs::path(folder) / burstListFileName).string()).write(list.dump(2) + '\n');
    for (OutputFile& output : outputs) output.commit();
    return outputs.back().path();
}

}  // namespace burstlens::io
