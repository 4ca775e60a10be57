#pragma once

#include "app/engine/picture.h"
#include "app/inspections/parameters.h"

namespace burstlens::demos {

enum class DemoHoles { None, Transparent, Painted };

struct ImageDemoSettings {
    double rotationDegrees = 30;
    double scale = 1.25;
    double noise = 0;
    DemoHoles holes = DemoHoles::None;
    int width = 640;
};

inspections::Parameters imageDemoParameters();

/// A drawn photograph of a beach, and the same turned and scaled about its centre.
std::array<Picture, 2> imageDemo(const ImageDemoSettings& settings);

}  // namespace burstlens::demos
