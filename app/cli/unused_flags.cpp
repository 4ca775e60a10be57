#include "app/cli/unused_flags.h"

#include <algorithm>

namespace burstlens::cli {
namespace {

struct Rule {
    bool applies;
    std::vector<std::string> flags;
    const char* when;
};

}  // namespace

std::vector<std::string> unusedFlags(const Invocation& invocation) {
    const auto given = [&](const char* flag) { return invocation.flags.contains(flag); };
    const std::string& command = invocation.command;
    const bool window = invocation.opensWindow;
    const bool usesLayer =
        window || given("measure") || given("measure-line") || given("export-layer") || given("figure");
    const bool isInspection = invocation.request.inspection != nullptr;
    const bool timesPair =
        invocation.bench.cases.empty() || std::ranges::any_of(invocation.bench.cases, [](const std::string& name) {
            return name.starts_with("pair") || name.starts_with("slider") || name.starts_with("job");
        });
    const std::vector<Rule> rules{
        {!window, {"theme", "present"}, "without --show or --screenshot"},
        {!window && !given("figure"),
         {"size", "colour-by", "colour-map", "range", "map", "overlay"},
         "without --show, --screenshot or --figure"},
        {!window && !isInspection, {"at"}, "without an inspection or the window"},
        {!window && !given("measure-line"), {"profile-width"}, "without --measure-line"},
        {!given("figure"), {"title"}, "without --figure"},
        {!usesLayer, {"layer"}, "without --measure, --measure-line, --export-layer, --figure, --show or --screenshot"},
        {!usesLayer,
         {"response-octave", "response-interval"},
         "unless the layer \"response\" is shown, measured or exported"},
        {!usesLayer, {"band"}, "unless the layer \"band\" is shown, measured or exported"},
        {!window && !given("details"), {"pick"}, "without --details"},
        {window && command != "qa", {"json", "details", "export-layer"}, "with the window"},
        {isInspection && !given("output"), {"bands", "reconstruction"}, "without -o"},
        {command == "qa" && given("merge"),
         {"PATH", "neighbours", "checksums", "swath", "pol", "bursts", "orbits", "dem", "dem-datum"},
         "with --merge, which takes what the shards have measured"},
        {command == "bench" && !timesPair, {"annotation"}, "on these cases"},
        {command == "demo" || command == "bench",
         {"FILE", "image", "secondary-image", "pair", "holds", "sample-format", "sample-rate", "swath", "pol", "area",
          "orbits", "dem", "dem-datum"},
         "on generated data"}};

    std::vector<std::string> warnings;
    for (const Rule& rule : rules) {
        for (const std::string& flag : rule.flags) {
            if (rule.applies && invocation.flags.contains(flag))
                warnings.push_back((flag == upperCase(flag) ? "A " : "--") + flag + " has no effect " + rule.when +
                                   '.');
        }
    }
    return warnings;
}

}  // namespace burstlens::cli
