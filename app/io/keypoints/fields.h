#pragma once

#include <array>

#include "app/io/keypoints/keypoint_files.h"

/// What the keypoint formats have in common.
namespace burstlens::io {

inline constexpr int keypointFormatVersion = 1;
/// Two million keypoints with their descriptors.
inline constexpr std::int64_t largestKeypointText = std::int64_t{4} << 30;

/// In the order of OpenCV's FileStorage, which has the Laplacian's sign in class_id. The first three are needed.
inline constexpr std::array keypointFields{"x", "y", "size", "angle", "response", "octave", "laplacian"};
using KeypointValues = std::array<double, keypointFields.size()>;

inline KeypointValues valuesOf(const Keypoint& k) {
    return {k.x, k.y, k.size, k.angle, k.response, 1.0 * k.octave, 1.0 * k.laplacian};
}

/// A descriptor as files hold it.
std::vector<float> storedDescriptor(const Features& features, std::size_t index);

void writeFileStorage(const OutputFile& file, const Features& features, const std::vector<Fact>& record);
std::vector<KeypointValues> readFileStorage(const std::string& path);
void writeGeoPackage(const OutputFile& file, const Features& features, const Grid& grid,
                     const std::vector<Fact>& record);
std::vector<KeypointValues> readGeoPackage(const std::string& path);

}  // namespace burstlens::io
