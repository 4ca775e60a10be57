#pragma once

#include "app/engine/grid.h"
#include "app/engine/text.h"
#include "app/io/output/output_file.h"
#include "gpu/matching/keypoint.h"

namespace burstlens::io {

struct Features {
    std::vector<Keypoint> keypoints;
    int length = 0;                  ///< Of a descriptor, or 0 without any.
    std::vector<float> descriptors;  ///< One after the other.
    bool binary = false;             ///< Each value is a bit, which files hold eight to a byte.

    std::int64_t bytes() const {
        return static_cast<std::int64_t>(keypoints.size() * sizeof(Keypoint) + descriptors.size() * sizeof(float));
    }
};

std::vector<std::string> keypointExtensions();

/// JSON, CSV, OpenCV's FileStorage or GeoPackage, by the extension. The caller commits the file.
void writeKeypoints(const OutputFile& file, const Features& features, const Grid& grid,
                    const std::vector<Fact>& record);

/// From any of those, in the file's order. Each needs x, y and size, and must lie in the image. Throws FileError.
/// An angle that is missing, or OpenCV's −1 for none, becomes 0.
std::vector<Keypoint> readKeypoints(const std::string& path, Size image);

}  // namespace burstlens::io
