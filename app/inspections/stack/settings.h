#pragma once

#include "app/inspections/settings_table.h"

namespace burstlens::inspections {

/// What a stack's CSV lists.
enum class StackTable { GoodPairs, Pairs, Dates, History };

struct StackSettings {
    int neighbours = 3;
    Size window{5, 19};
    double esdThreshold = 0.6;
    double threshold = 0.3;
    std::vector<Point> history;  ///< These two are one place, or none.
    std::vector<Point> reference;
    double wavelength = 0;
    StackTable table = StackTable::GoodPairs;
};

/// The parameter that `--at` and a click set.
inline constexpr const char* historyFlag = "history";

Parameters stackParameters();

}  // namespace burstlens::inspections
