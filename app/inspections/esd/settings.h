#pragma once

#include "app/geometry/swath.h"
#include "app/inspections/settings_table.h"

namespace burstlens::inspections {

enum class Criterion { Coherence, Isce2, Snap };

/// Which shift is applied.
enum class ShiftModel {
    Swath,    ///< Each swath's own constant.
    Pooled,   ///< One constant for all.
    Varying,  ///< It runs along track from one overlap's shift to the next.
};

/// Which pixels ESD keeps.
struct EsdSelection {
    Criterion criterion = Criterion::Coherence;
    Size window{5, 19};
    double threshold = 0.6;
    std::vector<Point> region;    ///< In the scene. Empty for all of it.
    std::vector<Point> excluded;  ///< Is left out of that.

    int thresholdStep() const;
    /// The threshold as the criterion's own tool takes it, or nothing for ours.
    std::string toolSetting() const;
};

/// ESD as a step of another inspection. It has a selection of its own, so that no other window moves the shift.
struct EsdStep {
    bool isApplied = false;
    ShiftModel model = ShiftModel::Swath;
    EsdSelection selection;
};

struct EsdSettings {
    EsdSelection selection;
    bool appliesShift = false;
    ShiftModel model = ShiftModel::Swath;
    bool geocodes = false;
};

Parameters esdParameters();
/// Its flags are linked between tabs.
SettingsTable<EsdStep> esdStepTable();
std::string nameOf(Criterion criterion);

/// These two say why the data has no overlaps to measure, and why no shift can be applied to it; or nothing.
std::string whyNoOverlaps(const Input& input);
std::string whyNotShiftable(const Input& input);

}  // namespace burstlens::inspections
