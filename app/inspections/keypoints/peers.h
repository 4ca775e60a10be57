#pragma once

#include "app/inspections/keypoints/detector.h"

namespace burstlens::inspections {

/// OpenCV's SIFT or ORB, on the whole image in 8 bits on the host: at most `limit` keypoints, the strongest first,
/// with descriptors. Throws Error if the image is too large for the host's memory.
io::Features detectWithOpenCv(Detector detector, const GreyImage& image, int limit, Context& context);

}  // namespace burstlens::inspections
