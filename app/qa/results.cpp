#include "app/qa/results.h"

#include <filesystem>
#include <set>

#include "app/engine/file_error.h"
#include "app/inspections/json.h"
#include "app/io/text/csv.h"
#include "app/qa/file_lock.h"
#include "app/qa/fingerprint.h"
#include "app/qa/judging.h"
#include "app/qa/reviews.h"

namespace burstlens::qa {
namespace {

namespace fs = std::filesystem;

constexpr const char* itemFormat = "burstlens-qa-item";
constexpr const char* summaryFormat = "burstlens-qa";
constexpr const char* summaryLock = ".summary.lock";

}  // namespace

void writeTable(const io::OutputFile& file, const Delivery& delivery) {
    std::set<std::string> measures;
    for (const QaItem& item : delivery.items) {
        for (const auto& [name, value] : item.measures) measures.insert(name);
    }
    measures.erase("day");
    io::PieceWriter out(file);
    out.text() += "path,status,reasons,notes,kind,date,decision,note";
    for (const std::string& name : measures) out.text() += ',' + io::csvField(name);
    out.text() += ",group,judged";
    for (const QaItem& item : delivery.items) {
        std::string& text = out.text() += '\n' + io::csvField(item.path) + ',' + nameOf(item.status);
        for (const std::string& field : {joined(item.reasons, " "), joined(item.notes, " "), item.kind, item.date,
                                         item.review.decision, item.review.note})
            text += ',' + io::csvField(field);
        for (const std::string& name : measures)
            text += ',' + (item.measure(name) ? exactText(item.measures.at(name)) : "");
        text += ',' + io::csvField(item.group) + (item.isJudged ? ",true" : ",false");
    }
    out.write("\n");
}

std::string Results::pathOf(const std::string& name) const { return (fs::path(folder_) / name).string(); }

bool Results::isComplete() const {
    std::error_code ignored;
    return fs::is_regular_file(pathOf("summary.json"), ignored) && fs::is_directory(pathOf("items"), ignored);
}

std::pair<QaItem, std::string> Results::readRecord(const std::string& id) const {
    const std::string path = pathOf("items/" + id + ".json");
    const io::Json json = io::readJsonFile(path, {"thumbnail"});
    const io::JsonEntry root(json, {}, path);
    session::requireFormat(root, itemFormat, 1, path);
    return {itemIn(root), root["stamp"].text()};
}

std::optional<QaItem> Results::measured(const std::string& id, const std::string& stamp) const {
    try {
        const auto [item, recorded] = readRecord(id);
        return recorded == stamp ? std::optional(item) : std::nullopt;
    } catch (const FileError&) {
        return std::nullopt;
    }
}

void Results::keep(const QaItem& item, const std::string& stamp, const std::string& thumbnail) const {
    io::Json json{{"format", itemFormat}, {"version", 1}, {"stamp", stamp}, {"thumbnail", thumbnail}};
    json.update(jsonOf(item));
    json["signature"] = item.signature;
    std::vector<std::string> paths;
    for (const std::string& file : item.files) paths.push_back(session::resolvedPath(file, folder_));
    json["fingerprint"] = fingerprintFiles(paths);
    io::writeJsonFile(pathOf("items/" + item.id + ".json"), json);
}

std::string Results::thumbnail(const std::string& id) const {
    try {
        const std::string path = pathOf("items/" + id + ".json");
        const io::Json json = io::readJsonFile(path);
        return io::JsonEntry(json, {}, path)["thumbnail"].text();
    } catch (const FileError&) {
        return {};
    }
}

Delivery Results::read() const {
    const std::string path = pathOf("summary.json");
    const io::Json json = io::readJsonFile(path);
    const io::JsonEntry root(json, {}, path);
    session::requireFormat(root, summaryFormat, 1, path);
    Delivery delivery = deliveryIn(root);
    Reviews(*this).addTo(delivery);
    return delivery;
}

std::vector<QaItem> Results::readMeasured(const Delivery& delivery) const {
    std::vector<QaItem> items;
    for (const QaItem& judged : delivery.items) items.emplace_back(readRecord(judged.id).first).path = judged.path;
    std::ranges::stable_sort(items, {}, [](const QaItem& item) { return std::pair(!item.members.empty(), item.path); });
    return items;
}

void Results::applyLimits(const Limits& limits) const {
    const FileLock lock(pathOf(summaryLock));
    const Delivery before = read();
    Delivery delivery = judge(readMeasured(before), limits, before.record, before.cover);
    Reviews(*this).addTo(delivery);
    writeSummaries(delivery);
}

void Results::write(Delivery& delivery) const {
    const FileLock lock(pathOf(summaryLock));
    const Reviews reviews(*this);
    reviews.follow(delivery.items);
    reviews.addTo(delivery);
    writeSummaries(delivery);
    keepOrigin();
}

void Results::refreshSummaries() const {
    const FileLock lock(pathOf(summaryLock));
    writeSummaries(read());
}

void Results::writeSummaries(const Delivery& delivery) const {
    io::OutputFile summary(pathOf("summary.json"));
    writeTable(summary.companion(pathOf("summary.csv")), delivery);
    writeReport(summary.companion(pathOf("report.html")), delivery, *this);
    // An item a line, so that the document of a large delivery is never whole in memory.
    io::Json head{{"format", summaryFormat}, {"version", 1}};
    head.update(jsonOf(delivery, false));
    io::PieceWriter out(summary);
    out.text() = io::storedJsonText(head);
    out.text().replace(out.text().size() - 2, 2, ",\n  \"items\": [");
    for (const QaItem& item : delivery.items)
        out.text() += (&item == delivery.items.data() ? "\n" : ",\n") + io::storedJsonText(jsonOf(item), -1);
    out.write("\n]\n}\n");
    summary.commit();
}

}  // namespace burstlens::qa
