#pragma once

#include <optional>
#include "app/insar/offset_fit.h"
#include "app/inspections/input.h"
#include "app/inspections/offsets/settings.h"

namespace burstlens::inspections {

/// The offsets between the data's two images: between their samples if both are complex, and else their grey pictures.
struct PairOffsets {
    Field reference;
    Field secondary;
    std::shared_ptr<const insar::PatchGrid> grid;
    std::optional<insar::OffsetFit> fit;

    PairOffsets(const Input& input, const OffsetSettings& settings, Context& context);

    /// These two throw Error without a fit.
    Position atCentre() const;
    /// The secondary on the reference's grid.
    Field resampled() const;
};

/// Says why a pair cannot be compared pixel by pixel without that step, or nothing.
std::string whyCoregistrationIsNeeded(const Input& input);

/// The pair with its secondary resampled, if the step is applied. Throws Error if it is needed and not applied, or
/// fails.
Input coregisterIfAsked(Input input, const CoregistrationStep& step, Context& context);

/// What a result says of the step.
void addAppliedOffset(const insar::AppliedOffset& offset, io::Json& json);
void addAppliedOffset(const insar::AppliedOffset& offset, Summary& summary);

}  // namespace burstlens::inspections
