#include "app/engine/picture.h"

#include "app/engine/cyclic_stages.h"
#include "app/engine/image_stages.h"
#include "app/engine/stage.h"

namespace burstlens {

StoredType storedTypeNamed(const std::string& name) {
    if (name == "Byte") return StoredType::UInt8;
    if (name == "UInt16") return StoredType::UInt16;
    if (name == "Int16" || name == "Int8") return StoredType::Int16;
    if (name == "UInt32") return StoredType::UInt32;
    return name == "Int32" ? StoredType::Int32 : StoredType::Float32;
}

std::string nameOf(StoredType type) {
    return std::array{"Byte", "UInt16", "Int16", "Int32", "Float32", "UInt32"}.at(static_cast<std::size_t>(type));
}

Range limitsOf(StoredType type) {
    return std::array{Range{0, 255}, Range{0, 65535},        Range{-32768, 32767}, Range{-2147483648.0F, 2147483520.0F},
                      Mix().limits,  Range{0, 4294967040.0F}}
        .at(static_cast<std::size_t>(type));
}

Picture Picture::of(std::string name, const Field& field) {
    if (!field.isComplex()) return {.bands = {{std::move(name), field.raster}}, .unit = field.unit, .grid = field.grid};
    return {.bands = {{"amplitude", quantityOf(field.raster, Quantity::Decibels)}},
            .unit = "dB",
            .colourMap = ColourMap::Grey,
            .grid = field.grid,
            .isPower = true,
            .measurand = amplitudeMeasurand};
}

RasterPtr Picture::grey() const {
    const auto band = [this](std::size_t index) { return bands.at(shown[index]).raster; };
    const RasterPtr values =
        shown.size() == 1 ? band(0) : mixed({band(0), band(1), band(2)}, {{0.299F, 0.587F, 0.114F}});
    return quantityOf(values, Quantity::Value, alpha);
}

void Picture::addBand(const Picture& other) {
    bands.push_back(other.bands.at(0));
    if (other.unit != unit) unit.clear();
    if (other.type == type && other.noData == noData && other.packing == packing) return;
    type = StoredType::Float32;
    noData.reset();
    packing.reset();
}

Picture Picture::packed() const {
    const Packing& how = packing.value();
    Picture counts = changed([&](const RasterPtr& band, std::size_t) {
        const RasterPtr shifted = mixed({band}, {.offset = static_cast<float>(-how.offset)});
        return mixed({shifted},
                     {.weights = {static_cast<float>(1 / how.scale)}, .rounds = true, .limits = limitsOf(how.type)});
    });
    counts.type = how.type;
    counts.noData = how.noData;
    counts.packing.reset();
    counts.range.reset();
    counts.unit = "counts";
    return counts;
}

Picture Picture::unpacked(const Packing& how, const std::string& physicalUnit) const {
    Picture values = changed([&](const RasterPtr& band, std::size_t) {
        return mixed({band}, {.weights = {static_cast<float>(how.scale)}, .offset = static_cast<float>(how.offset)});
    });
    values.type = StoredType::Float32;
    values.noData.reset();
    values.packing = how;
    values.range.reset();
    values.unit = physicalUnit;
    return values;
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
    layer.isPower = isPower;
    layer.grid = grid;
    layer.measurand = measurand;
    if (measurand.isCyclic && shown.size() == 1) {
        layer.colour.raster = phasorsOnCircle(layer.colour.raster, measurand.period);
        layer.colour.quantity = Quantity::Phase;
        layer.colour.scale = measurand.period / Measurand().period;
    }
    return layer;
}

}  // namespace burstlens
