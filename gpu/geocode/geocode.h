#pragma once

#include <vector>

#include "gpu/runtime/buffer.h"
#include "gpu/tops/tops.h"

/// Geocoding: from a radar image to a map. The geometry is solved at coarse nodes by the caller, in double precision.
/// Each map pixel interpolates it in float, which places it within a hundredth of a radar pixel in a whole subswath.
namespace burstlens {

/// The heights of the ground under a map.
struct HeightModel {
    /// From a map pixel to its place among the posts. That place depends on the height where the posts lie on the
    /// radar's grid, as those of a product's geolocation grid do.
    PositionField field;
    /// Finite Float32 heights on the host, from post (0, 0). They are bilinear between posts, and level beyond.
    Tile posts;
    Range heights;  ///< Holds the height of every post.
};

/// The height of each map pixel. It is NaN next to a node that is not finite.
void mapHeights(const HeightModel& model, View<float> out, Stream& stream);
/// The same heights from a copy of all the model's posts that is on the stream's device already, so that none travel.
void mapHeights(const HeightModel& model, View<const float> postsOnDevice, View<float> out, Stream& stream);

/// The lines of a mosaic that one burst fills. They start where the previous burst's end.
struct BurstLines {
    int end = 0;
    /// What laying the burst on whole lines added to its position. It differs from its neighbours' by at most 1.
    float offset = 0;
};

/// The samples of a mosaic that one swath fills. They start where the previous swath's end.
struct SwathSamples {
    int end = 0;
    float offset = 0;  ///< What laying the swath on whole samples added to its position.
    int endBurst = 0;  ///< Its bursts run from the previous swath's last to before this index.
};

/// Where the pixels of a map lie in a radar image.
struct Geocoding {
    PositionField field;  ///< From a map pixel to its radar position, without its burst's offset.
    Range heights;        ///< The field holds for these. A height beyond them counts as the nearer end.
    /// At least one, swath by swath. Each swath's last ends with the image.
    std::vector<BurstLines> bursts;
    int samples = 0;  ///< The width of the image.
    /// From near to far range. Empty for an image of one swath.
    std::vector<SwathSamples> swaths;

    Region image() const { return {0, 0, bursts.back().end, samples}; }
};

/// The part of the radar image that `geocode` may read for a region of the map. It is empty if the region shows none.
Region geocodingReach(const Geocoding& plan, Region region);

/// Averages the radar pixels whose centres lie under each map pixel, taken as level ground at its own height. A map
/// pixel that covers no centre takes the nearest. Only the burst under the map pixel's centre counts, so that no
/// average crosses a join. The result is NaN if that centre is outside the image, or if the pixels are all no-data.
/// `radar` is Float32 or complex, and covers the reach of `out`.
void geocode(ConstView radar, Quantity quantity, const Geocoding& plan, View<const float> heights, View<float> out,
             Stream& stream);

}  // namespace burstlens
