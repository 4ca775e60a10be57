#include "gpu/bench/benchmark.h"

#include <chrono>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "gpu/runtime/buffer.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens {

Stopwatch::Stopwatch(Stream& stream) : stream_(stream) {
    // Far larger than any cache.
    const Region region{0, 0, stream.device().isCuda() ? 8192 : 4096, 16384};
    const Tile from = Tile::allocate(region, SampleType::Float32, stream);
    const Tile to = Tile::allocate(region, SampleType::Float32, stream);
    fillWithNoData(from.view, stream);
    bytesPerSecond_ =
        2e3 * static_cast<double>(from.buffer.bytes()) / milliseconds([&] { copyPixels(from.view, to.view, stream); });
}

double Stopwatch::milliseconds(const std::function<void()>& work) const {
    const auto once = [&] {
        const auto start = std::chrono::steady_clock::now();
        work();
        stream_.synchronize();
        return millisecondsSince(start);
    };
    once();
    std::vector<double> times;
    for (double total = 0; times.size() < 5 || (total < 500 && times.size() < 200); total += times.back()) {
        times.push_back(once());
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

std::vector<BenchmarkCase> operatorBenchmarks() {
    std::vector<BenchmarkCase> cases = radarBenchmarks();
    for (BenchmarkCase& next : imageBenchmarks()) cases.push_back(std::move(next));
    cases.push_back({"ofdm", measureOfdm});
    return cases;
}

void checkAnswer(const std::string& what, double measured, double expected, double tolerance) {
    if (std::abs(measured - expected) <= tolerance) return;
    std::ostringstream message;
    message << "the benchmark's " << what << " is " << measured << " and should be " << expected;
    throw Error(message.str());
}

std::string tableHeading(const Stopwatch& stopwatch) {
    std::ostringstream text;
    text << stopwatch.stream().device().name << ", copying at " << std::fixed << std::setprecision(1)
         << stopwatch.bytesPerSecond() / 1e9 << " GB/s\n"
         << "case                                    ms  floor ms   ratio  workload";
    return text.str();
}

std::string tableRow(const std::string& name, const Measurement& measurement) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(3) << std::left << std::setw(32) << name << std::right << std::setw(10)
         << measurement.milliseconds;
    if (const auto floor = measurement.floorMilliseconds) {
        text << std::setw(10) << *floor << std::setprecision(2) << std::setw(8) << measurement.milliseconds / *floor;
    } else {
        text << std::setw(18) << "";
    }
    text << "  " << measurement.workload;
    if (measurement.computeMilliseconds)
        text << "; it computes for " << std::setprecision(1) << *measurement.computeMilliseconds << " ms";
    if (!measurement.peer.empty())
        text << "; " << measurement.peer << " takes " << std::setprecision(3) << measurement.peerMilliseconds << " ms";
    return text.str();
}

}  // namespace burstlens
