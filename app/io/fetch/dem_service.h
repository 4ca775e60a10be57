#pragma once

#include "app/engine/grid.h"
#include "app/io/fetch/download.h"

namespace burstlens::io {

struct FetchedDem {
    std::string path;  ///< Of a VRT in the cache. Its heights are above EGM2008, and 0 at sea.
    std::vector<std::string> warnings;
};

/// Makes sure that the cache has the tiles of Copernicus GLO-30 under an outline whose longitudes do not jump. Throws
/// NotFetched or FileError.
FetchedDem fetchDem(const std::vector<GeoPoint>& outline, Fetching fetching);

}  // namespace burstlens::io
