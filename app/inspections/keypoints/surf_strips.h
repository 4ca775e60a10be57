#pragma once

#include "app/inspections/keypoints/detector.h"

/// SURF on an image of any size, strip by strip. In a build without SURF, no parameters lead here.
namespace burstlens::inspections {

std::vector<Keypoint> findInStrips(const GreyImage& image, const SurfShape& shape, float threshold, int limit,
                                   Context& context);
/// Sets the angles if `orient` is on, and the descriptors if the features have a length.
void describeInStrips(const GreyImage& image, io::Features& features, bool orient, Context& context);

/// The response of one octave and interval at every pixel: that of the nearest sample, and no-data in the border.
RasterPtr responseMap(const GreyImage& image, const SurfShape& shape, int octave, int interval);

}  // namespace burstlens::inspections
