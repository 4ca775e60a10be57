#include <gdal_alg.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <mutex>
#include <span>

#include "app/geometry/orbit.h"
#include "app/io/gdal/gdal_access.h"
#include "gpu/tops/tops.h"

namespace burstlens::io {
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
    Locator(const Grid& grid, Size size, const OGRSpatialReference& crs) {
        if (grid.map() != nullptr) transform_ = grid.map()->transform;
        OGRSpatialReference wgs84;
        if (readCrs("WGS84", wgs84)) toWgs84_.reset(OGRCreateCoordinateTransformation(&crs, &wgs84));
        const std::vector<ControlPoint> all = grid.controlPoints();
        if (crs.IsGeographic() != 0 && transform_)
            nearLongitude_ = (*transform_)[0] + (*transform_)[1] * size.samples / 2;
        if (crs.IsGeographic() != 0 && !all.empty()) nearLongitude_ = all[0].x;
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

    std::optional<Position> find(GeoPoint place) {
        const std::scoped_lock lock(mutex_);
        if (!fromWgs84_) fromWgs84_.reset(toWgs84_->GetInverse());
        double x = std::remainder(place.longitude, 360.0);
        double y = place.latitude;
        double z = 0;
        if (!fromWgs84_ || fromWgs84_->Transform(1, &x, &y) == FALSE) return std::nullopt;
        if (nearLongitude_) x = unwrapLongitude(x, *nearLongitude_);

        std::array<double, 6> inverse{};
        int found = transform_ ? GDALInvGeoTransform(transform_->data(), inverse.data()) : FALSE;
        if (transform_) GDALApplyGeoTransform(inverse.data(), x, y, &x, &y);
        if (fitted_) GDALUseTransformer(fitted_.get(), TRUE, 1, &x, &y, &z, &found);
        return found == FALSE ? std::nullopt : std::optional(Position{y - 0.5, x - 0.5});
    }

private:
    std::optional<double> nearLongitude_;  ///< Set if the grid counts in degrees.
    std::mutex mutex_;
    std::optional<std::array<double, 6>> transform_;
    std::unique_ptr<void, decltype(&GDALDestroyTransformer)> fitted_{nullptr, GDALDestroyTransformer};
    std::unique_ptr<OGRCoordinateTransformation> toWgs84_;
    std::unique_ptr<OGRCoordinateTransformation> fromWgs84_;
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

std::vector<Fact> readMetadata(GDALDataset& dataset, const char* domain) {
    std::vector<Fact> items;
    for (CSLConstList item = dataset.GetMetadata(domain); item != nullptr && *item != nullptr; ++item) {
        const std::string text = *item;
        if (const std::size_t equals = text.find('='); equals != std::string::npos)
            items.push_back({text.substr(0, equals), text.substr(equals + 1)});
    }
    return items;
}

Grid readGrid(GDALDataset& dataset) {
    Grid grid;
    if (countsPixels(dataset)) return grid;
    constexpr std::array<double, 6> identity{0, 1, 0, 0, 0, 1};
    std::array<double, 6> transform{};
    if (dataset.GetGeoTransform(transform.data()) == CE_None && transform != identity) {
        grid.kind = MapGrid{.transform = transform, .crs = wktOf(dataset.GetSpatialRef())};
    } else {
        PixelGrid pixels{.crs = wktOf(dataset.GetGCPSpatialRef()), .rpc = readMetadata(dataset, "RPC")};
        for (const GDAL_GCP& point : std::span(dataset.GetGCPs(), dataset.GetGCPCount()))
            pixels.controlPoints.push_back(
                {point.dfGCPLine, point.dfGCPPixel, point.dfGCPX, point.dfGCPY, point.dfGCPZ});
        grid.kind = pixels;
    }
    tieToEarth(grid, {dataset.GetRasterYSize(), dataset.GetRasterXSize()});
    return grid;
}

Grid makeControlPointGrid(std::vector<ControlPoint> points, std::optional<PixelSpacing> spacing, Size size) {
    Grid grid{.spacing = spacing};
    if (points.empty()) return grid;
    grid.kind = PixelGrid{.controlPoints = std::move(points), .crs = "EPSG:4326"};
    tieToEarth(grid, size);
    return grid;
}

void tieToEarth(Grid& grid, Size size) {
    OGRSpatialReference crs;
    if (!readCrs(grid.crs(), crs)) return;
    const auto locator = std::make_shared<Locator>(grid, size, crs);
    const double line = (size.lines - 1) / 2.0;
    const double sample = (size.samples - 1) / 2.0;
    const auto centre = locator->locate(line, sample);
    const auto below = locator->locate(line + 1, sample);
    const auto beside = locator->locate(line, sample + 1);
    if (!centre || !below || !beside) return;
    grid.locate = [locator](double atLine, double atSample) { return locator->locate(atLine, atSample); };
    grid.find = [locator](GeoPoint place) { return locator->find(place); };
    const PixelSpacing spacing{distanceBetween(*centre, *below), distanceBetween(*centre, *beside)};
    if (!grid.spacing && spacing.line > 0 && spacing.sample > 0) grid.spacing = spacing;
}

}  // namespace burstlens::io
