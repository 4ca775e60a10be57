#pragma once

#include "app/inspections/spectrogram/measurement.h"

namespace burstlens::inspections {

struct SpectrogramFindings {
    Recording recording;
    SpectrogramScene scene;
    int fftSize = 0;
    Range powerRange;  ///< Of the colours, in dBFS.
    /// These two are set if there are cursors.
    std::optional<RecordingSelection> selection;
    std::shared_ptr<const SignalMeasurement> signal;
    /// Without cursors, the mean spectrum of frames that are spread over the longest stretch.
    Curve surveyedSpectrum;
};

/// The summary's table has the first annotations, up to this many.
inline constexpr std::size_t mostListedAnnotations = 200;

/// An annotation's label, or else its comment.
const std::string& nameOf(const SignalAnnotation& annotation);

io::Json toJson(const SpectrogramFindings& findings);
Summary summarise(const SpectrogramFindings& findings);

}  // namespace burstlens::inspections
