#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <filesystem>

#include "app/cli/invocation.h"
#include "app/demos/demos.h"
#include "app/geometry/places.h"
#include "app/inspections/raster_export.h"
#include "app/io/fetch/download.h"
#include "app/io/gdal/map_sheet.h"
#include "app/session/parameter_flags.h"

namespace burstlens::cli {
namespace {

/// Reads a size such as "512M", "1.5G" or "2GiB". Units are binary.
std::int64_t parseBytes(const std::string& text) {
    constexpr double least = 16 << 20;
    // CLI11 takes whole numbers only, so it is asked for the size of one unit.
    const std::size_t unitStart = std::min(text.find_first_not_of("0123456789. "), text.size());
    std::string unitBytes = '1' + text.substr(unitStart);
    const bool isUnit = CLI::AsSizeValue(/*kb_is_1000=*/false)(unitBytes).empty();
    const double bytes = isUnit ? parseNumber(text.substr(0, unitStart)).value_or(0) * std::stod(unitBytes) : 0;
    if (bytes < least || bytes > 1e18)
        throw InvalidArgument("--memory-limit takes a size of 16M or more, as in 512M or 4G, not \"" + text + '"');
    return static_cast<std::int64_t>(bytes);
}

class Parser {
public:
    explicit Parser(const std::vector<std::string>& benchmarkNames) {
        app_.set_version_flag("--version", "Burstlens " BURSTLENS_VERSION);
        app_.require_subcommand(0, 1);
        app_.add_option("FILE", request().paths,
                        "Opens the window on one dataset, a pair, a workspace or a check's results");
        addCommon(app_);
        addSelection(app_);
        addWindow(app_);
        app_.add_option("--step", request().step, "The step that a lesson opens on")
            ->check(CLI::PositiveNumber)
            ->group("The window");

        CLI::App& info = addCommand("info", "What a file holds, or what two make as a pair");
        info.add_option("FILE", request().paths, "A file, or the reference and the secondary")->required();
        addSelection(info);
        addWindow(info);
        for (const inspections::Inspection* inspection : inspections::allInspections()) addInspection(*inspection);
        addQa();
        addDemo();
        CLI::App& bench =
            addCommand("bench", "Times operators, whole jobs and sliders on this machine, and checks their answers");
        bench
            .add_option("CASE", invocation_.bench.cases,
                        "The cases to run, or jobs or sliders for all of that kind; by default the operators, pair, "
                        "slider and start")
            ->check(CLI::IsMember(benchmarkNames));
        bench
            .add_option("--annotation", invocation_.bench.annotation,
                        "Two Sentinel-1 products whose annotation the subswath's cases fill")
            ->expected(2);
        bench
            .add_option("--keep", invocation_.bench.keptFolder,
                        "Leaves the generated inputs in this folder, and reuses those that it holds")
            ->type_name("DIR");
    }

    std::variant<Invocation, int> parse(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
            finish();
            return invocation_;
        } catch (const CLI::Success& help) {
            return app_.exit(help);
        } catch (const CLI::ParseError& error) {
            return refuse(error.what());
        } catch (const InvalidArgument& error) {
            return refuse(error.what());
        }
    }

private:
    session::WindowRequest& request() { return invocation_.request; }

    static int refuse(const std::string& cause) {
        std::cerr << "burstlens: " << cause << "\nRun with --help for the usage.\n";
        return BadUsage;
    }

    static CLI::Option* addText(CLI::App& app, const std::string& flag, const std::string& kind,
                                const std::string& help, const std::function<void(const std::string&)>& take) {
        return app.add_option_function<std::string>(flag, take, help)->type_name(kind);
    }

    CLI::App& addCommand(const std::string& name, const std::string& help) {
        CLI::App& command = *app_.add_subcommand(name, help);
        addCommon(command);
        return command;
    }

    void addCommon(CLI::App& app) {
        app.add_option("--device", request().device, "auto, cpu, cuda or cuda:N")->type_name("DEVICE");
        app.add_option("--threads", invocation_.threads, "CPU threads; one per core by default")
            ->check(CLI::Range(1, 4096));
        addText(app, "--memory-limit", "SIZE", "The most memory to use on the device, as in 512M or 4G",
                [this](const std::string& text) { request().memoryLimit = parseBytes(text); });
        app.add_flag("--allow-network", invocation_.allowsNetwork,
                     "Let --orbits auto and --dem auto fetch their files, and a VRT take its pixels from a server");
        app.add_flag("--json", invocation_.json, "Print the result as one JSON object");
    }

    void addSelection(CLI::App& app, bool productsOnly = false) {
        for (const session::Choice& choice : session::allChoices()) {
            if (productsOnly && !choice.needsSentinel1()) continue;
            const auto store = [this, &choice](const std::string& text) { choice.store(request().selection, text); };
            addText(app, std::string("--") + choice.name, choice.placeholder, choice.help, store)
                ->group("Choosing the data");
        }
    }

    void addWindow(CLI::App& app) {
        const auto group = [](CLI::Option* option) { return option->group("The window"); };
        group(app.add_flag("--show", show_, "Open the window on this"));
        group(app.add_option("--screenshot", request().screenshot,
                             "Save the finished window as a picture, with no display"))
            ->type_name("FILE.png");
        group(addText(app, "--size", "1600x1000", "The width and height of the window or the figure",
                      [this](const std::string& text) {
                          const Size size = inspections::parseSize(text, "--size");
                          require(
                              std::min(size.lines, size.samples) >= 200 && std::max(size.lines, size.samples) <= 8192,
                              "each side of --size must be from 200 to 8192");
                          request().windowSize = Size{size.samples, size.lines};
                      }));
        group(app.add_option("--layer", request().layer, "The layer to show, such as phase"))->type_name("NAME");
        group(addText(app, "--colour-map", joined(colourMapNames(), "|"), "The layer's colours",
                      [this](const std::string& name) { request().style.colours = session::parseColourMap(name); }));
        group(addText(app, "--range", "MIN,MAX", "The values at the two ends of those colours",
                      [this](const std::string& text) { request().style.limits = session::parseLimits(text); }));
        group(app.add_flag("--map", request().isOnMap, "Show the layer north up, in the window or the figure"));
        group(
            app.add_option("--overlay", request().overlays, "Draw a GeoJSON, KML, GeoPackage or shapefile on the map"))
            ->type_name("FILE")
            ->allow_extra_args(false);
        group(addText(app, "--at", "PLACE", "Read every layer at x,y or 31.25N,8.4W; in the window, go there",
                      [this](const std::string& text) {
                          const std::vector<GivenPlace> places = parsePlaces(text);
                          require(places.size() == 1, "--at takes one place, as in 300,200 or 31.25N,8.4W");
                          request().at = places[0];
                      }));
        group(app.add_flag("--present", request().presents, "Start in presentation mode"));
        group(app.add_option("--theme", request().theme, "The window's colours"))
            ->check(CLI::IsMember({"light", "dark"}));
    }

    void addMapGrid(CLI::App& command, const inspections::Inspection& inspection) {
        if (!inspection.defaults().has("geocode"))
            command.add_flag("--geocode")->description(inspections::geocodeParameter().help);
        command.add_option("--crs", invocation_.map.crs, "The coordinate system of that map")->type_name("EPSG:N");
        addText(command, "--pixel", "METRES", "The side of its pixels; by default the longer side of the data's own",
                [this](const std::string& text) {
                    invocation_.map.metres = parseNumber(text).value_or(0);
                    require(invocation_.map.metres > 0 && invocation_.map.metres <= 1e5,
                            "--pixel takes a length in metres, above 0 and up to 100000");
                });
    }

    void addInspection(const inspections::Inspection& inspection) {
        const inspections::Inspection::About& about = inspection.about();
        CLI::App& command = addCommand(about.name, about.help);
        command.add_option("FILE", request().paths, about.filesHelp)->required();
        command.add_option("-o,--output", invocation_.output, about.outputHelp)->type_name("FILE");
        session::addParameterFlags(command, parameters_.emplace(&inspection, inspection.defaults()).first->second);
        command.add_option("--preset", preset_, "A preset's file or name. Flags win over it")->type_name("FILE");
        session::addParameterFlags(command, request().measure);
        command.add_option("--export-layer", invocation_.layerOutput, "Write the values of --layer there")
            ->type_name("FILE.tif");
        command.add_option("--figure", invocation_.figure, "Write a finished figure of --layer there, of --size")
            ->type_name("FILE.png|pdf|kmz");
        addMapGrid(command, inspection);
        command.add_option("--title", invocation_.figureTitle, "The figure's title; by default the layer's")
            ->type_name("TEXT");
        command.add_flag("--details", invocation_.details,
                         "Also give what takes a further pass, such as ESD's phase histogram");
        addSelection(command);
        addWindow(command);
    }

    void addQa() {
        CLI::App& command = addCommand("qa", "Checks a delivery of products and images, and writes a report");
        qa::Check& check = invocation_.check;
        command.add_option("PATH", check.paths, "Files, and folders to walk");
        command.add_option("-o,--output", check.results, "The folder of the results. A run into it takes up the last")
            ->type_name("DIR")
            ->required();
        command.add_option("--preset", check.preset, "A preset's file or name, with parameters and limits")
            ->type_name("FILE");
        command.add_option("--neighbours", check.neighbours, "Pair each date with this many later ones")
            ->check(CLI::Range(0, 1000))
            ->capture_default_str();
        command
            .add_option("--include", check.patterns.include,
                        "Check only the files that match, as in '*.tif'. It can be repeated")
            ->type_name("PATTERN")
            ->allow_extra_args(false);
        command
            .add_option("--exclude", check.patterns.exclude,
                        "Skip the files and folders that match. It can be repeated")
            ->type_name("PATTERN")
            ->allow_extra_args(false);
        command.add_flag("--checksums", check.checksums, "Check each product's files against its manifest");
        addText(command, "--shard", "I/N", "Measure only this share of the items, for a later --merge",
                [&check](const std::string& text) { check.shard = qa::Shard::parse(text); })
            ->excludes(command.add_flag("--merge", invocation_.merges, "Judge what the shards have measured"));
        addSelection(command, true);
        addWindow(command);
    }

    void addDemo() {
        CLI::App& command = addCommand("demo", "Opens simulated data with known truth");
        std::vector<std::string> names;
        for (const session::Demo& demo : demos::allDemos()) {
            names.push_back(demo.name);
            for (const inspections::Parameter& parameter : demo.defaults.declared()) {
                if (CLI::Option* shared = command.get_option_no_throw("--" + parameter.name)) {
                    shared->description(shared->get_description() + ". Also for " + demo.name);
                    continue;
                }
                addText(command, "--" + parameter.name, session::placeholderFor(parameter, demo.defaults),
                        parameter.help,
                        [this, name = parameter.name](const std::string& text) {
                            demoFlags_.push_back({name, text});
                        })
                    ->group(demo.title);
            }
        }
        command.add_option("NAME", demoName_, "The demo")->required()->check(CLI::IsMember(names));
        command.add_option("-o,--output", invocation_.output, "Write its data there instead")->type_name("DIR");

        addWindow(command);
    }

    void noteFlags(const CLI::App& app) {
        for (const CLI::Option* option : app.get_options()) {
            if (option->count() > 0) invocation_.flags.insert(option->get_single_name());
        }
        for (const CLI::App* command : app.get_subcommands()) noteFlags(*command);
    }

    void requireDistinctOutputs() const {
        const auto place = [](const std::string& path) {
            std::error_code ignored;
            return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
        };
        const auto requireDistinct = [&](const std::string& other, const std::string& flag) {
            if (!invocation_.output.empty() && !other.empty() && place(invocation_.output) == place(other))
                throw InvalidArgument("-o and " + flag + " name the same file, so one would replace the other");
        };
        requireDistinct(invocation_.layerOutput, "--export-layer");
        requireDistinct(invocation_.figure, "--figure");
    }

    void finish() {
        noteFlags(app_);
        requireDistinctOutputs();
        require(isDeviceRequest(request().device), "--device takes auto, cpu, cuda or cuda:N");
        if (!app_.get_subcommands().empty()) invocation_.command = app_.get_subcommands()[0]->get_name();
        const std::string& command = invocation_.command;
        const std::string& output = invocation_.output;
        const bool asked = show_ || !request().screenshot.empty();
        invocation_.opensWindow = asked || command.empty() || (command == "demo" && output.empty());
        require(!asked || (output.empty() && command != "bench"),
                "--show and --screenshot go with neither -o nor bench");
        require(request().screenshot.empty() || lowerCase(request().screenshot).ends_with(".png"),
                "--screenshot writes a .png file");
        require(command != "qa" || invocation_.merges || !invocation_.check.paths.empty(),
                "qa needs a PATH, or --merge");
        require(!asked || !invocation_.check.shard, "--show and --screenshot need the whole delivery, not a shard");
        require(invocation_.layerOutput.empty() || lowerCase(invocation_.layerOutput).find(".tif") != std::string::npos,
                "--export-layer writes a .tif file");
        const std::string figure = lowerCase(invocation_.figure);
        require(figure.empty() || figure.ends_with(".png") || figure.ends_with(".pdf") || figure.ends_with(".kmz"),
                "--figure writes a .png, a .pdf or a .kmz file");
        if (!invocation_.map.crs.empty()) io::requireMapCrs(invocation_.map.crs);
        if (!request().overlays.empty()) request().isOnMap = true;
        if (invocation_.allowsNetwork) request().selection.fetching = io::Fetching::Allowed;
        require(figure.empty() || !asked, "--figure goes with neither --show nor --screenshot");
        invocation_.check.selection = request().selection;
        if (command == "demo") finishDemo();
        request().selection.iq.expected = command == "ofdm" || command == "spectrogram";
        if (std::error_code ignored; command.empty() && !request().paths.empty() &&
                                     request().paths[0].find_first_of("./") == std::string::npos &&
                                     !std::filesystem::exists(request().paths[0], ignored)) {
            throw InvalidArgument('"' + request().paths[0] + "\" is neither a command nor a file");
        }
        if (const inspections::Inspection* inspection = inspections::inspectionNamed(command))
            finishInspection(*inspection);
    }

    void finishDemo() {
        request().demo = &session::findDemo(demos::allDemos(), demoName_);
        request().demoParameters = request().demo->defaults;
        if (invocation_.opensWindow) request().demoParameters = request().demo->forWindow();
        for (const Fact& flag : demoFlags_) request().demoParameters.parse(flag.label, flag.text);
    }

    void finishInspection(const inspections::Inspection& inspection) {
        request().inspection = &inspection;
        inspections::Parameters& parameters = request().parameters = parameters_.at(&inspection);
        if (!preset_.empty()) {
            const session::Preset preset = session::Preset::read(preset_);
            preset.applyTo(inspection, parameters);
            request().presetFiles = {preset.path};
        }
        parameters.checkGiven();
        for (const inspections::Parameter& parameter : parameters.declared()) {
            const std::string why = parameters.whyIdle(parameter.name);
            if (parameters.isGiven(parameter.name) && !why.empty())
                throw InvalidArgument("--" + parameter.name + " has no effect " + why);
        }

        const std::string output = lowerCase(invocation_.output);
        const bool hasOtherMap = !invocation_.layerOutput.empty() || lowerCase(invocation_.figure).ends_with(".kmz");
        require(!invocation_.geocodes() || (output.empty() ? hasOtherMap : output.find(".tif") != std::string::npos),
                "--geocode goes with -o FILE.tif or --export-layer, and so do --crs and --pixel");
        const std::vector<std::string>& extensions = inspection.about().outputExtensions;
        if (!output.empty() &&
            std::ranges::none_of(extensions, [&](const std::string& extension) { return output.ends_with(extension); }))
            throw InvalidArgument(fmt::format(R"({} writes {} files, not "{}")", invocation_.command,
                                              joined(extensions), invocation_.output));
    }

    Invocation invocation_;
    session::AllParameters parameters_;
    std::string demoName_;
    std::vector<Fact> demoFlags_;
    std::string preset_;
    bool show_ = false;
    CLI::App app_{"Burstlens: radar and image data, live.", "burstlens"};
};

}  // namespace

std::variant<Invocation, int> parseArguments(int argc, const char* const* argv,
                                             const std::vector<std::string>& benchmarkNames) {
    return Parser(benchmarkNames).parse(argc, argv);
}

}  // namespace burstlens::cli
