#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/spectrum/findings.h"
#include "app/inspections/spectrum/power_spectra.h"
#include "app/inspections/spectrum/settings.h"

namespace burstlens::inspections {

/// What the settings choose of the input: a burst or a region of one or both images, with the rates of its axes.
struct SpectrumSubject {
    std::vector<SpectrumSignal> images;  ///< The reference first, in its burst's own lines.
    Sampling sampling;
    std::optional<int> burst;
    Region inScene;
    std::optional<Picture> picture;  ///< Set for a real image.
    bool isRecording = false;

    /// Throws InvalidArgument for a burst that the scene lacks, or a region outside it.
    SpectrumSubject(const Input& input, const SpectrumSettings& settings, Context& context);

    bool hasDoppler() const { return !picture && !isRecording; }
    /// Whether Doppler rises or falls by more than a tenth of the band.
    bool sweeps(Context& context) const;
    /// Without the Doppler ramp that is known, or else without the slope that the reference's spectrogram shows about
    /// its middle.
    SpectrumSignal deramped(std::size_t index, Context& context) const;
};

Doppler dopplerOf(const SpectrumSubject& subject, int length, Context& context);

}  // namespace burstlens::inspections
