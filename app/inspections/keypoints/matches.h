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

/// The places of matches in their list, in the order of where they lead. Of those that lead to one point, the best is
/// first.
std::vector<int> orderByTarget(const std::vector<Match>& matches);

/// Many keypoints can have one nearest, and would all agree on a mapping onto that point. So of the matches whose ratio
/// is below `ratio`, only the best for each point votes on the homography.
std::vector<Match> chooseVoters(const std::vector<Match>& matches, const std::vector<int>& byTarget, double ratio);

/// From the first image to the second, by OpenCV's RANSAC on the voters. It marks the inliers among the matches. None
/// unless enough different keypoints agree on a mapping that does not collapse the image, which chance alone does not
/// give.
std::optional<Homography> fitHomography(const std::vector<Match>& voters, std::vector<Match>& matches,
                                        double tolerance);

inline constexpr int fewestInliers = 8;

/// In pixels of the second image. It is NaN if the homography takes the match beyond its horizon.
double distanceFrom(const Homography& homography, const Match& match);

/// What a homography does around one point of the first image. Under perspective, that differs from place to place.
struct LocalMapping {
    Point at;
    Point shift;                 ///< From that point to its place in the second image.
    double rotationDegrees = 0;  ///< Clockwise, from −180 to 180, and after any mirroring.
    double scale = 1;            ///< The root of the ratio of areas.
    double stretch = 1;          ///< The largest scale of any direction over the least. It is 1 for a similarity.
    bool isMirrored = false;     ///< From left to right.
};

/// `at` must lie in front of the horizon.
LocalMapping linearise(const Homography& homography, Point at);

}  // namespace burstlens::inspections
