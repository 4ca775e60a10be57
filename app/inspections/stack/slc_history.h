#pragma once

#include "app/inspections/input.h"
#include "app/inspections/stack/findings.h"

namespace burstlens::inspections {

/// Adds the history of the settings' place, if they have one, to findings that are judged. Its phase adds up the steps
/// from each good date to the next, and stops at one whose coherence is under the threshold.
void addSlcHistory(const Input& input, const StackSettings& settings, Context& context, StackFindings& findings);

}  // namespace burstlens::inspections
