#include "app/io/dem/dem.h"

#include <fmt/format.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <cstring>
#include <filesystem>
#include <mutex>
#include <span>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/engine/text.h"
#include "app/geometry/field_fit.h"
#include "app/geometry/orbit.h"
#include "app/io/dem/dem_datum.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_messages.h"
#include "app/io/gdal/gdal_reader.h"
#include "app/model/product.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::io {
namespace {

/// Values outside this are unmarked voids, such as SRTM's −32768.
constexpr Range earthHeights{-1000, 9500};

/// Between WGS 84 and the pixels of a raster, with whole numbers at pixel centres.
class PixelMap {
public:
    PixelMap(GDALDataset& dataset, double nearLongitude, const std::string& path) {
        OGRSpatialReference wgs84;
        if (dataset.GetGeoTransform(toMap_.data()) != CE_None ||
            GDALInvGeoTransform(toMap_.data(), toPixel_.data()) == FALSE || dataset.GetSpatialRef() == nullptr ||
            !readCrs("WGS84", wgs84)) {
            throw FileError(path, "a DEM needs a geotransform and a coordinate system");
        }
        if (countsPixels(dataset))
            throw FileError(path, "its coordinates are pixel numbers, and a DEM must lie on a map");
        OGRSpatialReference crs(*dataset.GetSpatialRef());
        crs.StripVertical();
        crs.DemoteTo2D(nullptr);
        crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        forward_.reset(OGRCreateCoordinateTransformation(&wgs84, &crs));
        backward_.reset(OGRCreateCoordinateTransformation(&crs, &wgs84));
        if (!forward_ || !backward_) throw FileError(path, "its coordinate system cannot be related to WGS 84");
        if (crs.IsGeographic() != 0)
            centre_ = unwrapLongitude(nearLongitude, toMap_[0] + toMap_[1] * dataset.GetRasterXSize() / 2);
    }

    std::vector<Position> pixelsOf(const std::vector<GeoPoint>& points) {
        std::vector<double> xs;
        std::vector<double> ys;
        for (const GeoPoint& point : points) {
            xs.push_back(point.longitude);
            ys.push_back(point.latitude);
        }
        {
            const std::scoped_lock lock(mutex_);
            forward_->Transform(static_cast<int>(xs.size()), xs.data(), ys.data());
        }
        std::vector<Position> pixels(points.size());
        for (std::size_t index = 0; index < pixels.size(); ++index) {
            Position pixel;
            const double x = centre_ ? unwrapLongitude(xs[index], *centre_) : xs[index];
            GDALApplyGeoTransform(toPixel_.data(), x, ys[index], &pixel.sample, &pixel.line);
            pixels[index] = {pixel.line - 0.5, pixel.sample - 0.5};
        }
        return pixels;
    }

    GeoPoint groundOf(Position pixel) {
        const std::scoped_lock lock(mutex_);
        GeoPoint point;
        GDALApplyGeoTransform(toMap_.data(), pixel.sample + 0.5, pixel.line + 0.5, &point.longitude, &point.latitude);
        backward_->Transform(1, &point.longitude, &point.latitude);
        return point;
    }

private:
    std::mutex mutex_;
    std::array<double, 6> toMap_{};
    std::array<double, 6> toPixel_{};
    std::optional<double> centre_;
    std::unique_ptr<OGRCoordinateTransformation> forward_;
    std::unique_ptr<OGRCoordinateTransformation> backward_;
};

/// EGM96, from the grid that comes with PROJ. It is read directly, because PROJ takes a missing grid for zero.
class Geoid {
public:
    explicit Geoid(const std::string& demPath) {
        const CPLStringList folders(OSRGetPROJSearchPaths());
        for (int index = 0; index < 2 * folders.size(); ++index) {
            const auto path =
                std::filesystem::path(folders[index / 2]) / (index % 2 == 0 ? "egm96_15.gtx" : "us_nga_egm96_15.tif");
            if (std::error_code ignored; !std::filesystem::exists(path, ignored)) continue;
            const GdalHandle dataset = openGdal(path.string(), path.string());
            const SourcePtr source = makeGdalSource(*dataset, 1, path.string(), Encoding());
            dataset->GetGeoTransform(transform_.data());
            grid_.posts = Tile::onHost(source->bounds(), SampleType::Float32);
            source->readOnHost(grid_.posts.view, {});
            return;
        }
        throw FileError(demPath,
                        "its heights are above the geoid, and the EGM96 grid to convert them is not installed "
                        "(package proj-data). If they are above the ellipsoid, say so with --dem-datum ellipsoid");
    }

    double heightAt(GeoPoint point) const {
        return grid_.heightAt({(point.latitude - transform_[3]) / transform_[5] - 0.5,
                               (unwrapLongitude(point.longitude, 0) - transform_[0]) / transform_[1] - 0.5});
    }

private:
    Terrain grid_;
    std::array<double, 6> transform_{};
};

class PostsSource : public Source {
public:
    PostsSource(Tile posts, const std::string& key)
        : Source(posts.view.region.size(), SampleType::Float32, key), posts_(std::move(posts)) {}

    void readOnHost(AnyView out, const CancelToken&) const override {
        for (int line = out.region.line; line < out.region.endLine(); ++line) {
            std::memcpy(out.pointer(line, out.region.sample), posts_.view.pointer(line, out.region.sample),
                        out.lineBytes());
        }
    }

private:
    Tile posts_;
};

/// The CPU reads the posts where they lie. A copy in its cache would take the DEM's size again, and more while it is
/// replaced.
class PostsRaster : public Raster {
public:
    PostsRaster(const Tile& posts, const std::string& key)
        : Raster(posts.view.region.size(), SampleType::Float32, key),
          posts_(posts),
          forGpu_(std::make_shared<PostsSource>(posts, key)) {}

    Tile read(Region region, Context& context) const override {
        return context.device().isCuda() ? forGpu_->read(region, context) : posts_.part(region);
    }
    void prefetch(Region region, Context& context) const override {
        if (context.device().isCuda()) forGpu_->prefetch(region, context);
    }
    bool seeksCheaply() const override { return true; }

private:
    Tile posts_;
    RasterPtr forGpu_;
};

/// The DEM's pixels under a scene, in blocks of `factor`. It may reach beyond the DEM.
struct Cutout {
    Region pixels;
    int factor = 1;

    Size posts() const { return {pixels.lines / factor, pixels.samples / factor}; }
    Position postOf(Position pixel) const {
        return {(pixel.line + 0.5 - pixels.line) / factor - 0.5, (pixel.sample + 0.5 - pixels.sample) / factor - 0.5};
    }
    Position pixelOf(Position post) const {
        return {(post.line + 0.5) * factor + pixels.line - 0.5, (post.sample + 0.5) * factor + pixels.sample - 0.5};
    }
};

Cutout cutoutAround(const std::vector<Position>& outline, int mostPosts) {
    constexpr double far = 1 << 28;
    Position least{far, far};
    Position most{-far, -far};
    for (const Position& p : outline) {
        if (!(std::abs(p.line) < far && std::abs(p.sample) < far)) return {};
        least = {std::min(least.line, p.line), std::min(least.sample, p.sample)};
        most = {std::max(most.line, p.line), std::max(most.sample, p.sample)};
    }
    const Region tight{static_cast<int>(std::floor(least.line)), static_cast<int>(std::floor(least.sample)),
                       static_cast<int>(most.line - least.line) + 2, static_cast<int>(most.sample - least.sample) + 2};
    const int factor = divideUp(std::max(tight.lines, tight.samples), mostPosts);
    const Region wide = tight.grown({2 * factor, 2 * factor});
    const auto aligned = [&](int first) { return first - (first % factor + factor) % factor; };
    return {{aligned(wide.line), aligned(wide.sample), roundUp(wide.lines, factor) + factor,
             roundUp(wide.samples, factor) + factor},
            factor};
}

/// In metres above the DEM's own datum, and NaN where it has none.
Tile readPosts(GDALDataset& dataset, const Cutout& cutout, const std::string& path) {
    Tile posts = Tile::onHost(Region::of(cutout.posts()), SampleType::Float32);
    parallelLines(posts.view.region, [view = posts.as<float>()](int line) {
        std::fill_n(view.pointer(line, 0), view.region.samples, noData);
    });
    const int factor = cutout.factor;
    const Region r = cutout.pixels.intersected(
        {0, 0, dataset.GetRasterYSize() / factor * factor, dataset.GetRasterXSize() / factor * factor});
    if (r.empty()) return posts;
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    GDALRasterIOExtraArg extra{};
    extra.nVersion = RASTERIO_EXTRA_ARG_CURRENT_VERSION;
    extra.eResampleAlg = GRIORA_Average;
    const Region place{(r.line - cutout.pixels.line) / factor, (r.sample - cutout.pixels.sample) / factor,
                       r.lines / factor, r.samples / factor};
    const AnyView heights = posts.view.part(place);
    const bool hasMask = (band.GetMaskFlags() & GMF_ALL_VALID) == 0;
    std::vector<std::uint8_t> bytes(hasMask ? place.pixels() : 0);
    const GdalMessages messages;
    const auto read = [&](GDALRasterBand& from, void* to, GDALDataType type, std::int64_t pitch) {
        messages.checkRead(from.RasterIO(GF_Read, r.sample, r.line, r.samples, r.lines, to, place.samples, place.lines,
                                         type, 0, pitch, &extra) == CE_None,
                           path);
    };
    read(band, heights.data, GDT_Float32, heights.pitchBytes());
    if (hasMask) read(*band.GetMaskBand(), bytes.data(), GDT_Byte, place.samples);

    Encoding encoding = encodingOf(band);
    const double metres = metresPerHeightUnit(dataset, path);
    encoding.scale *= metres;
    encoding.offset *= metres;
    encoding.decode(heights);
    const View<std::uint8_t> mask{bytes.data(), place, place.samples};
    parallelLines(place, [&](int line) {
        const View<float> values = heights.as<float>();
        for (int sample = place.sample; sample < place.endSample(); ++sample) {
            const float height = values.at(line, sample);
            const bool isValid =
                (!hasMask || mask.at(line, sample) != 0) && height >= earthHeights.low && height <= earthHeights.high;
            values.at(line, sample) = isValid ? height : noData;
        }
    });
    return posts;
}

/// Adds the geoid's height, which is the line of `undulation`, and fills the voids. Returns the range of the result.
Range raiseToEllipsoid(View<float> heights, const PositionField& undulation, float fillHeight) {
    const int step = undulation.step.samples;
    std::vector<Range> lines(heights.region.lines);
    parallelLines(heights.region, [&](int line) {
        Range range{earthHeights.high, earthHeights.low};
        double left = undulation.at(line, 0).line;
        for (int first = 0; first < heights.region.samples; first += step) {
            const double right = undulation.at(line, first + step).line;
            const double perSample = (right - left) / step;
            float* posts = heights.pointer(line, first);
            for (int i = 0; i < std::min(step, heights.region.samples - first); ++i) {
                posts[i] = std::isnan(posts[i]) ? fillHeight : static_cast<float>(posts[i] + left + i * perSample);
                range = {std::min(range.low, posts[i]), std::max(range.high, posts[i])};
            }
            left = right;
        }
        lines[line] = range;
    });
    return {std::ranges::min(lines, {}, &Range::low).low, std::ranges::max(lines, {}, &Range::high).high};
}

}  // namespace

Dem readDem(const DemRequest& request) {
    const std::string& path = request.path;
    if (std::error_code error; !std::filesystem::exists(path, error))
        throw FileError(path, "no such file or directory");
    const CPLConfigOptionSetter decoders("GDAL_NUM_THREADS", std::to_string(threadLimit()).c_str(), true);
    const GdalHandle dataset = openGdal(rasterFileOf(path), path);
    const SourcePtr band = dataset->GetRasterCount() > 0 ? makeGdalSource(*dataset, 1, path) : nullptr;
    if (!band || band->type() != SampleType::Float32) {
        throw FileError(path, "a DEM needs a band of real heights");
    }
    const auto map = std::make_shared<PixelMap>(*dataset, request.outline.at(0).longitude, path);
    const Cutout cutout = cutoutAround(map->pixelsOf(request.outline), request.mostPosts);
    const auto terrain = std::make_shared<Terrain>();
    terrain->placesOf = [map, cutout](const std::vector<GeoPoint>& points) {
        std::vector<Position> places = map->pixelsOf(points);
        for (Position& place : places) place = cutout.postOf(place);
        return places;
    };
    Dem dem{terrain, {}, 1};
    if (!cutout.pixels.empty()) {
        terrain->posts = readPosts(*dataset, cutout, path);
        const std::vector<Position> probes = terrain->placesOf(request.probes);
        const auto missing =
            std::count_if(probes.begin(), probes.end(), [&](Position p) { return std::isnan(terrain->heightAt(p)); });
        dem.missingShare = static_cast<double>(missing) / static_cast<double>(probes.size());
    }
    if (dem.missingShare == 1) {
        const GeoPoint centre = request.probes[request.probes.size() / 2];
        throw FileError(path,
                        fmt::format("the DEM has no heights under the scene, which lies near latitude {}, longitude {}",
                                    fixedText(centre.latitude, 2), fixedText(centre.longitude, 2)));
    }

    const auto [aboveGeoid, note] = verticalDatumOf(*dataset, request.datum);
    dem.datumNote = note;
    const std::optional<Geoid> geoid = aboveGeoid ? std::optional<Geoid>(path) : std::nullopt;
    const int step = std::clamp(cutout.posts().samples / 64, 1, 64);
    // The field's line stands for the geoid's height, which is smooth enough to interpolate.
    const PositionField undulation =
        fitField(cutout.posts(), {step, step}, {0, 0}, [&](std::vector<Position> posts, double) {
            for (Position& post : posts) post = {geoid ? geoid->heightAt(map->groundOf(cutout.pixelOf(post))) : 0, 0};
            return posts;
        });
    terrain->range = raiseToEllipsoid(terrain->posts.as<float>(), undulation, static_cast<float>(request.fillHeight));
    terrain->raster =
        std::make_shared<PostsRaster>(terrain->posts, makeKey("terrain", band, cutout, aboveGeoid, request.fillHeight));

    return dem;
}

}  // namespace burstlens::io
