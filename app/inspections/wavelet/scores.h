#pragma once

#include "app/engine/picture.h"

namespace burstlens::inspections {

/// A picture that others are scored against.
struct Reference {
    Picture picture;
    float peak = 0;  ///< From its black to its white.

    static Reference of(Picture picture, Context& context);

    /// For each band, the other picture minus this one.
    std::vector<RasterPtr> errorsOf(const Picture& other) const;
    /// Over all bands, where both have data. It is infinite if they are equal there, and none without such a pixel.
    std::optional<double> psnrOf(const Picture& other, Context& context) const;
};

/// Opens the clean version of a picture, with no-data where it is transparent. Throws FileError unless it has the same
/// size and number of bands.
Picture openCleanPicture(const std::string& path, const Picture& noisy, Context& context);

}  // namespace burstlens::inspections
