#pragma once

#include "app/data/dataset.h"
#include "app/inspections/parameters.h"

namespace burstlens {

/// The simulation's parameters, at their defaults.
Parameters topsDemoParameters();

/// A coregistered pair of TOPS bursts with a known shift, coherence and phase. Each pixel follows from the seed alone,
/// and is made when it is read.
Dataset topsDemo(const Parameters& parameters);

}  // namespace burstlens
