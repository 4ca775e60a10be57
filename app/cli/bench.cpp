#include "app/cli/bench.h"

#include <filesystem>
#include <random>

#include "app/demos/synthetic_product.h"
#include "app/engine/frame.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/json.h"
#include "gpu/bench/benchmark.h"
#include "gpu/runtime/elapsed.h"
#include "gpu/runtime/system.h"

namespace burstlens {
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
            const Scene scene = makeScene(openDatasets(paths), {});
            const Result coherence = coherenceInspection().analyse(scene, coherenceInspection().defaults(), context);
            const Result esd = esdInspection().analyse(scene, esdInspection().defaults(), context);
            times.push_back(millisecondsSince(start));
            checkAnswer("pair's shift", esd.marks.contains("shift") ? esd.marks.at("shift") : 0, trueShift, 0.0005);
            checkAnswer("pair's coherence", coherence.summary->at("mean").get<double>(), syntheticCoherence, 0.03);
            workload = std::string(zipped ? "deflated zips" : "folders") + " to ESD and coherence, " +
                       std::to_string(scene.pair->bursts.size()) + " x " +
                       sizeText(scene.pair->bursts[0].reference->size()) + ", " +
                       (annotation_.empty() ? "synthetic" : "real") + " annotation";
        }
        std::sort(times.begin(), times.end());
        return {
            workload + ", peak host memory " + countText(peakHostMemory() >> 20) + " MiB", times[times.size() / 2], {}};
    }

    /// From a new window size to the final frame's pixels on the host, with the pair's samples resident.
    Measurement measureSlider() {
        constexpr Size screen{1080, 1920};
        const bool cuda = context_.device().isCuda();
        // On the CPU, as many bursts as stay resident within the pair case's memory.
        const Scene scene =
            makeScene(openDatasets(prepare(false)), {.bursts = cuda ? std::nullopt : std::optional(BurstSpan{1, 3})});
        Context context(context_.device(),
                        std::min(interactiveBudget(context_.device()), std::int64_t{cuda ? 1024 : 3} << 30));
        const Context::Scope scope(context, {context_.hooks().cancel});
        const Size size = scene.pair->size;
        const Viewport whole{0, 0, 1.0 * size.lines / screen.lines, 1.0 * size.samples / screen.samples};
        Parameters parameters = coherenceInspection().defaults();
        std::vector<double> times;
        for (int samples = 9; samples <= (cuda ? 49 : 19); ++samples) {
            const auto start = std::chrono::steady_clock::now();
            parameters.set("window", Size{5, samples});
            const Layer layer = coherenceInspection().layers(scene, parameters, context).at(0);
            Argb centre = 0;
            renderFrame(layer, whole, screen, context, [&](const Frame& frame) {
                if (frame.kind == FrameKind::Final)
                    centre = frame.pixels.as<Argb>().at(screen.lines / 2, screen.samples / 2);
            });
            if (samples > 9) times.push_back(millisecondsSince(start));
            const Palette& palette = paletteOf(layer.colourMap);
            const auto level = static_cast<double>(std::find(palette.begin(), palette.end(), centre) - palette.begin());
            checkAnswer("frame's coherence", level / 256, syntheticCoherence, 0.15);
        }
        std::sort(times.begin(), times.end());
        return {"95th percentile of " + std::to_string(times.size()) + " new windows, " + sizeText(size) +
                    " to a 1920x1080 frame, before Qt draws it",
                times[(times.size() - 1) * 95 / 100],
                {}};
    }

private:
    std::vector<std::string> prepare(bool zipped) {
        const bool fresh = folder_.empty();
        if (fresh) folder_ = fs::temp_directory_path() / ("burstlens-bench-" + std::to_string(std::random_device()()));
        std::vector paths{(folder_ / "reference.SAFE").string(), (folder_ / "secondary.SAFE").string()};
        if (fresh && annotation_.empty()) {
            writeSyntheticAnnotation(paths[0], {});
            writeSyntheticAnnotation(paths[1], {.day = 13, .sidewaysMetres = 40, .lateLines = 0.4});
        }
        for (std::size_t date = 0; fresh && date < annotation_.size(); ++date)
            copyAnnotation(annotation_[date], paths[date]);
        if (fresh) fillWithSpeckle(paths[0], paths[1], trueShift, context_);
        for (std::string& path : paths) {
            if (zipped) zipFolder(path, path + ".zip");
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
    cases.push_back({"slider", [pair](const Stopwatch&) { return pair->measureSlider(); }});
    return cases;
}

}  // namespace

std::vector<std::string> benchmarkNames() {
    std::vector<std::string> names;
    for (const BenchmarkCase& known : allCases(nullptr)) names.push_back(known.name);
    return names;
}

Json runBenchmarks(std::vector<std::string> names, const std::vector<std::string>& annotation, Context& context,
                   const std::function<void(const std::string&)>& print) {
    if (names.empty()) std::erase(names = benchmarkNames(), "pair_zip");
    const Stopwatch stopwatch(context.stream());
    print(tableHeading(stopwatch));
    Json json{{"copy_bandwidth_gb_s", stopwatch.bytesPerSecond() / 1e9}, {"cases", Json::array()}};
    PairOnDisk pair(annotation, context);
    for (const auto& [name, run] : allCases(&pair)) {
        if (std::find(names.begin(), names.end(), name) == names.end()) continue;
        const Measurement measurement = run(stopwatch);
        print(tableRow(name, measurement));
        json["cases"].push_back({{"name", name},
                                 {"ms", measurement.milliseconds},
                                 {"peer", measurement.peer.empty() ? Json() : Json(measurement.peer)},
                                 {"peer_ms", measurement.peer.empty() ? Json() : Json(measurement.peerMilliseconds)},
                                 {"floor_ms", orNull(measurement.floorMilliseconds)},
                                 {"workload", measurement.workload}});
    }
    return json;
}

}  // namespace burstlens
