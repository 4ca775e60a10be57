#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/spectrum/bands.h"

namespace burstlens {

const Inspection& spectrumInspection();

/// The spectra along one axis, in `unit`.
struct AxisSpectra {
    std::string title;
    std::string unit;
    std::vector<Curve> curves;  ///< The reference's, and the secondary's if there is one.
    std::vector<bool> common;   ///< The bins that all of them occupy.
    std::vector<Interference> interference;
    std::vector<std::pair<std::string, double>> marks;
};

/// The details of its result: range first, and then azimuth, which a recording lacks.
using SpectrumFindings = std::vector<AxisSpectra>;

}  // namespace burstlens
