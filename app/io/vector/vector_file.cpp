#include "app/io/vector/vector_file.h"

#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include <filesystem>
#include <utility>

#include "app/engine/file_error.h"
#include "app/engine/grid.h"
#include "app/io/files/input_files.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_messages.h"

namespace burstlens::io {
namespace {

class ShapeCollector : public OGRDefaultConstGeometryVisitor {
public:
    using OGRDefaultConstGeometryVisitor::visit;

    std::vector<GroundShape> shapes;
    std::string name;  ///< Goes to the next shape.

    void visit(const OGRPoint* point) override {
        if (point->IsEmpty() == 0) shapes.push_back({{{point->getY(), point->getX()}}, std::exchange(name, {})});
    }
    void visit(const OGRLinearRing* ring) override { visit(static_cast<const OGRLineString*>(ring)); }
    void visit(const OGRLineString* line) override {
        if (line->IsEmpty() != 0) return;
        GroundShape& shape = shapes.emplace_back(GroundShape{.name = std::exchange(name, {})});
        for (const OGRPoint& point : *line) shape.points.push_back({point.getY(), point.getX()});
    }
};

void collectShapes(OGRLayer& layer, const std::string& path, ShapeCollector& collector) {
    if (layer.GetGeomType() == wkbNone) return;
    OGRSpatialReference wgs84;
    readCrs("WGS84", wgs84);
    const OGRSpatialReference* crs = layer.GetSpatialRef();
    const std::unique_ptr<OGRCoordinateTransformation> toDegrees(
        crs != nullptr ? OGRCreateCoordinateTransformation(crs, &wgs84) : nullptr);
    if (!toDegrees)
        throw FileError(path, "it names no coordinate system on the Earth. A shapefile needs its .prj beside it");

    const int nameField = layer.GetLayerDefn()->GetFieldIndex("name");
    for (const auto& feature : layer) {
        if (feature->GetGeometryRef() == nullptr) continue;
        const OGRGeometryUniquePtr geometry(feature->GetGeometryRef()->getLinearGeometry());
        if (!geometry || geometry->transform(toDegrees.get()) != OGRERR_NONE)
            throw FileError(path, "a shape lies outside its coordinate system");
        collector.name = nameField >= 0 ? feature->GetFieldAsString(nameField) : "";
        geometry->accept(&collector);
    }
}

}  // namespace

std::vector<GroundShape> readVectorFile(const std::string& path) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored))
        throw FileError(path, "no such file or directory");
    const std::array<const char*, 6> drivers{"GeoJSON", "LIBKML", "KML", "GPKG", "ESRI Shapefile", nullptr};
    const GDALDatasetUniquePtr dataset(
        GDALDataset::Open(std::filesystem::absolute(path).c_str(), GDAL_OF_VECTOR, drivers.data()));
    if (!dataset) throw FileError(path, "it cannot be read as GeoJSON, KML, GeoPackage or a shapefile");
    InputFiles::note(path);

    const GdalMessages messages;
    ShapeCollector collector;
    for (OGRLayer* layer : dataset->GetLayers()) collectShapes(*layer, path, collector);
    messages.checkRead(true, path);
    if (collector.shapes.empty()) throw FileError(path, "it holds no point, line or polygon");
    for (const GroundShape& shape : collector.shapes) {
        const auto isOnEarth = [](GeoPoint place) {
            return std::abs(place.latitude) <= 90 && std::abs(place.longitude) <= 360;
        };
        if (!std::ranges::all_of(shape.points, isOnEarth))
            throw FileError(path, "its coordinates are no degrees, and it names no other coordinate system");
    }
    return collector.shapes;
}

std::vector<std::string> vectorExtensions() { return {".geojson", ".json", ".kml", ".kmz", ".gpkg", ".shp"}; }

}  // namespace burstlens::io
