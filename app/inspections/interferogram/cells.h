#pragma once

#include "app/engine/context.h"
#include "app/engine/grid.h"
#include "app/insar/look_sums.h"
#include "app/inspections/esd/correction.h"
#include "app/inspections/input.h"
#include "app/inspections/interferogram/settings.h"
#include "gpu/image/image.h"
#include "gpu/interferogram/interferogram.h"

namespace burstlens::inspections {

/// The interferogram that some settings make of a pair or of a raster of phase. Its rasters have a pixel for each cell
/// of looks.
struct InterferogramCells {
    Size scene;
    Grid sceneGrid;
    Size looks{1, 1};
    RasterPtr sums;  ///< Null for a raster of phase.
    RasterPtr unfiltered;
    RasterPtr filtered;
    RasterPtr coherence;  ///< Null for a raster of phase that comes without one.
    RasterPtr unwrapped;  ///< In radians. Null unless the data is an unwrapped product, whose fringes are not filtered.
    std::optional<PhaseProduct> product;  ///< None for a pair.

    /// What a phase of one radian stands for: towards the satellite, and from the earlier date to the later. None
    /// for a phase without a wavelength.
    std::optional<double> centimetresPerRadian;
    /// False for metres without a wavelength. Their radians are of a nominal one, and only the displacement is shown.
    bool hasPhase = true;
    std::optional<AppliedEsd> esd;

    InterferogramCells(const Input& input, const InterferogramSettings& settings, Context& context);

    Size size() const { return filtered->size(); }
    Grid grid() const { return sceneGrid.inBlocks(looks); }

    /// Null for a raster of phase.
    RasterPtr part(LookPart which) const { return sums ? insar::partOfLooks(sums, which) : nullptr; }

    /// A position of the scene, in cells.
    Point cellOf(Point pixel) const {
        return {(pixel.x + 0.5) / looks.samples - 0.5, (pixel.y + 0.5) / looks.lines - 0.5};
    }
};

/// The complex mean of the cells around the reference place, or an unwrapped product's pixel there.
struct ReferencePhase {
    double phase = 0;
    double agreement = 0;  ///< From 0 if their phases are random to 1 if they are all the same.
};

/// None without a reference place. Throws InvalidArgument if there is no data around it.
std::optional<ReferencePhase> measureReference(const InterferogramCells& cells, const InterferogramSettings& settings,
                                               Context& context);

/// In centimetres, of an unwrapped product that has `centimetresPerRadian`.
RasterPtr unwrappedDisplacement(const InterferogramCells& cells, const std::optional<ReferencePhase>& reference);

/// A phasor whose angle grows with the displacement, and is 0 at the reference place. The cells have a wavelength.
RasterPtr displacementPhasors(const InterferogramCells& cells, const std::optional<ReferencePhase>& reference);

}  // namespace burstlens::inspections
