#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gpu/runtime/region.h"
#include "gpu/runtime/stream.h"

namespace burstlens {

struct Measurement {
    std::string workload;
    double milliseconds = 0;
    /// The bytes that must be read and written, at the copy bandwidth of the same run.
    std::optional<double> floorMilliseconds;
    /// Another implementation of the same job, timed in the same run. Empty if there is none.
    std::string peer;
    double peerMilliseconds = 0;
    /// Of a command: the part of its time in which it neither starts nor waits for files.
    std::optional<double> computeMilliseconds;
    /// Of a control in the window.
    std::optional<double> firstFrameMilliseconds;
    std::optional<double> longestStallMilliseconds;
};

/// Times work on one stream, beside that device's copy bandwidth.
class Stopwatch {
public:
    explicit Stopwatch(Stream& stream);

    Stream& stream() const { return stream_; }
    /// Bytes read plus bytes written.
    double bytesPerSecond() const { return bytesPerSecond_; }
    double floorMilliseconds(double bytes) const { return 1e3 * bytes / bytesPerSecond_; }

    /// The median over about half a second of runs, and at least five, after one that warms up.
    double milliseconds(const std::function<void()>& work) const;

private:
    Stream& stream_;
    double bytesPerSecond_ = 0;
};

/// `run` throws an Error if its answer is wrong.
struct BenchmarkCase {
    std::string name;
    std::function<Measurement(const Stopwatch&)> run;
};

/// The operators with their data resident: the cases below.
std::vector<BenchmarkCase> operatorBenchmarks();
/// A Sentinel-1 subswath on CUDA, and one burst of it on the CPU.
std::vector<BenchmarkCase> radarBenchmarks();
std::vector<BenchmarkCase> imageBenchmarks();

inline constexpr Size burstBenchmarkSize{1500, 21632};
inline constexpr Size surfBenchmarkSize{2160, 3840};
inline constexpr int surfBenchmarkKeypoints = 20000;
/// Only in a build with SURF.
Measurement measureSurf(const Stopwatch& stopwatch);

Measurement measureOfdm(const Stopwatch& stopwatch);

/// Throws unless the two agree.
void checkAnswer(const std::string& what, double measured, double expected, double tolerance);

/// One line of a table, and its heading.
std::string tableRow(const std::string& name, const Measurement& measurement);
std::string tableHeading(const Stopwatch& stopwatch);

}  // namespace burstlens
