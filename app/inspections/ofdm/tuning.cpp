#include "app/inspections/ofdm/tuning.h"

#include <fmt/format.h>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/radio/host_grid.h"
#include "app/radio/resampling.h"

namespace burstlens::inspections {
namespace {

constexpr int usualSize = 512;
/// A rate this close to one of LTE's is used as it is. A receiver's clock may be as far off.
constexpr double rateTolerance = 1e-4;
/// A lower rate cuts into the synchronisation signals.
constexpr double lowestRateHz = 64 * lteSubcarrierHz;
/// It bounds the input that one resampled block needs.
constexpr double highestRateHz = 1e9;

struct Search {
    OfdmFormat format;
    std::optional<radio::FoundCell> found;
    std::optional<radio::PrefixTiming> timing;
};

/// The format whose prefixes show best, among those that the choices leave.
Search searchPrefixes(const Recording& recording, std::optional<int> size, std::optional<bool> extended) {
    Search best{{size.value_or(usualSize), extended.value_or(false)}};
    std::vector<Iq> samples =
        recording.read(0, std::min<std::int64_t>(recording.samples, radio::searchedSubframes * 15 *
                                                                        std::int64_t{size.value_or(usualSize)}));
    radio::normalise(samples);
    for (const int fftSize : lteFftSizes) {
        for (const bool longer : {false, true}) {
            if (size.value_or(fftSize) != fftSize || extended.value_or(longer) != longer) continue;
            const auto timing = radio::findPrefixes(samples, {fftSize, longer});
            if (timing && (!best.timing || timing->likeness > best.timing->likeness))
                best = {{fftSize, longer}, {}, timing};
        }
    }
    return best;
}

bool isRateOfSize(double rateHz, int fftSize) {
    return std::abs(rateHz / (fftSize * lteSubcarrierHz) - 1) < rateTolerance;
}

std::string rateText(double rateHz) { return roughText(rateHz / 1e6, 7) + " MS/s"; }

/// For a rate that is none of LTE's, the smallest size that keeps the whole recorded band, or else the largest.
std::optional<int> chooseFftSize(const Recording& recording, const TuningSettings& settings) {
    if (settings.fftSize) return settings.fftSize;
    if (recording.grid) return recording.grid->fftSize;
    if (!recording.rateHz) return std::nullopt;
    for (const int size : lteFftSizes) {
        if (isRateOfSize(*recording.rateHz, size) || size * lteSubcarrierHz > *recording.rateHz) return size;
    }
    return lteFftSizes.back();
}

void requireResamplable(const Recording& recording, bool isGrid) {
    const double rateHz = recording.rateHz.value();
    const std::string start = recording.path + ": its rate of " + rateText(rateHz);
    if (isGrid) throw InvalidArgument(start + " is none of LTE's, so the grid needs an FFT size (--fft-size)");
    if (rateHz < lowestRateHz || rateHz > highestRateHz)
        throw InvalidArgument(start + " is outside the " + rateText(lowestRateHz) + " to " + rateText(highestRateHz) +
                              " at which LTE is read. If that rate is wrong, give --sample-rate");
}

void requireFormatOfGrid(const Recording& recording, OfdmFormat format) {
    if (!recording.grid || *recording.grid == format) return;
    throw InvalidArgument(fmt::format("{}: this grid has an FFT size of {} and the {} prefix", recording.path,
                                      recording.grid->fftSize, recording.grid->extendedPrefix ? "extended" : "normal"));
}

Search searchWaveform(const Recording& waveform, std::optional<int> size, std::optional<bool> extended,
                      Context& context) {
    return *context.remember(makeKey("cell search", size, extended, waveform.key), [&] {
        Search search = searchPrefixes(waveform, size, extended);
        search.found = radio::findCell(waveform, search.format.fftSize, extended, context.hooks().cancel);
        if (search.found) search.format = search.found->cell.format;
        return search;
    });
}

std::string noCellWarning(bool guessesOffsets, bool prefixesShow) {
    std::string warning = "No LTE cell is found, so there is no cell_id and nothing is equalised.";
    if (!guessesOffsets) return warning;
    if (!prefixesShow) return warning + " No prefixes show either, so an offset that is not given is 0.";
    return warning +
           " The prefixes give the symbols' timing, but not which begins a subframe, and the frequency offset only "
           "within half a subcarrier.";
}

}  // namespace

Tuning::Tuning(const Recording& recording, const TuningSettings& settings, Context& context)
    : stretch(chooseStretch(recording, settings)), modulates(settings.modulates || recording.grid) {
    std::optional<int> size = chooseFftSize(recording, settings);
    std::optional<bool> extended = settings.extendedPrefix;
    selectInput(recording, settings);
    waveform = input;
    if (modulates) {
        format = {size.value_or(usualSize), extended.value_or(recording.grid && recording.grid->extendedPrefix)};
        size = format.fftSize;
        extended = format.extendedPrefix;
        requireFormatOfGrid(recording, format);
        if (!settings.modulates) warnings.emplace_back("The file holds a grid, so it is modulated.");
        waveform = modulated(input, format);
    }
    const Search search = searchWaveform(waveform, size, extended, context);
    format = search.format;
    found = search.found;
    rateHz = input.rateHz.value_or(format.fftSize * lteSubcarrierHz);
    fileRateHz = recording.rateHz.value_or(rateHz);
    offsetInFile = stretch.first;
    if (!modulates) chooseOffsets(settings, search.timing);
    countSubframes(settings);
    if (found) {
        fitCellToRecording();
    } else {
        const bool guessesOffsets = !modulates && (!settings.offset || !settings.cfoHz);
        warnings.push_back(noCellWarning(guessesOffsets, search.timing.has_value()));
        if (settings.time && !modulates)
            warnings.emplace_back("Only the chosen time is searched, and a cell needs about 10 ms of it.");
    }
}

void Tuning::selectInput(const Recording& recording, const TuningSettings& settings) {
    input = sliced(recording, stretch.first, stretch.end);
    if (settings.time) {
        if (input.samples < samplesDuring(recording, *settings.time).count())
            warnings.push_back(fmt::format(
                "The chosen time crosses a retune or a gap, so only samples {} to {} are analysed and exported.",
                countText(stretch.first), countText(stretch.end - 1)));
    } else if (input.samples < recording.samples) {
        warnings.push_back(
            fmt::format("Only samples {} to {} are analysed and exported: they run from capture {} without a retune or "
                        "a gap. --capture chooses another.",
                        countText(stretch.first), countText(stretch.end - 1), stretch.firstCapture));
    }
    const std::optional<int> size = chooseFftSize(recording, settings);
    if (!size || !recording.rateHz || recording.grid || isRateOfSize(*recording.rateHz, *size)) return;
    const double lteRateHz = *size * lteSubcarrierHz;
    if (settings.fftSize) {
        warnings.push_back(fmt::format(
            "An FFT size of {} goes with {}, and the file has {}. It is not resampled, because --fft-size is given.",
            *size, rateText(lteRateHz), rateText(*recording.rateHz)));
        return;
    }
    requireResamplable(recording, modulates);
    input = radio::resampled(input, lteRateHz);
    resamples = true;
    warnings.push_back("The recording is resampled from " + rateText(*recording.rateHz) + " to LTE's " +
                       rateText(lteRateHz) + ". Positions count the file's own samples.");
}

void Tuning::chooseOffsets(const TuningSettings& settings, const std::optional<radio::PrefixTiming>& timing) {
    const int length = format.subframeSamples();
    int period = length;
    double subcarriers = 0;
    if (found) {
        offset = found->frameStart % length;
        subcarriers = found->frequency;
    } else if (timing) {
        period = format.extendedPrefix ? length / 12 : length / 2;
        offset = timing->offset;
        subcarriers = timing->frequency;
    }
    // A start just before the file's is within the search's error, and not worth the loss of a subframe.
    if (period - offset <= format.fftSize / 128 && (input.samples - offset) / length < input.samples / length)
        offset = 0;
    // Adding zero turns −0 into 0.
    cfoHz = settings.cfoHz.value_or(std::round(subcarriers * rateHz / format.fftSize) + 0.0);
    offsetInFile = std::llround(inFile(offset));
    if (!settings.offset) return;
    offsetInFile = static_cast<std::int64_t>(*settings.offset);
    if (offsetInFile < stretch.first && settings.time)
        throw InvalidArgument(fmt::format("{}: the offset of {} lies before the chosen time, which starts at sample {}",
                                          input.path, countText(offsetInFile), countText(stretch.first)));
    if (offsetInFile < stretch.first)
        throw InvalidArgument(fmt::format("{}: the offset of {} lies before capture {}, which starts at sample {}",
                                          input.path, countText(offsetInFile), stretch.firstCapture,
                                          countText(stretch.first)));
    offset = std::llround(static_cast<double>(offsetInFile - stretch.first) * (rateHz / fileRateHz));
}

void Tuning::countSubframes(const TuningSettings& settings) {
    const std::int64_t needed = modulates ? format.symbols() * format.fftSize : format.subframeSamples();
    if (input.samples - offset < needed) {
        const std::int64_t held = std::max<std::int64_t>(0, stretch.end - offsetInFile);
        throw InvalidArgument(fmt::format(
            "{}: {} is shorter than one subframe: that takes {} samples at an FFT size of {}, and it has {}{}",
            input.path, settings.time ? "the chosen time" : "it",
            countText(std::llround(inFile(needed)) - stretch.first), format.fftSize, countText(held),
            offsetInFile > 0 ? " after the offset of " + countText(offsetInFile) : ""));
    }
    subframes = static_cast<int>((input.samples - offset) / needed);
    trailingInFile = stretch.end - std::llround(inFile(offset + subframes * needed));
    if (trailingInFile > 0)
        warnings.push_back(fmt::format("The last {} samples are a trailing part of a subframe, and are left out.",
                                       countText(trailingInFile)));
}

void Tuning::fitCellToRecording() {
    radio::LteCell& cell = found.value().cell;
    // Resampling to a higher rate adds subcarriers that were never recorded.
    const int recordedBins = static_cast<int>(format.fftSize * std::min(1.0, fileRateHz / rateHz));
    cell.blocks = std::min(cell.blocks, radio::bandwidthsOf(std::max(recordedBins, lteFftSizes[0])).back());
    const std::optional<radio::Mib>& mib = found.value().mib;
    if (!mib) {
        warnings.emplace_back(
            "The MIB cannot be decoded, so the antenna ports and the resource blocks are guesses from the reference "
            "signals.");
    } else if (mib->blocks > cell.blocks) {
        warnings.push_back(
            fmt::format("The cell has {} resource blocks and is wider than the recording. Its central {} are measured.",
                        mib->blocks, cell.blocks));
    }
}

int Tuning::cellBlocks() const {
    const radio::FoundCell& own = found.value();
    return own.mib ? own.mib->blocks : own.cell.blocks;
}

double Tuning::inFile(std::int64_t sample) const {
    return static_cast<double>(stretch.first) + static_cast<double>(sample) * (fileRateHz / rateHz);
}

int Tuning::numberOf(int subframe) const {
    const std::int64_t count =
        std::llround(static_cast<double>(startOf(subframe) - found.value().frameStart) / format.subframeSamples());
    return static_cast<int>((count % radio::subframesPerFrame + radio::subframesPerFrame) % radio::subframesPerFrame);
}

}  // namespace burstlens::inspections
