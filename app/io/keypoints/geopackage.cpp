#include <fmt/format.h>
#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include "app/engine/file_error.h"
#include "app/io/files/byte_source.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/keypoints/fields.h"

namespace burstlens::io {
namespace {

/// In the raster's own coordinates, or else in longitude and latitude, or else where a GIS draws a raster that has no
/// place: lines run down from 0.
std::optional<OGRPoint> placeOf(const Keypoint& keypoint, const Grid& grid) {
    const double x = keypoint.x + 0.5;
    const double y = keypoint.y + 0.5;
    if (grid.map() != nullptr) {
        const std::array<double, 6>& t = grid.map()->transform;
        return OGRPoint(t[0] + t[1] * x + t[2] * y, t[3] + t[4] * x + t[5] * y);
    }
    if (!grid.locate) return OGRPoint(x, -y);
    const auto ground = grid.locate(keypoint.y, keypoint.x);
    if (!ground) return std::nullopt;
    return OGRPoint(std::remainder(ground->longitude, 360.0), ground->latitude);
}

/// Adds the keypoints' own fields, of which the first five are real numbers, and then the descriptor.
bool createFields(OGRLayer& layer) {
    constexpr std::size_t realFields = 5;
    for (std::size_t field = 0; field < keypointFields.size(); ++field) {
        OGRFieldDefn definition(keypointFields.at(field), field < realFields ? OFTReal : OFTInteger);
        if (layer.CreateField(&definition) != OGRERR_NONE) return false;
    }
    OGRFieldDefn descriptor("descriptor", OFTBinary);
    return layer.CreateField(&descriptor) == OGRERR_NONE;
}

}  // namespace

void writeGeoPackage(const OutputFile& file, const Features& features, const Grid& grid,
                     const std::vector<Fact>& record) {
    const auto check = [&](bool succeeded) {
        if (!succeeded || CPLGetLastErrorType() == CE_Failure)
            throw FileError(file.path(), "cannot be written: " + gdalMessage("a write failed"));
    };
    OGRSpatialReference crs;
    std::string crsName = grid.locate ? "EPSG:4326" : "";
    if (grid.map() != nullptr) crsName = grid.crs();
    if (!readCrs(crsName, crs)) crs.SetLocalCS("Undefined Cartesian SRS");
    VSIUnlink(file.temporaryPath().c_str());
    CPLErrorReset();
    GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GPKG")->Create(
        file.temporaryPath().c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    check(dataset != nullptr);
    OGRLayer* layer = dataset->CreateLayer("keypoints", &crs, wkbPoint);
    check(layer != nullptr);
    layer->SetMetadataItem("version", std::to_string(keypointFormatVersion).c_str());
    for (const Fact& fact : record) layer->SetMetadataItem(fact.label.c_str(), fact.text.c_str());
    const auto count = static_cast<int>(keypointFields.size());
    check(createFields(*layer));
    check(dataset->StartTransaction() == OGRERR_NONE);
    for (std::size_t index = 0; index < features.keypoints.size(); ++index) {
        OGRFeature feature(layer->GetLayerDefn());
        for (int field = 0; field < count; ++field)
            feature.SetField(field, valuesOf(features.keypoints[index]).at(field));
        const std::vector<float> values = storedDescriptor(features, index);
        const std::vector<std::uint8_t> bytes(values.begin(), features.binary ? values.end() : values.begin());
        feature.SetField(count, static_cast<int>(features.binary ? bytes.size() : values.size() * sizeof(float)),
                         features.binary ? static_cast<const void*>(bytes.data()) : values.data());
        if (const auto point = placeOf(features.keypoints[index], grid)) feature.SetGeometry(&*point);
        CPLErrorReset();  // A point that has no place is not a failure to write.
        check(layer->CreateFeature(&feature) == OGRERR_NONE);
    }
    check(dataset->CommitTransaction() == OGRERR_NONE);
    dataset.reset();
    check(true);
}

std::vector<KeypointValues> readGeoPackage(const std::string& path) {
    openBytes(path);  // For the system's own word on a file that is not there.
    const std::array<const char*, 2> drivers{"GPKG", nullptr};
    CPLErrorReset();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(path.c_str(), GDAL_OF_VECTOR, drivers.data()));
    if (!dataset || dataset->GetLayerCount() == 0)
        throw FileError(path, "this is not a GeoPackage with a layer of points");
    OGRLayer* layer = dataset->GetLayerByName("keypoints");
    std::vector<KeypointValues> all;
    for (const auto& feature : layer != nullptr ? layer : dataset->GetLayer(0)) {
        KeypointValues& values = all.emplace_back();
        for (std::size_t field = 0; field < values.size(); ++field) {
            const int index = feature->GetFieldIndex(keypointFields.at(field));
            const bool known = index >= 0 && feature->IsFieldSetAndNotNull(index);
            if (!known && field < 3)
                throw FileError(path, fmt::format("keypoint {} has no field {}", all.size(), keypointFields.at(field)));
            if (known) values.at(field) = feature->GetFieldAsDouble(index);
        }
    }
    if (CPLGetLastErrorType() == CE_Failure)
        throw FileError(path, "the file is damaged: " + gdalMessage("a read failed"));
    return all;
}

}  // namespace burstlens::io
