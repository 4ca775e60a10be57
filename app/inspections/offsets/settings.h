#pragma once

#include "app/inspections/settings_table.h"

namespace burstlens::inspections {

struct OffsetSettings {
    int patch = 64;
    double threshold = 0.15;
    int degree = 1;
};

/// Coregistration by correlation, as a step of another inspection.
struct CoregistrationStep {
    bool isApplied = false;
    OffsetSettings offsets;
};

inline constexpr const char* coregisterFlag = "coregister";

Parameters offsetParameters();
/// Its flags are linked with those of the offsets.
SettingsTable<CoregistrationStep> coregistrationTable();

/// Says why the offsets between the data's two images cannot be measured, or nothing.
std::string whyNoOffsets(const Input& input);
/// The same for the step, which needs a complex pair.
std::string whyNoCoregistration(const Input& input);

}  // namespace burstlens::inspections
