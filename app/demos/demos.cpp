#include "app/demos/demos.h"

#include <filesystem>

#include "app/data/burst_list.h"
#include "app/data/sigmf.h"
#include "app/demos/lte_demo.h"
#include "app/demos/tops_demo.h"
#include "app/inspections/json.h"

namespace burstlens {
namespace {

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
    std::error_code reportedBelow;
    std::filesystem::create_directories(folder, reportedBelow);
    OutputFile file((std::filesystem::path(folder) / "lte.sigmf-data").string());
    std::string bytes(recording.samples * recording.format.bytes(), '\0');
    recording.readBytes(0, std::as_writable_bytes(std::span(bytes)));
    file.write(bytes);
    std::vector<Fact> record;
    for (const Parameter& parameter : parameters.declared())
        record.push_back({parameter.name, parameters.text(parameter.name)});
    writeSigmfMeta(file, recording, record);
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
         writeTops},
        {"ofdm",
         "LTE demo",
         lteDemoParameters(),
         "ofdm",
         {{"channel", "data"}},
         [](const Parameters& own) { return std::vector{recordingDataset(lteDemo(own), "simulation")}; },
         writeLte}};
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
