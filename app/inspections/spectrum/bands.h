#pragma once

#include "app/inspections/spectrum/power_spectra.h"

/// What a spectrum's curve in dB says, in the units of its axis.
namespace burstlens::inspections {

struct Interference {
    double frequency = 0;  ///< Of its peak.
    double width = 0;
    double excessDb = 0;
};

/// Runs of bins that stand more than `leastDb` above the median of a sixteenth of the spectrum on each side, and
/// further than the scatter of so few `averages` could.
std::vector<Interference> findInterference(const Curve& spectrum, double averages, double leastDb);

/// For each bin, whether it is within 10 dB of the spectrum's upper quartile.
std::vector<bool> occupiedBins(const Curve& spectrum);

}  // namespace burstlens::inspections
