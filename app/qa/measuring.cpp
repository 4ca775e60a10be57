#include "app/qa/measuring.h"

#include <fmt/format.h>

#include "app/engine/context.h"
#include "app/engine/frame.h"

#include "app/engine/measures.h"
#include "app/inspections/spectrum/bands.h"
#include "app/io/files/input_files.h"
#include "app/io/output/picture_file.h"
#include "app/io/readers.h"
#include "app/io/sentinel1/product.h"

namespace burstlens::qa {
namespace {

/// Sharp in the report and the gallery on a screen of twice the usual density.
constexpr double thumbnailSide = 352;

std::string thumbnailOf(const Layer& layer, Context& context) {
    const std::optional<PixelSpacing>& spacing = layer.grid.spacing;
    const Size size = layer.size();
    const double height = size.lines * (spacing ? spacing->line / spacing->sample : 1);
    const double scale = std::min(2.0, thumbnailSide / std::max<double>(height, size.samples));
    const Size screen{std::max(8, static_cast<int>(height * scale)),
                      std::max(8, static_cast<int>(size.samples * scale))};
    Tile pixels;
    renderFrame(layer, {0, 0, 1.0 * size.lines / screen.lines, 1.0 * size.samples / screen.samples}, screen, context,
                [&](const Frame& frame) { pixels = frame.pixels; });
    return io::base64Jpeg(pixels.as<Argb>());
}

Layer measureData(QaItem& item, const session::OpenData& data, const Measuring& how, Context& context) {
    item.notes = data.warnings;
    if (item.kind == "stack") return measureClosure(item, data.input, context);
    if (item.kind == "pair") return measurePair(item, data, how, context);
    const Layer layer = measureImage(item, data.input, how, context);
    return data.input.phase ? measureInterferogram(item, data.input, context) : layer;
}

/// Makes the item an error if the work fails through its files.
template <class Work>
void recordingErrors(QaItem& item, const std::string& path, Work work) {
    try {
        work();
    } catch (const Cancelled&) {
        throw;
    } catch (const DeviceError&) {
        throw;  // It is not the file's fault, and the next item would fare no better.
    } catch (const std::exception& error) {
        // The item's row names its file already.
        const auto* ofFile = dynamic_cast<const FileError*>(&error);
        const std::string cause = ofFile != nullptr && ofFile->path() == path ? ofFile->cause() : error.what();
        item.measures.clear();
        if (dynamic_cast<const io::NoSentinel1Product*>(&error) != nullptr) {
            item.kind = "archive";
            item.addFault(Status::Warn, "Not checked: " + cause + '.');
        } else {
            item.addFault(Status::Error, "Cannot be read: " + cause + '.');
        }
    }
}

}  // namespace

Layer madeVisible(const QaItem& item, Layer layer, Context& context) {
    if (item.subject != Subject::Mask || layer.isColourPicture()) return layer;
    if (const auto range = extremesOf(layer.colour.raster, context); range && range->high > range->low)
        layer.colour.range = range;
    return layer;
}

void measureInterference(QaItem& item, const RasterPtr& raster, double rateHz, const std::string& where,
                         Context& context) {
    const auto spectrum = inspections::powerSpectrum({raster, raster->bounds()}, {1, 512}, context);
    double& worst = item.measures["interference_db"];
    for (const inspections::Interference& found :
         inspections::findInterference(spectrum->curve(rateHz > 0 ? rateHz / 1e6 : 1), spectrum->averages, 2)) {
        if (found.excessDb <= worst) continue;
        worst = found.excessDb;
        item.details["interference_db"] =
            fmt::format("{}at {}{}", where, roughText(found.frequency, 3), rateHz > 0 ? " MHz" : " cycles a sample");
    }
}

std::optional<OpenedItem> openItem(QaItem& item, const std::vector<std::string>& paths, const Measuring& how) {
    std::optional<OpenedItem> whole;
    recordingErrors(item, paths[0], [&] {
        const io::InputFiles inputs;
        OpenedItem opened{.products = io::openProducts(paths)};
        if (item.kind != "acquisition")
            opened.data = session::openData(
                opened.products, opened.products[0].satelliteDate() != nullptr ? how.selection : session::Selection());
        opened.files = inputs.paths();
        whole = std::move(opened);
    });
    return whole;
}

std::string measureItem(QaItem& item, const OpenedItem& opened, const Measuring& how, Context& context) {
    context.forget();
    std::string thumbnail;
    recordingErrors(item, opened.products[0].path, [&] {
        const Layer layer = opened.data ? measureData(item, *opened.data, how, context)
                                        : measureAcquisition(item, opened.products[0], how, context);
        if (layer.colour.raster) thumbnail = thumbnailOf(madeVisible(item, layer, context), context);
    });
    return thumbnail;
}

}  // namespace burstlens::qa
