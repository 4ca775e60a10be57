#pragma once

#include "app/inspections/inspection.h"

namespace burstlens {

const Inspection& ofdmInspection();

}  // namespace burstlens
