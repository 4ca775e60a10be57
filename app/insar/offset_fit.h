#pragma once

#include <optional>
#include "app/insar/patch_offsets.h"

namespace burstlens::insar {

/// The offset as a polynomial in the reference's line and sample.
struct OffsetFit {
    int degree = 0;
    Position origin;
    /// Of 1, y, x, y², xy and x² as far as the degree goes, with y and x in thousands of pixels from the origin.
    std::vector<Position> coefficients;
    std::vector<bool> isKept;  ///< For each patch.
    double rmsPixels = 0;      ///< Of the kept patches' residuals.
    Position centroid;         ///< Of the secondary's spectrum in those, in cycles a pixel.

    Position at(Position pixel) const;
    double residualOf(const MeasuredPatch& patch) const;
};

/// Fits the patches that reach a correlation and agree with each other. The degree is lowered where they are too few
/// for it. None unless more agree than chance would make.
std::optional<OffsetFit> fitOffsets(const PatchGrid& grid, double leastCorrelation, int degree);

/// The secondary on a reference of that size, through the windowed sinc.
RasterPtr resampledByFit(const RasterPtr& secondary, Size size, const OffsetFit& fit);

}  // namespace burstlens::insar
