#include <fmt/format.h>
#include <sys/resource.h>

#include "app/bench/file_case.h"
#include "app/bench/new_process.h"
#include "app/demos/synthetic_product.h"
#include "app/engine/measures.h"
#include "app/engine/text.h"
#include "app/inspections/json.h"
#include "app/io/readers.h"

namespace burstlens::bench {
namespace {

namespace fs = std::filesystem;

using Arguments = std::vector<std::string>;

constexpr double coherenceTolerance = 0.03;
constexpr double shiftTolerance = 0.0005;

struct Job {
    Arguments arguments;
    std::function<void(const io::Json& result)> check;
    /// Whether the zips' seek points are in the user's cache. If not, each run has an empty one.
    bool wasOpenedBefore = false;
};

/// The command as a user would type it in the folder of its files.
std::string commandText(const Arguments& arguments) {
    std::string text = "burstlens";
    for (const std::string& argument : arguments) text += ' ' + fs::path(argument).filename().string();
    return text;
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// The median of five runs, or of three if they are slow, after one that brings the files into the page cache.
Measurement measureJob(const Job& job, BenchFiles& files, const Device& device) {
    constexpr double slowMilliseconds = 4000;
    Arguments arguments = job.arguments;
    arguments.insert(arguments.end(), {"--json", "--device", device.id()});
    const std::size_t runs = runProgram(arguments).milliseconds > slowMilliseconds ? 3 : 5;
    std::vector<double> whole;
    std::vector<double> computing;
    while (whole.size() < runs) {
        if (!job.wasOpenedBefore) fs::remove_all(files.cacheHome());
        const FinishedProcess finished = runProgram(arguments);
        const io::Json result = io::Json::parse(finished.output);
        job.check(result);
        whole.push_back(finished.milliseconds);
        computing.push_back(result.at("timing_ms").at("compute"));
    }
    const auto [least, most] = std::ranges::minmax(whole);
    return {.workload = fmt::format("{}; {} runs from {:.0f} to {:.0f} ms{}", commandText(job.arguments), runs, least,
                                    most, job.wasOpenedBefore ? ", with cached seek points" : ""),
            .milliseconds = medianOf(whole),
            .computeMilliseconds = medianOf(computing)};
}

void checkCoherence(const io::Json& result) {
    checkAnswer("mean coherence", result.at("mean"), demos::syntheticCoherence, coherenceTolerance);
}

void checkCorrectedCoherence(const io::Json& result) {
    checkCoherence(result);
    checkAnswer("applied shift", result.at("applied_shift_lines"), trueShiftLines, shiftTolerance);
}

void checkMapFile(const std::string& path, std::size_t band, Context& context) {
    const Picture map = io::openProduct(path).image()->bands.at(band).picture();
    const Moments coherence = momentsOf(map.grey(), context);
    checkAnswer("map's coherence", coherence.mean(), demos::syntheticCoherence, coherenceTolerance);
    // The scene lies at an angle in its map.
    const double covered = static_cast<double>(coherence.count) / static_cast<double>(map.size().pixels());
    checkAnswer("share of the map that has data", covered, 0.7, 0.2);
    context.forget();
}

Measurement measureMapJob(const std::vector<std::string>& dates, const Arguments& more, BenchFiles& files,
                          Context& context) {
    const std::string map = files.scratch() + "/map.tif";
    Arguments arguments{"coherence", dates[0],    dates[1], "--dem", files.dem(dates[0]), "--apply-esd", "--looks",
                        "2x8",       "--geocode", "-o",     map};
    arguments.insert(arguments.end(), more.begin(), more.end());
    Measurement measurement = measureJob({arguments, checkCorrectedCoherence}, files, context.device());
    checkMapFile(map, 0, context);
    return measurement;
}

Measurement measureEsdJob(BenchFiles& files, Context& context) {
    const std::vector<std::string> zips = files.subswath(Packaging::Zip);
    const auto check = [](const io::Json& result) {
        checkAnswer("shift", result.at("shift_lines"), trueShiftLines, shiftTolerance);
    };
    return measureJob({{"esd", zips[0], zips[1]}, check}, files, context.device());
}

Measurement measureLastBurstJob(BenchFiles& files, Context& context) {
    const std::vector<std::string> zips = files.subswath(Packaging::Zip);
    const std::size_t last = io::openProduct(zips[0]).satelliteDate()->channels[0].segments.size();
    return measureJob({.arguments = {"coherence", zips[0], zips[1], "--bursts", std::to_string(last)},
                       .check = checkCoherence,
                       .wasOpenedBefore = true},
                      files, context.device());
}

Measurement measureDemJob(BenchFiles& files, Context& context) {
    const std::vector<std::string> dates = files.subswath(Packaging::Folder);
    Arguments arguments{"coherence", dates[0], dates[1], "--apply-esd"};
    const Measurement level = measureJob({arguments, checkCorrectedCoherence}, files, context.device());
    arguments.insert(arguments.end(), {"--dem", files.dem(dates[0])});
    Measurement measurement = measureJob({arguments, checkCorrectedCoherence}, files, context.device());
    measurement.peer = "the same without a DEM";
    measurement.peerMilliseconds = level.milliseconds;
    return measurement;
}

Measurement measureCoherenceJob(BenchFiles& files, Context& context) {
    const std::vector<std::string> pair = files.burstPair();
    return measureJob({{"coherence", pair[0], pair[1]}, checkCoherence}, files, context.device());
}

Measurement measureWaveletJob(BenchFiles& files, Context& context) {
    const auto check = [](const io::Json& result) {
        checkAnswer("round trip's error", result.at("max_roundtrip_error"), 0, 1e-3);
        // The picture's grain is even among eight levels.
        checkAnswer("noise", result.at("noise_sigma"), 2.3, 0.3);
    };
    return measureJob({{"wavelet", files.greyPicture(), "--levels", "3"}, check}, files, context.device());
}

Measurement measureBlurJob(BenchFiles& files, Context& context) {
    const auto check = [](const io::Json& result) {
        checkAnswer("share of holes", result.at("holes").get<double>() / squarePictureSize.pixels(), 0.1, 0.001);
        // The blur takes away the grain, and a little of the texture.
        checkAnswer("RMS difference", result.at("rms_difference"), 2.6, 0.4);
    };
    return measureJob({{"blur", files.colourPicture(), "--radius", "6"}, check}, files, context.device());
}

Measurement measureLimitedFrameJob(BenchFiles& files, Context& context) {
    const std::vector<std::string> dates = files.frame(Packaging::Folder);
    const std::string map = files.scratch() + "/frame.tif";
    const FinishedProcess finished =
        runProgram({"interferogram", dates[0], dates[1], "--swath", "all", "--apply-esd", "--geocode", "-o", map,
                    "--memory-limit", "2G", "--device", context.device().id()});
    checkMapFile(map, 1, context);
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return {.workload = fmt::format("a new process, from the folders of 3 swaths of 9 bursts to a filtered map "
                                    "with ESD; the largest process of this benchmark so far took {} MiB on the host",
                                    countText(usage.ru_maxrss >> 10)),
            .milliseconds = finished.milliseconds};
}

}  // namespace

std::vector<FileCase> jobCases() {
    const auto subswathToMap = [](Packaging packaging) {
        return [packaging](BenchFiles& files, Context& context) {
            return measureMapJob(files.subswath(packaging), {}, files, context);
        };
    };
    const auto frameToMap = [](BenchFiles& files, Context& context) {
        return measureMapJob(files.frame(Packaging::Zip), {"--swath", "all"}, files, context);
    };
    return {{"job_esd", measureEsdJob},
            {"job_map", subswathToMap(Packaging::Zip)},
            {"job_map_folders", subswathToMap(Packaging::Folder)},
            {"job_frame", frameToMap},
            {"job_last_burst", measureLastBurstJob},
            {"job_dem", measureDemJob},
            {"job_coherence", measureCoherenceJob},
            {"job_wavelet", measureWaveletJob},
            {"job_blur", measureBlurJob},
            {"frame_map", measureLimitedFrameJob}};
}

}  // namespace burstlens::bench
