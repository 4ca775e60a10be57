#pragma once

#include <complex>

#include "app/engine/raster.h"
#include "app/inspections/result.h"

namespace burstlens::inspections {

/// The part of a real or complex raster that a spectrum is taken of.
struct SpectrumSignal {
    RasterPtr raster;
    Region region;
    RasterPtr mask;  ///< Above 0 inside. Null for all of the region.
};

/// Welch's estimate, in FFT order. Its mean over the bins is the mean power of the valid pixels, and of a real image
/// their variance.
struct PowerSpectrum {
    Size size;
    std::vector<double> power;
    double averages = 0;  ///< Segments, less the share that is not valid. With none, the power is 0.

    std::int64_t bytes() const { return std::ssize(power) * 8; }
    /// In dB, with 0 Hz at (lines/2, samples/2). NaN where there is no power.
    std::vector<float> centredDecibels() const;
    /// Of a spectrum along one axis, whose sampling rate is `rate`.
    Curve curve(double rate) const;
    /// The correlation of neighbouring samples. Its angle is the spectrum's centroid. The power is raised to `exponent`
    /// first.
    std::complex<double> lagOne(double exponent = 1) const;
};

/// Segments are no larger than the region. It is remembered.
std::shared_ptr<const PowerSpectrum> powerSpectrum(const SpectrumSignal& signal, Size segment, Context& context);

/// Azimuth spectra of blocks of lines, each averaged over range.
struct Spectrogram {
    int step = 0;  ///< Lines from one block to the next.
    double firstCentre = 0;
    std::vector<PowerSpectrum> blocks;

    std::int64_t bytes() const { return std::ssize(blocks) * blocks.at(0).bytes(); }
    /// By how many turns a line the centroid rises with each line. None without three blocks that agree on it.
    std::optional<double> slope() const;
};

std::shared_ptr<const Spectrogram> spectrogramOf(const SpectrumSignal& signal, int blockLines, Context& context);

/// In a TOPS burst, Doppler sweeps about a tenth of the band in this many lines. Longer blocks would smear it.
inline constexpr int sweepLines = 16;

}  // namespace burstlens::inspections
