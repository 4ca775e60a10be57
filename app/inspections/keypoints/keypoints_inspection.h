#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/keypoints/detector.h"

namespace burstlens {

const Inspection& keypointsInspection();

/// The details of its result.
struct KeypointFindings {
    static constexpr int patchSide = 96;

    Detection detection;
    /// The picked keypoint with its descriptor, and its patch from 0 to 1, turned to its own axes. They come last.
    std::shared_ptr<const Features> picked;
    std::vector<float> patch;
};

}  // namespace burstlens
