#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/wavelet/findings.h"

namespace burstlens {

const Inspection& waveletInspection();

}  // namespace burstlens
