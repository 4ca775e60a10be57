#include "app/cli/commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/check_report.h"
#include "app/cli/invocation.h"
#include "app/cli/process_setup.h"
#include "app/cli/terminal.h"
#include "app/cli/unused_flags.h"
#include "app/engine/context.h"
#include "app/engine/layer.h"
#include "app/engine/opening_watch.h"
#include "app/engine/text.h"
#include "app/inspections/image/image_inspection.h"
#include "app/inspections/json.h"
#include "app/inspections/measure.h"
#include "app/inspections/parameters.h"
#include "app/inspections/place_reading.h"
#include "app/inspections/result.h"
#include "app/inspections/shapes.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/io/memory_shares.h"
#include "app/io/output/output_file.h"
#include "app/io/readers.h"
#include "app/io/stack_files.h"
#include "app/io/text/json_file.h"
#include "app/qa/check.h"
#include "app/qa/delivery.h"
#include "app/session/browsing.h"
#include "app/session/info.h"
#include "app/session/selection.h"
#include "app/session/session.h"
#include "app/session/task.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::string jsonKey(std::string flag) {
    std::replace(flag.begin(), flag.end(), '-', '_');
    return flag;
}

io::Json jsonOf(const inspections::Parameters& parameters, const session::Selection& selection) {
    io::Json json = io::Json::object();
    for (const inspections::Parameter& parameter : parameters.declared()) {
        const inspections::ParameterValue& value = parameters.value(parameter.name);
        io::Json& entry = json[jsonKey(parameter.name)] = parameters.text(parameter.name);
        if (const auto* on = std::get_if<bool>(&value)) entry = *on;
        if (const auto* number = std::get_if<double>(&value)) entry = *number;
        if (parameter.kind == inspections::TextKind::Automatic && !parameters.isDefault(parameter.name))
            entry = parseNumber(parameters.text(parameter.name)).value_or(0);
    }
    for (const Fact& choice : selection.choices()) json[jsonKey(choice.label)] = choice.text;
    return json;
}

std::string textOf(const inspections::Summary& result) {
    std::size_t width = 0;
    for (const Fact& fact : result.facts) width = std::max(width, fact.label.size());
    std::string text;
    for (const Fact& fact : result.facts)
        text += fact.label + std::string(width + 2 - fact.label.size(), ' ') + fact.text + '\n';
    if (!result.table.rows.empty()) text += '\n' + result.table.text();
    return result.verdict.empty() ? text : text + '\n' + result.verdict + '\n';
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) std::cerr << "burstlens: warning: " << warning << '\n';
}

/// One run of a command, from its arguments to its printed result.
class Command {
public:
    Command(const Invocation& invocation, const Fronts& fronts)
        : invocation_(invocation),
          fronts_(fronts),
          request_(invocation.request),
          // CUDA takes a while to start, in which the files are opened. Describing them needs no card.
          device_(std::async(std::launch::async, selectDevice,
                             (invocation.command == "info" || invocation.merges) && request_.device == "auto"
                                 ? "cpu"
                                 : request_.device)) {}

    int run() {
        print(makeReport());
        return code_;
    }

private:
    session::Report makeReport() {
        if (invocation_.command == "info") return info();
        if (invocation_.command == "demo") return demo();
        if (invocation_.command == "bench") return bench();
        if (invocation_.command == "qa") return check();
        if (request_.inspection == &inspections::stackInspection())
            return inspect(session::datasetsOfStack(request_.paths));
        if (request_.inspection != &inspections::imageInspection()) return inspect(request_.paths);
        const std::vector<std::string> apart = session::separateDatasets(request_.paths, request_.inspection);
        return apart.empty() ? inspect(request_.paths) : viewEach(apart);
    }

    /// The first call makes it, with a budget that leaves room for the command's other needs.
    Context& context(io::CommandNeeds needs = {}) {
        if (!context_) {
            const Device& device = device_.get();
            context_.emplace(device, io::shareOutCommandMemory(device, request_.memoryLimit, needs));
            scope_.emplace(*context_, terminalHooks());
            computeStart_ = Clock::now();
        }
        return *context_;
    }

    session::Report info() {
        const OpeningWatch watch(terminalHooks());
        session::Report report = session::describeProducts(
            io::openProducts(io::withDatesOfFolders(request_.paths), request_.selection.iq), request_.selection);
        openMilliseconds_ = millisecondsSince(start_);
        watch.throwIfCancelled();
        parameters_ = jsonOf({}, request_.selection);
        return report;
    }

    session::Report demo() {
        parameters_ = jsonOf(request_.demoParameters, {});
        return request_.demo->write(request_.demoParameters, invocation_.output, context());
    }

    session::Report bench() {
        const auto printLine = [&](const std::string& line) {
            clearProgress();
            if (!invocation_.json) std::cout << line << std::endl;
        };
        session::Report report;
        report.json = fronts_.runBenchmarks(invocation_.bench, context(), printLine);
        return report;
    }

    session::Report check() {
        const qa::Check& asked = invocation_.check;
        const qa::CheckOutcome outcome = invocation_.merges
                                             ? qa::mergeShards(asked)
                                             : context().retrying([&] { return qa::runCheck(asked, context()); });
        parameters_ = {{"preset", asked.preset}, {"neighbours", asked.neighbours}, {"checksums", asked.checksums}};
        if (!asked.shard && outcome.delivery.count(qa::Status::Fail) + outcome.delivery.count(qa::Status::Error) > 0)
            code_ = CheckFailed;
        return reportCheck(invocation_, outcome);
    }

    /// Each file's keys go into `files`, and the first one's stand alone too.
    session::Report viewEach(const std::vector<std::string>& paths) {
        const bool writes =
            !invocation_.output.empty() || !invocation_.layerOutput.empty() || !invocation_.figure.empty();
        if (writes && paths.size() > 1)
            throw Error(
                fmt::format("-o, --export-layer and --figure are for one image, and these are {}", paths.size()));
        session::Report all;
        for (const std::string& path : paths) {
            session::Report one = inspect({path});
            if (all.json.empty()) all.json = one.json;
            one.json["path"] = path;
            all.json["files"].push_back(one.json);
            one.summary.facts.insert(one.summary.facts.begin(), {"File", path});
            for (std::string& warning : one.summary.warnings) warning.insert(0, path + ": ");
            all.add(io::Json::object(), one.summary);
        }
        return all;
    }

    session::Report inspect(const std::vector<std::string>& paths) {
        const OpeningWatch watch(terminalHooks());
        const Clock::time_point start = context_ ? Clock::now() : start_;
        session::Session session;
        session::Selection selection = request_.selection;
        selection.needsFootprints = !invocation_.figure.empty();
        session.open(session::Opening::ofFiles(paths, selection));
        session.setInspection(*request_.inspection);
        session.setParameters(request_.parameters);
        if (request_.at) session.followPlace(*request_.at);
        session::Task task = session.task();
        if (invocation_.geocodes()) task.map = invocation_.map;
        if (task.inspection->about().followsLine) task.line = placeShapes(task.data->input.grid()).line;
        if (const std::string refusal = task.refusal(); !refusal.empty()) throw Error(refusal);
        openMilliseconds_ += millisecondsSince(start);
        parameters_ = jsonOf(task.parameters, task.data->selection);
        const io::CommandNeeds needs{.demBytes = task.data->demBytes, .writesMap = invocation_.geocodes()};
        return context(needs).retrying([&] { return run(task); });
    }

    session::Report run(const session::Task& task) {
        // The export comes first, since the findings can take their statistics from its pass.
        std::optional<io::OutputFile> output;
        if (!invocation_.output.empty()) task.write(output.emplace(invocation_.output, listInputs(task)), context());
        inspections::Result result = task.analyse(context());
        const bool wantsDetails = invocation_.details || task.inspection->about().alwaysDetailed;
        const bool hasDetails = wantsDetails && task.addDetails(context(), result);

        session::Report report{.summary = result.summary()};
        if (invocation_.json) report.json = result.json();
        std::vector<std::string>& warnings = report.summary.warnings;
        warnings.insert(warnings.begin(), task.data->warnings.begin(), task.data->warnings.end());
        if (invocation_.details && !hasDetails)
            warnings.emplace_back("--details has no effect: there is nothing more to give here.");
        std::ranges::copy(task.unusedInput(), std::back_inserter(warnings));
        addLayer(task, report);
        if (request_.at) {
            const inspections::PlaceReading reading =
                inspections::readPlace(task.data->input, task.layers(context()), *request_.at, context());
            report.add(inspections::toJson(reading), inspections::summarise(reading));
        }
        if (!invocation_.figure.empty()) writeFigure(task);
        if (const auto& terrain = task.data->terrain)
            report.add({{"terrain", *terrain}}, {.facts = {{"Terrain", *terrain}}});
        if (output) output->commit();
        return report;
    }

    inspections::MeasureSettings placeShapes(const Grid& grid) const {
        return inspections::placedOn(grid, request_.measure).as<inspections::MeasureSettings>();
    }

    /// Does what --measure, --measure-line and --export-layer ask for.
    void addLayer(const session::Task& task, session::Report& report) {
        if (request_.measure == inspections::measureParameters() && invocation_.layerOutput.empty()) return;
        const Layer layer = task.layer(request_.layer, context());
        const inspections::LayerMeasurement measured =
            inspections::measureLayer(layer, placeShapes(layer.grid), context());
        report.add(inspections::toJson(measured), inspections::summarise(measured));
        if (invocation_.layerOutput.empty()) return;
        io::OutputFile file(invocation_.layerOutput, listInputs(task));
        task.writeLayer(layer, file, context());
        file.commit();
    }

    void writeFigure(const session::Task& task) {
        io::OutputFile file(invocation_.figure, listInputs(task));
        fronts_.writeFigure({.task = task,
                             .layer = request_.layer,
                             .style = request_.style,
                             .title = invocation_.figureTitle,
                             .size = request_.windowSize.value_or(session::defaultPictureSize),
                             .isOnMap = request_.isOnMap,
                             .overlays = request_.overlays},
                            file, context());
        file.commit();
    }

    std::vector<std::string> listInputs(const session::Task& task) const {
        std::vector<std::string> files = task.inputFiles();
        files.insert(files.end(), request_.presetFiles.begin(), request_.presetFiles.end());
        files.insert(files.end(), request_.overlays.begin(), request_.overlays.end());
        return files;
    }

    void print(session::Report report) {
        inspections::Summary& result = report.summary;
        std::ranges::copy(unusedFlags(invocation_), std::back_inserter(result.warnings));
        const Device& device = device_.get();
        clearProgress();
        printWarnings(result.warnings);
        if (invocation_.json) {
            const double waited = context_ ? context_->readMilliseconds() : 0;
            io::Json json{{"inspection", invocation_.command},
                          {"device", device.id()},
                          {"device_name", device.name},
                          {"parameters", parameters_},
                          {"timing_ms",
                           {{"read", openMilliseconds_ + waited},
                            {"compute", context_ ? millisecondsSince(computeStart_) - waited : 0},
                            {"total", millisecondsSince(start_)}}},
                          {"warnings", result.warnings}};
            // The findings may correct parameters, where a file had the last word.
            json.update(report.json, true);
            std::cout << io::jsonText(json) << '\n';
        } else {
            std::cout << textOf(result);
        }
        if (!std::cout.flush()) throw Error("the result cannot be written to the standard output");
    }

    const Invocation& invocation_;
    const Fronts& fronts_;
    const session::WindowRequest& request_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point computeStart_;
    double openMilliseconds_ = 0;
    int code_ = Done;
    io::Json parameters_ = io::Json::object();
    std::shared_future<Device> device_;
    std::optional<Context> context_;
    std::optional<Context::Scope> scope_;
};

}  // namespace

int runCommandLine(int argc, const char* const* argv, const Fronts& fronts) {
    const auto fail = [](const std::string& cause, int code) {
        clearProgress();
        std::cerr << "burstlens: " << cause << '\n';
        return code;
    };
    try {
        const auto parsed = parseArguments(argc, argv, fronts.benchmarkNames);
        if (const int* code = std::get_if<int>(&parsed)) return *code;
        const auto& invocation = std::get<Invocation>(parsed);
        setUpProcessFor(invocation);

        const bool checks = invocation.command == "qa";
        const int code = checks || !invocation.opensWindow ? Command(invocation, fronts).run() : Done;
        session::WindowRequest request = invocation.request;
        if (checks) request.paths = {invocation.check.results};
        if (invocation.opensWindow && !checks) printWarnings(unusedFlags(invocation));
        if (invocation.opensWindow) fronts.showWindow(request);
        return code;
    } catch (const Cancelled&) {
        return fail("interrupted", Interrupted);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", Failed);
    } catch (const std::system_error& error) {
        const bool lacksRoom = error.code() == std::errc::resource_unavailable_try_again;
        return fail(lacksRoom
                        ? "a thread cannot be started: the limit on memory or on processes is too low (see ulimit)"
                        : error.what(),
                    Failed);
    } catch (const std::exception& error) {
        return fail(error.what(), Failed);
    }
}

}  // namespace burstlens::cli
