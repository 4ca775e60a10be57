#include "app/inspections/offsets/offsets_inspection.h"

#include "app/engine/file_error.h"
#include "app/engine/stage.h"
#include "app/inspections/offsets/findings.h"
#include "app/inspections/typed_inspection.h"
#include "app/io/output/geotiff.h"
#include "gpu/fourier/fft.h"

namespace burstlens::inspections {
namespace {

class OffsetsInspection : public TypedInspection<Input, OffsetSettings, OffsetFindings> {
public:
    OffsetsInspection()
        : TypedInspection({.name = "offsets",
                           .title = "Offsets",
                           .help = "Offsets between two images, from the correlation of patches",
                           .filesHelp = "The reference and the secondary, complex or real, of any sizes",
                           .outputHelp = "A CSV of the patches, or a GeoTIFF of the coregistered secondary",
                           .outputExtensions = {".csv", ".tif", ".tiff"}},
                          offsetParameters()) {}

    std::string refusal(const Input& input) const override { return whyNoOffsets(input); }

private:
    std::vector<Layer> makeLayers(const Input& input, const OffsetSettings& settings, Context&) const override {
        const Layer reference = input.picture(0).layer("reference", "Reference");
        Layer swipe = reference;
        swipe.id = "coregistered";
        swipe.title = "Reference and coregistered secondary";
        swipe.complete = [input, settings, reference](Layer& layer, Context& context) {
            const PairOffsets offsets(input, settings, context);
            Picture picture =
                Picture::of("coregistered",
                            offsets.fit ? offsets.resampled()
                                        : Field{blankRaster(reference.size(), SampleType::Float32), reference.grid});
            picture.range = input.picture(1).range;
            picture.colourMap = reference.colourMap;
            layer = picture.layer(layer.id, layer.title);
            layer.before = std::make_shared<const Layer>(reference);
            layer.afterTitle = "Secondary";
        };
        return {reference, input.picture(1).layer("secondary", "Secondary, as it is"), swipe};
    }

    OffsetFindings find(const Input& input, const OffsetSettings& settings, Context& context) const override {
        const PairOffsets offsets(input, settings, context);
        return {.grid = offsets.grid,
                .fit = offsets.fit,
                .atCentre = offsets.fit ? std::optional(offsets.atCentre()) : std::nullopt,
                .askedDegree = settings.degree,
                .whyFftOnHost = whyNoDeviceFft(context.device())};
    }

    void writeFile(const Input& input, const OffsetSettings& settings, const Output& output,
                   Context& context) const override {
        if (output.file.extension() == ".csv")
            return output.file.write(find(input, settings, context).patchTable().csv(output.record));
        if (output.map)
            throw FileError(output.file.path(),
                            "the coregistered secondary keeps the reference's grid, and is not geocoded");
        const Field secondary = PairOffsets(input, settings, context).resampled();
        io::writeGeoTiff(output.file,
                         {.bands = {{secondary.raster, "coregistered", secondary.unit}},
                          .grid = secondary.grid,
                          .metadata = output.record},
                         context);
    }
};

}  // namespace

const Inspection& offsetsInspection() {
    static const OffsetsInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
