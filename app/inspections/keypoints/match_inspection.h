#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/keypoints/matches.h"

namespace burstlens {

const Inspection& matchInspection();

/// The details of its result.
struct MatchFindings {
    std::vector<Match> matches;  ///< Those that pass the ratio test.
    std::optional<Homography> homography;
    int secondLeft = 0;  ///< Where the second image starts in the layer that shows both.
};

}  // namespace burstlens
