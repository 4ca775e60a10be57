#pragma once

#include "app/engine/context.h"
#include "app/inspections/parameters.h"
#include "app/model/product.h"

namespace burstlens::demos {

struct QuakeDemoSettings {
    double shiftLines = 0.004;
    double motionCm = 23;
};

inspections::Parameters quakeDemoParameters();

/// Two dates of a small frame of two swaths, with an earthquake between them. They are simulated where they are read.
std::vector<Product> quakeDemo(const QuakeDemoSettings& settings);

inline constexpr std::array quakeProductNames{"before.SAFE", "after.SAFE"};
inline constexpr const char* quakeDemName = "dem.tif";

/// Writes the two products and the DEM into a folder that exists.
void writeQuakeDemo(const QuakeDemoSettings& settings, const std::string& folder, Context& context);

}  // namespace burstlens::demos
