#pragma once

#include "app/inspections/parameters.h"
#include "app/io/dataset.h"

namespace burstlens {

/// The simulation's parameters, at their defaults.
Parameters topsDemoParameters();

/// A coregistered pair of TOPS bursts with a known shift, coherence and phase. Each pixel follows from the seed alone,
/// and is made when it is read.
Dataset topsDemo(const Parameters& parameters);

}  // namespace burstlens
