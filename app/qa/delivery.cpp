#include "app/qa/delivery.h"

#include <fmt/format.h>
#include "app/inspections/json.h"
#include "app/io/readers.h"

namespace burstlens::qa {
namespace {

Status statusIn(const io::JsonEntry& entry) {
    const auto found = std::find(statusNames.begin(), statusNames.end(), entry.text());
    if (found == statusNames.end()) entry.fail("must be pass, warn, fail or error");
    return static_cast<Status>(found - statusNames.begin());
}

std::optional<double> numberIn(const io::JsonEntry& entry, const char* key) {
    return entry.has(key) ? std::optional(entry[key].number()) : std::nullopt;
}

/// These keys came after the first release.
void readFindings(const io::JsonEntry& entry, QaItem& item) {
    if (!entry.has("subject")) return;
    const auto subject = std::ranges::find(subjectNames, entry["subject"].text());
    if (subject == subjectNames.end()) entry["subject"].fail("is not a known one");
    item.subject = static_cast<Subject>(subject - subjectNames.begin());
    item.size = {entry["height"].count(), entry["width"].count()};
    item.group = entry["group"].text();
    item.isJudged = entry["judged"].json() != false;
    item.faultyMeasures = textsIn(entry["faulty_measures"]);
    if (entry.has("signature")) item.signature = entry["signature"].text();
    if (!entry.has("fault_place")) return;
    const io::JsonEntry place = entry["fault_place"];
    item.faultPlace = Region{place["y"].count(), place["x"].count(), place["height"].count(), place["width"].count()};
}

io::Json placeJson(const std::optional<Region>& place) {
    if (!place) return nullptr;
    return {{"x", place->sample}, {"y", place->line}, {"width", place->samples}, {"height", place->lines}};
}

}  // namespace

std::string QaItem::headline() const {
    if (reasons.empty() && isJudged) return "Pass";
    const std::string text = reasons.empty() ? (notes.empty() ? "Not judged" : notes.back()) : reasons[0];
    return text.substr(0, text.find_first_of(".:"));
}

Standing QaItem::standing() const {
    const std::array ofStatus{isJudged ? Standing::Pass : Standing::NotJudged, Standing::Warning, Standing::Fail,
                              Standing::Unreadable};
    return ofStatus.at(static_cast<std::size_t>(status));
}

std::string QaItem::verdict() const {
    std::string words = headline();
    if (status != Status::Fail && status != Status::Warn) return words;
    // An abbreviation keeps its capitals.
    if (const std::string start = words.substr(0, 2); start != upperCase(start)) words.replace(0, 2, lowerCase(start));
    return (status == Status::Fail ? "Fails: " : "Warning: ") + words;
}

std::string QaItem::shortName() const { return kind == "pair" && !date.empty() ? date : io::shortName(path); }

std::vector<std::string> Delivery::warnings() const {
    std::vector<std::string> all;
    if (const std::int64_t skipped = std::ssize(cover.skipped); skipped > 0)
        all.push_back(fmt::format("{} skipped, such as {}. The report says why.",
                                  skipped == 1 ? "1 file was" : countText(skipped) + " files were",
                                  cover.skipped[0].path));
    if (const std::int64_t unjudged = std::ranges::count(items, false, &QaItem::isJudged); unjudged > 0)
        all.push_back(fmt::format("{} of the items that pass could not be judged in full. The report says why.",
                                  countText(unjudged)));
    return all;
}

io::Json jsonOf(const Cover& cover) {
    io::Json json{{"name", cover.name}, {"delivered", cover.date}, {"skipped", io::Json::array()}};
    for (const auto& [path, reason] : cover.skipped) json["skipped"].push_back({{"path", path}, {"reason", reason}});
    return json;
}

Cover coverIn(const io::JsonEntry& root) {
    if (!root.has("skipped")) return {};
    Cover cover{root["name"].text(), root["delivered"].text()};
    for (const io::JsonEntry& entry : root["skipped"].items())
        cover.skipped.push_back({entry["path"].text(), entry["reason"].text()});
    return cover;
}

std::vector<std::string> textsIn(const io::JsonEntry& list) {
    std::vector<std::string> texts;
    for (const io::JsonEntry& entry : list.items()) texts.push_back(entry.text());
    return texts;
}

std::vector<Fact> factsIn(const io::JsonEntry& object) {
    std::vector<Fact> facts;
    for (const std::string& name : object.keys()) facts.push_back({name, object[name].text()});
    return facts;
}

io::Json jsonOf(const QaItem& item) {
    return {{"path", item.path},
            {"status", nameOf(item.status)},
            {"reasons", item.reasons},
            {"notes", item.notes},
            {"kind", item.kind},
            {"date", item.date},
            {"measures", item.measures},
            {"details", item.details},
            {"decision", item.review.decision},
            {"note", item.review.note},
            {"id", item.id},
            {"files", item.files},
            {"members", item.members},
            {"group", item.group},
            {"judged", item.isJudged},
            {"subject", subjectNames.at(static_cast<std::size_t>(item.subject))},
            {"width", item.size.samples},
            {"height", item.size.lines},
            {"faulty_measures", item.faultyMeasures},
            {"fault_place", placeJson(item.faultPlace)}};
}

QaItem itemIn(const io::JsonEntry& entry) {
    QaItem item{entry["id"].text(),
                entry["kind"].text(),
                entry["path"].text(),
                textsIn(entry["files"]),
                textsIn(entry["members"]),
                entry["date"].text(),
                {},
                {},
                statusIn(entry["status"]),
                textsIn(entry["reasons"]),
                textsIn(entry["notes"]),
                {entry["decision"].text(), entry["note"].text()}};
    if (item.id.empty() || item.id.find_first_not_of("0123456789abcdef") != std::string::npos)
        entry["id"].fail("must be hexadecimal");
    if (!item.members.empty() && item.members.size() != 2) entry["members"].fail("must be two, or none");
    for (const std::string& name : entry["measures"].keys()) item.measures[name] = entry["measures"][name].number();
    for (const std::string& name : entry["details"].keys()) item.details[name] = entry["details"][name].text();
    readFindings(entry, item);
    return item;
}

io::Json jsonOf(const Delivery& delivery, bool withItems) {
    io::Json json{
        {"record", io::jsonOf(delivery.record)}, {"counts", io::Json::object()}, {"stacks", io::Json::array()}};
    for (const Status status : {Status::Pass, Status::Warn, Status::Fail, Status::Error})
        json["counts"][nameOf(status)] = delivery.count(status);
    json.update(jsonOf(delivery.cover));
    if (withItems) json["items"] = io::Json::array();
    for (std::size_t index = 0; withItems && index < delivery.items.size(); ++index)
        json["items"].push_back(jsonOf(delivery.items[index]));
    for (const DateNetwork& stack : delivery.stacks) {
        io::Json& own = json["stacks"].emplace_back();
        for (const DateNetwork::Date& date : stack.dates) {
            own["dates"].push_back({{"id", date.id},
                                    {"date", date.date},
                                    {"day", date.day},
                                    {"baseline_m", inspections::orNull(date.baselineMetres)},
                                    {"shift_lines", inspections::orNull(date.shiftLines)},
                                    {"sigma_lines", inspections::orNull(date.sigmaLines)},
                                    {"status", nameOf(date.status)}});
        }
        for (const DateNetwork::Link& link : stack.links)
            own["pairs"].push_back({{"first", link.first},
                                    {"second", link.second},
                                    {"coherence", inspections::orNull(link.coherence)},
                                    {"status", nameOf(link.status)}});
    }
    return json;
}

Delivery deliveryIn(const io::JsonEntry& root) {
    Delivery delivery{.record = factsIn(root["record"]), .cover = coverIn(root)};
    for (const io::JsonEntry& entry : root["items"].items()) delivery.items.push_back(itemIn(entry));
    for (const io::JsonEntry& entry : root["stacks"].items()) {
        DateNetwork& stack = delivery.stacks.emplace_back();
        for (const io::JsonEntry& date : entry["dates"].items())
            stack.dates.push_back({date["id"].text(), date["date"].text(), date["day"].number(),
                                   numberIn(date, "baseline_m"), numberIn(date, "shift_lines"),
                                   numberIn(date, "sigma_lines"), statusIn(date["status"])});
        for (const io::JsonEntry& link : entry["pairs"].items()) {
            stack.links.push_back({static_cast<std::size_t>(link["first"].count()),
                                   static_cast<std::size_t>(link["second"].count()), numberIn(link, "coherence"),
                                   link.has("status") ? statusIn(link["status"]) : Status::Pass});
            if (std::max(stack.links.back().first, stack.links.back().second) >= stack.dates.size())
                link.fail("names a date that the stack lacks");
        }
        if (stack.links.empty()) entry.fail("has no pairs");
    }
    return delivery;
}

}  // namespace burstlens::qa
