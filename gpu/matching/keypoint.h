#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "gpu/runtime/portable.h"

namespace burstlens {

/// In OpenCV's conventions: whole numbers are pixel centres, x counts samples and y counts lines.
struct Keypoint {
    double x = 0;
    double y = 0;
    float size = 0;   ///< The diameter in pixels.
    float angle = 0;  ///< Degrees in [0, 360), from x towards y, which on screen is clockwise.
    float response = 0;
    std::int16_t octave = 0;
    std::int16_t laplacian = 0;  ///< +1 for a dark blob, −1 for a bright one, 0 if the detector does not say.

    bool operator==(const Keypoint&) const = default;
};

/// The order of every list of keypoints. Ties go by position, so that it never depends on who found what first.
struct Stronger {
    BURSTLENS_SHARED bool operator()(const Keypoint& a, const Keypoint& b) const {
        if (a.response != b.response) return a.response > b.response;
        if (a.y != b.y) return a.y < b.y;
        return a.x != b.x ? a.x < b.x : a.size < b.size;
    }
};

/// Also sorts them.
inline void keepStrongest(std::vector<Keypoint>& keypoints, std::int64_t limit) {
    if (limit < std::ssize(keypoints)) {
        std::nth_element(keypoints.begin(), keypoints.begin() + limit, keypoints.end(), Stronger());
        keypoints.resize(limit);
    }
    std::sort(keypoints.begin(), keypoints.end(), Stronger());
}

}  // namespace burstlens
