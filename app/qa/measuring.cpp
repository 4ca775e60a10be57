#include "app/qa/measuring.h"

#include <fmt/format.h>

#include "app/engine/context.h"
#include "app/engine/frame.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/spectrum/bands.h"
#include "app/io/files/input_files.h"
#include "app/io/output/picture_file.h"
#include "app/io/readers.h"
#include "app/io/sentinel1/product.h"

namespace burstlens::qa {
namespace {

constexpr double thumbnailSide = 112;

std::string thumbnailOf(const Layer& layer, Context& context) {
    const std::optional<PixelSpacing>& spacing = layer.grid.spacing;
    const Size size = layer.size();
    const double height = size.lines * (spacing ? spacing->line / spacing->sample : 1);
    const double scale = thumbnailSide / std::max<double>(height, size.samples);
    const Size screen{std::max(8, static_cast<int>(height * scale)),
                      std::max(8, static_cast<int>(size.samples * scale))};
    Tile pixels;
    renderFrame(layer, {0, 0, 1.0 * size.lines / screen.lines, 1.0 * size.samples / screen.samples}, screen, context,
                [&](const Frame& frame) { pixels = frame.pixels; });
    return io::base64Png(pixels.as<Argb>());
}

void measureShift(QaItem& item, const inspections::Input& input, const Measuring& how, Context& context) {
    inspections::Parameters parameters = how.parameters.at(&inspections::esdInspection());
    parameters.edit<inspections::EsdSettings>(
        [](inspections::EsdSettings& settings) { settings.appliesShift = false; });
    const inspections::Result result = inspections::esdInspection().analyse(input, parameters, context);
    const inspections::Shift& combined = result.findings<inspections::EsdFindings>()->before.combined;
    if (combined.shift) item.measures["esd_shift_lines"] = *combined.shift;
    if (const auto sigma = combined.estimate.sigmaLines()) {
        item.measures["esd_sigma_lines"] = *sigma;
    } else {
        item.details["esd_sigma_lines"] = result.summary().verdict;
    }
}

Layer measurePair(QaItem& item, const inspections::Input& input, const Measuring& how, Context& context) {
    if (!input.pair()) throw Error(input.whyNoPair);
    const bool hasOverlaps = inspections::whyNoOverlaps(input).empty();
    inspections::Parameters parameters = how.parameters.at(&inspections::coherenceInspection());
    if (!hasOverlaps)
        parameters.edit<inspections::CoherenceSettings>(
            [](inspections::CoherenceSettings& settings) { settings.esd.isApplied = false; });
    const inspections::Result result = inspections::coherenceInspection().analyse(input, parameters, context);
    const inspections::CoherenceFindings& coherence = *result.findings<inspections::CoherenceFindings>();
    item.measures["coherence"] = coherence.mean.value_or(0);
    if (coherence.misregistration)
        item.addFault(Status::Fail, inspections::describeMisregistration(*coherence.misregistration));
    if (const auto& match = input.stack()->dates[1].match)
        item.measures.insert(
            {{"baseline_m", match->baseline.perpendicular}, {"synchronisation_ms", 1e3 * match->lagSeconds}});
    if (hasOverlaps) {
        measureShift(item, input, how, context);
    } else {
        item.notes.emplace_back("The pair has no overlap, so no ESD shift.");
    }
    return inspections::coherenceInspection().layer(input, parameters, {}, context);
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
        Layer layer;
        if (!opened.data) {
            layer = measureAcquisition(item, opened.products[0], how, context);
        } else {
            item.notes = opened.data->warnings;
            const inspections::Input& input = opened.data->input;
            layer =
                item.kind == "pair" ? measurePair(item, input, how, context) : measureImage(item, input, how, context);
        }
        if (layer.colour.raster) thumbnail = thumbnailOf(layer, context);
    });
    return thumbnail;
}

}  // namespace burstlens::qa
