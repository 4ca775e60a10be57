#pragma once

#include <map>

#include "app/inspections/keypoints/detector.h"
#include "app/inspections/keypoints/matches.h"
#include "app/inspections/keypoints/patch.h"
#include "app/inspections/result.h"

namespace burstlens::inspections {

struct KeypointFindings {
    Size size;
    GreyRange grey;
    Detection detection;
    std::map<int, std::int64_t> countByOctave;
    std::optional<std::int64_t> darkCount;  ///< Blobs darker than their surroundings, if the detector tells them apart.
    Curve responses;                        ///< Counts in equal steps of the logarithm, also below the threshold.

    /// The picked keypoint with its descriptor and its patch. They come with the details.
    std::size_t pickedIndex = 0;
    std::shared_ptr<const io::Features> picked;
    KeypointPatch patch;
};

/// The matches that pass the ratio test, with the homography that they agree on.
struct MatchSet {
    std::vector<Match> matches;
    std::optional<Homography> homography;

    /// Those that are shown and exported, in the order of the first image's keypoints.
    std::vector<Match> shown(bool inliersOnly) const;
};

/// One match, with its keypoint in each image.
struct PickedMatch {
    Match match;
    std::size_t place = 0;  ///< Among the shown matches, and their number.
    std::size_t shownCount = 0;
    std::array<Keypoint, 2> keypoints;
    std::optional<double> errorPixels;                    ///< Its distance from the homography.
    std::optional<std::array<KeypointPatch, 2>> patches;  ///< They come with the details.
};

struct MatchFindings {
    std::array<Detection, 2> detections;
    std::array<std::size_t, 2> matched{};  ///< How many of each image's keypoints took part.
    std::array<GreyRange, 2> grey;
    std::shared_ptr<const MatchSet> set;
    std::int64_t inliers = 0;
    std::optional<double> rmsErrorPixels;
    Curve ratios;        ///< Counts of all nearest neighbours by Lowe's ratio.
    Curve misses;        ///< Counts of the matches by their distance from the homography.
    int secondLeft = 0;  ///< Where the second image starts in the layer that shows both.
    /// At the first image's centre, or amid the inliers if the second image does not show that.
    std::optional<LocalMapping> mapping;
    std::optional<PickedMatch> picked;

    /// Whether --most-matched has left keypoints out, and whether any limit has.
    bool isMatchingCut() const { return matched[0] < detections[0].count || matched[1] < detections[1].count; }
    bool isLimited() const { return isMatchingCut() || detections[0].limited || detections[1].limited; }
};

io::Json toJson(const KeypointFindings& findings);
Summary summarise(const KeypointFindings& findings);
io::Json toJson(const Match& match);
io::Json toJson(const MatchFindings& findings);
Summary summarise(const MatchFindings& findings);
/// The rows of a homography, or null.
io::Json toJson(const std::optional<Homography>& homography);

}  // namespace burstlens::inspections
