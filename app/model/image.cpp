#include "app/model/image.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "app/engine/text.h"
#include "gpu/runtime/errors.h"

namespace burstlens {
namespace {

/// The number that stands for no-data in a file of whole numbers, if the type can hold it.
std::optional<float> storedMarker(StoredType type, const Encoding& encoding) {
    if (type == StoredType::Float32 || !encoding.noData) return std::nullopt;
    // A float cannot hold the largest 32-bit numbers, so the nearest that it can stands for them.
    const Range limits = limitsOf(type);
    const auto marker = static_cast<float>(*encoding.noData);
    const float nearest = std::clamp(marker, limits.low, limits.high);
    if (marker != std::round(marker) || std::abs(marker - nearest) > 1e-6 * limits.high) return std::nullopt;
    return nearest;
}

}  // namespace

Picture Band::picture() const {
    Picture picture = Picture::of(name, field);
    if (field.isComplex()) return picture;
    const StoredType type = storedTypeNamed(storedType);
    const std::optional<float> marker = storedMarker(type, encoding);
    // Whole numbers can be written back only if a marker can stand for every hole.
    const bool hasUnmarkedHoles = hasOwnMask || (encoding.hasFurtherNoData() && !marker);
    if (!encoding.isScaled() && !hasUnmarkedHoles) {
        picture.type = type;
        picture.noData = marker;
    } else if (limitsOf(type).high <= 65535 && !encoding.isLogarithm && encoding.scale != 0 && !hasUnmarkedHoles) {
        picture.packing = Packing{type, encoding.scale, encoding.offset, marker};
    }
    if (picture.type == StoredType::UInt8) picture.range = Range{0, 255};
    picture.isPower = lowerCase(field.unit) == "db";
    return picture;
}

const Band* Image::findBand(const std::string& name) const {
    const auto found =
        std::ranges::find_if(bands, [&](const Band& band) { return isCalled(name, band.name, band.aliases); });
    return found != bands.end() ? &*found : nullptr;
}

Picture Image::compose(const std::vector<const Band*>& chosen) const {
    require(chosen.size() == 1 || chosen.size() == 3, "choose one band, or three for red, green and blue, as in 4,3,2");
    const Band& first = *chosen[0];
    Picture picture = first.picture();
    for (std::size_t index = 1; index < chosen.size(); ++index) {
        const Band& next = *chosen[index];
        if (next.field.size() != first.field.size() || next.storedType != first.storedType)
            throw InvalidArgument(first.name + " and " + next.name +
                                  " differ in size or type, so they make no colour picture");
        picture.addBand(next.picture());
        picture.shown.push_back(index);
    }
    if (!whole) return picture;
    if (whole->type == picture.type && !picture.range) {
        picture.range = whole->range;
        picture.bitsUnknown = whole->bitsUnknown;
    }
    if (whole->alpha != first.field.raster) {
        picture.alpha = whole->alpha;
        picture.opaque = whole->opaque;
    }
    return picture;
}

bool isCalled(const std::string& choice, const std::string& name, const std::vector<std::string>& aliases) {
    const auto same = [&](const std::string& other) { return lowerCase(other) == lowerCase(choice); };
    return same(name) || std::ranges::any_of(aliases, same);
}

}  // namespace burstlens
