#include "app/io/sigmf/sigmf_annotations.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/engine/file_error.h"
#include "app/io/sigmf/sigmf_captures.h"

namespace burstlens::io {
namespace {

std::string textOrNothing(const JsonEntry& entry, const std::string& key) {
    return entry.has(key) ? entry[key].text() : std::string();
}

/// An annotation without a count of samples lasts until then.
std::int64_t endOfCaptureAt(const Recording& recording, std::int64_t sample) {
    const auto next = std::ranges::upper_bound(recording.captures, sample, {}, &Capture::start);
    return next != recording.captures.end() ? next->start : recording.samples;
}

SignalAnnotation readAnnotation(const JsonEntry& entry, std::int64_t firstIndex, const Recording& recording) {
    const JsonEntry start = entry["core:sample_start"];
    SignalAnnotation annotation{.start = indexOrZero(entry, "core:sample_start") - firstIndex,
                                .label = textOrNothing(entry, "core:label"),
                                .comment = textOrNothing(entry, "core:comment")};
    if (annotation.start < 0 || annotation.start >= recording.samples) start.fail("lies outside the samples");
    if (annotation.label.empty()) annotation.label = textOrNothing(entry, "core:description");
    annotation.count = entry.has("core:sample_count")
                           ? std::min(indexOrZero(entry, "core:sample_count"), recording.samples - annotation.start)
                           : endOfCaptureAt(recording, annotation.start) - annotation.start;
    if (entry.has("core:freq_lower_edge") || entry.has("core:freq_upper_edge")) {
        const double lower = entry["core:freq_lower_edge"].number();
        const double upper = entry["core:freq_upper_edge"].number();
        annotation.lowHz = std::min(lower, upper);
        annotation.highHz = std::max(lower, upper);
    }
    return annotation;
}

}  // namespace

void readAnnotations(const JsonEntry& metadata, Recording& recording) {
    if (!metadata.has("annotations")) return;
    if (!metadata["annotations"].isList()) {
        recording.warnings.emplace_back("The annotations are left out, because they are not a list.");
        return;
    }
    const std::int64_t firstIndex = firstSampleIndex(metadata);
    std::vector<SignalAnnotation> annotations;
    std::int64_t faults = 0;
    std::string firstFault;
    for (const JsonEntry& entry : metadata["annotations"].items()) {
        try {
            annotations.push_back(readAnnotation(entry, firstIndex, recording));
        } catch (const FileError& error) {
            if (++faults == 1) firstFault = error.what();
        }
    }
    if (faults > 0)
        recording.warnings.push_back(fmt::format("{} of the annotations {} left out. {}.", countText(faults),
                                                 faults == 1 ? "is" : "are", firstFault));
    std::ranges::stable_sort(annotations, {}, &SignalAnnotation::start);
    recording.annotations = std::make_shared<const std::vector<SignalAnnotation>>(std::move(annotations));
}

Json annotationsJson(const Recording& recording) {
    Json all = Json::array();
    for (const SignalAnnotation& annotation : recording.allAnnotations()) {
        Json entry{{"core:sample_start", annotation.start}, {"core:sample_count", annotation.count}};
        if (annotation.lowHz && annotation.highHz)
            entry.update({{"core:freq_lower_edge", *annotation.lowHz}, {"core:freq_upper_edge", *annotation.highHz}});
        if (!annotation.label.empty()) entry["core:label"] = annotation.label;
        if (!annotation.comment.empty()) entry["core:comment"] = annotation.comment;
        all.push_back(std::move(entry));
    }
    return all;
}

}  // namespace burstlens::io
