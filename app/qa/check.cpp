#include "app/qa/check.h"

#include <fmt/format.h>

#include <filesystem>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/md5.h"
#include "app/engine/opening_watch.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/image/image_inspection.h"
#include "app/inspections/interferogram/interferogram_inspection.h"
#include "app/inspections/json.h"
#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/inspections/spectrum/spectrum_inspection.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/io/readers.h"
#include "app/qa/judging.h"
#include "app/qa/measuring.h"
#include "app/qa/plan.h"
#include "app/qa/reviews.h"

namespace burstlens::qa {
namespace {

namespace fs = std::filesystem;

constexpr const char* shardFormat = "burstlens-qa-shard";
/// Raise it when items get other measures, so that older records are not reused.
constexpr const char* measuresRevision = "2";

session::Preset presetOf(const Check& check) {
    session::Preset preset = check.preset.empty() ? session::Preset() : session::Preset::read(check.preset);
    for (const char* name : {"summary.json", "origin.json", "review.json"}) {
        if (std::error_code ignored; fs::equivalent(preset.path, Results(check.results).pathOf(name), ignored))
            throw FileError(preset.path, "the check would write its results over this preset. Move it first");
    }
    checkLimits(preset);
    return preset;
}

/// All that changes an item's measures, apart from its files.
std::string methodOf(const QaItem& item, const Measuring& how) {
    if (item.kind == "acquisition") return how.checksums ? "checksums" : "";
    if (item.kind == "stack") return {};
    if (item.kind == "image")
        return item.date +
               io::jsonText(session::storedForm(how.parameters.at(&inspections::keypointsInspection())), -1);
    return io::jsonText({session::storedForm(how.parameters.at(&inspections::coherenceInspection())),
                         session::storedForm(how.parameters.at(&inspections::esdInspection())),
                         io::jsonOf(how.selection.choices())});
}

std::vector<Fact> recordOf(const Check& check, const Measuring& how) {
    std::vector<Fact> record{{"software", "Burstlens " BURSTLENS_VERSION},
                             {"neighbours", std::to_string(check.neighbours)},
                             {"checksums", check.checksums ? "true" : "false"}};
    for (const Fact& choice : how.selection.choices()) record.push_back(choice);
    if (!check.patterns.include.empty()) record.push_back({"include", joined(check.patterns.include, " ")});
    if (!check.patterns.exclude.empty()) record.push_back({"exclude", joined(check.patterns.exclude, " ")});
    for (const inspections::Inspection* inspection :
         {&inspections::coherenceInspection(), &inspections::esdInspection(), &inspections::keypointsInspection()}) {
        const inspections::Parameters& own = how.parameters.at(inspection);
        for (const inspections::Parameter& parameter : own.declared()) {
            if (!own.isDefault(parameter.name))
                record.push_back({inspection->about().name + ' ' + parameter.name, own.text(parameter.name)});
        }
    }
    return record;
}

Delivery conclude(Plan plan, const session::Preset& preset, std::vector<Fact> record, const Results& results) {
    Delivery delivery = judge(std::move(plan.items), preset.limits, std::move(record), std::move(plan.cover));
    results.write(delivery);
    return delivery;
}

/// Gives the item its measures: those of its record if no file behind it has changed, and else new ones. Returns its
/// stamp.
std::string measureOrReuse(QaItem& item, const Measuring& how, const Results& results, CheckOutcome& outcome,
                           Context& context) {
    std::vector<std::string> paths;
    for (const std::string& file : item.files) paths.push_back(session::resolvedPath(file, results.folder()));
    const std::string method = BURSTLENS_VERSION + (measuresRevision + methodOf(item, how));
    const std::optional<OpenedItem> opened = openItem(item, paths, how);
    std::string stamp = md5Of(method + (opened ? stampOf(opened->files) : ""));
    // An error is tried again: its cause may have been the disk's or the network's.
    if (const auto known = results.measured(item.id, stamp); opened && known && known->status != Status::Error) {
        const std::string path = item.path;  // This run may spell it otherwise.
        item = *known;
        item.path = path;
        ++outcome.reused;
        return stamp;
    }
    const Context::Scope quiet(context, {context.hooks().cancel, nullptr, context.hooks().yield});
    const std::string thumbnail = opened ? measureItem(item, *opened, how, context) : "";
    results.keep(item, stamp, thumbnail);
    ++outcome.measured;
    return stamp;
}

const inspections::Inspection& inspectionThatShows(const QaItem& item) {
    if (item.kind == "stack") return inspections::stackInspection();
    if (item.subject == Subject::Interferogram) return inspections::interferogramInspection();
    if (item.kind == "image") return inspections::imageInspection();
    if (item.measure("interference_db") > 0) return inspections::spectrumInspection();
    return item.kind == "pair" && item.measure("esd_shift_lines") ? inspections::esdInspection()
                                                                  : inspections::coherenceInspection();
}

std::string shardPath(const Results& results, Shard shard) {
    return results.pathOf(fmt::format("shards/{}-of-{}.json", shard.index, shard.count));
}

/// That of the shard that ended last.
int shardCount(const Results& results) {
    std::error_code ignored;
    std::pair<fs::file_time_type, int> newest{fs::file_time_type::min(), 0};
    for (const fs::directory_entry& entry : fs::directory_iterator(results.pathOf("shards"), ignored)) {
        const std::vector<std::string> words = splitAt(entry.path().stem().string(), '-');
        if (const auto count = words.size() == 3 ? parseInteger(words[2]) : std::nullopt; count > 0 && count <= 100000)
            newest = std::max(newest, {entry.last_write_time(ignored), *count});
    }
    if (newest.second == 0) throw FileError(results.folder(), "no shard has finished here");
    return newest.second;
}

void requireAllShards(const Results& results, int count) {
    std::vector<std::string> missing;
    for (int index = 1; index <= count; ++index) {
        if (std::error_code ignored; !fs::exists(shardPath(results, {index, count}), ignored))
            missing.push_back(fmt::format("{}/{}", index, count));
    }
    if (missing.empty()) return;
    const std::string subject =
        missing.size() == 1 ? fmt::format("shard {} is", missing[0]) : fmt::format("shards {} are", joined(missing));
    throw FileError(results.folder(), subject + " missing. Run each with --shard, and merge again");
}

}  // namespace

Shard Shard::parse(const std::string& text) {
    const std::vector<std::string> parts = splitAt(text, '/');
    const Shard shard{parseInteger(parts[0]).value_or(0), parseInteger(parts.back()).value_or(0)};
    if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count || shard.count > 100000)
        throw InvalidArgument("--shard takes I/N, with I from 1 to N, not \"" + text + '"');
    return shard;
}

CheckOutcome runCheck(const Check& check, Context& context) {
    const session::Preset preset = presetOf(check);
    const Results results(check.results);
    if (std::error_code ignored; check.paths.size() == 1 && !fs::exists(check.paths[0], ignored))
        throw FileError(check.paths[0], "no such file or folder");
    std::error_code error;
    fs::create_directories(results.pathOf("items"), error);
    if (check.shard && !error) fs::create_directories(results.pathOf("shards"), error);
    if (error) throw FileError(check.results, "cannot be written: " + lowerCase(error.message()));
    if (check.shard) fs::remove(shardPath(results, *check.shard), error);
    Reviews(results).identifyFiles();
    const OpeningWatch watch(context.hooks());

    Measuring how{session::defaultParameters(), check.selection, check.checksums};
    for (auto& [inspection, parameters] : how.parameters) preset.applyTo(*inspection, parameters);
    Plan planned = planCheck(check.paths, check.patterns, check.neighbours, check.results, context);
    std::vector<QaItem>& items = planned.items;
    const Shard shard = check.shard.value_or(Shard());
    CheckOutcome outcome;
    std::string plan;
    io::Json own = io::Json::array();
    for (std::size_t index = 0; index < items.size(); ++index) {
        QaItem& item = items[index];
        plan = md5Of(plan + item.id + methodOf(item, how));
        if (index % shard.count + 1 != static_cast<std::size_t>(shard.index)) continue;
        const Progress progress{"Checking " + io::shortName(item.path),
                                static_cast<double>(index) / static_cast<double>(items.size())};
        context.checkpoint(progress);
        const std::string stamp = measureOrReuse(item, how, results, outcome, context);
        if (!check.shard) continue;
        own.push_back({{"index", index}, {"id", item.id}, {"stamp", stamp}, {"path", item.path}});
        outcome.delivery.items.push_back(item);
    }
    if (check.shard)
        io::writeJsonFile(shardPath(results, shard), {{"format", shardFormat},
                                                      {"version", 1},
                                                      {"plan", plan},
                                                      {"record", io::jsonOf(recordOf(check, how))},
                                                      {"preset", preset.json()},
                                                      {"cover", jsonOf(planned.cover)},
                                                      {"items", own}});
    else
        outcome.delivery = conclude(std::move(planned), preset, recordOf(check, how), results);
    return outcome;
}

session::AllParameters parametersOf(const Delivery& delivery) {
    session::AllParameters parameters = session::defaultParameters();
    // The record stores a parameter as "inspection flag".
    for (const auto& [key, text] : delivery.record) {
        const std::vector<std::string> words = splitAt(key, ' ');
        if (const inspections::Inspection* inspection =
                words.size() == 2 ? inspections::inspectionNamed(words[0]) : nullptr)
            parameters.at(inspection).assign(words[1], text);
    }
    return parameters;
}

session::Workspace workspaceOf(const QaItem& item, const Delivery& delivery, const Results& results) {
    session::Workspace workspace{.files = results.findFiles(item)};
    workspace.current.edits.inspection = &inspectionThatShows(item);
    workspace.current.edits.parameters = parametersOf(delivery);
    const bool isSentinel1Pair = item.measure("synchronisation_ms").has_value();
    for (const auto& [key, text] : delivery.record) {
        if (isSentinel1Pair && std::ranges::count(session::allChoices(), key, &session::Choice::name) > 0)
            workspace.current.selection.choose(key, text);
    }
    return workspace;
}

CheckOutcome mergeShards(const Check& check) {
    const Results results(check.results);
    const int count = shardCount(results);
    requireAllShards(results, count);
    std::map<int, QaItem> byIndex;
    std::string plan;
    session::Preset preset = presetOf(check);
    std::vector<Fact> record;
    Plan merged;
    for (int index = 1; index <= count; ++index) {
        const std::string path = shardPath(results, {index, count});
        const io::Json json = io::readJsonFile(path);
        const io::JsonEntry root(json, {}, path);
        session::requireFormat(root, shardFormat, 1, path);
        if (index > 1 && root["plan"].text() != plan)
            throw FileError(path, "this shard saw other files or parameters than shard 1. Run the shards again");
        plan = root["plan"].text();
        if (index == 1 && check.preset.empty()) preset = session::Preset::of(root["preset"], path);
        if (index == 1) record = factsIn(root["record"]);
        if (index == 1 && root.has("cover")) merged.cover = coverIn(root["cover"]);
        for (const io::JsonEntry& entry : root["items"].items()) {
            const auto item = results.measured(entry["id"].text(), entry["stamp"].text());
            if (!item)
                throw FileError(path, fmt::format("the record of {} is missing or has changed. Run shard {}/{} again",
                                                  entry["path"].text(), index, count));
            (byIndex[entry["index"].count()] = *item).path = entry["path"].text();
        }
    }
    checkLimits(preset);
    for (auto& [index, item] : byIndex) merged.items.push_back(std::move(item));
    return {conclude(std::move(merged), preset, record, results), 0, std::ssize(byIndex)};
}

}  // namespace burstlens::qa
