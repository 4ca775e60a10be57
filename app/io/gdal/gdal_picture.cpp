#include "app/io/gdal/gdal_picture.h"

#include <gdal_priv.h>

#include <regex>

#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/io/files/byte_source.h"

namespace burstlens::io {
namespace {

RasterPtr lookedUp(const RasterPtr& indices, const std::vector<float>& table, float otherwise) {
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        lookUp(in[0].as<float>(), table, otherwise, out.as<float>(), stream);
    };
    return makeStage({.name = makeKey("palette", table, otherwise),
                      .size = indices->size(),
                      .inputs = {StageInput::around(indices)},
                      .compute = compute,
                      .pixelwise = true});
}

Picture expanded(const GDALColorTable& palette, const Band& indices) {
    std::array<std::vector<float>, 4> tables;
    for (int index = 0; index < palette.GetColorEntryCount(); ++index) {
        GDALColorEntry entry{};
        palette.GetColorEntryAsRGB(index, &entry);
        const std::array channels{entry.c1, entry.c2, entry.c3, entry.c4};
        for (std::size_t channel = 0; channel < tables.size(); ++channel)
            tables.at(channel).push_back(channels.at(channel));
    }
    Picture picture{.type = StoredType::UInt8, .range = Range{0, 255}};
    const bool grey = tables[0] == tables[1] && tables[0] == tables[2];
    for (std::size_t channel = 0; channel < (grey ? 1 : 3); ++channel) {
        // The no-data entry keeps its colour, under an alpha of 0.
        const auto hole = static_cast<std::size_t>(std::clamp(indices.encoding.noData.value_or(0), 0.0, 65535.0));
        const float otherwise = hole < tables.at(channel).size() ? tables.at(channel)[hole] : 0;
        picture.bands.push_back({grey ? "grey" : std::array{"red", "green", "blue"}.at(channel),
                                 lookedUp(indices.field.raster, tables.at(channel), otherwise)});
    }
    if (!grey) picture.shown = {0, 1, 2};
    if (indices.encoding.noData ||
        std::any_of(tables[3].begin(), tables[3].end(), [](float alpha) { return alpha != 255; }))
        picture.alpha = lookedUp(indices.field.raster, tables[3], 0);
    return picture;
}

int bitsOf(GDALRasterBand& band) {
    const char* declared = band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
    const int stored = GDALGetDataTypeSizeBits(band.GetRasterDataType());
    return std::clamp(parseInteger(declared != nullptr ? declared : "").value_or(stored), 1, stored);
}

/// The white that a PGM or PPM header declares, which GDAL does not pass on.
std::optional<float> declaredMaximum(GDALDataset& source) {
    if (std::string_view(source.GetDriverName()) != "PNM") return std::nullopt;
    const std::string header =
        std::regex_replace(readStart(*openBytes(source.GetDescription()), 512), std::regex("#[^\\n]*"), " ");
    const std::vector<std::string_view> words = splitWords(header);
    const auto maximum = words.size() > 3 ? parseInteger(words[3]) : std::nullopt;
    return maximum > 0 ? std::optional(static_cast<float>(*maximum)) : std::nullopt;
}

float whiteOf(GDALRasterBand& band) {
    return GDALDataTypeIsFloating(band.GetRasterDataType()) != 0 ? 1 : std::ldexp(1.0F, std::min(bitsOf(band), 16)) - 1;
}

/// Puts the bands together, with alpha apart, and finds those that a viewer shows.
Picture gatherBands(GDALDataset& source, const std::vector<Band>& bands) {
    Picture picture = bands[0].picture();
    picture.bands.clear();
    std::map<GDALColorInterp, std::size_t> roles;
    for (std::size_t index = 0; index < bands.size(); ++index) {
        GDALRasterBand& band = *source.GetRasterBand(static_cast<int>(index) + 1);
        if (band.GetColorInterpretation() == GCI_AlphaBand && index > 0 && !picture.alpha) {
            picture.alpha = bands[index].field.raster;
            picture.opaque = whiteOf(band);
            continue;
        }
        roles.emplace(band.GetColorInterpretation(), picture.bands.size());
        picture.addBand(bands[index].picture());
    }
    const bool isCoherenceExport = source.GetMetadataItem("bands") != nullptr;
    if (roles.contains(GCI_RedBand) && roles.contains(GCI_GreenBand) && roles.contains(GCI_BlueBand)) {
        picture.shown = {roles[GCI_RedBand], roles[GCI_GreenBand], roles[GCI_BlueBand]};
    } else if (picture.bands.size() >= 3 && !isCoherenceExport) {
        picture.shown = {0, 1, 2};
    }
    return picture;
}

/// Sets the values of black and white, where the file gives them. Fewer than 8 bits are stretched to 8.
void setDeclaredRange(GDALDataset& source, Picture& picture) {
    GDALRasterBand& first = *source.GetRasterBand(1);
    // A satellite's 16 bits are seldom all in use, so only a photograph's say where white is.
    const bool photograph = !picture.grid.isGeoreferenced();
    if (picture.type == StoredType::UInt8 || (picture.type == StoredType::UInt16 && photograph))
        picture.range = Range{0, whiteOf(first)};
    if (const auto white = declaredMaximum(source); white && picture.range) picture.range = Range{0, *white};
    picture.bitsUnknown = picture.range && picture.range->high == 65535;
    if (picture.type == StoredType::UInt8 && bitsOf(first) < 8 && photograph && !picture.noData) {
        picture = picture.changed([&](const RasterPtr& band, std::size_t) {
            return mixed({band}, {.weights = {255 / whiteOf(first)}, .rounds = true});
        });
        picture.range = Range{0, 255};
    }
}

}  // namespace

Picture pictureOfBands(GDALDataset& source, const std::vector<Band>& bands, const RasterPtr& mask) {
    Picture picture = gatherBands(source, bands);
    setDeclaredRange(source, picture);
    if (const GDALColorTable* palette = source.GetRasterBand(1)->GetColorTable();
        palette != nullptr && picture.bands.size() == 1) {
        Picture colours = expanded(*palette, bands[0]);
        colours.grid = picture.grid;
        if (picture.alpha) colours.alpha = picture.alpha;
        picture = colours;
    }
    if (mask && !picture.alpha) {
        picture.opaque = picture.type == StoredType::UInt16 ? 65535 : 255;
        picture.alpha = mixed({mask}, {{picture.opaque / 255}});
    }
    return picture;
}

}  // namespace burstlens::io
