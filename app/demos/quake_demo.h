#pragma once

#include "app/engine/context.h"
#include "app/inspections/parameters.h"
#include "app/model/product.h"

namespace burstlens::demos {

struct QuakeDemoSettings {
    double shiftLines = 0.004;
    double motionCm = 23;
    int dates = 2;
    int badDate = 0;  ///< Counted from 1, or 0 for none.
};

inspections::Parameters quakeDemoParameters();

/// Two dates of a small frame of two swaths, with an earthquake between them; or more, over which the motion grows
/// evenly. They are simulated where they are read.
std::vector<Product> quakeDemo(const QuakeDemoSettings& settings);

/// Of a date counted from 0.
std::string quakeProductName(int date);
inline constexpr const char* quakeDemName = "dem.tif";

/// Writes the products and the DEM into a folder that exists.
void writeQuakeDemo(const QuakeDemoSettings& settings, const std::string& folder, Context& context);

}  // namespace burstlens::demos
