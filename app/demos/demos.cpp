#include "app/demos/demos.h"

#include <filesystem>

#include "app/demos/image_demo.h"
#include "app/demos/lte_demo.h"
#include "app/demos/tops_demo.h"
#include "app/inspections/json.h"
#include "app/io/burst_list/burst_list.h"
#include "app/io/output/picture_file.h"
#include "app/io/sigmf/sigmf.h"

namespace burstlens {
namespace {

constexpr std::array imageNames{"first.png", "second.png"};

std::string pathIn(const std::string& folder, const char* name) {
    std::error_code reportedByTheFile;
    std::filesystem::create_directories(folder, reportedByTheFile);
    return (std::filesystem::path(folder) / name).string();
}

std::vector<Fact> recordOf(const Parameters& parameters) {
    std::vector<Fact> record;
    for (const Parameter& parameter : parameters.declared())
        record.push_back({parameter.name, parameters.text(parameter.name)});
    return record;
}

std::vector<Dataset> imageDatasets(const Parameters& parameters) {
    std::vector<Dataset> datasets;
    for (const Picture& picture : imageDemo(parameters))
        datasets.push_back({.path = datasets.empty() ? "Image demo" : "its second view",
                            .format = "simulation",
                            .images = {{"red", {}, picture.bands[0].raster, "Byte"}},
                            .whole = picture});
    return datasets;
}

Result writeImages(const Parameters& parameters, const std::string& folder, Context& context) {
    std::vector<std::string> paths;
    for (const Picture& picture : imageDemo(parameters)) {
        OutputFile file(pathIn(folder, imageNames.at(paths.size())));
        writePicture(file, picture, recordOf(parameters), context);
        file.commit();
        paths.push_back(file.path());
    }
    return {std::make_shared<Json>(Json{{"images", paths}}), {}, {{"Images", joined(paths)}}};
}

Result writeTops(const Parameters& parameters, const std::string& folder, Context& context) {
    const Dataset dataset = topsDemo(parameters);
    const Pair& pair = dataset.bursts.value();
    const std::string list = writeBurstList(folder, pair, dataset.image().georeference.spacing, context);
    return {std::make_shared<Json>(Json{{"burst_list", list}, {"true_shift_lines", pair.truth->shiftLines}}),
            {},
            {{"Burst list", list}, {"True shift", signedText(pair.truth->shiftLines, 5) + " line"}}};
}

Result writeLte(const Parameters& parameters, const std::string& folder, Context&) {
    const Recording recording = lteDemo(parameters);
    OutputFile file(pathIn(folder, "lte.sigmf-data"));
    std::string bytes(recording.samples * recording.format.bytes(), '\0');
    recording.readBytes(0, std::as_writable_bytes(std::span(bytes)));
    file.write(bytes);
    writeSigmfMeta(file, recording, recordOf(parameters));
    file.commit();
    return {std::make_shared<Json>(Json{{"recording", file.path()}}), {}, {{"Recording", file.path()}}};
}

}  // namespace

const std::vector<Demo>& allDemos() {
    static const std::vector<Demo> all{
        {"tops",
         "TOPS demo",
         topsDemoParameters(),
         "coherence",
         {},
         [](const Parameters& own) { return std::vector{topsDemo(own)}; },
         writeTops,
         {burstListFileName}},
        {"ofdm",
         "LTE demo",
         lteDemoParameters(),
         "ofdm",
         {{"channel", "data"}},
         [](const Parameters& own) { return std::vector{recordingDataset(lteDemo(own), "simulation")}; },
         writeLte,
         {"lte.sigmf-data"}},
        {"image",
         "Image demo",
         imageDemoParameters(),
         "surf",
         {},
         imageDatasets,
         writeImages,
         {imageNames.begin(), imageNames.end()}}};
    return all;
}

const Demo& demoNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const Demo& demo : allDemos()) {
        if (demo.name == name) return demo;
        names.push_back(demo.name);
    }
    throw InvalidArgument("there is no demo \"" + name + "\"; there are " + joined(names));
}

}  // namespace burstlens
