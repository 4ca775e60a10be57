#include "app/inspections/interval.h"

#include <fmt/format.h>

#include <cmath>

#include "app/engine/text.h"
#include "gpu/runtime/errors.h"

namespace burstlens::inspections {
namespace {

/// `units` rise by thousands from `smallest`.
Scaled inBestUnit(double value, double resolution, double smallest, const std::vector<const char*>& units) {
    const double magnitude = std::max(std::abs(value), resolution);
    double size = smallest;
    std::size_t index = 0;
    for (; index + 1 < units.size() && magnitude >= 999.95 * size; ++index) size *= 1000;
    const double step = (resolution > 0 ? resolution : magnitude / 1000) / size;
    const int decimals = step > 0 ? static_cast<int>(std::clamp(-std::floor(std::log10(step) + 1e-4), 0.0, 12.0)) : 0;
    return {.value = value / size, .unit = units[index], .decimals = decimals};
}

}  // namespace

Parameter timeParameter(const std::string& help) {
    return {.name = timeFlag,
            .label = "Time (s)",
            .help = help + ", as FROM,TO in seconds",
            .kind = TextKind::Typed,
            .link = "recording-time",
            .emptyMeans = "All",
            .describesFile = true};
}

Parameter frequencyParameter(const std::string& help) {
    return {.name = frequencyFlag,
            .label = "Frequency (Hz)",
            .help = help + ", as LOW,HIGH in Hz",
            .kind = TextKind::Typed,
            .emptyMeans = "All",
            .describesFile = true};
}

std::optional<Interval> parseInterval(const std::string& flag, const std::string& text) {
    if (text.empty()) return std::nullopt;
    const std::vector<std::string> ends = splitAt(text, ',');
    const std::optional<double> from = parseNumber(ends.front());
    const std::optional<double> to = parseNumber(ends.back());
    if (ends.size() != 2 || !from || !to || *from >= *to)
        throw InvalidArgument(fmt::format(R"(--{} takes two rising numbers, as in {}, not "{}")", flag,
                                          flag == timeFlag ? "0.25,0.3" : "433.9e6,434e6", text));
    return Interval{*from, *to};
}

std::string intervalText(const std::optional<Interval>& interval) {
    return interval ? fmt::format("{},{}", interval->from, interval->to) : std::string();
}

SampleRange samplesDuring(const Recording& recording, Interval time) {
    const double rate = recording.rateHz.value_or(1);
    const auto length = static_cast<double>(recording.samples);
    const auto sampleAt = [&](double seconds) { return std::llround(std::clamp(seconds * rate, 0.0, length)); };
    const SampleRange range{sampleAt(time.from), sampleAt(time.to)};
    if (range.count() <= 0)
        throw InvalidArgument(fmt::format("{}: --time {} holds no sample; the recording lasts {} {}", recording.path,
                                          intervalText(time), roughText(length / rate, 9),
                                          recording.rateHz ? "s" : "samples"));
    return range;
}

std::string Scaled::text() const { return std::string(trimmed(fixedText(value, decimals) + ' ' + unit)); }

Scaled scaledSeconds(double seconds, double resolution) {
    return inBestUnit(seconds, resolution, 1e-6, {"µs", "ms", "s"});
}

Scaled scaledHertz(double hertz, double resolution) { return inBestUnit(hertz, resolution, 1, {"Hz", "kHz", "MHz"}); }

}  // namespace burstlens::inspections
