#pragma once

#include "app/inspections/esd/correction.h"
#include "app/inspections/interferogram/motion_profile.h"

namespace burstlens::inspections {

struct InterferogramFindings {
    /// What a pair has, and a raster of phase has not.
    struct Coherence {
        std::optional<double> mean;  ///< These two are unknown without a valid cell.
        std::optional<double> keptShare;
        Curve histogram;
        double effectiveLooks = 0;
        double noise = 0;  ///< What unrelated images would read.
        std::optional<Position> misregistration;
    };

    /// What is in the phase besides motion.
    enum class Remains { Nothing, Topography, Unknown };

    Size size;
    std::int64_t validCells = 0;
    std::int64_t residuesBefore = 0;
    std::int64_t residues = 0;
    std::optional<Coherence> coherence;
    std::optional<double> fringeCm;
    std::optional<insar::Viewing> viewing;
    std::optional<double> heightOfAmbiguity;
    Remains remains = Remains::Unknown;
    bool exceedsOneTurn = false;  ///< The values of a raster of phase span more than 2π.
    std::optional<ReferencePhase> reference;
    std::optional<MotionProfile> profile;
    std::optional<AppliedEsd> esd;
    std::string whyFftOnHost;
};

io::Json toJson(const InterferogramFindings& findings);
Summary summarise(const InterferogramFindings& findings);

}  // namespace burstlens::inspections
