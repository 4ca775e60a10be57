#pragma once

#include "app/inspections/ofdm/settings.h"
#include "app/inspections/ofdm/stretch.h"
#include "app/radio/cell_search.h"
#include "app/radio/host_grid.h"
#include "app/radio/prefix_timing.h"

namespace burstlens::inspections {

/// How a recording is cut into subframes: what the user fixes, and the rest as the search finds it. Positions count the
/// samples of `waveform`, unless their names say that they are in the file.
struct Tuning {
    Stretch stretch;
    Recording input;     ///< The stretch, resampled if its rate is none of LTE's.
    Recording waveform;  ///< The input, or what its grid modulates to.
    bool modulates = false;
    bool resamples = false;
    OfdmFormat format;
    double rateHz = 0;  ///< Of the waveform.
    double fileRateHz = 0;
    std::int64_t offset = 0;
    std::int64_t offsetInFile = 0;
    std::int64_t trailingInFile = 0;  ///< The samples after the last whole subframe.
    double cfoHz = 0;
    int subframes = 0;  ///< Whole ones, and at least one.
    std::optional<radio::FoundCell> found;
    std::vector<std::string> warnings;

    /// Throws InvalidArgument if the recording holds no whole subframe, or has a rate that cannot hold LTE.
    Tuning(const Recording& recording, const TuningSettings& settings, Context& context);

    double turnsPerSample() const { return cfoHz / rateHz; }
    std::int64_t startOf(int subframe) const { return offset + std::int64_t{subframe} * format.subframeSamples(); }
    /// The resource elements of some subframes, with the carrier offset taken out.
    radio::HostGrid hostGrid(int first, int count) const {
        return {waveform, format, startOf(first), count, turnsPerSample() * format.fftSize};
    }
    /// The subframe's number within its frame. It needs a cell.
    int numberOf(int subframe) const;
    /// The cell's whole width in resource blocks, also where the recording holds less of it. It needs a cell.
    int cellBlocks() const;
    /// Where a sample of the waveform lies among the file's own samples.
    double inFile(std::int64_t sample) const;

private:
    void selectInput(const Recording& recording, const TuningSettings& settings);
    void chooseOffsets(const TuningSettings& settings, const std::optional<radio::PrefixTiming>& timing);
    void countSubframes(const TuningSettings& settings);
    void fitCellToRecording();
};

}  // namespace burstlens::inspections
