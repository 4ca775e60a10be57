#include "app/bench/bench_files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <random>

#include "app/bench/synthetic_rasters.h"
#include "app/demos/synthetic_product.h"
#include "app/engine/file_error.h"
#include "app/engine/md5.h"
#include "app/engine/text.h"
#include "app/io/output/output_file.h"
#include "app/io/readers.h"
#include "gpu/bench/benchmark.h"
#include "gpu/bench/speckle.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::bench {
namespace {

namespace fs = std::filesystem;

/// Otherwise a timed command would wait for the disk to take the inputs, when it commits its own output.
void flushFileSystem(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    syncfs(descriptor);
    close(descriptor);
}

void makeFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw FileError(folder.string(), "the folder cannot be made: " + lowerCase(error.message()));
}

}  // namespace

BenchFiles::BenchFiles(std::string keptFolder, std::vector<std::string> annotation, Context& context)
    : kept_(std::move(keptFolder)), annotation_(std::move(annotation)), context_(context) {
    if (!kept_.empty()) makeFolder(kept_);
}

BenchFiles::~BenchFiles() {
    std::error_code ignored;
    if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
}

std::string BenchFiles::scratch() {
    if (scratch_.empty()) {
        const fs::path parent = kept_.empty() ? fs::temp_directory_path() : kept_;
        scratch_ = parent / fmt::format("burstlens-bench-{}", std::random_device()());
        makeFolder(scratch_ / "unfinished");
    }
    return scratch_.string();
}

std::vector<std::string> BenchFiles::provide(const std::vector<std::string>& names,
                                             const std::function<void(const std::vector<std::string>&)>& write) {
    const fs::path folder = kept_.empty() ? fs::path(scratch()) : kept_;
    std::vector<std::string> paths;
    std::vector<std::string> unfinished;
    for (const std::string& name : names) {
        paths.push_back(folder / name);
        unfinished.push_back(fs::path(scratch()) / "unfinished" / name);
    }
    if (std::ranges::all_of(paths, [](const std::string& path) { return fs::exists(path); })) return paths;
    write(unfinished);
    for (std::size_t index = 0; index < paths.size(); ++index) {
        if (!fs::exists(paths[index])) fs::rename(unfinished[index], paths[index]);
    }
    context_.forget();
    flushFileSystem(folder);
    return paths;
}

std::vector<std::string> BenchFiles::packaged(const std::vector<std::string>& folders, Packaging packaging) {
    if (packaging == Packaging::Folder) return folders;
    std::vector<std::string> names;
    for (const std::string& folder : folders) names.push_back(fs::path(folder).stem().string() + ".zip");
    return provide(names, [&](const std::vector<std::string>& zips) {
        parallelFor(static_cast<int>(zips.size()), [&](int date) { demos::zipFolder(folders[date], zips[date]); });
    });
}

std::vector<std::string> BenchFiles::subswath(Packaging packaging) {
    const std::string stem =
        hasRealAnnotation() ? "bench-" + md5Of(annotation_[0] + '\n' + annotation_[1]).substr(0, 8) : "bench-subswath";
    const auto write = [this](const std::vector<std::string>& dates) {
        if (hasRealAnnotation()) {
            demos::copyAnnotation(annotation_[0], dates[0]);
            demos::copyAnnotation(annotation_[1], dates[1]);
        } else {
            demos::writeSyntheticAnnotation(dates[0], {});
            demos::writeSyntheticAnnotation(dates[1], {.day = 13, .sidewaysMetres = 40, .lateLines = 0.4});
        }
        demos::fillWithSpeckle(dates[0], dates[1], trueShiftLines, context_);
    };
    return packaged(provide({stem + "-1.SAFE", stem + "-2.SAFE"}, write), packaging);
}

std::vector<std::string> BenchFiles::stack() {
    return provide({"bench-stack-1.SAFE", "bench-stack-2.SAFE", "bench-stack-3.SAFE"},
                   [this](const std::vector<std::string>& dates) {
                       demos::writeSyntheticAnnotation(dates[0], {});
                       for (const int date : {1, 2}) {
                           demos::writeSyntheticAnnotation(dates[date],
                                                           {.day = 1 + 12 * date, .sidewaysMetres = 20.0 * date});
                           demos::fillWithSpeckle(dates[0], dates[date], 0, context_, 1 + date);
                       }
                   });
}

std::vector<std::string> BenchFiles::frame(Packaging packaging) {
    const auto write = [this](const std::vector<std::string>& dates) {
        for (int swath = 0; swath < 3; ++swath) addSwath(swath, dates);
    };
    return packaged(provide({"bench-frame-1.SAFE", "bench-frame-2.SAFE"}, write), packaging);
}

/// Simulates a swath as a pair of its own, and moves it into the frame's products.
void BenchFiles::addSwath(int index, const std::vector<std::string>& frame) {
    constexpr int sharedSamples = 1000;
    demos::SyntheticSwath first{.lateLines = 450.0 * index, .name = fmt::format("IW{}", index + 1)};
    first.nearDelay += index * (first.samples - sharedSamples) / first.samplingRate;
    demos::SyntheticSwath second = first;
    second.day = 13;
    second.sidewaysMetres = 40;
    const std::array own{scratch() + "/first-swath.SAFE", scratch() + "/second-swath.SAFE"};
    demos::writeSyntheticAnnotation(own[0], first);
    demos::writeSyntheticAnnotation(own[1], second);
    demos::fillWithSpeckle(own[0], own[1], trueShiftLines, context_);
    for (std::size_t date = 0; date < own.size(); ++date) {
        demos::writeSyntheticAnnotation(frame.at(date), date == 0 ? first : second);
        const fs::path samples = *fs::directory_iterator(own.at(date) + "/measurement");
        fs::create_directories(frame.at(date) + "/measurement");
        fs::rename(samples, fs::path(frame.at(date)) / "measurement" / samples.filename());
        fs::remove_all(own.at(date));
    }
}

std::string BenchFiles::dem(const std::string& product) {
    const auto write = [&](const std::vector<std::string>& paths) {
        const Product opened = io::openProduct(product);
        std::vector<GeoPoint> ground;
        for (const RadarChannel& channel : opened.satelliteDate()->channels) {
            for (const GridPoint& point : channel.annotation->grid) ground.push_back(point.ground);
        }
        writeMountains(paths[0], ground);
    };
    return provide({fs::path(product).stem().string() + "-dem.tif"}, write)[0];
}

std::vector<std::string> BenchFiles::burstPair() {
    return provide({"bench-burst-1.tif", "bench-burst-2.tif"}, [](const std::vector<std::string>& paths) {
        const PairTiles pair = makeSpeckle({.size = burstBenchmarkSize, .coherence = demos::syntheticCoherence});
        writeSamples(paths[0], pair.reference.view);
        writeSamples(paths[1], pair.secondary.view);
    });
}

std::string BenchFiles::greyPicture() {
    return provide({"bench-grey.tif"}, [](const std::vector<std::string>& paths) {
        writeClouds(paths[0], Region::of(squarePictureSize), 1);
    })[0];
}

std::string BenchFiles::colourPicture() {
    return provide({"bench-rgba.tif"}, [](const std::vector<std::string>& paths) {
        writeClouds(paths[0], Region::of(squarePictureSize), 4);
    })[0];
}

std::vector<std::string> BenchFiles::photographs() {
    return provide({"bench-photograph-1.tif", "bench-photograph-2.tif"}, [](const std::vector<std::string>& paths) {
        writeClouds(paths[0], Region::of(surfBenchmarkSize), 3);
        writeClouds(paths[1], Region::of(surfBenchmarkSize).moved(0, photographShift), 3);
    });
}

std::string BenchFiles::recording() {
    return provide({"bench-recording.ci16"}, [](const std::vector<std::string>& paths) {
        constexpr int pieces = 1250;
        std::string noise(8'000'000, '\0');
        std::ranges::generate(noise,
                              [random = std::minstd_rand(1)]() mutable { return static_cast<char>(random() >> 8); });
        io::OutputFile file(paths[0]);
        io::PieceWriter writer(file);
        for (int piece = 0; piece < pieces; ++piece) writer.write(noise);
        writer.finish();
        file.commit();
    })[0];
}

}  // namespace burstlens::bench
