#pragma once

#include "app/engine/picture.h"
#include "app/inspections/parameters.h"
#include "app/io/keypoints/keypoint_files.h"

namespace burstlens {

/// The parameters that the Keypoints and Matches tabs share.
std::vector<Parameter> detectorParameters();
/// The name of the parameter that holds the chosen detector's threshold.
std::string thresholdNameOf(const Parameters& parameters);

/// A picture as a detector sees it.
struct GreyImage {
    RasterPtr values;
    Range range;     ///< From black to white.
    float fill = 0;  ///< For no-data: the mean of the rest.
    RasterPtr mask;  ///< Above 0 where keypoints may lie. Null if that is everywhere.

    /// Black and white come from --grey-range, else from the file, else from the values. Holes are always masked. With
    /// `masked`, so is what lies outside the parameters' mask file and region.
    static GreyImage of(const Picture& picture, const Parameters& parameters, bool masked, Context& context);
    std::string key() const;
    /// From 0 to 1.
    RasterPtr stretched() const;
};

/// Says what grey range was found for whole numbers whose file declares none. Empty if nothing was guessed.
std::string greyRangeWarning(const Picture& picture, const GreyImage& image, const Parameters& parameters);

/// Keypoints down to far below the threshold, so that moving it only filters.
struct Detection {
    std::shared_ptr<const Features> all;  ///< The strongest first, or as a file has them. Perhaps without descriptors.
    std::size_t count = 0;                ///< Those above the threshold, which come first.
    bool limited = false;                 ///< More were above it than may be kept.
    std::string key;                      ///< Names `all`.
};

Detection detect(const GreyImage& image, const Parameters& parameters, Context& context);
/// Keypoints [first, first + count) with their descriptors.
std::shared_ptr<const Features> described(const GreyImage& image, const Detection& detection, std::size_t first,
                                          std::size_t count, const Parameters& parameters, Context& context);

}  // namespace burstlens
