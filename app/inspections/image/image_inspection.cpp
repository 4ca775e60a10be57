#include "app/inspections/image/image_inspection.h"

#include <string>
#include <vector>

#include "app/engine/colour_maps.h"
#include "app/engine/context.h"
#include "app/engine/layer.h"
#include "app/engine/measures.h"
#include "app/engine/picture.h"
#include "app/engine/raster.h"
#include "app/engine/stage.h"
#include "app/inspections/image/findings.h"
#include "app/inspections/input.h"
#include "app/inspections/measure.h"
#include "app/inspections/settings_table.h"
#include "app/inspections/typed_inspection.h"
#include "app/io/output/picture_file.h"

namespace burstlens::inspections {
namespace {

struct ImageSettings {};

class ImageInspection : public TypedInspection<Input, ImageSettings, ImageFindings> {
public:
    ImageInspection()
        : TypedInspection({.name = "view",
                           .title = "Image",
                           .help = "A raster as it is: its statistics, a figure, an export",
                           .filesHelp = "The image, or several, or a folder of them",
                           .outputHelp = "The picture, in its own sample type",
                           .outputExtensions = io::pictureExtensions()},
                          SettingsTable<ImageSettings>().defaults()) {}

    std::string refusal(const Input& input) const override { return InputKind<OnePicture>::refusal(input); }

    bool usesSecondImage(const Input&) const override { return false; }

private:
    std::vector<Layer> makeLayers(const Input& input, const ImageSettings&, Context& context) const override {
        if (input.first().isComplex()) return input.plainLayers();
        const Picture picture = InputKind<OnePicture>::take(input, context).picture;
        Layer layer = picture.layer("value", input.isRadar() ? "Amplitude" : "Image");
        // Floats with no black and white are measurements, such as heights or displacements, and read better in colour.
        const bool isMeasurement = picture.type == StoredType::Float32 && !picture.range && !input.isRadar();
        if (isMeasurement && !layer.isColourPicture() && !picture.measurand.isCyclic)
            layer.colourMap = ColourMap::Viridis;
        return {layer};
    }

    ImageFindings find(const Input& input, const ImageSettings&, Context& context) const override {
        const Picture picture = input.picture(0);
        std::vector<RasterPtr> bands;
        for (const Picture::Band& band : picture.bands)
            bands.push_back(quantityOf(band.raster, Quantity::Value, picture.alpha));
        measureTogether(bands, {}, context);

        Picture greyKind = picture;
        if (picture.shown.size() > 1) greyKind.type = StoredType::Float32;
        ImageFindings findings{.size = picture.size(),
                               .type = picture.packing ? picture.packing->type : picture.type,
                               .unit = picture.unit,
                               .shown = picture.shown,
                               .grey = measureValues(picture.grey(), greyKind, context)};
        for (std::size_t index = 0; index < bands.size(); ++index)
            findings.bands.push_back(
                {.name = picture.bands[index].name, .statistics = measureValues(bands[index], picture, context)});
        return findings;
    }

    void writeFile(const Input& input, const ImageSettings&, const Output& output, Context& context) const override {
        // On a map, complex samples are averaged as power, and not as the decibels of their picture.
        if (output.map && input.first().isComplex())
            return exportRasters({.bands = bandsOf(input.plainLayers()[0])}, output, context);
        exportPicture(input.picture(0), output, context);
    }
};

}  // namespace

const Inspection& imageInspection() {
    static const ImageInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
