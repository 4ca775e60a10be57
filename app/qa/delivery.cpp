#include "app/qa/delivery.h"

#include "app/inspections/json.h"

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

const char* nameOf(Status status) { return statusNames.at(static_cast<std::size_t>(status)); }

}  // namespace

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
            {"members", item.members}};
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
    return item;
}

io::Json jsonOf(const Delivery& delivery, bool withItems) {
    io::Json json{
        {"record", io::jsonOf(delivery.record)}, {"counts", io::Json::object()}, {"stacks", io::Json::array()}};
    for (const Status status : {Status::Pass, Status::Warn, Status::Fail, Status::Error})
        json["counts"][nameOf(status)] = delivery.count(status);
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
            own["pairs"].push_back(
                {{"first", link.first}, {"second", link.second}, {"coherence", inspections::orNull(link.coherence)}});
    }
    return json;
}

Delivery deliveryIn(const io::JsonEntry& root) {
    Delivery delivery{.record = factsIn(root["record"])};
    for (const io::JsonEntry& entry : root["items"].items()) delivery.items.push_back(itemIn(entry));
    for (const io::JsonEntry& entry : root["stacks"].items()) {
        DateNetwork& stack = delivery.stacks.emplace_back();
        for (const io::JsonEntry& date : entry["dates"].items())
            stack.dates.push_back({date["id"].text(), date["date"].text(), date["day"].number(),
                                   numberIn(date, "baseline_m"), numberIn(date, "shift_lines"),
                                   numberIn(date, "sigma_lines"), statusIn(date["status"])});
        for (const io::JsonEntry& link : entry["pairs"].items()) {
            stack.links.push_back({static_cast<std::size_t>(link["first"].count()),
                                   static_cast<std::size_t>(link["second"].count()), numberIn(link, "coherence")});
            if (std::max(stack.links.back().first, stack.links.back().second) >= stack.dates.size())
                link.fail("names a date that the stack lacks");
        }
        if (stack.links.empty()) entry.fail("has no pairs");
    }
    return delivery;
}

}  // namespace burstlens::qa
