#include "app/session/task.h"

#include <fmt/format.h>
#include <algorithm>
#include <functional>

#include "app/inspections/chain.h"
#include "app/inspections/layer_values.h"
#include "app/inspections/offsets/coregistration.h"
#include "app/io/files/input_files.h"
#include "app/io/output/picture_file.h"
#include "app/io/readers.h"

namespace burstlens::session {
namespace {

/// Notes the files that some parameters name, up the whole chain.
void noteFilesOf(const inspections::Parameters& parameters) {
    for (const inspections::Parameter& parameter : parameters.declared()) {
        const std::string path = parameter.kind == inspections::TextKind::File ? parameters.text(parameter.name) : "";
        if (path.empty()) continue;
        io::InputFiles::note(path);
        try {
            io::openProduct(path);  // A mask has sidecars and sources of its own.
        } catch (const Error&) {
            // It is no raster, or the inspection will say what is wrong with it.
        }
    }
    if (const inspections::Chain source = parameters.source()) noteFilesOf(source->parameters);
}

}  // namespace

bool Task::awaitsCoregistration() const {
    return data->input.wholeSecondary &&
           std::ranges::count(parameters.declared(), std::string(inspections::coregisterFlag),
                              &inspections::Parameter::name) > 0 &&
           parameters.isDefault(inspections::coregisterFlag);
}

std::string Task::refusal() const {
    return awaitsCoregistration() ? inspections::whyCoregistrationIsNeeded(data->input)
                                  : inspection->refusal(data->input);
}

inspections::Result Task::analyse(Context& context, std::function<void(const inspections::Result&)> onPartial) const {
    inspections::Input input = data->input;
    input.line = line;
    input.onPartialResult = std::move(onPartial);
    return inspection->analyse(input, parameters, context);
}

void Task::write(const io::OutputFile& file, Context& context) const {
    inspection->write(data->input, parameters, {file, record(), map}, context);
}

void Task::writeLayer(const Layer& layer, const io::OutputFile& file, Context& context,
                      const std::vector<Fact>& more) const {
    std::vector<Fact> notes = record();
    notes.insert(notes.end(), more.begin(), more.end());
    notes.push_back({"layer", layer.title});
    if (map) return inspections::exportRasters({.bands = inspections::bandsOf(layer)}, {file, notes, map}, context);
    io::writePicture(file, inspections::valuesOf(layer), notes, context);
}

std::vector<Fact> Task::record() const {
    std::vector<Fact> record{{"software", "Burstlens " BURSTLENS_VERSION}, {"inspection", inspection->about().name}};
    for (std::size_t index = 0; index < data->products.size(); ++index)
        record.push_back({fmt::format("input{}", index + 1), data->products[index].path});
    std::ranges::copy(data->selection.choices(), std::back_inserter(record));
    for (const inspections::Parameter& parameter : parameters.declared()) {
        const std::string text = parameters.text(parameter.name);
        if (!text.empty() && parameters.whyIdle(parameter.name).empty()) record.push_back({parameter.name, text});
    }
    if (map && !map->crs.empty()) record.push_back({"crs", map->crs});
    if (map && map->metres > 0) record.push_back({"pixel", exactText(map->metres)});
    return record;
}

std::vector<std::string> Task::inputFiles() const {
    const io::InputFiles inputs;
    for (const std::string& file : data->files) io::InputFiles::note(file);
    noteFilesOf(parameters);
    return inputs.paths();
}

bool Task::ignoresSecondImage() const {
    // The start of the chain is what sees the open data.
    const inspections::Inspection* first = inspection;
    for (inspections::Chain link = parameters.source(); link; link = link->parameters.source())
        first = link->inspection;
    return data->input.imageCount() >= 2 && !first->usesSecondImage(data->input) &&
           !data->products[0].hasCoregisteredBursts() && !data->stackCard;
}

std::vector<std::string> Task::unusedInput() const {
    std::vector<std::string> warnings = parameters.unusedFlags(data->input);
    if (!ignoresSecondImage()) return warnings;
    const std::string unused =
        data->products.size() > 1 ? io::shortName(data->products.back().path) : "The secondary image";
    warnings.insert(warnings.begin(), fmt::format("{} is not used: {} works on the first image alone.", unused,
                                                  inspection->about().name));
    return warnings;
}

}  // namespace burstlens::session
