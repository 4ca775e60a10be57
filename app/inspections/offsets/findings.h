#pragma once

#include <algorithm>
#include <optional>
#include "app/inspections/offsets/coregistration.h"

namespace burstlens::inspections {

struct OffsetFindings {
    std::shared_ptr<const insar::PatchGrid> grid;
    std::optional<insar::OffsetFit> fit;  ///< None where nothing correlates.
    std::optional<Position> atCentre;
    int askedDegree = 0;
    std::string whyFftOnHost;

    bool isKept(std::size_t patch) const { return fit && fit->isKept[patch]; }
    std::int64_t keptCount() const { return fit ? std::ranges::count(fit->isKept, true) : 0; }
    /// The number of patches, by their correlation.
    Curve correlations() const;
    /// A row for each patch.
    Table patchTable() const;
};

io::Json toJson(const OffsetFindings& findings);
Summary summarise(const OffsetFindings& findings);

}  // namespace burstlens::inspections
