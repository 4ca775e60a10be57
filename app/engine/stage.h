#pragma once

#include <functional>
#include <optional>
#include <span>

#include "app/engine/key.h"
#include "app/engine/raster.h"
#include "gpu/display/quantity.h"
#include "gpu/interferogram/interferogram.h"

namespace burstlens {

/// One input of a stage, with the part of it that a region of the output needs. That part is cut to the
/// input's bounds afterwards, and may then be empty.
struct StageInput {
    RasterPtr raster;
    std::function<Region(Region)> needs;

    /// An input on the output's own grid, with a halo around the region.
    static StageInput around(RasterPtr raster, Size halo = {});
};

struct StageRecipe {
    /// The operation with its settings, from `makeKey`. The inputs' keys are added to it.
    std::string name;
    Size size;
    SampleType type = SampleType::Float32;
    std::vector<StageInput> inputs;
    /// Gets a tile for each input, and fills `out`.
    std::function<void(std::span<const Tile> inputs, AnyView out, Stream& stream)> compute;
    /// The output's seams, where they are not those of the first input.
    std::optional<std::vector<int>> seams;
    /// Each pixel comes from the inputs' own alone, so it works on their overviews and sketches too.
    bool pixelwise = false;
};

/// A raster that is computed from others on the device, and cached by its name and inputs.
RasterPtr makeStage(StageRecipe recipe);

/// `region` with a halo, within `bounds`. The halo of a tall region is rounded up, so that most window sizes
/// ask for the same tiles.
Region withHalo(Region region, Size halo, Region bounds);

/// The quantity of each pixel, as Float32. Where `mask` is given and not above 0, it is no-data.
RasterPtr quantityOf(const RasterPtr& raster, Quantity quantity, const RasterPtr& mask = nullptr);
RasterPtr asCFloat32(const RasterPtr& raster);
/// The quantity averaged over blocks, as Float32. Blocks at the far edges average the pixels that they have.
RasterPtr multilooked(const RasterPtr& raster, Quantity quantity, Size looks);

/// The same blocks in a form that can be averaged further by that quantity: a phase stays complex, and decibels an
/// amplitude.
RasterPtr averaged(const RasterPtr& raster, Quantity quantity, Size looks);

/// Complex samples times a factor, as CFloat32. Where `mask` is given and not above 0, they are no-data.
RasterPtr turned(const RasterPtr& raster, PhaseTurn turn, const RasterPtr& mask = nullptr);

/// No-data everywhere.
RasterPtr blankRaster(Size size, SampleType type);

}  // namespace burstlens
