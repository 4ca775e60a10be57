#include "app/inspections/ofdm/tuning.h"

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/radio/host_grid.h"
#include "app/radio/prefix_timing.h"

namespace burstlens {
namespace {

constexpr int usualSize = 512;

struct Search {
    OfdmFormat format;
    std::optional<FoundCell> found;
    std::optional<PrefixTiming> timing;
};

/// The format whose prefixes show best, among those that the choices leave.
Search searchPrefixes(const Recording& recording, std::optional<int> size, std::optional<bool> extended) {
    Search best{{size.value_or(usualSize), extended.value_or(false)}};
    std::vector<Iq> samples = recording.read(
        0, std::min<std::int64_t>(recording.samples, searchedSubframes * 15 * std::int64_t{size.value_or(usualSize)}));
    normalise(samples);
    for (const int fftSize : lteFftSizes) {
        for (const bool longer : {false, true}) {
            if (size.value_or(fftSize) != fftSize || extended.value_or(longer) != longer) continue;
            const auto timing = findPrefixes(samples, {fftSize, longer});
            if (timing && (!best.timing || timing->likeness > best.timing->likeness))
                best = {{fftSize, longer}, {}, timing};
        }
    }
    return best;
}

std::optional<int> sizeOf(const Recording& recording, const Parameters& parameters) {
    if (!parameters.isDefault("fft-size")) return parseInteger(parameters.text("fft-size"));
    if (recording.grid) return recording.grid->fftSize;
    if (!recording.rateHz) return std::nullopt;
    for (const int size : lteFftSizes) {
        if (std::abs(*recording.rateHz / (size * lteSubcarrierHz) - 1) < 1e-3) return size;
    }
    throw InvalidArgument(recording.path + ": its rate of " + roughText(*recording.rateHz / 1e6, 6) +
                          " MS/s is none of LTE's: 1.92, 3.84, 7.68, 15.36, 23.04 or 30.72. Resample it, or choose an "
                          "FFT size (--fft-size)");
}

}  // namespace

std::vector<Parameter> tuningParameters() {
    std::vector<std::string> sizes{automatic};
    for (const int size : lteFftSizes) sizes.push_back(std::to_string(size));
    Parameter offset = automaticParameter("offset", "Timing offset", "The first prefix sample of the first subframe", 0,
                                          1e12, 0, {.most = 30720});
    Parameter cfo = automaticParameter("cfo", "Frequency offset", "Where the carrier lies in the recording, in Hz",
                                       -2e5, 2e5, 1, {.most = searchedHz});
    offset.whyIdle = cfo.whyIdle = [](const Parameters& all) { return all.isOn("modulate") ? "with --modulate" : ""; };
    return {
        choiceParameter("fft-size", "FFT size", "By default from the sample rate, or else from the prefixes", sizes),
        choiceParameter("prefix", "Cyclic prefix", "14 symbols a subframe, or 12", {automatic, "normal", "extended"}),
        offset,
        cfo,
        {"modulate", "The file is a grid", "Turn a grid into samples", false}};
}

Tuning::Tuning(const Recording& recording, const Parameters& parameters, Context& context)
    : modulates(parameters.isOn("modulate") || recording.grid) {
    std::optional<int> size = sizeOf(recording, parameters);
    std::optional<bool> extended;
    if (!parameters.isDefault("prefix")) extended = parameters.text("prefix") == "extended";
    if (modulates) {
        format = {size.value_or(usualSize), extended.value_or(recording.grid && recording.grid->extendedPrefix)};
        std::tie(size, extended) = std::pair(format.fftSize, format.extendedPrefix);
        if (recording.grid && recording.grid != format)
            throw InvalidArgument(recording.path + ": this grid has an FFT size of " +
                                  std::to_string(recording.grid->fftSize) + " and the " +
                                  (recording.grid->extendedPrefix ? "extended" : "normal") + " prefix");
        if (!parameters.isOn("modulate")) warnings.emplace_back("The file holds a grid, so it is modulated.");
    }
    waveform = modulates ? modulated(recording, format) : recording;
    const Search search = *context.remember(
        joined({"search", std::to_string(size.value_or(0)), extended ? std::to_string(*extended) : "", waveform.key}),
        [&] {
            Search made = searchPrefixes(waveform, size, extended);
            made.found = findCell(waveform, made.format.fftSize, extended, context.hooks().cancel);
            if (made.found) made.format = made.found->cell.format;
            return made;
        });
    format = search.format;
    found = search.found;
    rateHz = recording.rateHz.value_or(format.fftSize * lteSubcarrierHz);
    const int length = format.subframeSamples();
    if (!modulates && (found || search.timing)) {
        const int period = found ? length : format.extendedPrefix ? length / 12 : length / 2;
        offset = found ? found->frameStart % length : search.timing->offset;
        // A start just before the file's is within the search's error, and not worth the loss of a subframe.
        if (period - offset <= format.fftSize / 128 &&
            (recording.samples - offset) / length < recording.samples / length)
            offset = 0;
        cfoHz = std::round((found ? found->frequency : search.timing->frequency) * rateHz / format.fftSize) + 0.0;
    }
    if (!modulates) {
        offset = static_cast<std::int64_t>(parameters.automaticOr("offset", static_cast<double>(offset)));
        cfoHz = parameters.automaticOr("cfo", cfoHz);
    }
    const std::int64_t needed = modulates ? format.symbols() * format.fftSize : length;
    const std::int64_t held = std::max<std::int64_t>(0, recording.samples - offset);
    if (held < needed) {
        throw InvalidArgument(recording.path + ": it is shorter than one subframe: that takes " + countText(needed) +
                              " samples at an FFT size of " + std::to_string(format.fftSize) + ", and it has " +
                              countText(held) + (offset > 0 ? " after the offset of " + countText(offset) : ""));
    }
    subframes = static_cast<int>(held / needed);
    trailing = held % needed;
    if (trailing > 0)
        warnings.push_back("The last " + countText(trailing) +
                           " samples are a trailing part of a subframe, and are left out.");
    if (found) return;
    const bool guesses = !modulates && (parameters.isDefault("offset") || parameters.isDefault("cfo"));
    warnings.push_back(std::string("No LTE cell is found, so there is no cell_id and nothing is equalised.") +
                       (!guesses        ? ""
                        : search.timing ? " The prefixes give the symbols' timing, but not which begins a subframe, "
                                          "and the frequency offset only within half a subcarrier."
                                        : " No prefixes show either, so an offset that is not given is 0."));
}

int Tuning::numberOf(int subframe) const {
    const std::int64_t count =
        std::llround(static_cast<double>(startOf(subframe) - found.value().frameStart) / format.subframeSamples());
    return static_cast<int>((count % subframesPerFrame + subframesPerFrame) % subframesPerFrame);
}

}  // namespace burstlens
