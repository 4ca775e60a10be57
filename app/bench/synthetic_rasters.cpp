#include "app/bench/synthetic_rasters.h"

#include <gdal_priv.h>

#include "app/demos/noise.h"
#include "app/engine/file_error.h"
#include "app/io/gdal/gdal_access.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::bench {
namespace {

class NewTiff {
public:
    NewTiff(std::string path, Size size, int bands, GDALDataType type, std::vector<const char*> options)
        : path_(std::move(path)) {
        options.push_back(nullptr);
        dataset_.reset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
            path_.c_str(), size.samples, size.lines, bands, type, const_cast<char**>(options.data())));
        check(dataset_ != nullptr);
    }

    GDALDataset& dataset() { return *dataset_; }

    /// Writes all pixels, whose bands lie side by side.
    void write(const void* pixels, std::int64_t lineBytes) {
        const int width = dataset_->GetRasterXSize();
        const int height = dataset_->GetRasterYSize();
        const int bands = dataset_->GetRasterCount();
        const GDALDataType type = dataset_->GetRasterBand(1)->GetRasterDataType();
        const GSpacing bytes = GDALGetDataTypeSizeBytes(type);
        check(dataset_->RasterIO(GF_Write, 0, 0, width, height, const_cast<void*>(pixels), width, height, type, bands,
                                 nullptr, bands * bytes, lineBytes, bytes, nullptr) == CE_None);
    }

private:
    void check(bool succeeded) const {
        if (!succeeded) throw FileError(path_, io::gdalMessage("cannot be written"));
    }

    std::string path_;
    GDALDatasetUniquePtr dataset_;
};

/// From 0 to 1. The widest hills are `width` pixels across, and each octave has `gain` times the height of the last.
double fractalHills(int line, int sample, double width, int octaves, double gain) {
    double sum = 0;
    double weights = 0;
    double weight = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += weight * demos::hills(octave + 1, line / width, sample / width);
        weights += weight;
        weight *= gain;
        width /= 2;
    }
    return sum / weights;
}

}  // namespace

void writeMountains(const std::string& path, const std::vector<GeoPoint>& ground) {
    constexpr double postsPerDegree = 3600;
    constexpr double marginDegrees = 0.1;
    const auto [south, north] = std::ranges::minmax(ground, {}, &GeoPoint::latitude);
    const auto [west, east] = std::ranges::minmax(ground, {}, &GeoPoint::longitude);
    const auto postsOver = [](double degrees) {
        return static_cast<int>((degrees + 2 * marginDegrees) * postsPerDegree);
    };
    const Size size{postsOver(north.latitude - south.latitude), postsOver(east.longitude - west.longitude)};
    const Tile posts = Tile::onHost(Region::of(size), SampleType::Float32);
    const View<float> heights = posts.as<float>();
    parallelLines(heights.region, [&](int line) {
        for (int sample = 0; sample < size.samples; ++sample)
            heights.at(line, sample) = static_cast<float>(2500 * fractalHills(line, sample, 640, 9, 0.58));
    });
    NewTiff file(
        path, size, 1, GDT_Float32,
        {"TILED=YES", "BLOCKXSIZE=1024", "BLOCKYSIZE=1024", "COMPRESS=DEFLATE", "PREDICTOR=3", "NUM_THREADS=ALL_CPUS"});
    std::array transform{west.longitude - marginDegrees,
                         1 / postsPerDegree,
                         0.0,
                         north.latitude + marginDegrees,
                         0.0,
                         -1 / postsPerDegree};
    file.dataset().SetGeoTransform(transform.data());
    file.dataset().SetProjection(SRS_WKT_WGS84_LAT_LONG);
    file.write(heights.data, posts.view.pitchBytes());
}

void writeClouds(const std::string& path, Region part, int bands) {
    std::vector<std::uint8_t> pixels(part.pixels() * bands);
    parallelLines(part, [&](int line) {
        std::uint8_t* pixel = &pixels[std::int64_t{line - part.line} * part.samples * bands];
        for (int sample = part.sample; sample < part.endSample(); ++sample) {
            const double level = 420 * fractalHills(line, sample, 96, 4, 0.8) - 90;
            const std::uint64_t noise = demos::randomBits(0, line, sample);
            for (int colour = 0; colour < std::min(bands, 3); ++colour) {
                const auto grain = static_cast<double>(noise >> (8 * colour) & 7);
                *pixel++ = static_cast<std::uint8_t>(std::clamp(level + 12 * colour + grain, 0.0, 255.0));
            }
            if (bands == 4) *pixel++ = (noise >> 32) % 10 == 0 ? 0 : 255;
        }
    });
    std::vector options{bands >= 3 ? "PHOTOMETRIC=RGB" : "PHOTOMETRIC=MINISBLACK"};
    if (bands == 4) options.push_back("ALPHA=YES");
    NewTiff(path, part.size(), bands, GDT_Byte, options).write(pixels.data(), std::int64_t{part.samples} * bands);
}

void writeSamples(const std::string& path, ConstView samples) {
    NewTiff(path, samples.region.size(), 1, static_cast<GDALDataType>(io::gdalTypeOf(samples.type)), {})
        .write(samples.data, samples.pitchBytes());
}

}  // namespace burstlens::bench
