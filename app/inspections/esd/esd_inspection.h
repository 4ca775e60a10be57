#pragma once

#include "app/inspections/esd/findings.h"
#include "app/inspections/inspection.h"

namespace burstlens::inspections {

const Inspection& esdInspection();

/// The diagnosis whose shift is to be applied. Throws Error if the pair cannot take one.
Diagnosis diagnoseForApplying(const insar::Interferogram& pair, const EsdSelection& selection, Context& context);

}  // namespace burstlens::inspections
