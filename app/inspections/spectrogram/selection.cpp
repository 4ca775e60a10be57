#include "app/inspections/spectrogram/selection.h"

#include <fmt/format.h>

#include "app/geometry/instant.h"
#include "app/io/sigmf/sigmf.h"
#include "app/radio/narrowing.h"

namespace burstlens::inspections {
namespace {

constexpr std::int64_t samplesPerWrite = 1 << 20;

bool overlap(Interval a, Interval b) { return a.from < b.to && b.from < a.to; }

/// A capture as it stands some samples after its start.
Capture advanced(Capture capture, std::int64_t samples, std::optional<double> rateHz) {
    if (samples == 0) return capture;
    if (capture.globalIndex) *capture.globalIndex += samples;
    const std::optional<Instant> start = parseInstant(capture.datetime);
    const double seconds = rateHz ? static_cast<double>(samples) / *rateHz : 0;
    constexpr double longestSeconds = 1e8;  // An Instant spans a few centuries.
    capture.datetime.clear();
    if (start && rateHz && seconds < longestSeconds)
        capture.datetime = instantText(*start + std::chrono::nanoseconds(std::llround(seconds * 1e9))) + 'Z';
    return capture;
}

/// The captures under some samples, counted from the first of those.
std::vector<Capture> capturesUnder(const Recording& recording, SampleRange range) {
    std::vector<Capture> captures;
    std::optional<double> centreHz;
    for (Capture capture : recording.captures) {
        if (capture.start >= range.end) break;
        if (capture.centreHz) centreHz = capture.centreHz;
        capture.centreHz = centreHz;
        if (capture.start <= range.first) {
            captures.clear();
            capture = advanced(capture, range.first - capture.start, recording.rateHz);
        }
        capture.start = std::max<std::int64_t>(0, capture.start - range.first);
        captures.push_back(capture);
    }
    return captures;
}

/// The annotations that touch some samples and a band, cut to those samples and counted at `scale` times their rate.
std::vector<SignalAnnotation> annotationsUnder(const Recording& recording, const SpectrogramScene& scene,
                                               SampleRange range, std::optional<Interval> band, double scale) {
    const auto scaled = [&](std::int64_t sample) {
        return static_cast<std::int64_t>(scale *
                                         static_cast<double>(std::clamp(sample, range.first, range.end) - range.first));
    };
    std::vector<SignalAnnotation> kept;
    for (SignalAnnotation annotation : recording.allAnnotations()) {
        const std::int64_t end = annotation.start + std::max<std::int64_t>(1, annotation.count);
        if (annotation.start >= range.end || end <= range.first) continue;
        const Interval own = scene.boxOf(annotation).frequency;
        if (band && !overlap(own, *band)) continue;
        if (band && annotation.lowHz) std::tie(annotation.lowHz, annotation.highHz) = std::pair(own.from, own.to);
        annotation.count = scaled(annotation.start + annotation.count) - scaled(annotation.start);
        annotation.start = scaled(annotation.start);
        kept.push_back(std::move(annotation));
    }
    return kept;
}

/// The samples as they are stored. An annotation remembers the band.
Recording cutOut(const Recording& recording, const SpectrogramScene& scene, SampleRange range,
                 std::optional<Interval> band) {
    Recording part = sliced(recording, range.first, range.end);
    part.captures = capturesUnder(recording, range);
    std::vector<SignalAnnotation> annotations = annotationsUnder(recording, scene, range, std::nullopt, 1);
    if (band && scene.hasRate())
        annotations.insert(annotations.begin(),
                           {.count = part.samples, .lowHz = band->from, .highHz = band->to, .label = "Selection"});
    part.annotations = std::make_shared<const std::vector<SignalAnnotation>>(std::move(annotations));
    return part;
}

Recording narrowedToBand(const Recording& recording, const SpectrogramScene& scene,
                         const RecordingSelection& selection) {
    if (!scene.hasRate()) throw InvalidArgument(recording.path + ": --narrow needs its rate. Give --sample-rate");
    const SampleRange range = selection.inStretch;
    const Interval band = selection.band;
    Recording part = radio::narrowed(sliced(recording, range.first, range.end),
                                     band.middle() - selection.stretch.centreHz.value(), band.length());
    if (part.samples == 0)
        throw InvalidArgument(recording.path + ": the selection is too short to hold one sample of so narrow a band");
    const std::vector<Capture> captures = capturesUnder(recording, range);
    part.captures = {{.centreHz = band.middle(), .datetime = captures.empty() ? "" : captures.front().datetime}};
    part.annotations = std::make_shared<const std::vector<SignalAnnotation>>(
        annotationsUnder(recording, scene, range, band, part.rateHz.value() / scene.rateHz()));
    return part;
}

}  // namespace

RecordingSelection::RecordingSelection(const Recording& recording, const SpectrogramScene& scene,
                                       const SpectrogramSettings& settings)
    : samples(settings.time ? samplesDuring(recording, *settings.time) : SampleRange{0, recording.samples}) {
    std::vector<Stretch> candidates = scene.stretches();
    std::erase_if(candidates, [&](const Stretch& candidate) {
        return candidate.end <= samples.first || candidate.first >= samples.end ||
               (settings.frequency && !overlap(scene.bandOf(candidate), *settings.frequency));
    });
    if (candidates.empty()) {
        const Interval recorded = scene.bandOf(scene.stretchAt(samples.first));
        throw InvalidArgument(fmt::format("{}: --frequency {} lies outside the {} to {} that were recorded",
                                          recording.path, intervalText(settings.frequency),
                                          scene.scaledFrequency(recorded.from, scene.rateHz() / 1e3).text(),
                                          scene.scaledFrequency(recorded.to, scene.rateHz() / 1e3).text()));
    }
    const Stretch cut = stretchUnder(candidates, samples.first, samples.end);
    stretch = scene.stretchAt(cut.first);
    inStretch = {cut.first, cut.end};
    band = scene.bandOf(stretch);
    if (const auto& wanted = settings.frequency)
        band = {std::max(band.from, wanted->from), std::min(band.to, wanted->to)};
}

void writeSelection(const Recording& recording, const SpectrogramSettings& settings, const Output& output,
                    Context& context) {
    const SpectrogramScene scene(recording);
    const RecordingSelection selection(recording, scene, settings);
    const bool narrows = settings.narrows && settings.frequency;
    const Recording part = narrows ? narrowedToBand(recording, scene, selection)
                                   : cutOut(recording, scene, selection.samples, settings.frequency);
    std::vector<Fact> record = output.record;
    record.push_back({"first-sample", std::to_string(narrows ? selection.inStretch.first : selection.samples.first)});
    io::writeSigmfMeta(output.file, part, record);

    // A narrow band's sample is made of many, and the job should stay quick to cancel.
    const double share = part.rateHz.value_or(1) / scene.rateHz();
    const std::int64_t atOnce = std::max<std::int64_t>(1, std::llround(share * samplesPerWrite));
    io::PieceWriter writer(output.file);
    std::string bytes;
    for (std::int64_t first = 0; first < part.samples; first += atOnce) {
        context.checkpoint({"Exporting", static_cast<double>(first) / static_cast<double>(part.samples)});
        bytes.resize(std::min(atOnce, part.samples - first) * part.format.bytes());
        part.readBytes(first, std::as_writable_bytes(std::span(bytes)));
        writer.write(bytes);
    }
    writer.finish();
}

}  // namespace burstlens::inspections
