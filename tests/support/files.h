#pragma once

#include <QMap>
#include <QString>

#include "app/engine/grid.h"
#include "app/engine/raster.h"

/// Files written and read with Qt and GDAL alone, as another program would.
namespace burstlens::testing {

QByteArray readFile(const QString& path);
/// Makes the folders above it.
void writeFile(const QString& path, const QByteArray& content);
void replaceInFile(const QString& path, const QByteArray& from, const QByteArray& to);

struct RasterOptions {
    const char* driver = "GTiff";
    std::vector<const char*> creation;
    std::optional<std::array<double, 6>> transform;
    const char* crs = "EPSG:4326";
    std::optional<double> noData;
};

void writeRaster(const QString& path, ConstView pixels, RasterOptions options = {});

struct StoredRaster {
    std::vector<Tile> bands;  ///< Float32, or CFloat32 if the file is complex.
    std::array<double, 6> transform{};
    std::vector<ControlPoint> controlPoints;
    QString crs;  ///< Its EPSG code.
    QMap<QString, QString> metadata;

    Size size() const { return bands.at(0).view.region.size(); }
    float at(int band, int line, int sample) const { return bands.at(band).as<float>().at(line, sample); }
    /// Of the values that are not NaN.
    double mean(int band, Region region) const;
    double meanPhase(int band, Region region) const;
};

/// Without bands if GDAL cannot open it.
StoredRaster readRaster(const QString& path);

/// All of a raster through the engine, on the host.
Tile pixelsOf(const RasterPtr& raster);

}  // namespace burstlens::testing
