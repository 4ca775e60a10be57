#pragma once

#include "app/engine/context.h"
#include "app/insar/stack.h"
#include "app/inspections/esd/settings.h"
#include "app/inspections/result.h"
#include "app/io/text/json_file.h"

namespace burstlens::inspections {

/// @file
/// From ESD's estimates to the shift that each burst gets.

/// What is said of an applied shift.
struct AppliedEsd {
    std::optional<double> shiftLines;  ///< The pooled estimate. None if nothing was applied.
    ShiftModel model = ShiftModel::Swath;
    /// The name of each swath, and its mean shift.
    std::vector<std::pair<std::string, double>> swaths;
    std::vector<std::string> warnings;

    /// Whether all bursts got `shiftLines`.
    bool isUniform() const { return model == ShiftModel::Pooled || (model == ShiftModel::Swath && swaths.size() <= 1); }

    std::string text() const;

    /// For an export's record.
    std::vector<Fact> notes() const;

    void addTo(io::Json& json) const;
    void addTo(Summary& summary) const;
};

struct Correction {
    insar::Interferogram pair;  ///< With the shifts, if there is an estimate.
    AppliedEsd applied;
};

/// The pair has overlaps, and no shifts yet.
Correction planCorrection(const insar::Interferogram& pair, const EsdSelection& selection, ShiftModel model,
                          Context& context);

/// None unless the step is applied. Throws Error if the pair cannot take a shift.
std::optional<Correction> correctIfAsked(const insar::Interferogram& pair, const EsdStep& step, Context& context);

}  // namespace burstlens::inspections
