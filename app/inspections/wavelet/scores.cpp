#include "app/inspections/wavelet/scores.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/engine/text.h"
#include "app/inspections/layer_values.h"
#include "app/inspections/picture_input.h"

namespace burstlens::inspections {

Reference Reference::of(Picture picture, Context& context) {
    const Range range = fullRangeOf(picture, context);
    return {.picture = std::move(picture), .peak = range.high - range.low};
}

std::vector<RasterPtr> Reference::errorsOf(const Picture& other) const {
    std::vector<RasterPtr> errors;
    for (std::size_t band = 0; band < picture.bands.size(); ++band)
        errors.push_back(difference(other.bands.at(band).raster, picture.bands[band].raster));
    return errors;
}

std::optional<double> Reference::psnrOf(const Picture& other, Context& context) const {
    const Moments error = momentsOf(errorsOf(other), context);
    if (error.count == 0) return std::nullopt;
    return error.squares > 0 ? 20 * std::log10(peak / error.rms()) : std::numeric_limits<double>::infinity();
}

Picture openCleanPicture(const std::string& path, const Picture& noisy, Context& context) {
    const Picture clean = openPictureInput(path, "the clean picture must be an image of real values", context);
    if (clean.size() != noisy.size())
        throw FileError(path, fmt::format("the clean picture is {} and the image is {}. They must have one size",
                                          pixelSizeText(clean.size()), pixelSizeText(noisy.size())));
    if (clean.bands.size() != noisy.bands.size())
        throw FileError(path, fmt::format("the clean picture and the image must have the same number of channels, "
                                          "apart from alpha, but they have {} and {}",
                                          clean.bands.size(), noisy.bands.size()));
    return clean.changed(
        [&](const RasterPtr& band, std::size_t) { return quantityOf(band, Quantity::Value, clean.alpha); });
}

}  // namespace burstlens::inspections
