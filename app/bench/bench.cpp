#include "app/bench/bench.h"

#include <fmt/format.h>

#include <QImage>

#include "app/bench/file_case.h"
#include "app/bench/new_process.h"
#include "app/bench/peers.h"
#include "app/demos/synthetic_product.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/json.h"
#include "app/io/readers.h"
#include "app/session/open_data.h"
#include "gpu/runtime/elapsed.h"
#include "gpu/runtime/system.h"

namespace burstlens::bench {
namespace {

/// From the files to the ESD result and the statistics of the whole coherence mosaic, within this process. No tile is
/// cached.
Measurement measurePair(Packaging packaging, BenchFiles& files, Context& outer) {
    const std::vector<std::string> paths = files.subswath(packaging);
    std::vector<double> times;
    std::string workload;
    for (double total = 0; times.size() < 3 && total < 10e3; total += times.back()) {
        std::filesystem::remove_all(files.cacheHome());
        const auto start = std::chrono::steady_clock::now();
        Context context(outer.device(), onePassBudget(outer.device()));
        const Context::Scope scope(context, outer.hooks());
        const session::OpenData data = session::openData(io::openProducts(paths), {});
        const inspections::Result coherence = inspections::coherenceInspection().analyse(
            data.input, inspections::coherenceInspection().defaults(), context);
        const inspections::Result esd =
            inspections::esdInspection().analyse(data.input, inspections::esdInspection().defaults(), context);
        times.push_back(millisecondsSince(start));
        checkAnswer("pair's shift", esd.findings<inspections::EsdFindings>()->before.combined.shift.value_or(0),
                    trueShiftLines, 0.0005);
        checkAnswer("pair's coherence", coherence.findings<inspections::CoherenceFindings>()->mean.value_or(0),
                    demos::syntheticCoherence, 0.03);
        const SegmentLayout& layout = data.input.stack()->layout;
        workload = fmt::format("{} to ESD and coherence, {} x {}x{}, {} annotation",
                               packaging == Packaging::Zip ? "deflated zips" : "folders", layout.segments.size(),
                               layout.segments[0].lines, layout.size.samples,
                               files.hasRealAnnotation() ? "real" : "synthetic");
    }
    std::ranges::sort(times);
    return {.workload = fmt::format("{}, peak host memory {} MiB", workload, countText(peakHostMemory() >> 20)),
            .milliseconds = times[times.size() / 2]};
}

/// The share of a screenshot that has strong colours. The window's own parts are grey, and the demo's picture is not.
double colourfulShare(const QImage& screenshot) {
    constexpr int leastSaturation = 100;
    double count = 0;
    for (int y = 0; y < screenshot.height(); ++y) {
        for (int x = 0; x < screenshot.width(); ++x)
            count += screenshot.pixelColor(x, y).hsvSaturation() > leastSaturation ? 1 : 0;
    }
    return count / std::max(1, screenshot.width() * screenshot.height());
}

Measurement measureStart(BenchFiles& files, Context& context) {
    const std::string screenshot = files.scratch() + "/start.png";
    const std::vector<std::string> demo{"demo", "tops", "--device", context.device().id(), "--screenshot", screenshot};
    const double time = Stopwatch(context.stream()).milliseconds([&] { runProgram(demo); });
    checkAnswer("share of the screenshot that the picture fills",
                colourfulShare(QImage(QString::fromStdString(screenshot))), 0.5, 0.4);
    return {"a new process, until it has shown the demo with its result, saved a screenshot and ended", time};
}

std::vector<FileCase> fileCases() {
    std::vector<FileCase> cases{
        {"pair", [](BenchFiles& files, Context& context) { return measurePair(Packaging::Folder, files, context); }},
        {"pair_zip", [](BenchFiles& files, Context& context) { return measurePair(Packaging::Zip, files, context); }},
        {"start", measureStart}};
    for (const std::vector<FileCase>& group : {jobCases(), sliderCases(), largeFileCases()})
        cases.insert(cases.end(), group.begin(), group.end());
    return cases;
}

bool isWanted(const std::string& name, const std::vector<std::string>& asked) {
    const auto has = [&](const std::string& word) { return std::ranges::count(asked, word) > 0; };
    return has(name) || (has("jobs") && name.starts_with("job_")) || (has("sliders") && name.starts_with("slider"));
}

std::vector<std::string> operatorNames() {
    std::vector<std::string> names;
    for (const BenchmarkCase& known : operatorBenchmarks()) names.push_back(known.name);
    return names;
}

io::Json toJson(const std::string& name, const Measurement& measurement) {
    return {{"name", name},
            {"ms", measurement.milliseconds},
            {"peer", measurement.peer.empty() ? io::Json() : io::Json(measurement.peer)},
            {"peer_ms", measurement.peer.empty() ? io::Json() : io::Json(measurement.peerMilliseconds)},
            {"floor_ms", inspections::orNull(measurement.floorMilliseconds)},
            {"compute_ms", inspections::orNull(measurement.computeMilliseconds)},
            {"first_frame_ms", inspections::orNull(measurement.firstFrameMilliseconds)},
            {"longest_stall_ms", inspections::orNull(measurement.longestStallMilliseconds)},
            {"workload", measurement.workload}};
}

}  // namespace

std::vector<std::string> benchmarkNames() {
    std::vector<std::string> names = operatorNames();
    for (const FileCase& known : fileCases()) names.push_back(known.name);
    names.insert(names.end(), {"jobs", "sliders"});
    return names;
}

io::Json runBenchmarks(const session::BenchRequest& request, Context& context,
                       const std::function<void(const std::string&)>& print) {
    std::vector<std::string> asked = request.cases;
    if (asked.empty()) {
        asked = operatorNames();
        asked.insert(asked.end(), {"pair", "slider", "start"});
    }
    BenchFiles files(request.keptFolder, request.annotation, context);
    // The benchmarks' zips leave nothing in the user's own cache.
    qputenv("XDG_CACHE_HOME", files.cacheHome().c_str());
    const Stopwatch stopwatch(context.stream());
    print(tableHeading(stopwatch));
    io::Json json{{"copy_bandwidth_gb_s", stopwatch.bytesPerSecond() / 1e9}, {"cases", io::Json::array()}};
    const auto report = [&](const std::string& name, Measurement measurement) {
        addOpenCvPeer(name, stopwatch, measurement);
        print(tableRow(name, measurement));
        json["cases"].push_back(toJson(name, measurement));
    };
    for (const auto& [name, run] : operatorBenchmarks()) {
        if (isWanted(name, asked)) report(name, run(stopwatch));
    }
    for (const auto& [name, run] : fileCases()) {
        if (isWanted(name, asked)) report(name, run(files, context));
    }
    return json;
}

}  // namespace burstlens::bench
