#pragma once

#include "app/inspections/stack/findings.h"

namespace burstlens::inspections {

/// From the pairs that are measured, gives each date its coherence and its shift, and marks the bad dates and pairs.
/// `noise` is the coherence that unrelated images read, or 0 if that is not known.
void judgeStack(StackFindings& findings, double noise);

}  // namespace burstlens::inspections
