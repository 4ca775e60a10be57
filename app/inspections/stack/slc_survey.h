#pragma once

#include "app/inspections/input.h"
#include "app/inspections/stack/findings.h"

namespace burstlens::inspections {

/// Measures the coherence and the shift of each date of a stack with its later neighbours, and judges the dates. Each
/// pair is remembered, so a survey that was cancelled takes up where it stopped.
StackFindings surveySlcs(const Input& input, const StackSettings& settings, Context& context);

}  // namespace burstlens::inspections
