#pragma once

#include "app/inspections/esd/diagnosis.h"
#include "app/inspections/result.h"

namespace burstlens {

struct EsdFindings {
    const Pair& pair;
    EsdSettings settings;
    Diagnosis before;
    std::optional<Diagnosis> after;  ///< Of the pair with the shift applied.
    bool applyAsked = false;
};

/// The findings as JSON, text, curves and a table.
Result reportOf(const EsdFindings& findings);

}  // namespace burstlens
