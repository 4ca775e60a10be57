#include "app/inspections/chain.h"

#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"

namespace burstlens {
namespace {

constexpr std::size_t longestSource = 1 << 16;
constexpr int longestChain = 8;

/// The next ",name=" of a declared parameter. A value may hold other commas.
std::size_t nextSetting(const std::string& text, std::size_t from, const Parameters& parameters) {
    std::size_t next = text.size();
    for (const Parameter& parameter : parameters.declared())
        next = std::min(next, text.find(',' + parameter.name + '=', from));
    return next;
}

}  // namespace

LayerSource LayerSource::parse(const std::string& text) {
    int links = 0;
    for (std::size_t at = text.find(",source="); at != std::string::npos; at = text.find(",source=", at + 1)) ++links;
    require(text.size() <= longestSource && links < longestChain,
            "--source is too long: a chain has up to 8 inspections");
    const std::size_t colon = text.find(':');
    const Inspection* inspection = colon != std::string::npos ? inspectionNamed(text.substr(0, colon)) : nullptr;
    if (inspection == nullptr)
        throw InvalidArgument(
            "--source takes a command and one of its layers, as in coherence:coherence,window=9x9, not \"" + text +
            '"');
    LayerSource source{inspection, {}, inspection->defaults()};
    std::size_t at = std::min(text.find(',', colon), text.size());
    source.layer = text.substr(colon + 1, at - colon - 1);
    while (at < text.size()) {
        const std::size_t equals = std::min(text.find('=', at), text.size());
        const std::string name = text.substr(at + 1, equals - at - 1);
        at = name == "source" ? text.size() : nextSetting(text, equals, source.parameters);
        source.parameters.parse(name, equals < at ? text.substr(equals + 1, at - equals - 1) : "true");
    }
    inspection->check(source.parameters);
    return source;
}

std::string LayerSource::text() const {
    std::string own = inspection->about().name + ':' + layer;
    std::string further;
    for (const Parameter& parameter : parameters.declared()) {
        if (!parameters.isDefault(parameter.name) && parameters.whyIdle(parameter.name).empty())
            (parameter.kind == TextKind::Source ? further : own) +=
                ',' + parameter.name + '=' + parameters.text(parameter.name);
    }
    return own + further;
}

bool LayerSource::uses(const Inspection& other) const {
    return inspection == &other || (parameters.has("source") && !parameters.isDefault("source") &&
                                    parse(parameters.text("source")).uses(other));
}

Parameter sourceParameter() {
    return textParameter("source", "Input",
                         "A layer of another inspection in place of the image, as in coherence:coherence,window=9x9",
                         TextKind::Source, LayerSource::parse);
}

Picture sourcePicture(const Scene& scene, const Parameters& parameters, Context& context) {
    if (parameters.isDefault("source")) {
        Picture picture = scene.pictures.at(0);
        if (picture.bitsUnknown) picture.range = fullRangeOf(picture, context);
        return picture;
    }
    const LayerSource source = LayerSource::parse(parameters.text("source"));
    if (const std::string refusal = source.inspection->refusal(scene); !refusal.empty()) throw Error(refusal);
    return source.inspection->picture(scene, source.parameters, source.layer, context);
}

Picture pictureOfLayer(const Layer& layer, const Scene& scene) {
    RasterPtr kept;
    if (layer.mask.raster) {
        const float least =
            std::nextafter(layer.mask.range.value_or(Range()).low, -std::numeric_limits<float>::infinity());
        kept = mixed({multilooked(layer.mask.raster, layer.mask.quantity, layer.looks)}, {.offset = -least});
    }
    Picture picture{
        .unit = layer.unit, .colourMap = layer.colourMap, .onScene = layer.onScene && layer.looks == Size{1, 1}};
    for (const LayerChannel* channel : {&layer.colour, &layer.green, &layer.blue}) {
        if (!channel->raster) continue;
        const RasterPtr values = layer.readout.empty() ? multilooked(channel->raster, channel->quantity, layer.looks)
                                                       : layer.readout.at(picture.bands.size());
        picture.bands.push_back({layer.id, quantityOf(values, Quantity::Value, kept)});
    }
    if (picture.bands.size() == 3) picture.shown = {0, 1, 2};
    picture.isPower = layer.isPower || layer.colour.quantity == Quantity::Decibels;
    if (layer.readout.empty()) picture.range = layer.colour.range;
    if (!layer.onScene) return picture;
    picture.georeference = scene.reference.georeference.inBlocks(layer.looks);
    return picture;
}

Range fullRangeOf(const Picture& picture, Context& context) {
    if (picture.range && (!picture.bitsUnknown || picture.range->high < 65535)) return *picture.range;
    Moments all;
    for (const std::size_t band : picture.shown) all.add(momentsOf(picture.bands[band].raster, context));
    if (picture.range) return {0, std::exp2(std::ceil(std::log2(std::max(all.most, 255.0F) + 1))) - 1};
    if (all.count == 0) return {};
    return {all.least, all.most > all.least ? all.most : all.least + std::max(1.0F, std::abs(all.least))};
}

}  // namespace burstlens
