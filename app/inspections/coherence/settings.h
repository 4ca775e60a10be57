#pragma once

#include "app/inspections/esd/settings.h"
#include "app/inspections/offsets/settings.h"

namespace burstlens::inspections {

enum class CoherenceBand { Coherence, Phase, ReferenceAmplitude, SecondaryAmplitude };

/// What the coherence of one pixel depends on.
struct CoherenceEstimator {
    Size window{5, 19};
    bool removesFringes = false;
};

struct CoherenceSettings {
    Size window{5, 19};
    Size looks{1, 1};
    double threshold = 0;
    bool removesFringes = false;

    std::vector<CoherenceBand> bands{CoherenceBand::Coherence, CoherenceBand::Phase, CoherenceBand::ReferenceAmplitude,
                                     CoherenceBand::SecondaryAmplitude};
    bool geocodes = false;
    EsdStep esd;
    CoregistrationStep coregistration;

    CoherenceEstimator estimator() const { return {window, removesFringes}; }
};

Parameters coherenceParameters();
std::string nameOf(CoherenceBand band);

}  // namespace burstlens::inspections
