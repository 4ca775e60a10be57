#include "app/bench/bench.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <filesystem>
#include <numeric>
#include <random>

#include "app/bench/large_files.h"
#include "app/bench/peers.h"
#include "app/bench/window_times.h"
#include "app/demos/synthetic_product.h"
#include "app/engine/measures.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/json.h"
#include "app/io/readers.h"
#include "app/session/open_data.h"
#include "gpu/bench/benchmark.h"
#include "gpu/runtime/elapsed.h"
#include "gpu/runtime/system.h"

namespace burstlens::bench {
namespace {

namespace fs = std::filesystem;

constexpr double trueShift = 0.004;

/// A full subswath pair in the temporary folder, made on first use and removed at the end.
class PairOnDisk {
public:
    PairOnDisk(std::vector<std::string> annotation, Context& context)
        : annotation_(std::move(annotation)), context_(context) {}
    PairOnDisk(const PairOnDisk&) = delete;
    PairOnDisk& operator=(const PairOnDisk&) = delete;
    ~PairOnDisk() {
        std::error_code ignored;
        if (!folder_.empty()) fs::remove_all(folder_, ignored);
    }

    /// From the files to the ESD result and the statistics of the whole coherence mosaic, with nothing cached but
    /// the files' pages.
    Measurement measure(bool zipped) {
        const std::vector<std::string> paths = prepare(zipped);
        context_.forget();
        std::vector<double> times;
        std::string workload;
        for (double total = 0; times.size() < 3 && total < 10e3; total += times.back()) {
            const auto start = std::chrono::steady_clock::now();
            Context context(context_.device(), onePassBudget(context_.device()));
            const Context::Scope scope(context, context_.hooks());
            const session::OpenData data = session::openData(io::openProducts(paths), {});
            const inspections::Result coherence = inspections::coherenceInspection().analyse(
                data.input, inspections::coherenceInspection().defaults(), context);
            const inspections::Result esd =
                inspections::esdInspection().analyse(data.input, inspections::esdInspection().defaults(), context);
            times.push_back(millisecondsSince(start));
            checkAnswer("pair's shift", esd.findings<inspections::EsdFindings>()->before.combined.shift.value_or(0),
                        trueShift, 0.0005);
            checkAnswer("pair's coherence", coherence.findings<inspections::CoherenceFindings>()->mean.value_or(0),
                        demos::syntheticCoherence, 0.03);
            const SegmentLayout& layout = data.input.stack()->layout;
            workload =
                fmt::format("{} to ESD and coherence, {} x {}x{}, {} annotation", zipped ? "deflated zips" : "folders",
                            layout.segments.size(), layout.segments[0].lines, layout.size.samples,
                            annotation_.empty() ? "synthetic" : "real");
        }
        std::sort(times.begin(), times.end());
        return {.workload = fmt::format("{}, peak host memory {} MiB", workload, countText(peakHostMemory() >> 20)),
                .milliseconds = times[times.size() / 2]};
    }

    /// The whole subswath is in view, and each window is new.
    Measurement measureSlider() {
        const bool cuda = context_.device().isCuda();
        std::vector<int> widths(cuda ? 45 : 12);
        std::iota(widths.begin(), widths.end(), 20);
        const std::vector<std::string> paths = prepare(false);
        context_.forget();
        WindowTimes times = timeWindow({.paths = paths, .device = context_.device().id()}, widths);
        for (const double centre : std::span(times.centres).subspan(1))
            checkAnswer("frame's coherence", centre, demos::syntheticCoherence, 0.15);
        const auto percentile = [](std::vector<double>& values) {
            std::sort(values.begin(), values.end());
            return values[divideUp<std::size_t>(values.size() * 95, 100) - 1];
        };
        return {.workload =
                    fmt::format("95th percentile of {} new windows to the exact, painted 1920x1080 frame, on the {} "
                                "platform; the first frame in {:.1f} ms; the GUI thread stalls for at most {:.1f} ms",
                                widths.size(), times.platform, percentile(times.firstFrames), times.longestStall),
                .milliseconds = percentile(times.exactFrames)};
    }

    /// Three swaths of nine bursts, with a new process that is held to 2 GiB.
    Measurement measureFrameToMap() {
        const std::array paths{folder() + "/first-frame.SAFE", folder() + "/second-frame.SAFE"};
        for (int swath = 0; swath < 3; ++swath) addSwath(swath, paths);
        const auto start = std::chrono::steady_clock::now();
        runProgram({"interferogram", paths[0], paths[1], "--swath", "all", "--apply-esd", "--geocode", "-o",
                    folder() + "/frame.tif", "--memory-limit", "2G", "--device", context_.device().id()});
        const double milliseconds = millisecondsSince(start);
        const Picture map = io::openProduct(folder() + "/frame.tif").image()->bands.at(1).picture();
        checkAnswer("map's coherence", momentsOf(map.grey(), context_).mean(), demos::syntheticCoherence, 0.03);
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        return {.workload = fmt::format("a new process, from the folders of 3 swaths of 9 bursts to a filtered map "
                                        "with ESD, peak host memory {} MiB",
                                        countText(usage.ru_maxrss >> 10)),
                .milliseconds = milliseconds};
    }

    std::string folder() {
        if (folder_.empty())
            fs::create_directory(folder_ = fs::temp_directory_path() /
                                           ("burstlens-bench-" + std::to_string(std::random_device()())));
        return folder_.string();
    }

private:
    /// Simulates a swath as a pair of its own, and moves it into the frame's products.
    void addSwath(int index, const std::array<std::string, 2>& frame) {
        constexpr int sharedSamples = 1000;
        demos::SyntheticSwath first{.lateLines = 450.0 * index, .name = fmt::format("IW{}", index + 1)};
        first.nearDelay += index * (first.samples - sharedSamples) / first.samplingRate;
        demos::SyntheticSwath second = first;
        second.day = 13;
        second.sidewaysMetres = 40;
        const std::array own{folder() + "/first-swath.SAFE", folder() + "/second-swath.SAFE"};
        demos::writeSyntheticAnnotation(own[0], first);
        demos::writeSyntheticAnnotation(own[1], second);
        demos::fillWithSpeckle(own[0], own[1], trueShift, context_);
        for (std::size_t date = 0; date < own.size(); ++date) {
            demos::writeSyntheticAnnotation(frame.at(date), date == 0 ? first : second);
            const fs::path samples = *fs::directory_iterator(own.at(date) + "/measurement");
            fs::create_directories(frame.at(date) + "/measurement");
            fs::rename(samples, fs::path(frame.at(date)) / "measurement" / samples.filename());
            fs::remove_all(own.at(date));
        }
    }

    std::vector<std::string> prepare(bool zipped) {
        std::vector paths{folder() + "/reference.SAFE", folder() + "/secondary.SAFE"};
        const bool fresh = !fs::exists(paths[0]);
        if (fresh && annotation_.empty()) {
            demos::writeSyntheticAnnotation(paths[0], {});
            demos::writeSyntheticAnnotation(paths[1], {.day = 13, .sidewaysMetres = 40, .lateLines = 0.4});
        }
        for (std::size_t date = 0; fresh && date < annotation_.size(); ++date)
            demos::copyAnnotation(annotation_[date], paths[date]);
        if (fresh) demos::fillWithSpeckle(paths[0], paths[1], trueShift, context_);
        for (std::string& path : paths) {
            if (zipped) demos::zipFolder(path, path + ".zip");
            if (zipped) path += ".zip";
        }
        return paths;
    }

    std::vector<std::string> annotation_;
    Context& context_;
    fs::path folder_;
};

std::vector<BenchmarkCase> allCases(PairOnDisk* pair) {
    std::vector<BenchmarkCase> cases = operatorBenchmarks();
    cases.push_back({"pair", [pair](const Stopwatch&) { return pair->measure(false); }});
    cases.push_back({"pair_zip", [pair](const Stopwatch&) { return pair->measure(true); }});
    cases.push_back({"frame_map", [pair](const Stopwatch&) { return pair->measureFrameToMap(); }});
    cases.push_back({"slider", [pair](const Stopwatch&) { return pair->measureSlider(); }});
    cases.push_back({"start", [pair](const Stopwatch& stopwatch) {
                         const std::vector<std::string> demo{"demo",         "tops",
                                                             "--device",     stopwatch.stream().device().id(),
                                                             "--screenshot", pair->folder() + "/start.png"};
                         return Measurement{
                             "a new process, until it has shown the demo with its result, saved a screenshot and ended",
                             stopwatch.milliseconds([&] { runProgram(demo); })};
                     }});
    for (BenchmarkCase& next : largeFileBenchmarks([pair] { return pair->folder(); })) cases.push_back(std::move(next));
    return cases;
}

}  // namespace

std::vector<std::string> benchmarkNames() {
    std::vector<std::string> names;
    for (const BenchmarkCase& known : allCases(nullptr)) names.push_back(known.name);
    return names;
}

io::Json runBenchmarks(std::vector<std::string> names, const std::vector<std::string>& annotation, Context& context,
                       const std::function<void(const std::string&)>& print) {
    if (names.empty())
        std::erase_if(names = benchmarkNames(), [](const std::string& name) {
            return name == "pair_zip" || name == "frame_map" || name.starts_with("first_view") ||
                   name.starts_with("growth");
        });
    const Stopwatch stopwatch(context.stream());
    print(tableHeading(stopwatch));
    io::Json json{{"copy_bandwidth_gb_s", stopwatch.bytesPerSecond() / 1e9}, {"cases", io::Json::array()}};
    PairOnDisk pair(annotation, context);
    for (const auto& [name, run] : allCases(&pair)) {
        if (std::find(names.begin(), names.end(), name) == names.end()) continue;
        Measurement measurement = run(stopwatch);
        addOpenCvPeer(name, stopwatch, measurement);
        print(tableRow(name, measurement));
        json["cases"].push_back(
            {{"name", name},
             {"ms", measurement.milliseconds},
             {"peer", measurement.peer.empty() ? io::Json() : io::Json(measurement.peer)},
             {"peer_ms", measurement.peer.empty() ? io::Json() : io::Json(measurement.peerMilliseconds)},
             {"floor_ms", inspections::orNull(measurement.floorMilliseconds)},
             {"workload", measurement.workload}});
    }
    return json;
}

}  // namespace burstlens::bench
