#pragma once

#include "app/engine/picture.h"
#include "gpu/wavelet/levels.h"

namespace burstlens::inspections {

/// The wavelet bands of a picture, as lazy rasters.
struct Decomposition {
    /// In the order of `bands`. A band without coefficients is null.
    using Coefficients = std::vector<RasterPtr>;

    WaveletFilter filter = WaveletFilter::Lossy97;
    std::vector<WaveletBand> bands;
    /// All that the reconstruction takes over from the picture. Its rasters give only their size.
    Picture form;
    /// For each of the picture's bands, and last for its alpha, if it has one.
    std::vector<Coefficients> planes;
    /// For each of the picture's bands: 1 where it has data, or null if that is everywhere.
    std::vector<RasterPtr> valid;

    /// For each of the picture's bands: the values that were transformed, with the holes filled. A mosaic has none.
    std::vector<RasterPtr> images;
    /// Once the bands are quantised, the step of each.
    std::vector<double> steps;

    /// Set if the 5/3 works on the whole numbers that a packed picture stores, which `form` then is.
    std::optional<Packing> packing;
    std::string physicalUnit;

    /// No-data is filled with the band's mean. Throws InvalidArgument if the 5/3 cannot take the values.
    static Decomposition of(const Picture& picture, WaveletFilter filter, int levels, Context& context);

    int levels() const { return bands.at(0).level; }
    /// The bands of other images of the same form, one for each colour plane and without holes.
    Decomposition withImages(const std::vector<RasterPtr>& others) const;
    /// With each band of the colour planes shrunk by its entry.
    Decomposition shrunk(const std::vector<Shrinkage>& each) const;
    /// With the colour planes rounded to multiples of a step. Each band's is `step` over its error gain, so that all
    /// add the same error to the picture.
    Decomposition quantised(double step) const;

    /// No-data where the pixel under the coefficient has none.
    RasterPtr masked(std::size_t plane, std::size_t band) const;
    /// All of the colour planes, the finest first.
    std::vector<RasterPtr> allMasked() const;
    RasterPtr mosaic(const Coefficients& coefficients) const;
    /// As the inverse gives it, with the holes put back.
    RasterPtr inverse(std::size_t plane) const;
    /// Rounds and limits values as the picture's type needs.
    RasterPtr asStored(const RasterPtr& values) const;
    /// The inverse of all planes, as it would be stored.
    Picture reconstruction() const;
    /// The picture that was transformed, which takes no inverse.
    Picture transformedPicture() const;
    /// A picture like `form`, in the values that the user sees.
    Picture inPhysicalValues(const Picture& picture) const {
        return packing ? picture.unpacked(*packing, physicalUnit) : picture;
    }
};

}  // namespace burstlens::inspections
