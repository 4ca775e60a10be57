#pragma once

#include "app/inspections/inspection.h"

namespace burstlens {

/// Its result has the curves "overlaps", "range", "sweep", "pixels" and, with details, "phase"; and the marks
/// "shift", "ambiguity", "tolerance" and, for a simulation, "truth". All describe the pair before any shift is applied,
/// except "residuals" and "phase".
const Inspection& esdInspection();

Parameter applyEsdParameter();

/// Why no ESD shift can be applied to the scene, or nothing.
std::string whyNotShiftable(const Scene& scene);
/// Throws that as an Error.
void requireShiftable(const Scene& scene);

}  // namespace burstlens
