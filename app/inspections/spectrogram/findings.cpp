#include "app/inspections/spectrogram/findings.h"

#include <fmt/format.h>

#include "app/inspections/json.h"

namespace burstlens::inspections {
namespace {

io::Json selectionJson(const RecordingSelection& selection, const SpectrogramScene& scene) {
    const Interval time = scene.timeOf(selection.samples);
    return {{"first_sample", selection.samples.first},
            {"samples", selection.samples.count()},
            {"start_s", time.from},
            {"end_s", time.to},
            {"duration_s", static_cast<double>(selection.samples.count()) / scene.rateHz()},
            {"low_hz", selection.band.from},
            {"high_hz", selection.band.to},
            {"bandwidth_hz", selection.band.length()}};
}

io::Json signalJson(const SignalMeasurement& signal) {
    const std::optional<Interval>& burst = signal.burst;
    return {{"start_s", burst ? io::Json(burst->from) : io::Json()},
            {"end_s", burst ? io::Json(burst->to) : io::Json()},
            {"duration_s", burst ? io::Json(burst->length()) : io::Json()},
            {"frequency_hz", orNull(signal.frequencyHz)},
            {"occupied_bandwidth_hz", signal.occupied ? io::Json(signal.occupied->length()) : io::Json()},
            {"power_dbfs", signal.powerDb},
            {"snr_db", orNull(signal.snrDb)}};
}

Table listAnnotations(const SpectrogramFindings& findings) {
    const bool hasRate = findings.scene.hasRate();
    Table table{
        .heading = {.key = "label", .title = "Annotation"},
        .columns = {{.key = "start_s", .title = hasRate ? "Start (s)" : "First sample", .decimals = hasRate ? 6 : 0},
                    {.key = "duration_s", .title = hasRate ? "Duration (s)" : "Samples", .decimals = hasRate ? 6 : 0}}};
    if (hasRate)
        table.columns.insert(table.columns.end(), {{.key = "centre_mhz", .title = "Centre (MHz)", .decimals = 4},
                                                   {.key = "bandwidth_khz", .title = "Width (kHz)", .decimals = 1}});
    const std::span<const SignalAnnotation> all = findings.recording.allAnnotations();
    for (const SignalAnnotation& annotation : all.first(std::min(all.size(), mostListedAnnotations))) {
        const auto [time, band] = findings.scene.boxOf(annotation);
        const std::string name =
            nameOf(annotation).empty() ? std::to_string(table.rows.size() + 1) : nameOf(annotation);
        table.rows.push_back({.key = name,
                              .title = name,
                              .values = {time.from, time.length(), band.middle() / 1e6, band.length() / 1e3}});
        table.rows.back().values.resize(table.columns.size());
    }
    return table;
}

void summariseCursors(const RecordingSelection& selection, const SpectrogramScene& scene, Summary& summary) {
    const Interval time = scene.timeOf(selection.samples);
    const auto at = [&](double seconds) { return scene.scaledTime(seconds, time.length() / 1e3).text(); };
    const auto edge = [&](double hertz) { return scene.scaledFrequency(hertz, selection.band.length() / 1e3).text(); };
    summary.facts.insert(
        summary.facts.end(),
        {{"Selected time",
          fmt::format("{} from {} to {}", scene.scaledTime(time.length()).text(), at(time.from), at(time.to))},
         {"Selected samples",
          fmt::format("{} from {}", countText(selection.samples.count()), countText(selection.samples.first))},
         {"Selected band", fmt::format("{} from {} to {}", scene.scaledFrequency(selection.band.length()).text(),
                                       edge(selection.band.from), edge(selection.band.to))}});
    if (selection.crossesStretches())
        summary.warnings.push_back(fmt::format(
            "The selection crosses a retune or a gap, so only samples {} to {} are measured, or exported as a band.",
            countText(selection.inStretch.first), countText(selection.inStretch.end - 1)));
}

void summariseSignal(const SignalMeasurement& signal, const SpectrogramScene& scene, Summary& summary) {
    std::vector<Fact>& facts = summary.facts;
    if (signal.burst) {
        facts.push_back({"Burst start", scene.scaledTime(signal.burst->from, signal.timeResolution).text()});
        facts.push_back({"Burst duration", scene.scaledTime(signal.burst->length(), signal.timeResolution).text()});
    } else {
        facts.push_back({"Burst edges", "none in the selection"});
    }
    if (signal.frequencyHz && signal.occupied) {
        facts.push_back({"Frequency", scene.scaledFrequency(*signal.frequencyHz, signal.binHz / 10).text()});
        facts.push_back(
            {"Occupied bandwidth", scene.scaledFrequency(signal.occupied->length(), signal.binHz / 10).text() +
                                       (signal.isBandUnresolved() ? " or less, at this FFT size" : "")});
    } else {
        summary.warnings.emplace_back("Nothing in the selection stands above the noise, so it has no frequency.");
    }
    facts.push_back({"Power", fixedText(signal.powerDb, 1) + " dBFS"});
    if (signal.snrDb) facts.push_back({"SNR in the band", fixedText(*signal.snrDb, 1) + " dB"});
    if (signal.burstIsCut)
        summary.warnings.emplace_back("The burst reaches an end of the selection, and may be longer.");
}

}  // namespace

const std::string& nameOf(const SignalAnnotation& annotation) {
    return annotation.label.empty() ? annotation.comment : annotation.label;
}

io::Json toJson(const SpectrogramFindings& findings) {
    const SpectrogramScene& scene = findings.scene;
    io::Json annotations = io::Json::array();
    for (const SignalAnnotation& annotation : findings.recording.allAnnotations()) {
        const auto [time, band] = scene.boxOf(annotation);
        annotations.push_back({{"label", annotation.label},
                               {"comment", annotation.comment},
                               {"start_s", time.from},
                               {"end_s", time.to},
                               {"low_hz", band.from},
                               {"high_hz", band.to}});
    }
    return {{"samples", findings.recording.samples},
            {"sample_rate_hz", orNull(findings.recording.rateHz)},
            {"centre_frequency_hz", orNull(findings.recording.centreHz)},
            {"duration_s", scene.whole().time.to},
            {"fft_size", findings.fftSize},
            {"bin_hz", scene.rateHz() / findings.fftSize},
            {"power_range_dbfs", {findings.powerRange.low, findings.powerRange.high}},
            {"selection", findings.selection ? selectionJson(*findings.selection, scene) : io::Json()},
            {"signal", findings.signal ? signalJson(*findings.signal) : io::Json()},
            {"annotations", annotations}};
}

Summary summarise(const SpectrogramFindings& findings) {
    const SpectrogramScene& scene = findings.scene;
    const Interval band = scene.whole().frequency;
    const auto edge = [&](double hertz) { return scene.scaledFrequency(hertz, scene.rateHz() / 1e3).text(); };
    Summary summary{.facts = {{"Length", scene.scaledTime(scene.whole().time.to).text()},
                              {"Band", edge(band.from) + " to " + edge(band.to)},
                              {"Resolution",
                               fmt::format("{} by {}", scene.scaledFrequency(scene.rateHz() / findings.fftSize).text(),
                                           scene.scaledTime(findings.fftSize / scene.rateHz()).text())}},
                    .table = listAnnotations(findings),
                    .foundValues = {{powerMaxFlag, findings.powerRange.high}, {powerMinFlag, findings.powerRange.low}}};
    if (const std::size_t count = findings.recording.allAnnotations().size(); count > mostListedAnnotations)
        summary.facts.push_back(
            {"Annotations", fmt::format("{}, of which the table has the first {}",
                                        countText(static_cast<std::int64_t>(count)), mostListedAnnotations)});
    if (findings.recording.samples < findings.fftSize)
        summary.warnings.push_back(
            fmt::format("The recording has only {} samples, fewer than the FFT size, so its power reads low. Choose a "
                        "smaller size.",
                        countText(findings.recording.samples)));
    if (!scene.hasRate())
        summary.warnings.emplace_back(
            "The sample rate is not known, so times count samples, and frequencies are in cycles a sample.");
    if (findings.selection) summariseCursors(*findings.selection, scene, summary);
    if (findings.signal) summariseSignal(*findings.signal, scene, summary);
    return summary;
}

}  // namespace burstlens::inspections
