#pragma once

#include "app/inspections/esd/overlap_pass.h"
#include "app/inspections/result.h"

/// From the overlaps' sums to shifts that can be trusted, and to the reasons where they cannot.
namespace burstlens::inspections {

/// The misregistration that TOPS interferometry allows, in lines: a seam of about 3°.
inline constexpr double toleranceLines = 0.001;

/// Of one overlap, or of all together.
struct Shift {
    ShiftEstimate estimate;
    std::optional<insar::AmplitudeOffset> coarse;
    /// In lines. It differs from the estimate's by whole cycles where the coarse offset shows that that wrapped.
    std::optional<double> shift;
    std::vector<std::string> warnings;

    /// With its standard error.
    std::string text() const;

    /// Whether it has an error, and its pixels agree more than noise would.
    bool isMeasured() const;
};

struct Diagnosis {
    std::shared_ptr<const std::vector<OverlapSums>> sums;
    Shift combined;
    std::vector<Shift> overlaps;
    std::vector<SweepPoint> sweep;  ///< For every threshold step.
    /// None with fewer than two overlaps that give a shift and its error.
    std::optional<bool> constantFits;
    /// Whether the overlaps of one swath that a constant does not fit change smoothly along track.
    bool drifts = false;
    std::string misfitWarning;  ///< That of the warnings which says that one constant does not fit.
    std::vector<std::string> warnings;

    /// The estimate from one range block of all overlaps.
    Shift atBlock(int block, int thresholdStep) const;
    /// The highest threshold, in steps of 0.01, whose estimate is good to the tolerance. Failing that, the one with the
    /// least error. None if every threshold gives noise, or no error.
    std::optional<double> highestThreshold() const;
    /// The shift and its standard error, over thresholds in steps of 0.02.
    Curve errorsByThreshold() const;
    /// None if there is no estimate, or the tolerance lies within its error.
    std::optional<bool> meetsTolerance() const;
};

/// The pair has overlaps.
Diagnosis diagnose(const insar::Interferogram& pair, const EsdSelection& selection, Context& context);

/// Whether the pair meets the tolerance, in one sentence. `corrected` says that a shift was applied first.
std::string verdictOf(const Diagnosis& diagnosis, const EsdSelection& selection, bool corrected);

}  // namespace burstlens::inspections
