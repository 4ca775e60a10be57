#pragma once

#include <optional>

#include "app/inspections/esd/correction.h"
#include "app/inspections/result.h"
#include "gpu/tops/tops.h"

namespace burstlens::inspections {

struct CoherenceFindings {
    /// A simulation's mean, and what theory expects the estimate to make of it.
    struct Simulation {
        std::optional<double> trueMean;
        double expectedMean = 0;
    };

    Size size;
    std::int64_t validPixels = 0;
    /// These three are unknown without a valid pixel.
    std::optional<double> mean;
    std::optional<double> median;
    std::optional<double> keptShare;
    std::int64_t windowPixels = 0;
    double effectiveLooks = 0;
    double noiseCoherence = 0;                ///< What unrelated images would read.
    Curve histogram;                          ///< Shares by coherence.
    std::optional<Position> misregistration;  ///< Set if the pair is not coregistered.
    std::optional<insar::AppliedOffset> appliedOffset;
    std::optional<Simulation> simulation;
    std::optional<AppliedEsd> esd;
    std::string whyFftOnHost;
};

std::string describeMisregistration(Position offset);

io::Json toJson(const CoherenceFindings& findings);
Summary summarise(const CoherenceFindings& findings);

}  // namespace burstlens::inspections
