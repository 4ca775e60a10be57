#pragma once

#include "app/inspections/settings_table.h"

namespace burstlens::inspections {

enum class Criterion { Coherence, Isce2, Snap };

/// Which pixels ESD keeps.
struct EsdSelection {
    Criterion criterion = Criterion::Coherence;
    Size window{5, 19};
    double threshold = 0.6;
    std::vector<Point> region;  ///< In the scene. Empty for all of it.

    int thresholdStep() const;
    /// The threshold as the criterion's own tool takes it, or nothing for ours.
    std::string toolSetting() const;
};

struct EsdSettings {
    EsdSelection selection;
    bool appliesShift = false;
    bool geocodes = false;
};

Parameters esdParameters();
/// Its flags start with `prefix`, and are linked between tabs.
SettingsTable<EsdSelection> selectionTable(const std::string& prefix);
Parameter applyEsdParameter();
std::string nameOf(Criterion criterion);

/// These two say why the data has no overlaps to measure, and why no shift can be applied to it; or nothing.
std::string whyNoOverlaps(const Input& input);
std::string whyNotShiftable(const Input& input);

}  // namespace burstlens::inspections
