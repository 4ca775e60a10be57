#pragma once

#include <map>

#include "app/inspections/keypoints/detector.h"
#include "app/inspections/keypoints/matches.h"
#include "app/inspections/result.h"

namespace burstlens::inspections {

struct KeypointFindings {
    static constexpr int patchSide = 96;

    Size size;
    GreyRange grey;
    Detection detection;
    std::map<int, std::int64_t> countByOctave;
    std::optional<std::int64_t> darkCount;  ///< Blobs darker than their surroundings, if the detector tells them apart.
    Curve responses;                        ///< Counts in equal steps of the logarithm, also below the threshold.

    /// The picked keypoint with its descriptor, and its patch from 0 to 1, turned to its own axes. They come with the
    /// details.
    std::size_t pickedIndex = 0;
    std::shared_ptr<const io::Features> picked;
    std::vector<float> patch;
};

/// The matches that pass the ratio test, with the homography that they agree on.
struct MatchSet {
    std::vector<Match> matches;
    std::optional<Homography> homography;
};

struct MatchFindings {
    std::array<std::size_t, 2> keypoints{};
    std::optional<int> cutTo;  ///< Set if only this many of an image's keypoints were matched.
    std::array<GreyRange, 2> grey;
    std::shared_ptr<const MatchSet> set;
    std::int64_t inliers = 0;
    std::optional<double> rmsErrorPixels;
    Curve ratios;        ///< Counts of all nearest neighbours by Lowe's ratio.
    Curve misses;        ///< Counts of the matches by their distance from the homography.
    int secondLeft = 0;  ///< Where the second image starts in the layer that shows both.
};

io::Json toJson(const KeypointFindings& findings);
Summary summarise(const KeypointFindings& findings);
io::Json toJson(const MatchFindings& findings);
Summary summarise(const MatchFindings& findings);
/// The rows of a homography, or null.
io::Json toJson(const std::optional<Homography>& homography);

}  // namespace burstlens::inspections
