#pragma once

#include "app/engine/picture.h"
#include "app/inspections/keypoints/settings.h"
#include "app/io/keypoints/keypoint_files.h"

namespace burstlens::inspections {

/// Black and white as a detector takes them, and where they come from.
struct GreyRange {
    enum class Origin { Declared, FoundForFloats, FoundForWholeNumbers };

    Range range;
    Origin origin = Origin::Declared;
    std::string unit;

    /// From the settings, else from the file, else from the values.
    static GreyRange of(const Picture& picture, const DetectorSettings& settings, Context& context);
};

/// A picture as a detector sees it.
struct GreyImage {
    RasterPtr values;
    Range range;     ///< From black to white.
    float fill = 0;  ///< For no-data: the mean of the rest.
    RasterPtr mask;  ///< Above 0 where keypoints may lie. Null if that is everywhere.

    /// Holes are always masked. With `masked`, so is what lies outside the settings' mask file and region.
    static GreyImage of(const Picture& picture, const DetectorSettings& settings, bool masked, Context& context);
    /// From 0 to 1.
    RasterPtr stretched() const;
};

/// Keypoints down to far below the threshold, so that moving it only filters.
struct Detection {
    std::shared_ptr<const io::Features>
        all;                    ///< The strongest first, or as a file has them. Perhaps without descriptors.
    std::size_t count = 0;      ///< Those above the threshold, which come first.
    bool limited = false;       ///< More were above it than may be kept.
    std::string key;            ///< Names `all`.
    bool limitIsCount = false;  ///< The limit that holds is the most keypoints, and not the ratio.

    std::string limitFlag() const {
        return limitIsCount ? "Most keypoints, --max-features" : "Features ratio, --features-ratio";
    }
};

Detection detect(const GreyImage& image, const DetectorSettings& settings, Context& context);
/// Keypoints [first, first + count) with their descriptors.
std::shared_ptr<const io::Features> described(const GreyImage& image, const Detection& detection, std::size_t first,
                                              std::size_t count, const DetectorSettings& settings, Context& context);

}  // namespace burstlens::inspections
