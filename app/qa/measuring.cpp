#include "app/qa/measuring.h"

#include "app/engine/context.h"
#include "app/engine/frame.h"
#include "app/inspections/json.h"
#include "app/inspections/spectrum/bands.h"
#include "app/io/files/input_files.h"
#include "app/io/output/picture_file.h"
#include "app/io/sentinel1/product.h"

namespace burstlens {
namespace {

constexpr double thumbnailSide = 112;

std::string thumbnailOf(const Layer& layer, const std::optional<PixelSpacing>& spacing, Context& context) {
    const Size size = layer.size();
    const double height = size.lines * (spacing ? spacing->line / spacing->sample : 1);
    const double scale = thumbnailSide / std::max<double>(height, size.samples);
    const Size screen{std::max(8, static_cast<int>(height * scale)),
                      std::max(8, static_cast<int>(size.samples * scale))};
    Tile pixels;
    renderFrame(layer, {0, 0, 1.0 * size.lines / screen.lines, 1.0 * size.samples / screen.samples}, screen, context,
                [&](const Frame& frame) { pixels = frame.pixels; });
    return base64Png(pixels.as<Argb>());
}

Layer measurePair(QaItem& item, const Scene& scene, const Measuring& how, Context& context) {
    const auto take = [&](const char* name, const Json& value) {
        if (value.is_number()) item.measures[name] = value;
    };
    const Inspection& coherence = *inspectionNamed("coherence");
    const Inspection& esd = *inspectionNamed("esd");
    if (const std::string refusal = coherence.refusal(scene); !refusal.empty()) throw Error(refusal);
    Parameters parameters = how.parameters.at("coherence");
    if (!esd.refusal(scene).empty()) parameters.set("apply-esd", false);
    const Result measured = coherence.analyse(scene, parameters, context);
    take("coherence", measured.summary->at("mean"));
    if (measured.summary->contains("offset_lines")) item.blame(Status::Fail, measured.warnings.back());
    if (!item.measure("coherence")) item.measures["coherence"] = 0;
    const Layer layer = coherence.layers(scene, parameters, context).at(0);
    if (const auto& match = scene.match)
        item.measures.insert(
            {{"baseline_m", match->baseline.perpendicular}, {"synchronisation_ms", 1e3 * match->lagSeconds}});
    if (!esd.refusal(scene).empty()) {
        item.notes.emplace_back("The pair has no overlap, so no ESD shift.");
        return layer;
    }
    parameters = how.parameters.at("esd");
    parameters.set("apply-esd", false);
    const Result shift = esd.analyse(scene, parameters, context);
    take("esd_shift_lines", shift.summary->at("shift_lines"));
    take("esd_sigma_lines", shift.summary->at("sigma_lines"));
    if (!item.measure("esd_sigma_lines")) item.details["esd_sigma_lines"] = shift.verdict;
    return layer;
}

/// Makes the item an error if the work fails through its files.
template <class Work>
void blamingFiles(QaItem& item, const std::string& path, Work work) {
    try {
        work();
    } catch (const Cancelled&) {
        throw;
    } catch (const DeviceError&) {
        throw;  // It is not the file's fault, and the next item would fare no better.
    } catch (const std::exception& error) {
        std::string cause = error.what();
        if (cause.starts_with(path + ": ")) cause.erase(0, path.size() + 2);
        item.measures.clear();
        if (dynamic_cast<const NoSentinel1Product*>(&error) != nullptr) {
            item.kind = "archive";
            item.blame(Status::Warn, "Not checked: " + cause + '.');
        } else {
            item.blame(Status::Error, "Cannot be read: " + cause + '.');
        }
    }
}

}  // namespace

void measureInterference(QaItem& item, const RasterPtr& raster, double rateHz, const std::string& where,
                         Context& context) {
    const auto spectrum = powerSpectrum({raster, raster->bounds()}, {1, 512}, context);
    double& worst = item.measures["interference_db"];
    for (const Interference& found :
         findInterference(spectrum->curve(rateHz > 0 ? rateHz / 1e6 : 1), spectrum->averages, 2)) {
        if (found.excessDb <= worst) continue;
        worst = found.excessDb;
        item.details["interference_db"] =
            where + "at " + roughText(found.frequency, 3) + (rateHz > 0 ? " MHz" : " cycles a sample");
    }
}

std::optional<OpenedItem> openItem(QaItem& item, const std::vector<std::string>& paths, const Measuring& how) {
    std::optional<OpenedItem> whole;
    blamingFiles(item, paths[0], [&] {
        const InputFiles inputs;
        OpenedItem opened{openDatasets(paths)};
        if (item.kind != "acquisition")
            opened.scene = makeScene(opened.datasets, opened.datasets[0].product ? how.selection : Selection());
        opened.files = inputs.paths();
        whole = std::move(opened);
    });
    return whole;
}

std::string measureItem(QaItem& item, const OpenedItem& opened, const Measuring& how, Context& context) {
    context.forget();
    std::string thumbnail;
    blamingFiles(item, opened.datasets[0].path, [&] {
        if (!opened.scene) {
            const Layer layer = measureAcquisition(item, opened.datasets[0], how, context);
            if (layer.colour.raster) thumbnail = thumbnailOf(layer, layer.spacing, context);
            return;
        }
        const Scene& scene = *opened.scene;
        item.notes = scene.warnings;
        const Layer layer =
            item.kind == "pair" ? measurePair(item, scene, how, context) : measureImage(item, scene, how, context);
        thumbnail = thumbnailOf(layer, scene.reference.georeference.spacing, context);
    });
    return thumbnail;
}

}  // namespace burstlens
