#pragma once

#include "app/inspections/keypoints/detector.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

/// A keypoint of the first image, and the nearest of the second.
struct Match {
    Point from;
    Point to;
    int first = 0;  ///< Their places in their lists.
    int second = 0;
    float distance = 0;  ///< Euclidean, or Hamming between bits.
    float ratio = 0;     ///< To the distance of the next nearest.
    bool inlier = false;
};

/// One for each of the first image's keypoints, if the second has two or more.
std::vector<Match> nearestMatches(const io::Features& first, const io::Features& second, Stream& stream);

/// From the first image to the second, by OpenCV's RANSAC. It marks the inliers. None unless enough different keypoints
/// agree on a mapping that does not collapse the image, which chance alone does not give.
std::optional<Homography> fitHomography(std::vector<Match>& matches, double tolerance);

inline constexpr int fewestInliers = 8;

}  // namespace burstlens::inspections
