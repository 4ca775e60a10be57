#include "app/io/sigmf/sigmf_captures.h"

#include <date/date.h>
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

namespace burstlens::io {
namespace {

/// More retunes and gaps than this are counted, and not named one by one.
constexpr int mostNamedDiscontinuities = 5;
/// How far a receiver's sample clock may run from the clock that stamps its captures.
constexpr double clockTolerance = 1e-4;

/// The entries of `captures`, by their first sample in the dataset.
std::multimap<std::int64_t, JsonEntry> capturesByStart(const JsonEntry& metadata) {
    if (!metadata.has("captures")) return {};
    const std::int64_t offset = firstSampleIndex(metadata);
    std::multimap<std::int64_t, JsonEntry> sorted;
    for (const JsonEntry& entry : metadata["captures"].items())
        sorted.emplace(indexOrZero(entry, "core:sample_start") - offset, entry);
    return sorted;
}

struct CaptureTime {
    date::sys_time<std::chrono::microseconds> time;
    double resolutionSeconds = 0;
    std::int64_t sample = 0;
};

std::optional<CaptureTime> parseCaptureTime(const Capture& capture) {
    std::istringstream text(capture.datetime);
    date::sys_time<std::chrono::minutes> minute;
    double seconds = 0;
    text.imbue(std::locale::classic());
    text >> date::parse("%FT%R:", minute) >> seconds;
    if (text.fail() || seconds < 0 || seconds > 61) return std::nullopt;
    const std::size_t point = capture.datetime.find('.');
    const bool toMicroseconds = point != std::string::npos && capture.datetime.size() > point + 6;
    return CaptureTime{.time = minute + std::chrono::microseconds(std::llround(seconds * 1e6)),
                       .resolutionSeconds = toMicroseconds ? 2e-6 : 1e-3,
                       .sample = capture.start};
}

/// Follows the captures in order, and tells what parts each from those before it.
class ContinuityCheck {
public:
    explicit ContinuityCheck(std::optional<double> rateHz) : rateHz_(rateHz) {}

    /// Empty if the capture follows on.
    std::string next(const Capture& capture) {
        std::vector<std::string> causes;
        if (!std::isnan(centreHz_) && capture.centreHz && centreHz_ != *capture.centreHz)
            causes.push_back(fmt::format("a retune from {} to {} MHz", exactText(centreHz_ / 1e6),
                                         exactText(*capture.centreHz / 1e6)));
        if (capture.centreHz) centreHz_ = *capture.centreHz;
        const std::string byIndex = gapByIndex(capture);
        const std::string byTime = gapByTime(capture);
        if (!byIndex.empty()) {
            causes.push_back(byIndex);
            // An older timestamp would show this same gap again at a later capture.
            lastTime_ = parseCaptureTime(capture);
        } else if (!byTime.empty()) {
            causes.push_back(byTime);
        }
        return joined(causes, " and ");
    }

private:
    std::string gapByIndex(const Capture& capture) {
        if (!capture.globalIndex) return {};
        const std::int64_t missing = *capture.globalIndex - capture.start - indexLead_;
        indexLead_ += missing;
        if (missing == 0) return {};
        return fmt::format("{}{} samples", missing > 0 ? "a gap of " : "a step back of ", countText(std::abs(missing)));
    }

    std::string gapByTime(const Capture& capture) {
        const std::optional<CaptureTime> now = parseCaptureTime(capture);
        // Some programs stamp every capture with the time at which the recording began.
        if (!now || (lastTime_ && lastTime_->time == now->time)) return {};
        const std::optional<CaptureTime> before = std::exchange(lastTime_, now);
        if (!before) return {};
        if (!rateHz_) return "what may be a gap, since no sample rate tells whether its time follows on";
        const double recorded = static_cast<double>(now->sample - before->sample) / *rateHz_;
        const double missing = std::chrono::duration<double>(now->time - before->time).count() - recorded;
        const double resolution = std::max(now->resolutionSeconds, before->resolutionSeconds);
        if (std::abs(missing) <= resolution + 1 / *rateHz_ + clockTolerance * recorded) return {};
        return fmt::format("{}{} s", missing > 0 ? "a gap of " : "a step back of ", roughText(std::abs(missing), 6));
    }

    std::optional<double> rateHz_;
    double centreHz_ = NAN;       ///< The last that a capture gave.
    std::int64_t indexLead_ = 0;  ///< How far the receiver's count of samples is ahead of the file's.
    std::optional<CaptureTime> lastTime_;
};

Capture readCapture(std::int64_t start, const JsonEntry& entry) {
    Capture capture{.start = start};
    if (entry.has("core:frequency")) capture.centreHz = entry["core:frequency"].number();
    if (entry.has("core:global_index")) capture.globalIndex = indexOrZero(entry, "core:global_index");
    if (entry.has("core:datetime") && entry["core:datetime"].json().is_string())
        capture.datetime = entry["core:datetime"].text();
    return capture;
}

void warnOfDiscontinuities(Recording& recording) {
    int count = 0;
    for (std::size_t index = 0; index < recording.captures.size(); ++index) {
        const Capture& capture = recording.captures[index];
        if (capture.discontinuity.empty() || ++count > mostNamedDiscontinuities) continue;
        recording.warnings.push_back(
            fmt::format("Capture {} starts at sample {}, after {}. A spectrum across that sample mixes both sides.",
                        index + 1, countText(capture.start), capture.discontinuity));
    }
    if (count > mostNamedDiscontinuities)
        recording.warnings.push_back(
            fmt::format("The captures have {} retunes or gaps in all, which info --json lists.", countText(count)));
}

}  // namespace

std::int64_t indexOrZero(const JsonEntry& parent, const std::string& key) {
    if (!parent.has(key)) return 0;
    const JsonEntry entry = parent[key];
    const double value = entry.number();
    if (value < 0 || value > 0x1p62 || value != std::floor(value)) entry.fail("must be a whole number from 0 to 2^62");
    return entry.json().get<std::int64_t>();
}

std::int64_t firstSampleIndex(const JsonEntry& metadata) {
    if (!metadata.has("captures")) return 0;
    // SigMF counts samples from core:offset. Indices below it can only count from the start of the dataset.
    const std::int64_t offset = indexOrZero(metadata["global"], "core:offset");
    for (const JsonEntry& entry : metadata["captures"].items()) {
        if (indexOrZero(entry, "core:sample_start") < offset) return 0;
    }
    return offset;
}

std::vector<CaptureHeader> readCaptureHeaders(const JsonEntry& metadata) {
    std::vector<CaptureHeader> headers;
    bool isFirst = true;
    for (const auto& [start, entry] : capturesByStart(metadata)) {
        const int bytes = entry.has("core:header_bytes") ? entry["core:header_bytes"].count() : 0;
        if (bytes > 0) headers.push_back({.beforeSample = isFirst ? 0 : start, .bytes = bytes});
        isFirst = false;
    }
    return headers;
}

void readCaptures(const JsonEntry& metadata, Recording& recording) {
    ContinuityCheck continuity(recording.rateHz);
    int beyondEnd = 0;
    for (const auto& [start, entry] : capturesByStart(metadata)) {
        if (start >= recording.samples) {
            ++beyondEnd;
            continue;
        }
        Capture capture = readCapture(start, entry);
        const std::string discontinuity = continuity.next(capture);
        if (!recording.captures.empty()) capture.discontinuity = discontinuity;
        recording.captures.push_back(capture);
    }
    if (beyondEnd > 0)
        recording.warnings.push_back(
            fmt::format("The data ends at sample {}, before {} of the captures that the metadata lists.",
                        countText(recording.samples), countText(beyondEnd)));
    if (recording.captures.empty()) return;
    const Capture& first = recording.captures.front();
    recording.centreHz = first.centreHz;
    if (first.start > 0)
        recording.warnings.push_back(fmt::format(
            "The first capture starts at sample {}, so the metadata does not describe the samples before it.",
            countText(first.start)));
    warnOfDiscontinuities(recording);
}

Json capturesJson(const Recording& recording) {
    std::vector<Capture> captures = recording.captures;
    if (captures.empty()) captures.push_back({.centreHz = recording.centreHz});
    Json all = Json::array();
    for (const Capture& capture : captures) {
        Json entry{{"core:sample_start", capture.start}};
        if (capture.centreHz) entry["core:frequency"] = *capture.centreHz;
        if (capture.globalIndex) entry["core:global_index"] = *capture.globalIndex;
        if (!capture.datetime.empty()) entry["core:datetime"] = capture.datetime;
        all.push_back(std::move(entry));
    }
    return all;
}

}  // namespace burstlens::io
