#pragma once

#include "app/demos/landscape.h"
#include "app/engine/grid.h"
#include "app/geometry/terrain.h"

namespace burstlens::demos {

/// @file
/// The made-up coast of the earthquake demo. It lies in the open Atlantic, so that it cannot be taken for a real place.

/// The heights as a raster on a map.
Field gulfDem();

TerrainPtr gulfTerrain();

/// What a radar sees of a place of the DEM's posts, and how far it has moved.
struct GulfGround {
    double amplitude = 0;
    double coherence = 0;
    double amplitudeChange = 1;  ///< The factor on the later date.
    double sinking = 0;          ///< Away from the satellite, as a share of the most.
    double delay = 0;            ///< What the air adds to the phase, in radians.
};

GulfGround gulfGroundAt(Position post, double height);

}  // namespace burstlens::demos
