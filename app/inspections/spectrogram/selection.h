#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/spectrogram/scene.h"
#include "app/inspections/spectrogram/settings.h"

namespace burstlens::inspections {

/// What lies between the cursors, as far as it was recorded. A missing pair of cursors takes all there is.
struct RecordingSelection {
    SampleRange samples;
    /// The stretch that holds most of those samples, whole. Of a scan, it is one that has recorded the band.
    Stretch stretch;
    SampleRange inStretch;  ///< The selected samples that it holds, counted from the file's first.
    Interval band;          ///< Within the stretch's.

    /// Throws InvalidArgument if the cursors hold nothing.
    RecordingSelection(const Recording& recording, const SpectrogramScene& scene, const SpectrogramSettings& settings);

    bool crossesStretches() const { return inStretch.count() < samples.count(); }
};

/// Writes the selection as SigMF, with the captures and the annotations that it touches.
void writeSelection(const Recording& recording, const SpectrogramSettings& settings, const Output& output,
                    Context& context);

}  // namespace burstlens::inspections
