#include "tests/support/pictures.h"

#include <gdal_priv.h>

#include "app/io/gdal/gdal_access.h"
#include "tests/support/pixels.h"

namespace burstlens::testing {

void writeBands(const QString& path, Size size, int bands, const char* type,
                const std::function<double(int, int, int)>& value, RasterOptions options) {
    GDALDriverManager& drivers = *GetGDALDriverManager();
    const GDALDatasetUniquePtr memory(drivers.GetDriverByName("MEM")->Create("", size.samples, size.lines, bands,
                                                                             GDALGetDataTypeByName(type), nullptr));
    for (int band = 0; band < bands; ++band) {
        std::vector<double> values;
        forPixels(Region::of(size), [&](int line, int sample) { values.push_back(value(band, line, sample)); });
        require(
            memory->GetRasterBand(band + 1)->RasterIO(GF_Write, 0, 0, size.samples, size.lines, values.data(),
                                                      size.samples, size.lines, GDT_Float64, 0, 0, nullptr) == CE_None,
            "GDAL failed");
        if (options.noData) memory->GetRasterBand(band + 1)->SetNoDataValue(*options.noData);
    }
    if (OGRSpatialReference crs; options.transform && io::readCrs(options.crs, crs)) {
        memory->SetGeoTransform(options.transform->data());
        memory->SetSpatialRef(&crs);
    }
    options.creation.push_back(nullptr);
    const GDALDatasetUniquePtr file(
        drivers.GetDriverByName(options.driver)
            ->CreateCopy(qUtf8Printable(path), memory.get(), FALSE, options.creation.data(), nullptr, nullptr));
    require(file != nullptr, "a test file cannot be written");
}

double texture(double line, double sample, int seed) {
    const auto corner = [seed](double y, double x, int scale) {
        auto bits =
            static_cast<std::uint64_t>(static_cast<std::int64_t>(y * 100003 + x * 17 + scale * 1e9 + seed * 1e11));
        for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15;
        return std::ldexp(static_cast<double>(bits >> 40), -24) - 0.5;
    };
    double sum = 0;
    for (const int scale : {5, 11, 23}) {
        const double y = std::floor(line / scale);
        const double x = std::floor(sample / scale);
        const auto ease = [](double t) { return t * t * (3 - 2 * t); };
        const double across = ease(sample / scale - x);
        sum +=
            std::lerp(std::lerp(corner(y, x, scale), corner(y, x + 1, scale), across),
                      std::lerp(corner(y + 1, x, scale), corner(y + 1, x + 1, scale), across), ease(line / scale - y));
    }
    return std::round(127.5 + 84 * sum);
}

double largestDifference(const StoredRaster& a, const StoredRaster& b) {
    if (a.bands.empty() || a.bands.size() != b.bands.size() || a.size() != b.size()) return INFINITY;
    double largest = 0;
    for (int band = 0; band < std::ssize(a.bands); ++band) {
        forPixels(Region::of(a.size()), [&](int line, int sample) {
            const double first = a.at(band, line, sample);
            const double second = b.at(band, line, sample);
            largest = std::isnan(first) != std::isnan(second) ? INFINITY : std::fmax(largest, std::abs(first - second));
        });
    }
    return largest;
}

}  // namespace burstlens::testing
