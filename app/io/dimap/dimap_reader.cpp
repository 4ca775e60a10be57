#include <gdal_priv.h>

#include <filesystem>
#include <map>
#include <numbers>

#include "app/engine/file_error.h"
#include "app/geometry/orbit.h"
#include "app/geometry/swath.h"
#include "app/io/dimap/snap_stack.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/iq_source.h"
#include "app/io/reader.h"
#include "app/io/text/xml.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

struct StoredBand {
    std::string name;
    SourcePtr source;
    std::string storedType;
    Encoding encoding;
    Grid grid;
};

/// The .img beside the header that an element points to. GDAL opens that, and not the header.
std::string imagePathOf(const XmlNode& pointer, const std::string& dimPath) {
    std::string href = pointer.raw().attribute("href").value();
    std::replace(href.begin(), href.end(), '\\', '/');
    const fs::path path = (fs::path(dimPath).parent_path() / href).replace_extension(".img");
    std::error_code ignored;
    if (!fs::exists(path.parent_path() / ".", ignored))
        throw FileError(dimPath,
                        "this is the metadata of a SNAP product without its samples: " + path.string() + " is missing");
    if (!fs::exists(path, ignored)) throw FileError(dimPath, "its band file " + path.string() + " is missing");
    return path.string();
}

/// Whether a band is the real or the imaginary part of an image: "i", "q_VV" and the like.
bool isPart(const std::string& name, char part) {
    return name.starts_with(part) && (name.size() == 1 || name[1] == '_');
}

/// The .dim has the last word. The ENVI header may repeat its scale.
Encoding encodingIn(const XmlNode& info) {
    const auto isSet = [&](const char* path) { return lowerCase(info.textOr(path, {})) == "true"; };
    Encoding encoding{.isLogarithm = isSet("LOG10_SCALED"),
                      .isSignedByte = info.textOr("DATA_TYPE", {}) == "int8",
                      .unit = info.textOr("PHYSICAL_UNIT", {})};
    if (info.has("SCALING_FACTOR")) encoding.scale = info.number("SCALING_FACTOR");
    if (info.has("SCALING_OFFSET")) encoding.offset = info.number("SCALING_OFFSET");
    if (isSet("NO_DATA_VALUE_USED")) encoding.noData = parseNumber(info.textOr("NO_DATA_VALUE", "0"));
    // SNAP declares 0 for i and for q, but one zero part is data.
    const std::string name = info.textOr("BAND_NAME", {});
    if (encoding.noData == 0 && (isPart(name, 'i') || isPart(name, 'q'))) encoding.noData.reset();
    return encoding;
}

StoredBand openStoredBand(const XmlNode& info, const std::string& file) {
    const GdalHandle dataset = openGdal(file, file);
    const Encoding encoding = encodingIn(info);
    return {.name = info.textOr("BAND_NAME", {}),
            .source = makeGdalSource(*dataset, 1, file, encoding),
            .storedType =
                encoding.isSignedByte ? "Int8" : GDALGetDataTypeName(dataset->GetRasterBand(1)->GetRasterDataType()),
            .encoding = encoding,
            .grid = readGrid(*dataset)};
}

std::map<std::string, double> abstractedMetadataOf(const XmlNode& root) {
    std::map<std::string, double> values;
    for (const XmlNode& group : root.children("Dataset_Sources/MDElem", "MDElem")) {
        if (std::string_view(group.raw().attribute("name").value()) != "Abstracted_Metadata") continue;
        for (const XmlNode& entry : group.children(".", "MDATTR")) {
            values[entry.raw().attribute("name").value()] = parseNumber(entry.textOr(".", {})).value_or(0);
        }
    }
    return values;
}

Sampling samplingOf(std::map<std::string, double> values) {
    const auto known = [&](const char* name) { return values[name] > 0 && values[name] != 99999 ? values[name] : 0; };
    return {known("line_time_interval"), known("range_spacing") > 0 ? lightSpeed / (2 * known("range_spacing")) : 0};
}

std::optional<PixelSpacing> spacingOf(std::map<std::string, double> values) {
    const double incidence = values["srgr_flag"] != 0 ? 90 : (values["incidence_near"] + values["incidence_far"]) / 2;
    // SNAP writes 99999 for what it does not know.
    if (values["azimuth_spacing"] <= 0 || values["range_spacing"] <= 0 || incidence <= 0 || incidence > 90)
        return std::nullopt;
    return PixelSpacing{values["azimuth_spacing"],
                        values["range_spacing"] / std::sin(incidence * std::numbers::pi / 180)};
}

/// From the latitude and longitude tie-point grids, thinned to at most 20 × 20.
std::vector<ControlPoint> tiePointsOf(const XmlNode& root, const std::string& path) {
    std::map<std::string, Tile> grids;
    std::optional<XmlNode> layout;
    for (const XmlNode& info : root.children("Tie_Point_Grids", "Tie_Point_Grid_Info")) {
        const std::string name = info.text("TIE_POINT_GRID_NAME");
        for (const XmlNode& file : root.children("Data_Access", "Tie_Point_Grid_File")) {
            if ((name != "latitude" && name != "longitude") ||
                file.integer("TIE_POINT_GRID_INDEX") != info.integer("TIE_POINT_GRID_INDEX"))
                continue;
            const SourcePtr source =
                openStoredBand(info, imagePathOf(file.child("TIE_POINT_GRID_FILE_PATH"), path)).source;
            grids[name] = Tile::onHost(source->bounds(), SampleType::Float32);
            source->readOnHost(grids[name].view, {});
            layout = info;
        }
    }
    if (grids.size() != 2 || grids["latitude"].view.region != grids["longitude"].view.region) return {};
    const View<float> latitude = grids["latitude"].as<float>();
    const View<float> longitude = grids["longitude"].as<float>();
    const Size size = latitude.region.size();
    const Size kept{std::min(size.lines, 20), std::min(size.samples, 20)};
    std::vector<ControlPoint> points;
    for (int index = 0; index < kept.pixels(); ++index) {
        const int row = index / kept.samples * (size.lines - 1) / std::max(1, kept.lines - 1);
        const int column = index % kept.samples * (size.samples - 1) / std::max(1, kept.samples - 1);
        points.push_back({layout->number("OFFSET_Y") + row * layout->number("STEP_Y"),
                          layout->number("OFFSET_X") + column * layout->number("STEP_X"),
                          unwrapLongitude(longitude.at(row, column), longitude.at(0, 0)), latitude.at(row, column)});
    }
    return points;
}

std::vector<StoredBand> openStoredBands(const XmlNode& root, const std::string& path) {
    // Virtual bands take an index and have no file, so bands and files are joined by index.
    std::map<int, XmlNode> pointers;
    for (const XmlNode& file : root.children("Data_Access", "Data_File"))
        pointers.emplace(file.integer("BAND_INDEX"), file.child("DATA_FILE_PATH"));
    std::vector<StoredBand> bands;
    for (const XmlNode& info : root.children("Image_Interpretation", "Spectral_Band_Info")) {
        const auto pointer = pointers.find(info.integer("BAND_INDEX"));
        if (pointer == pointers.end()) continue;
        bands.push_back(openStoredBand(info, imagePathOf(pointer->second, path)));
        bands.back().name = info.text("BAND_NAME");
    }
    if (bands.empty()) return bands;

    const Grid tiePoints =
        makeControlPointGrid(tiePointsOf(root, path), spacingOf(abstractedMetadataOf(root)), bands[0].source->size());
    for (StoredBand& band : bands) {
        if (band.grid.map() == nullptr) band.grid = tiePoints;
    }
    return bands;
}

RadarChannel joinParts(const StoredBand& i, const StoredBand& q, const Sampling& sampling, const std::string& path) {
    const std::string name = i.name.substr(std::min<std::size_t>(2, i.name.size()));
    if (i.source->size() != q.source->size()) throw FileError(path, "the i and q bands of " + name + " differ in size");
    const auto isPlainShort = [](const StoredBand& band) {
        return band.storedType == "Int16" && !band.encoding.isScaled() && !band.encoding.noData;
    };
    const SampleType type = isPlainShort(i) && isPlainShort(q) ? SampleType::CInt16 : SampleType::CFloat32;
    const Field samples{makeIqSource(i.source, q.source, type), i.grid};
    RadarChannel channel = RadarChannel::of(name.empty() ? "i, q" : name, samples, 'C' + i.storedType,
                                            i.grid.map() != nullptr ? Sampling() : sampling);
    channel.aliases = {"i_" + name, "q_" + name};
    for (const std::string& word : splitAt(name, '_')) {
        if (word == "HH" || word == "HV" || word == "VH" || word == "VV") channel.polarisation = word;
    }
    return channel;
}

/// SNAP names a stack's bands as in IW1_VV_mst_04Sep2023 and IW1_VV_slv1_16Sep2023, or with "ref" and "sec".
std::vector<Acquisition> groupByDate(const std::vector<RadarChannel>& channels, const std::string& path) {
    std::vector<Acquisition> dates{{path}};
    std::map<std::string, std::size_t> secondaries;
    for (const RadarChannel& channel : channels) {
        const std::vector<std::string> words = splitAt(channel.name, '_');
        const bool isSecondary = std::ranges::any_of(
            words, [](const std::string& word) { return word.starts_with("slv") || word.starts_with("sec"); });
        if (isSecondary && secondaries.emplace(words.back(), dates.size()).second) dates.push_back({path});
        dates[isSecondary ? secondaries.at(words.back()) : 0].channels.push_back(channel);
    }
    std::erase_if(dates, [](const Acquisition& date) { return date.channels.empty(); });
    return dates;
}

Product readDimap(const Candidate& file) {
    const std::string& path = file.path;
    const XmlFile xml(*openBytes(path));
    const std::vector<StoredBand> bands = openStoredBands(xml.root(), path);
    std::vector<RadarChannel> channels;
    Image real;
    for (const StoredBand& band : bands) {
        if (isPart(band.name, 'i')) {
            const auto q = std::ranges::find(bands, 'q' + band.name.substr(1), &StoredBand::name);
            if (q == bands.end()) throw FileError(path, "the band " + band.name + " has no q band to go with it");
            channels.push_back(joinParts(band, *q, samplingOf(abstractedMetadataOf(xml.root())), path));
        } else if (!isPart(band.name, 'q')) {
            real.bands.push_back({.name = band.name,
                                  .field = {.raster = band.source, .grid = band.grid, .unit = band.encoding.unit},
                                  .storedType = band.storedType,
                                  .encoding = band.encoding});
        }
    }
    if (channels.empty() && real.bands.empty())
        throw FileError(path, "this is not a BEAM-DIMAP product with stored bands");
    if (const double megahertz = abstractedMetadataOf(xml.root())["radar_frequency"];
        megahertz > 0 && megahertz != 99999)
        real.metadata[wavelengthItem] = exactText(lightSpeed / 1e6 / megahertz);
    if (channels.empty()) return {path, "BEAM-DIMAP", real};
    Acquisitions stack{.dates = groupByDate(channels, path), .derived = real};
    if (stack.dates.size() > 1) describeSnapStack(xml.root(), stack);
    return {path, "BEAM-DIMAP", stack};
}

}  // namespace

Reader dimapReader() {
    return {.name = "BEAM-DIMAP",
            .recognises = [](const Candidate& file) { return file.extension == ".dim"; },
            .open = readDimap,
            .extensions = {".dim"}};
}

}  // namespace burstlens::io
