#include <gdal_priv.h>

#include <filesystem>
#include <map>
#include <numbers>

#include "app/engine/file_error.h"
#include "app/geometry/orbit.h"
#include "app/geometry/swath.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/readers.h"
#include "app/io/text/xml.h"

namespace burstlens {
namespace {

namespace fs = std::filesystem;

/// One stored band of the product.
struct Band {
    SourcePtr source;
    std::string storedType;
    Encoding encoding;
    Georeference georeference;
};

/// An image from its i and q bands.
class IqSource : public Source {
public:
    IqSource(Band i, Band q, SampleType type) : Source(i.source->size(), type), i_(std::move(i)), q_(std::move(q)) {}

    void readOnHost(AnyView out, const CancelToken& cancel) const override {
        const Tile i = Tile::onHost(out.region, SampleType::Float32);
        const Tile q = Tile::onHost(out.region, SampleType::Float32);
        i_.source->readOnHost(i.view, cancel);
        q_.source->readOnHost(q.view, cancel);
        for (int line = out.region.line; line < out.region.endLine(); ++line) {
            const float* re = i.as<float>().pointer(line, out.region.sample);
            const float* im = q.as<float>().pointer(line, out.region.sample);
            std::byte* first = out.pointer(line, out.region.sample);
            for (int k = 0; k < out.region.samples; ++k) {
                const CFloat32 z{re[k], im[k]};
                if (type() == SampleType::CFloat32) {
                    reinterpret_cast<CFloat32*>(first)[k] = z;
                } else {
                    reinterpret_cast<CInt16*>(first)[k] = {static_cast<std::int16_t>(z.re),
                                                           static_cast<std::int16_t>(z.im)};
                }
            }
        }
    }

private:
    Band i_;
    Band q_;
};

/// The .img beside the header that an element points to. GDAL opens that, and not the header.
std::string imagePathOf(const XmlNode& pointer, const std::string& dimPath) {
    std::string href = pointer.raw().attribute("href").value();
    std::replace(href.begin(), href.end(), '\\', '/');
    const fs::path path = (fs::path(dimPath).parent_path() / href).replace_extension(".img");
    std::error_code ignored;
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

Band openBand(const XmlNode& info, const std::string& file) {
    const GdalHandle dataset = openGdal(file, file);
    const Encoding encoding = encodingIn(info);
    return {makeGdalSource(*dataset, 1, file, encoding),
            encoding.isSignedByte ? "Int8" : GDALGetDataTypeName(dataset->GetRasterBand(1)->GetRasterDataType()),
            encoding, georeferenceOf(*dataset)};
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
            const SourcePtr source = openBand(info, imagePathOf(file.child("TIE_POINT_GRID_FILE_PATH"), path)).source;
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

Image imageOf(const std::string& name, const Band& i, const Band& q, const std::string& path) {
    if (i.source->size() != q.source->size()) throw FileError(path, "the i and q bands of " + name + " differ in size");
    const auto isPlainShort = [](const Band& band) {
        return band.storedType == "Int16" && !band.encoding.isScaled() && !band.encoding.noData;
    };
    const SampleType type = isPlainShort(i) && isPlainShort(q) ? SampleType::CInt16 : SampleType::CFloat32;
    Image image{name.empty() ? "i, q" : name,
                {"i_" + name, "q_" + name},
                std::make_shared<IqSource>(i, q, type),
                'C' + i.storedType,
                i.georeference};
    const std::string words = '_' + name + '_';
    for (const char* polarisation : {"HH", "HV", "VH", "VV"}) {
        if (words.find('_' + std::string(polarisation) + '_') != std::string::npos) image.polarisation = polarisation;
    }
    image.isSecondary = words.find("_slv") != std::string::npos || words.find("_sec") != std::string::npos;
    return image;
}

}  // namespace

Dataset readDimap(const std::string& path) {
    const XmlFile xml(*openBytes(path));
    const XmlNode root = xml.root();
    Dataset dataset{path, "BEAM-DIMAP"};
    // Virtual bands take an index and have no file, so bands and files are joined by index.
    std::map<int, XmlNode> pointers;
    for (const XmlNode& file : root.children("Data_Access", "Data_File"))
        pointers.emplace(file.integer("BAND_INDEX"), file.child("DATA_FILE_PATH"));
    std::vector<std::pair<std::string, Band>> bands;
    for (const XmlNode& info : root.children("Image_Interpretation", "Spectral_Band_Info")) {
        const auto pointer = pointers.find(info.integer("BAND_INDEX"));
        if (pointer != pointers.end())
            bands.emplace_back(info.text("BAND_NAME"), openBand(info, imagePathOf(pointer->second, path)));
    }
    std::vector<Image> withoutPhase;
    for (const auto& [name, band] : bands) {
        if (isPart(name, 'i')) {
            const auto q = std::find_if(bands.begin(), bands.end(), [qName = 'q' + name.substr(1)](const auto& other) {
                return other.first == qName;
            });
            if (q == bands.end()) throw FileError(path, "the band " + name + " has no q band to go with it");
            dataset.images.push_back(
                imageOf(name.substr(std::min<std::size_t>(2, name.size())), band, q->second, path));
        } else if (!isPart(name, 'q')) {
            withoutPhase.push_back({.name = name,
                                    .raster = band.source,
                                    .storedType = band.storedType,
                                    .georeference = band.georeference,
                                    .encoding = band.encoding});
        }
    }
    dataset.images.insert(dataset.images.end(), withoutPhase.begin(), withoutPhase.end());
    if (dataset.images.empty()) throw FileError(path, "this is not a BEAM-DIMAP product with stored bands");

    Georeference fromTiePoints{{}, tiePointsOf(root, path), {}, spacingOf(abstractedMetadataOf(root))};
    if (!fromTiePoints.controlPoints.empty()) fromTiePoints.crs = "EPSG:4326";
    completeGeoreference(fromTiePoints, dataset.images[0].raster->size());
    for (Image& image : dataset.images) {
        if (image.georeference.transform) continue;
        image.georeference = fromTiePoints;
        image.sampling = samplingOf(abstractedMetadataOf(root));
    }
    return dataset;
}

}  // namespace burstlens
