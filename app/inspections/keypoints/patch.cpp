#include "app/inspections/keypoints/patch.h"

#include <numbers>

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/stage.h"

namespace burstlens::inspections {
namespace {

/// The side of the square that a detector's descriptor covers, in keypoint sizes.
double descriptorSide(Detector detector) {
    if (detector == Detector::Surf) return 3.2;
    return detector == Detector::Sift ? 6 : 1;
}

}  // namespace

std::vector<RasterPtr> stretchShownBands(const Picture& picture, const DetectorSettings& settings, Context& context) {
    const Range range = GreyRange::of(picture, settings, context).range;
    std::vector<RasterPtr> bands;
    for (const std::size_t band : picture.shown) {
        const RasterPtr values = quantityOf(picture.bands.at(band).raster, Quantity::Value, picture.alpha);
        bands.push_back(GreyImage{.values = values, .range = range}.stretched());
    }
    return bands;
}

KeypointPatch cutPatch(const Picture& picture, const Keypoint& keypoint, const DetectorSettings& settings,
                       Context& context) {
    constexpr int side = KeypointPatch::side;
    constexpr double middle = (side - 1) / 2.0;
    const double step = keypoint.size * descriptorSide(settings.kind) / side;
    const double cosine = step * std::cos(keypoint.angle * std::numbers::pi / 180);
    const double sine = step * std::sin(keypoint.angle * std::numbers::pi / 180);
    const Homography toImage{cosine, -sine,  keypoint.x - middle * (cosine - sine),
                             sine,   cosine, keypoint.y - middle * (sine + cosine),
                             0,      0,      1};
    const std::vector<RasterPtr> bands = stretchShownBands(picture, settings, context);

    const Context::Scope uncached(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    KeypointPatch patch;
    for (const RasterPtr& band : bands) {
        const RasterPtr turned = warped(band, toImage, {side, side}, Interpolation::Bilinear);
        const Tile tile = download(turned->read(turned->bounds(), context).view, context.stream());
        std::vector<float>& values = patch.channels.emplace_back();
        for (int line = 0; line < side; ++line)
            values.insert(values.end(), tile.as<float>().pointer(line, 0), tile.as<float>().pointer(line, side));
    }
    return patch;
}

}  // namespace burstlens::inspections
