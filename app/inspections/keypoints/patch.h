#pragma once

#include "app/inspections/keypoints/detector.h"

namespace burstlens::inspections {

/// The square that a keypoint's descriptor covers, turned so that the keypoint's direction is to the right.
struct KeypointPatch {
    static constexpr int side = 96;

    /// Grey, or red, green and blue. Each is line by line, from 0 to 1, with NaN where the picture has no data.
    std::vector<std::vector<float>> channels;
};

/// A picture's one or three shown bands from 0 to 1, by the detector's black and white, with no-data in its holes.
std::vector<RasterPtr> stretchShownBands(const Picture& picture, const DetectorSettings& settings, Context& context);

KeypointPatch cutPatch(const Picture& picture, const Keypoint& keypoint, const DetectorSettings& settings,
                       Context& context);

}  // namespace burstlens::inspections
