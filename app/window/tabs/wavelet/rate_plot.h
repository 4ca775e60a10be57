#pragma once

#include "app/inspections/wavelet/findings.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {

/// PSNR against bits per pixel, with the present result as a point. The PSNR is against the clean picture if there is
/// one.
PlotContent ratePlot(const inspections::RateCurves& curves, const inspections::WaveletFindings& found, double step);

/// The quantiser step that gives about that rate, or 0 for a rate that needs no quantiser.
double stepForRate(const inspections::RateCurves& curves, double bitsPerPixel);

}  // namespace burstlens::window
