#include "app/cli/commands.h"

#include <future>
#include <iostream>

#include "app/bench/bench.h"
#include "app/cli/invocation.h"
#include "app/cli/process_setup.h"
#include "app/cli/terminal.h"
#include "app/cli/unused_flags.h"
#include "app/demos/demos.h"
#include "app/engine/context.h"
#include "app/engine/opening_watch.h"
#include "app/inspections/json.h"
#include "app/io/memory_shares.h"
#include "app/session/info.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens {
namespace {

using Clock = std::chrono::steady_clock;

std::string jsonKey(std::string flag) {
    std::replace(flag.begin(), flag.end(), '-', '_');
    return flag;
}

Json jsonOf(const Parameters& parameters, const Selection& selection) {
    Json json = Json::object();
    for (const Parameter& parameter : parameters.declared()) {
        const ParameterValue& value = parameters.value(parameter.name);
        Json& entry = json[jsonKey(parameter.name)] = parameters.text(parameter.name);
        if (const auto* on = std::get_if<bool>(&value)) entry = *on;
        if (const auto* number = std::get_if<double>(&value)) entry = *number;
        if (parameter.kind == TextKind::Automatic && !parameters.isDefault(parameter.name))
            entry = parameters.automaticOr(parameter.name, 0);
    }
    for (const Fact& choice : selection.choices()) json[jsonKey(choice.label)] = choice.text;
    return json;
}

std::string textOf(const Result& result) {
    std::size_t width = 0;
    for (const Fact& fact : result.facts) width = std::max(width, fact.label.size());
    std::string text;
    for (const Fact& fact : result.facts)
        text += fact.label + std::string(width + 2 - fact.label.size(), ' ') + fact.text + '\n';
    if (!result.table.rows.empty()) text += '\n' + result.table.text();
    return result.verdict.empty() ? text : text + '\n' + result.verdict + '\n';
}

std::vector<std::string> unusedInCheck(const Check& check, const Delivery& delivery) {
    const auto has = [&](auto test) { return std::ranges::any_of(delivery.items, test); };
    std::vector<std::string> warnings;
    if (check.checksums && !has([](const QaItem& item) { return item.kind == "acquisition"; }))
        warnings.emplace_back("--checksums has no effect: there is no Sentinel-1 product here.");
    if (has([](const QaItem& item) { return !item.members.empty(); })) return warnings;
    for (const Fact& choice : check.selection.choices())
        warnings.push_back("--" + choice.label + " has no effect: there is no pair of Sentinel-1 products here.");
    return warnings;
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) std::cerr << "burstlens: warning: " << warning << '\n';
}

/// One run of a command, from its arguments to its printed result.
class Command {
public:
    explicit Command(const Invocation& invocation)
        : invocation_(invocation),
          request_(invocation.request),
          // CUDA takes a while to start, in which the files are opened. Describing them needs no card.
          device_(std::async(std::launch::async, selectDevice,
                             (invocation.command == "info" || invocation.merges) && request_.device == "auto"
                                 ? "cpu"
                                 : request_.device)) {}

    int run() {
        const std::string& name = invocation_.command;
        print(name == "info"    ? info()
              : name == "demo"  ? demo()
              : name == "bench" ? bench()
              : name == "qa"    ? check()
                                : inspect(*request_.inspection));
        return code_;
    }

private:
    Context& context() {
        if (!context_) {
            const Device& device = device_.get();
            context_.emplace(device, shareOutMemory(device, request_.memoryLimit, onePassBudget(device)));
            scope_.emplace(*context_, terminalHooks());
            computeStart_ = Clock::now();
        }
        return *context_;
    }

    Result info() {
        const OpeningWatch watch(terminalHooks());
        Result result = describeDatasets(openDatasets(request_.paths, request_.selection.iq), request_.selection);
        openMilliseconds_ = millisecondsSince(start_);
        watch.throwIfCancelled();
        parameters_ = jsonOf({}, request_.selection);
        return result;
    }

    Result demo() {
        parameters_ = jsonOf(request_.demo.value(), {});
        return demoNamed(request_.demoName).write(*request_.demo, invocation_.output, context());
    }

    Result bench() {
        const auto printLine = [&](const std::string& line) {
            clearProgress();
            if (!invocation_.json) std::cout << line << std::endl;
        };
        return {std::make_shared<Json>(
            runBenchmarks(invocation_.benchCases, invocation_.benchAnnotation, context(), printLine))};
    }

    Result check() {
        constexpr std::size_t mostListed = 20;
        const Check& asked = invocation_.check;
        const CheckOutcome outcome =
            invocation_.merges ? mergeShards(asked) : context().retrying([&] { return runCheck(asked, context()); });
        const Delivery& delivery = outcome.delivery;
        parameters_ = {{"preset", asked.preset}, {"neighbours", asked.neighbours}, {"checksums", asked.checksums}};
        Result result{std::make_shared<Json>(jsonOf(delivery, invocation_.json))};
        result.summary->update({{"measured", outcome.measured}, {"reused", outcome.reused}});
        result.facts = {
            {"Measured", countText(outcome.measured) + ", and " + countText(outcome.reused) + " kept from before"}};
        if (!asked.shard && !invocation_.merges) result.warnings = unusedInCheck(asked, delivery);
        if (asked.shard) return result;
        std::vector<std::string> lines;
        for (const QaItem& item : delivery.items) {
            if (item.status != Status::Pass && lines.size() < mostListed)
                lines.push_back(std::string(statusNames.at(static_cast<std::size_t>(item.status))) + "  " + item.path +
                                ": " + joined(item.reasons, " "));
        }
        for (std::size_t status = 0; status < statusNames.size(); ++status)
            result.facts.push_back({statusNames.at(status), countText(delivery.count(static_cast<Status>(status)))});
        result.facts.push_back({"Report", Results(asked.results).pathOf("report.html")});
        result.verdict = joined(lines, "\n");
        if (delivery.count(Status::Fail) + delivery.count(Status::Error) > 0) code_ = CheckFailed;
        return result;
    }

    std::vector<std::string> inputsOf(const Scene& scene) const {
        std::vector<std::string> files = inputFilesOf(scene, request_.parameters);
        files.insert(files.end(), request_.presetFiles.begin(), request_.presetFiles.end());
        return files;
    }

    /// What --measure, --measure-line and --export-layer ask for.
    void addLayer(const Inspection& inspection, const Scene& scene, Result& result) {
        if (request_.measure == measureParameters() && invocation_.layerOutput.empty()) return;
        const Layer layer = inspection.layer(scene, request_.parameters, request_.layer, context());
        const Result measured = measureLayer(layer, scene, request_.measure, context());
        result.summary->update(*measured.summary);
        result.facts.insert(result.facts.end(), measured.facts.begin(), measured.facts.end());
        result.warnings.insert(result.warnings.end(), measured.warnings.begin(), measured.warnings.end());
        if (invocation_.layerOutput.empty()) return;
        OutputFile file(invocation_.layerOutput, inputsOf(scene));
        exportLayer(layer, scene, recordOf(inspection, scene, request_.parameters), file, context());
        file.commit();
    }

    Result inspect(const Inspection& inspection) {
        const OpeningWatch watch(terminalHooks());
        const Scene scene = makeScene(openDatasets(request_.paths, request_.selection.iq), request_.selection);
        if (const std::string refusal = inspection.refusal(scene); !refusal.empty()) throw Error(refusal);
        openMilliseconds_ = millisecondsSince(start_);
        return context().retrying([&] { return inspect(inspection, scene); });
    }

    Result inspect(const Inspection& inspection, const Scene& scene) {
        const Parameters& parameters = request_.parameters;
        std::optional<OutputFile> output;
        if (!invocation_.output.empty())
            inspection.write(scene, parameters, output.emplace(invocation_.output, inputsOf(scene)), context());
        Result result = inspection.analyse(scene, parameters, context());
        if (invocation_.details || inspection.about().alwaysDetailed) {
            const bool added = inspection.addDetails(scene, parameters, context(), result);
            if (!added && invocation_.details)
                result.warnings.emplace_back("--details has no effect: there is nothing more to give here.");
        }
        std::ranges::copy(inspection.unusedInput(scene, parameters), std::back_inserter(result.warnings));
        addLayer(inspection, scene, result);
        if (output) output->commit();

        parameters_ = jsonOf(parameters, scene.selection);
        result.warnings.insert(result.warnings.begin(), scene.warnings.begin(), scene.warnings.end());
        for (const Fact& fact : scene.card) {
            if (fact.label != "Terrain") continue;
            result.facts.push_back(fact);
            (*result.summary)["terrain"] = fact.text;
        }
        return result;
    }

    void print(Result result) {
        std::ranges::copy(unusedFlags(invocation_), std::back_inserter(result.warnings));
        const Device& device = device_.get();
        clearProgress();
        printWarnings(result.warnings);
        if (invocation_.json) {
            const double waited = context_ ? context_->readMilliseconds() : 0;
            Json json{{"inspection", invocation_.command},
                      {"device", device.id()},
                      {"device_name", device.name},
                      {"parameters", parameters_},
                      {"timing_ms",
                       {{"read", openMilliseconds_ + waited},
                        {"compute", context_ ? millisecondsSince(computeStart_) - waited : 0},
                        {"total", millisecondsSince(start_)}}},
                      {"warnings", result.warnings}};
            // A summary may correct parameters, where a file had the last word.
            json.update(*result.summary, true);
            std::cout << jsonText(json) << '\n';
        } else {
            std::cout << textOf(result);
        }
        if (!std::cout.flush()) throw Error("the result cannot be written to the standard output");
    }

    const Invocation& invocation_;
    const WindowRequest& request_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point computeStart_;
    double openMilliseconds_ = 0;
    int code_ = Done;
    Json parameters_ = Json::object();
    std::shared_future<Device> device_;
    std::optional<Context> context_;
    std::optional<Context::Scope> scope_;
};

}  // namespace

int runCommandLine(int argc, const char* const* argv, const std::function<void(const WindowRequest&)>& showWindow) {
    const auto fail = [](const std::string& cause, int code) {
        clearProgress();
        std::cerr << "burstlens: " << cause << '\n';
        return code;
    };
    try {
        const auto parsed = parseArguments(argc, argv);
        if (const int* code = std::get_if<int>(&parsed)) return *code;
        const auto& invocation = std::get<Invocation>(parsed);
        setUpProcessFor(invocation);

        const bool checks = invocation.command == "qa";
        const int code = checks || !invocation.opensWindow ? Command(invocation).run() : Done;
        WindowRequest request = invocation.request;
        if (checks) request.paths = {invocation.check.results};
        if (invocation.opensWindow && !checks) printWarnings(unusedFlags(invocation));
        if (invocation.opensWindow) showWindow(request);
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

}  // namespace burstlens
