#pragma once

#include "app/inspections/esd/correction.h"
#include "app/inspections/interferogram/motion_profile.h"

namespace burstlens::inspections {

struct InterferogramFindings {
    /// What a pair has, and a raster of phase may come with.
    struct Coherence {
        std::optional<double> mean;  ///< These two are unknown without a valid cell.
        std::optional<double> keptShare;
        Curve histogram;
        std::optional<double> effectiveLooks;  ///< These two are known only of a pair.
        std::optional<double> noise;           ///< What unrelated images would read.
        std::optional<Position> misregistration;
    };

    /// What is in the phase besides motion.
    enum class Remains { Nothing, Topography, Unknown };

    Size size;
    bool hasPhase = true;  ///< False for metres without a wavelength, which have no fringes and no residues.
    std::int64_t validCells = 0;
    std::int64_t residuesBefore = 0;
    std::int64_t residues = 0;
    std::optional<Coherence> coherence;
    std::optional<double> fringeCm;
    std::optional<insar::Viewing> viewing;
    std::optional<double> heightOfAmbiguity;
    Remains remains = Remains::Unknown;
    std::optional<PhaseProduct> product;  ///< None for a pair.
    std::optional<Range> values;          ///< The least and the most of a real product, in its own unit.
    std::optional<Range> displacementCm;  ///< The same of an unwrapped one's motion.
    std::optional<insar::AppliedOffset> appliedOffset;
    std::optional<ReferencePhase> reference;
    std::optional<MotionProfile> profile;
    std::optional<AppliedEsd> esd;
    std::string whyFftOnHost;
};

io::Json toJson(const InterferogramFindings& findings);
Summary summarise(const InterferogramFindings& findings);

}  // namespace burstlens::inspections
