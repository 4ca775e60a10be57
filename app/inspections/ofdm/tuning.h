#pragma once

#include "app/inspections/parameters.h"
#include "app/radio/cell_search.h"

namespace burstlens {

/// How a recording is cut into subframes: what the user fixes, and the rest as the search finds it.
struct Tuning {
    Recording waveform;  ///< The file, or what its grid modulates to.
    bool modulates = false;
    OfdmFormat format;
    double rateHz = 0;
    std::int64_t offset = 0;
    double cfoHz = 0;
    int subframes = 0;  ///< Whole ones, and at least one.
    std::optional<FoundCell> found;
    std::vector<std::string> warnings;

    /// Throws FileError if the recording holds no whole subframe, or has a rate that is not LTE's.
    Tuning(const Recording& recording, const Parameters& parameters, Context& context);

    double turnsPerSample() const { return cfoHz / rateHz; }
    std::int64_t startOf(int subframe) const { return offset + std::int64_t{subframe} * format.subframeSamples(); }
    /// The subframe's number within its frame. It needs a cell.
    int numberOf(int subframe) const;
    /// Of the file, after the last whole subframe.
    std::int64_t trailing = 0;
};

std::vector<Parameter> tuningParameters();

}  // namespace burstlens
