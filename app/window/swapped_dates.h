#pragma once

#include "app/inspections/scene/scene.h"

/// What makes the scene of a pair with its secondary as the reference.
namespace burstlens {

/// Puts the secondary's datasets first.
std::vector<Dataset> swapDatasets(std::vector<Dataset> datasets);

/// Chooses the same images or bursts as the pair's selection does.
Selection swapSelection(const Scene& pair);

}  // namespace burstlens
