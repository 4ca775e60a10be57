#pragma once

#include "app/inspections/parameters.h"
#include "gpu/display/quantity.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

inline constexpr bool builtWithSurf = BURSTLENS_WITH_SURF != 0;

enum class Detector { Surf, Sift, Orb };

/// The scales and box filters of SURF's detector.
struct SurfShape {
    int octaves = 4;
    int intervals = 4;
    double initialScale = 2;
    int initialStep = 1;
    double l1 = 2;
    double l2 = 10.0 / 3;
    double l3 = 2;
    double l4 = 2.0 / 3;
    double edgeScale = 0.81;
};

/// What the Keypoints and Matches tabs share.
struct DetectorSettings {
    Detector kind = builtWithSurf ? Detector::Surf : Detector::Sift;
    double surfThreshold = 0.1;
    double siftThreshold = 0.0133;
    double orbThreshold = 0;
    SurfShape shape;
    bool extended = true;
    bool upright = false;
    int maxFeatures = 0;
    double featuresRatio = 0.01;
    std::string mask;
    std::vector<Point> region;
    std::optional<Range> greyRange;
    /// A file of keypoints to describe in place of detecting any. Only the Keypoints tab offers it.
    std::string keypoints;
    bool keepsAngles = false;

    /// The chosen detector's threshold.
    double& threshold();
    double threshold() const { return const_cast<DetectorSettings*>(this)->threshold(); }
    bool loadsKeypoints() const { return !keypoints.empty() && kind == Detector::Surf; }
};

enum class KeypointColouring { Laplacian, Octave };

struct KeypointSettings {
    Chain source;
    DetectorSettings detector;
    KeypointColouring colouring = KeypointColouring::Laplacian;
    int pick = 0;  ///< The keypoint whose patch and descriptor are shown.
    int responseOctave = 0;
    int responseInterval = 1;
};

struct MatchSettings {
    double ratio = 0.8;  ///< Lowe's ratio test.
    double tolerance = 3;
    int mostMatched = 20000;
    DetectorSettings detector;
    bool inliersOnly = false;  ///< The picture and the export leave the outliers out.
    int pick = 0;              ///< The first image's keypoint whose match is shown.
};

Parameters keypointParameters();
Parameters matchParameters();
std::string nameOf(Detector detector);

}  // namespace burstlens::inspections
