#pragma once

#include "app/inspections/keypoints/detector.h"

/// SURF on an image of any size, strip by strip. In a build without SURF, no parameters lead here.
namespace burstlens {

inline constexpr bool builtWithSurf = BURSTLENS_WITH_SURF != 0;

/// Names the parameters that change the responses.
std::string surfKey(const Parameters& parameters);

std::vector<Keypoint> findInStrips(const GreyImage& image, const Parameters& parameters, float threshold, int limit,
                                   Context& context);
/// Sets the angles if `orient` is on, and the descriptors if the features have a length.
void describeInStrips(const GreyImage& image, Features& features, bool orient, Context& context);

/// The response of one octave and interval at every pixel: that of the nearest sample, and no-data in the border.
RasterPtr responseMap(const GreyImage& image, const Parameters& parameters, int octave, int interval);

}  // namespace burstlens
