#include <gdal_alg.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <mutex>
#include <span>

#include "app/geometry/orbit.h"
#include "app/io/gdal/gdal_access.h"

namespace burstlens {
namespace {

/// A thin-plate spline passes through every control point, and costs their number cubed.
constexpr std::size_t mostSplinePoints = 400;

std::string wktOf(const OGRSpatialReference* crs) {
    char* text = nullptr;
    const std::array<const char*, 2> options{"FORMAT=WKT2_2019", nullptr};
    std::string wkt = crs != nullptr && crs->exportToWkt(&text, options.data()) == OGRERR_NONE ? text : "";
    CPLFree(text);
    return wkt;
}

class Locator {
public:
    Locator(const Georeference& georeference, const OGRSpatialReference& crs) : transform_(georeference.transform) {
        OGRSpatialReference wgs84;
        if (readCrs("WGS84", wgs84)) toWgs84_.reset(OGRCreateCoordinateTransformation(&crs, &wgs84));
        const std::vector<ControlPoint>& all = georeference.controlPoints;
        if (transform_ || all.size() < 3) return;
        std::vector<GDAL_GCP> points(all.size());
        std::string noName;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const double x = crs.IsGeographic() != 0 ? unwrapLongitude(all[i].x, all[0].x) : all[i].x;
            points[i] = {noName.data(), noName.data(), all[i].sample, all[i].line, x, all[i].y, all[i].z};
        }
        const auto count = static_cast<int>(points.size());
        fitted_.reset(points.size() <= mostSplinePoints ? GDALCreateTPSTransformer(count, points.data(), FALSE)
                                                        : GDALCreateGCPTransformer(count, points.data(), 3, FALSE));
    }

    std::optional<GeoPoint> locate(double line, double sample) {
        const std::scoped_lock lock(mutex_);
        double x = sample + 0.5;
        double y = line + 0.5;
        double z = 0;
        int found = transform_ ? TRUE : FALSE;
        if (transform_) GDALApplyGeoTransform(transform_->data(), x, y, &x, &y);
        if (fitted_) GDALUseTransformer(fitted_.get(), FALSE, 1, &x, &y, &z, &found);
        if (found == FALSE || !toWgs84_ || toWgs84_->Transform(1, &x, &y) == FALSE || !(std::abs(y) <= 90))
            return std::nullopt;
        return GeoPoint{y, x};
    }

private:
    std::mutex mutex_;
    std::optional<std::array<double, 6>> transform_;
    std::unique_ptr<void, decltype(&GDALDestroyTransformer)> fitted_{nullptr, GDALDestroyTransformer};
    std::unique_ptr<OGRCoordinateTransformation> toWgs84_;
};

}  // namespace

bool readCrs(const std::string& crs, OGRSpatialReference& out) {
    out.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return !crs.empty() &&
           out.SetFromUserInput(crs.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) == OGRERR_NONE;
}

bool countsPixels(GDALDataset& dataset) {
    std::array<double, 6> t{};
    const OGRSpatialReference* crs = dataset.GetSpatialRef();
    if (crs == nullptr || crs->IsGeographic() == 0 || dataset.GetGeoTransform(t.data()) != CE_None) return false;
    // A coarse map of the globe starts in the north, or south of the equator. Pixel numbers start at 0 and run down.
    const bool startsAtZero = t[1] >= 1 && t[5] >= 1 && t[0] >= -t[1] && t[3] >= -t[5];
    const double farthest = std::max(std::abs(t[3]), std::abs(t[3] + t[5] * dataset.GetRasterYSize()));
    return startsAtZero || (std::abs(t[5]) >= 1 && farthest > 90 + std::abs(t[5]));
}

Georeference georeferenceOf(GDALDataset& dataset) {
    Georeference georeference;
    if (countsPixels(dataset)) return georeference;
    std::array<double, 6> transform{};
    if (dataset.GetGeoTransform(transform.data()) == CE_None && transform != std::array<double, 6>{0, 1, 0, 0, 0, 1}) {
        georeference.transform = transform;
        georeference.crs = wktOf(dataset.GetSpatialRef());
    } else if (dataset.GetGCPCount() > 0) {
        for (const GDAL_GCP& point : std::span(dataset.GetGCPs(), dataset.GetGCPCount())) {
            georeference.controlPoints.push_back(
                {point.dfGCPLine, point.dfGCPPixel, point.dfGCPX, point.dfGCPY, point.dfGCPZ});
        }
        georeference.crs = wktOf(dataset.GetGCPSpatialRef());
    }
    completeGeoreference(georeference, {dataset.GetRasterYSize(), dataset.GetRasterXSize()});
    return georeference;
}

void completeGeoreference(Georeference& georeference, Size size) {
    OGRSpatialReference crs;
    if (!readCrs(georeference.crs, crs)) return;
    const auto locator = std::make_shared<Locator>(georeference, crs);
    const double line = (size.lines - 1) / 2.0;
    const double sample = (size.samples - 1) / 2.0;
    const auto centre = locator->locate(line, sample);
    const auto below = locator->locate(line + 1, sample);
    const auto beside = locator->locate(line, sample + 1);
    if (!centre || !below || !beside) return;
    georeference.locate = [locator](double atLine, double atSample) { return locator->locate(atLine, atSample); };
    const PixelSpacing spacing{distanceBetween(*centre, *below), distanceBetween(*centre, *beside)};
    if (!georeference.spacing && spacing.line > 0 && spacing.sample > 0) georeference.spacing = spacing;
}

}  // namespace burstlens
