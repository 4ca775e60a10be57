#pragma once

#include <QString>
#include <optional>

#include "app/inspections/esd/findings.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {

/// @file
/// The plots of shifts have the tolerance, the ambiguity and, for a simulation, the truth.

PlotContent overlapsPlot(const inspections::EsdFindings& found);
PlotContent alongRangePlot(const inspections::EsdFindings& found);
PlotContent sweepPlot(const inspections::EsdFindings& found);
/// None until the details are there.
std::optional<PlotContent> doubleDifferencePlot(const inspections::EsdFindings& found);

/// "1–2", from the bursts' numbers.
QString overlapName(const SegmentLayout& layout, const Overlap& overlap);

}  // namespace burstlens::window
