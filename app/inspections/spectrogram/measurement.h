#pragma once

#include "app/engine/context.h"
#include "app/inspections/spectrogram/selection.h"

namespace burstlens::inspections {

/// What a selection holds. Powers are in dBFS.
struct SignalMeasurement {
    /// The strongest burst, between its half-power points. None if the power does not rise and fall.
    std::optional<Interval> burst;
    bool burstIsCut = false;  ///< It reaches an end of the selection.
    double timeResolution = 0;

    // The rest is of the burst, or without one of the whole selection.

    /// The centre of the power that stands above the noise, and the band that holds 99% of that.
    std::optional<double> frequencyHz;
    std::optional<Interval> occupied;
    double binHz = 0;
    double powerDb = 0;           ///< Within the selected band.
    std::optional<double> snrDb;  ///< Of a burst, over the band's power beside it.

    Curve spectrum;  ///< The mean power of each bin, over Hz.
    Curve envelope;  ///< The band's power, over the selection's seconds.

    /// A tone spreads over three or four bins, so a band that narrow is the transform's and not the signal's.
    bool isBandUnresolved() const { return occupied && occupied->length() < 5 * binHz; }
    std::int64_t bytes() const { return 16 * (std::ssize(spectrum.x) + std::ssize(envelope.x)); }
};

/// Reads every selected sample. It is remembered.
std::shared_ptr<const SignalMeasurement> measureSignal(const Recording& recording, const SpectrogramScene& scene,
                                                       const RecordingSelection& selection, int fftSize,
                                                       Context& context);

/// A power in dBFS, with a floor for silence.
double decibelsOfPower(double power);
/// Powers by bin as dBFS over the frequencies of a band.
Curve spectrumOver(Interval band, const std::vector<double>& powers);
/// The power that a share of the bins are below.
double powerBelowShare(std::vector<double> powers, double share);
/// The share of a spectrum's bins that is taken to hold noise alone.
inline constexpr double quietShare = 0.1;

}  // namespace burstlens::inspections
