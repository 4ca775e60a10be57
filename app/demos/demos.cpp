#include "app/demos/demos.h"

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "app/demos/image_demo.h"
#include "app/demos/lte_demo.h"
#include "app/demos/quake_demo.h"
#include "app/demos/tops_demo.h"
#include "app/engine/context.h"
#include "app/engine/picture.h"
#include "app/engine/text.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/interferogram/interferogram_inspection.h"
#include "app/inspections/interferogram/settings.h"
#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/inspections/keypoints/settings.h"
#include "app/inspections/ofdm/ofdm_inspection.h"
#include "app/inspections/ofdm/settings.h"
#include "app/inspections/parameters.h"
#include "app/io/burst_list/burst_list.h"
#include "app/io/output/output_file.h"
#include "app/io/output/picture_file.h"
#include "app/io/sigmf/sigmf.h"
#include "app/model/image.h"
#include "app/model/product.h"
#include "app/model/recording.h"
#include "app/session/report.h"

namespace burstlens::demos {
namespace {

constexpr std::array imageNames{"first.png", "second.png"};

std::string pathIn(const std::string& folder, const char* name) {
    std::error_code reportedByTheFile;
    std::filesystem::create_directories(folder, reportedByTheFile);
    return (std::filesystem::path(folder) / name).string();
}

std::vector<Fact> recordOf(const inspections::Parameters& parameters) {
    std::vector<Fact> record;
    for (const inspections::Parameter& parameter : parameters.declared())
        record.push_back({parameter.name, parameters.text(parameter.name)});
    return record;
}

std::vector<Product> makeImages(const inspections::Parameters& parameters) {
    std::vector<Product> products;
    for (const Picture& picture : imageDemo(parameters.as<ImageDemoSettings>())) {
        const Band red{.name = "red", .field = {picture.bands[0].raster}, .storedType = "Byte"};
        products.push_back({.path = products.empty() ? "Photograph" : "its second view",
                            .format = "simulation",
                            .content = Image{.bands = {red}, .whole = picture},
                            .isSimulated = true});
    }
    return products;
}

session::Report writeImages(const inspections::Parameters& parameters, const std::string& folder, Context& context) {
    std::vector<std::string> paths;
    for (const Picture& picture : imageDemo(parameters.as<ImageDemoSettings>())) {
        io::OutputFile file(pathIn(folder, imageNames.at(paths.size())));
        io::writePicture(file, picture, recordOf(parameters), context);
        file.commit();
        paths.push_back(file.path());
    }
    return {.json = {{"images", paths}}, .summary = {.facts = {{"Images", joined(paths)}}}};
}

std::vector<Product> makeTops(const inspections::Parameters& parameters) {
    return {topsDemo(parameters.as<TopsDemoSettings>())};
}

session::Report writeTops(const inspections::Parameters& parameters, const std::string& folder, Context& context) {
    const auto& settings = parameters.as<TopsDemoSettings>();
    const std::string list = io::writeBurstList(folder, *topsDemo(settings).acquisitions(), context);
    return {.json = {{"burst_list", list}, {"true_shift_lines", settings.shiftLines}},
            .summary = {.facts = {{"Burst list", list}, {"True shift", signedText(settings.shiftLines, 5) + " line"}}}};
}

std::vector<Product> makeQuake(const inspections::Parameters& parameters) {
    return quakeDemo(parameters.as<QuakeDemoSettings>());
}

auto fixedFiles(std::vector<std::string> names) {
    return [names = std::move(names)](const inspections::Parameters&) { return names; };
}

std::vector<std::string> quakeFiles(const inspections::Parameters& parameters) {
    std::vector<std::string> names;
    for (int date = 0; date < parameters.as<QuakeDemoSettings>().dates; ++date) names.push_back(quakeProductName(date));
    return names;
}

session::Report writeQuake(const inspections::Parameters& parameters, const std::string& folder, Context& context) {
    const auto& settings = parameters.as<QuakeDemoSettings>();
    std::vector<std::string> products;
    for (const std::string& name : quakeFiles(parameters)) products.push_back(pathIn(folder, name.c_str()));
    const std::string dem = pathIn(folder, quakeDemName);
    writeQuakeDemo(settings, folder, context);
    return {.json = {{"products", products}, {"dem", dem}, {"true_shift_lines", settings.shiftLines}},
            .summary = {.facts = {{"Products", joined(products)},
                                  {"DEM", dem},
                                  {"True shift", signedText(settings.shiftLines, 5) + " line"}}}};
}

/// Its pixels are nearly square, and the threshold hides the sea.
void showFringes(inspections::Parameters& parameters) {
    parameters.edit<inspections::InterferogramSettings>([](inspections::InterferogramSettings& settings) {
        settings.looks = {4, 6};
        settings.threshold = 0.5;
        settings.esd.isApplied = true;
    });
}

std::vector<Product> makeLte(const inspections::Parameters& parameters) {
    return {makeProduct(lteDemo(parameters.as<LteDemoSettings>()), "simulation")};
}

/// The sand's grain would bury the pebbles under keypoints.
void showStrongKeypoints(inspections::Parameters& parameters) {
    parameters.edit<inspections::KeypointSettings>(
        [](inspections::KeypointSettings& settings) { settings.detector.surfThreshold = 5; });
}

void showDataChannel(inspections::Parameters& parameters) {
    parameters.edit<inspections::OfdmSettings>(
        [](inspections::OfdmSettings& settings) { settings.showsBroadcast = false; });
}

session::Report writeLte(const inspections::Parameters& parameters, const std::string& folder, Context&) {
    const Recording recording = lteDemo(parameters.as<LteDemoSettings>());
    io::OutputFile file(pathIn(folder, "lte.sigmf-data"));
    std::string bytes(recording.samples * recording.format.bytes(), '\0');
    recording.readBytes(0, std::as_writable_bytes(std::span(bytes)));
    file.write(bytes);
    io::writeSigmfMeta(file, recording, recordOf(parameters));
    file.commit();
    return {.json = {{"recording", file.path()}}, .summary = {.facts = {{"Recording", file.path()}}}};
}

}  // namespace

session::Demos allDemos() {
    static const std::vector<session::Demo> all{{.name = "tops",
                                                 .title = "Radar pair",
                                                 .defaults = topsDemoParameters(),
                                                 .inspection = &inspections::coherenceInspection(),
                                                 .make = makeTops,
                                                 .write = writeTops,
                                                 .files = fixedFiles({io::burstListFileName}),
                                                 .summary = "Coherence, fringes and ESD"},
                                                {.name = "image",
                                                 .title = "Photograph",
                                                 .defaults = imageDemoParameters(),
                                                 .inspection = &inspections::keypointsInspection(),
                                                 .tune = showStrongKeypoints,
                                                 .make = makeImages,
                                                 .write = writeImages,
                                                 .files = fixedFiles({imageNames.begin(), imageNames.end()}),
                                                 .summary = "Keypoints, matches, wavelets and blur",
                                                 .windowFlags = {{"width", "1280"}}},
                                                {.name = "ofdm",
                                                 .title = "LTE signal",
                                                 .defaults = lteDemoParameters(),
                                                 .inspection = &inspections::ofdmInspection(),
                                                 .tune = showDataChannel,
                                                 .make = makeLte,
                                                 .write = writeLte,
                                                 .files = fixedFiles({"lte.sigmf-data"}),
                                                 .summary = "Spectrum, resource grid and constellation"},
                                                {.name = "quake",
                                                 .title = "Earthquake",
                                                 .defaults = quakeDemoParameters(),
                                                 .inspection = &inspections::interferogramInspection(),
                                                 .tune = showFringes,
                                                 .make = makeQuake,
                                                 .write = writeQuake,
                                                 .files = quakeFiles,
                                                 .summary = "Fringes on a map, in centimetres",
                                                 .dem = quakeDemName,
                                                 .line = "32.61N,40.03W 32.335N,39.855W"}};
    return all;
}

}  // namespace burstlens::demos
