#include "tests/support/files.h"

#include <gdal_priv.h>

#include <QDir>
#include <complex>
#include <span>

#include "app/engine/context.h"
#include "app/io/gdal/gdal_access.h"
#include "tests/support/suite.h"

namespace burstlens::testing {
namespace {

template <class Sum, class Term>
Sum averageOf(View<float> view, Region region, Term term) {
    Sum sum{};
    double count = 0;
    for (int line = region.line; line < region.endLine(); ++line) {
        for (const float value : std::span(view.pointer(line, region.sample), region.samples)) {
            if (std::isnan(value)) continue;
            sum += term(value);
            ++count;
        }
    }
    return sum / count;
}

void transfer(GDALRasterBand& band, GDALRWFlag direction, ConstView view) {
    const GDALDataType type = view.type == SampleType::Float32  ? GDT_Float32
                              : view.type == SampleType::CInt16 ? GDT_CInt16
                                                                : GDT_CFloat32;
    const Region r = view.region;
    require(band.RasterIO(direction, 0, 0, r.samples, r.lines, const_cast<std::byte*>(view.data), r.samples, r.lines,
                          type, 0, view.pitchBytes(), nullptr) == CE_None,
            "GDAL failed");
}

}  // namespace

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeFile(const QString& path, const QByteArray& content) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    require(file.open(QIODevice::WriteOnly) && file.write(content) == content.size(), "a test file cannot be written");
}

void replaceInFile(const QString& path, const QByteArray& from, const QByteArray& to) {
    QByteArray content = readFile(path);
    require(content.contains(from), "the text to replace is not in the file");
    writeFile(path, content.replace(from, to));
}

void writeRaster(const QString& path, ConstView pixels, RasterOptions options) {
    options.creation.push_back(nullptr);
    const GDALDataType type = pixels.type == SampleType::Float32  ? GDT_Float32
                              : pixels.type == SampleType::CInt16 ? GDT_CInt16
                                                                  : GDT_CFloat32;
    const GDALDatasetUniquePtr dataset(GetGDALDriverManager()
                                           ->GetDriverByName(options.driver)
                                           ->Create(qUtf8Printable(path), pixels.region.samples, pixels.region.lines, 1,
                                                    type, options.creation.data()));
    require(dataset != nullptr, "a test raster cannot be written");
    if (options.transform) {
        OGRSpatialReference crs;
        crs.SetFromUserInput(options.crs);
        dataset->SetGeoTransform(options.transform->data());
        dataset->SetSpatialRef(&crs);
    }
    if (options.noData) dataset->GetRasterBand(1)->SetNoDataValue(*options.noData);
    transfer(*dataset->GetRasterBand(1), GF_Write, pixels);
}

StoredRaster readRaster(const QString& path) {
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(qUtf8Printable(path)));
    StoredRaster raster;
    if (!dataset) return raster;
    for (GDALRasterBand* band : dataset->GetBands()) {
        const auto type =
            GDALDataTypeIsComplex(band->GetRasterDataType()) != 0 ? SampleType::CFloat32 : SampleType::Float32;
        transfer(*band, GF_Read,
                 raster.bands.emplace_back(Tile::onHost({0, 0, band->GetYSize(), band->GetXSize()}, type)).view);
    }
    dataset->GetGeoTransform(raster.transform.data());
    for (const GDAL_GCP& point : std::span(dataset->GetGCPs(), dataset->GetGCPCount())) {
        raster.controlPoints.push_back({point.dfGCPLine, point.dfGCPPixel, point.dfGCPX, point.dfGCPY, point.dfGCPZ});
    }
    const OGRSpatialReference* crs =
        raster.controlPoints.empty() ? dataset->GetSpatialRef() : dataset->GetGCPSpatialRef();
    if (crs != nullptr) raster.crs = crs->GetAuthorityCode(nullptr);
    for (char** item = dataset->GetMetadata(); item != nullptr && *item != nullptr; ++item) {
        raster.metadata[QString(*item).section('=', 0, 0)] = QString(*item).section('=', 1);
    }
    return raster;
}

double StoredRaster::mean(int band, Region region) const {
    return averageOf<double>(bands.at(band).as<float>(), region, [](double value) { return value; });
}

double StoredRaster::meanPhase(int band, Region region) const {
    return std::arg(averageOf<std::complex<double>>(bands.at(band).as<float>(), region,
                                                    [](double value) { return std::polar(1.0, value); }));
}

Tile pixelsOf(const RasterPtr& raster) {
    Context context(device(), 1 << 30);
    return download(raster->read(raster->bounds(), context).view, context.stream());
}

}  // namespace burstlens::testing
