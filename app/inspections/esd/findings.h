#pragma once

#include "app/inspections/esd/correction.h"
#include "app/inspections/esd/diagnosis.h"
#include "app/inspections/result.h"

namespace burstlens::inspections {

struct EsdFindings {
    SegmentLayout layout;
    EsdSelection selection;
    Diagnosis before;
    bool applyAsked = false;
    /// What applying gives each overlap, whether it is asked for or not. Empty without an estimate.
    std::vector<double> plannedShifts;
    std::optional<AppliedEsd> applied;
    std::optional<Diagnosis> after;  ///< Of the pair with the shift applied.
    std::optional<double> trueShiftLines;
    /// The estimate from each range block of all overlaps, with the block's middle sample.
    std::vector<std::pair<double, Shift>> alongRange;
    /// Shares by the kept pixels' double-difference phase. It comes with the details.
    std::optional<Curve> phaseHistogram;
    /// The shift and its error at every fiftieth of the threshold. It comes with the details too.
    Curve sweepErrors;

    /// In a frame, those of each swath that has overlaps.
    std::vector<EsdFindings> swaths;

    /// Whether the overlaps of any swath change smoothly along track.
    bool drifts() const { return before.drifts || std::ranges::any_of(swaths, &EsdFindings::drifts); }

    /// The diagnosis that the verdict is of.
    const Diagnosis& judged() const { return after ? *after : before; }
    Curve shiftAlongRange() const;
    Curve shiftByThreshold() const;
    Curve pixelsByThreshold() const;
};

/// Each overlap's shift and error, over its index.
Curve shiftByOverlap(const Diagnosis& diagnosis);

io::Json toJson(const EsdFindings& findings);
Summary summarise(const EsdFindings& findings);

}  // namespace burstlens::inspections
