#pragma once

#include <optional>

#include "app/inspections/result.h"
#include "app/inspections/spectrum/bands.h"

namespace burstlens::inspections {

enum class SpectrumOf { RadarImage, Picture, Recording };

/// A frequency axis.
struct FrequencyScale {
    double rate = 1;  ///< One turn a sample, in `unit`.
    std::string unit;
    double hertz = 0;  ///< In one unit, or 0 if the rate is not known.
};

struct ImageSpectrum {
    Curve decibels;  ///< Over the scale's unit.
    double bandwidth = 0;
    std::vector<Interference> interference;
};

/// The spectra along one axis.
struct AxisSpectra {
    std::string title;
    FrequencyScale scale;
    std::vector<ImageSpectrum> images;  ///< The reference's, and the secondary's if there is one.
    std::vector<bool> common;           ///< The bins that all of them occupy.
    double commonBandwidth = 0;
    /// Where the measured and the annotated Doppler centroid lie on this axis, if they have a place on it.
    std::optional<double> centroid;
    std::optional<double> annotatedCentroid;
};

/// In turns a line, and turns a line for each line. The centroid is that of the burst's middle, or without a known
/// ramp that of the region's.
struct Doppler {
    std::optional<double> centroid;
    std::optional<double> annotatedCentroid;
    std::optional<double> rate;
    std::optional<double> annotatedRate;
};

struct SpectrumFindings {
    SpectrumOf subject = SpectrumOf::RadarImage;
    std::optional<int> burst;
    Region region;
    AxisSpectra range;
    std::optional<AxisSpectra> azimuth;  ///< A recording has none.
    std::optional<Doppler> doppler;      ///< Only a radar image has it.
    bool derampsWithoutAnnotation = false;
    std::string whyFftOnHost;
};

io::Json toJson(const SpectrumFindings& findings);
Summary summarise(const SpectrumFindings& findings);
std::string toCsv(const SpectrumFindings& findings, std::vector<Fact> record);

}  // namespace burstlens::inspections
