#pragma once

#include <string>
#include <vector>

#include "app/engine/grid.h"

/// GeoTIFFs for the benchmarks. Each function throws FileError.
namespace burstlens::bench {

/// A DEM of 1″ posts around some points, with hills of every size from 20 km down to 80 m.
void writeMountains(const std::string& path, const std::vector<GeoPoint>& ground);

/// A part of an endless 8-bit texture with a little noise, in 1, 3 or 4 bands. The fourth is an alpha with holes.
void writeClouds(const std::string& path, Region part, int bands);

void writeSamples(const std::string& path, ConstView samples);

}  // namespace burstlens::bench
