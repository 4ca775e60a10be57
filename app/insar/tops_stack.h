#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/insar/burst_choice.h"
#include "app/insar/dates.h"
#include "app/io/dem/dem.h"

namespace burstlens::insar {

struct TerrainRequest {
    std::string dem;  ///< A file, "auto" for Copernicus GLO-30, or nothing.
    io::DemDatum datum = io::DemDatum::Automatic;
    io::Fetching fetching = io::Fetching::Refused;
    TerrainPtr simulated;  ///< Is used if there is no DEM.
};

struct TopsStack {
    std::shared_ptr<Stack> stack;
    std::string terrain;        ///< Which heights were used, in words.
    std::int64_t demBytes = 0;  ///< What the DEM takes of the host's memory.
    std::vector<std::string> warnings;
};

/// Coregisters every date of some bursts to the first, from the orbits and a DEM, and takes the path difference out.
TopsStack stackTopsDates(const BurstChoice& choice, const TerrainRequest& request);

/// The reference's scene from its annotation alone, with no data in it.
TopsStack stackAnnotation(const BurstChoice& choice);

/// At the burst's centre.
Viewing viewingOf(const Burst& burst);

}  // namespace burstlens::insar
