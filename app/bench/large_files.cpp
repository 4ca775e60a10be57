

#include <gdal_priv.h>

#include <filesystem>
#include <random>

#include "app/bench/file_case.h"
#include "app/bench/new_process.h"
#include "app/bench/timed_window.h"
#include "app/engine/file_error.h"
#include "app/inspections/json.h"
#include "app/io/gdal/gdal_access.h"

namespace burstlens::bench {
namespace {

constexpr int tileSide = 512;

/// Blobs and noise around a grey of 128, in tiles that are all alike, and so are its overviews'. A complex file is
/// speckle.
void writeTiled(const std::string& path, Size size, bool complex, bool overviews) {
    const std::array<const char*, 6> options{"TILED=YES",        "BLOCKXSIZE=512", "BLOCKYSIZE=512",
                                             "COMPRESS=DEFLATE", "BIGTIFF=YES",    nullptr};
    const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        path.c_str(), size.samples, size.lines, 1, complex ? GDT_CInt16 : GDT_Byte,
        const_cast<char**>(options.data())));
    if (!file) throw FileError(path, io::gdalMessage("cannot be written"));
    std::array factors{2, 4, 8, 16, 32, 64};
    if (overviews &&
        file->BuildOverviews("NONE", factors.size(), factors.data(), 0, nullptr, nullptr, nullptr) != CE_None)
        throw FileError(path, io::gdalMessage("cannot be written"));
    std::minstd_rand random(1);
    std::vector<std::uint8_t> tile(std::size_t{tileSide} * tileSide * (complex ? sizeof(CInt16) : 1));
    for (int at = 0; at < std::ssize(tile); ++at) {
        const int line = at / tileSide;
        tile[at] = static_cast<std::uint8_t>(
            complex ? random() : 124 + 60 * std::sin(0.11 * line) * std::sin(0.098 * (at % tileSide)) + random() % 9);
    }
    GDALRasterBand& whole = *file->GetRasterBand(1);
    for (int level = -1; level < whole.GetOverviewCount(); ++level) {
        GDALRasterBand& band = level < 0 ? whole : *whole.GetOverview(level);
        const int across = divideUp(band.GetXSize(), tileSide);
        const int count = across * divideUp(band.GetYSize(), tileSide);
        for (int index = 0; index < count; ++index) {
            const Region place = Region{index / across, index % across, 1, 1}
                                     .inPixels({tileSide, tileSide})
                                     .intersected({0, 0, band.GetYSize(), band.GetXSize()});
            if (band.RasterIO(GF_Write, place.sample, place.line, place.samples, place.lines, tile.data(),
                              place.samples, place.lines, band.GetRasterDataType(), 0, std::ssize(tile) / tileSide,
                              nullptr) != CE_None)
                throw FileError(path, io::gdalMessage("cannot be written"));
        }
    }
}

Measurement measureFirstView(const Device& device, const std::string& folder, bool overviews) {
    const std::string path = folder + "/huge.tif";
    writeTiled(path, {40000, 40000}, false, overviews);
    const TimedWindow window({.paths = {path}, .device = device.id()});
    checkAnswer("first view's grey", window.centreOnScale(), 0.5, 0.26);
    return {std::string("a deflated, tiled 40000x40000 GeoTIFF ") + (overviews ? "with" : "without") +
                " overviews, on the " + TimedWindow::platform() + " platform",
            window.firstViewMilliseconds()};
}

Measurement measureFirstSpectrogram(BenchFiles& files, Context& context) {
    const TimedWindow window({.paths = {files.recording()}, .device = context.device().id()});
    // The colours start at the noise floor.
    checkAnswer("noise's place on the colours", window.centreOnScale(), 0.1, 0.2);
    return {"the provisional spectrogram of a 10 GB recording, on the " + TimedWindow::platform() + " platform",
            window.firstViewMilliseconds()};
}

Measurement measureGrowth(const Device& device, const std::string& folder, const std::string& command, const char* key,
                          double expected, double tolerance) {
    const bool pair = command == "coherence";
    const auto timeAt = [&](Size size) {
        const std::string path = folder + "/growth.tif";
        writeTiled(path, size, pair, false);
        std::array<double, 3> times{};
        std::vector<std::string> arguments{command, path, "--json", "--device", device.id()};
        if (pair) arguments.insert(arguments.begin() + 1, path);
        for (double& time : times) {
            const io::Json result = io::Json::parse(runProgram(arguments).output);
            time = result["timing_ms"]["read"].get<double>() + result["timing_ms"]["compute"].get<double>();
            const double value = result.at(key);
            checkAnswer(key,
                        key == std::string_view("count") ? 1e3 * value / static_cast<double>(size.pixels()) : value,
                        expected, tolerance);
        }
        std::filesystem::remove(path);
        std::sort(times.begin(), times.end());
        return times[1];
    };
    const double small = timeAt({4000, 4000});
    return {"the command on a file of 160 million pixels, without the start of its process and device",
            timeAt({12649, 12649}),
            {},
            "a tenth of the pixels",
            small};
}

}  // namespace

std::vector<FileCase> largeFileCases() {
    const auto firstView = [](bool overviews) {
        return [overviews](BenchFiles& files, Context& context) {
            return measureFirstView(context.device(), files.scratch(), overviews);
        };
    };
    std::vector<FileCase> cases{{"first_view", firstView(true)},
                                {"first_view_plain", firstView(false)},
                                {"first_view_recording", measureFirstSpectrogram}};
    const auto addGrowth = [&](const std::string& name, const char* key, double expected, double tolerance) {
        cases.push_back({"growth_" + name, [=](BenchFiles& files, Context& context) {
                             return measureGrowth(context.device(), files.scratch(), name, key, expected, tolerance);
                         }});
    };
    addGrowth("coherence", "mean", 1, 1e-6);
    addGrowth("wavelet", "max_roundtrip_error", 0, 1e-3);
    addGrowth("blur", "rms_difference", 2.7, 0.4);  // The noise, and a little of the blobs.
#if BURSTLENS_WITH_SURF
    addGrowth("surf", "count", 1.1, 0.4);  // In a thousand pixels. One blob takes 915.
#endif
    return cases;
}

}  // namespace burstlens::bench
