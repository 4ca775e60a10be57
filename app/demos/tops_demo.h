#pragma once

#include "app/inspections/parameters.h"
#include "app/model/product.h"

namespace burstlens::demos {

struct TopsDemoSettings {
    double shiftLines = 0.01;
    double coherence = -1;  ///< Below 0, it varies with the landscape.
    double fringes = -1;    ///< Their density beside the landscape's own. Below 0, it suits the coherence.
    int bursts = 4;
    int samples = 4096;
    int seed = 1;
};

inspections::Parameters topsDemoParameters();
inspections::Parameter trueShiftParameter();

/// Two coregistered dates of TOPS bursts with a known shift, which are simulated where they are read.
Product topsDemo(const TopsDemoSettings& settings);

}  // namespace burstlens::demos
