#pragma once

#include "app/engine/file_error.h"
#include "app/geometry/swath.h"
#include "app/model/product.h"

namespace burstlens {

/// What a Sentinel-1 product's manifest and annotation say. The manifest may be missing.
struct Sentinel1Product {
    std::string path;
    std::string mission;  ///< "S1A", or any other.
    std::string mode;
    std::string type;  ///< "SLC" or "GRD".
    std::string pass;
    int absoluteOrbit = 0;
    Instant start;
    /// From the manifest: one, or two if the product crosses the ascending node.
    std::vector<int> tracks;
    std::string processor;  ///< Its version, from the manifest.
    /// Those whose annotation is there, co-polarised first. Without bursts, only their names, sizes and grids are read.
    std::vector<Swath> swaths;

    bool hasBursts() const { return !swaths[0].bursts.empty(); }
};

/// A sound zip or folder that holds something else.
class NoSentinel1Product : public FileError {
public:
    using FileError::FileError;
};

}  // namespace burstlens
