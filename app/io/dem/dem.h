#pragma once

#include "app/geometry/terrain.h"

namespace burstlens::io {

/// What a DEM's heights are above.
enum class DemDatum {
    Automatic,  ///< What its coordinate system or ISCE's XML says, and else the geoid.
    Geoid,
    Ellipsoid,
};

struct Dem {
    TerrainPtr terrain;
    std::string datumNote;    ///< What was taken for granted, as a clause.
    double missingShare = 0;  ///< Of the scene: voids, and ground beyond the DEM's edge.
};

struct DemRequest {
    std::string path;
    DemDatum datum = DemDatum::Automatic;
    std::vector<GeoPoint> outline;  ///< Surrounds the scene at any height.
    std::vector<GeoPoint> probes;   ///< Spread over the scene.
    double fillHeight = 0;          ///< Above the ellipsoid, for where the DEM has none.
    /// A finer DEM is averaged down to this many posts a side, which under a subswath are still about 25 m apart.
    int mostPosts = 8192;
};

/// Reads the part of any raster that GDAL opens under a scene. Throws FileError if it covers none of it.
Dem readDem(const DemRequest& request);

}  // namespace burstlens::io
