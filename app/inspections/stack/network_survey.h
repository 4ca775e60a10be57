#pragma once

#include "app/engine/layer.h"
#include "app/inspections/input.h"
#include "app/inspections/stack/findings.h"

namespace burstlens::inspections {

/// @file
/// A stack whose input is a network of unwrapped interferograms.

StackFindings surveyNetwork(const Input& input, const StackSettings& settings, Context& context);

/// The motion from the first date to the last that is joined to it, and the closure errors.
std::vector<Layer> networkLayers(const Input& input, const StackSettings& settings, Context& context);

}  // namespace burstlens::inspections
