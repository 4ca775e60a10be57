#include "app/model/phase_product.h"

#include <numbers>

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/mosaic.h"

namespace burstlens {

RasterPtr PhaseProduct::radians(double knownWavelength) const {
    if (!isInMetres()) return values.raster;
    if (knownWavelength <= 0)
        throw FileError(path, "its values are metres, and turning them into phase needs --wavelength");
    const double away = kind == PhaseKind::MetresAway ? 1 : -1;
    return mixed({values.raster}, {.weights = {static_cast<float>(away * 4 * std::numbers::pi / knownWavelength)}});
}

PhaseProduct PhaseProduct::cropped(Region region) const {
    PhaseProduct part = *this;
    if (region == values.raster->bounds()) return part;
    part.values.raster = crop(values.raster, region);
    part.values.grid = values.grid.cropped(region);
    if (coherence) part.coherence = crop(coherence, region);
    return part;
}

Field phaseValues(Field stored, PhaseKind kind, bool declaresNoData) {
    if (!stored.isComplex() && !declaresNoData) stored.raster = withoutZeros(stored.raster);
    stored.unit = kind == PhaseKind::Wrapped || kind == PhaseKind::Unwrapped ? "rad" : "m";
    return stored;
}

}  // namespace burstlens
