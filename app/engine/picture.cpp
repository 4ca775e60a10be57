#include "app/engine/picture.h"

#include "app/engine/image_stages.h"
#include "app/engine/stage.h"

namespace burstlens {

StoredType storedTypeNamed(const std::string& name) {
    if (name == "Byte") return StoredType::UInt8;
    if (name == "UInt16") return StoredType::UInt16;
    if (name == "Int16" || name == "Int8") return StoredType::Int16;
    return name.starts_with("Int") || name.starts_with("UInt") ? StoredType::Int32 : StoredType::Float32;
}

std::string nameOf(StoredType type) {
    return std::array{"Byte", "UInt16", "Int16", "Int32", "Float32"}.at(static_cast<std::size_t>(type));
}

Range limitsOf(StoredType type) {
    return std::array{Range{0, 255}, Range{0, 65535}, Range{-32768, 32767}, Range{-2147483648.0F, 2147483520.0F},
                      Mix().limits}
        .at(static_cast<std::size_t>(type));
}

RasterPtr Picture::grey() const {
    const auto band = [this](std::size_t index) { return bands.at(shown[index]).raster; };
    const RasterPtr values =
        shown.size() == 1 ? band(0) : mixed({band(0), band(1), band(2)}, {{0.299F, 0.587F, 0.114F}});
    return quantityOf(values, Quantity::Value, alpha);
}

Layer Picture::layer(std::string id, std::string title) const {
    // Without the mask, the colour under a hole would tint a reduced view.
    const auto channel = [this](std::size_t index) {
        return LayerChannel{quantityOf(bands.at(shown[index]).raster, Quantity::Value, alpha), Quantity::Value, range};
    };
    Layer layer{std::move(id), std::move(title), unit, colourMap, channel(0)};
    if (shown.size() == 3) {
        layer.green = channel(1);
        layer.blue = channel(2);
    }
    if (alpha) layer.alpha = {alpha, Quantity::Value, Range{0, opaque}};
    layer.onScene = onScene;
    layer.spacing = georeference.spacing;
    layer.scaleTitle = shown.size() == 3 ? "Red, green and blue" : "Value";
    return layer;
}

}  // namespace burstlens
