#include "app/qa/reviews.h"

#include <set>

#include "app/engine/md5.h"
#include "app/inspections/json.h"
#include "app/io/sentinel1/checksums.h"
#include "app/qa/file_lock.h"

namespace burstlens::qa {
namespace {

constexpr const char* reviewFormat = "burstlens-qa-review";

Review readReview(const io::JsonEntry& entry) {
    return {.decision = entry["decision"].text(), .note = entry["note"].text()};
}

ItemIdentity readIdentity(const std::string& id, const io::JsonEntry& entry) {
    ItemIdentity identity{.id = id};
    if (entry.has("path")) identity.path = entry["path"].text();
    if (entry.has("files")) identity.files = textsIn(entry["files"]);
    if (entry.has("locations")) identity.locations = textsIn(entry["locations"]);
    if (entry.has("fingerprint")) identity.fingerprint = entry["fingerprint"].text();
    if (entry.has("appearance")) identity.appearance = textsIn(entry["appearance"]);
    return identity;
}

io::Json makeEntry(const ItemIdentity& identity, const Review& review) {
    io::Json entry{{"path", identity.path},
                   {"decision", review.decision},
                   {"note", review.note},
                   {"files", identity.files},
                   {"locations", identity.locations}};
    if (identity.fingerprint.empty())
        entry["appearance"] = identity.appearance;
    else
        entry["fingerprint"] = identity.fingerprint;
    return entry;
}

/// Identifies only the items that a review could belong to, since each costs reading its record.
std::vector<ItemIdentity> identifyCandidates(const std::vector<QaItem>& items,
                                             const std::vector<ItemIdentity>& reviewed, const Results& results) {
    std::set<std::string> idsAndNames;
    for (const ItemIdentity& identity : reviewed) idsAndNames.insert({identity.id, identity.fileName()});
    std::vector<ItemIdentity> candidates;
    for (const QaItem& item : items) {
        if (idsAndNames.contains(item.id) || idsAndNames.contains(ItemIdentity{.files = item.files}.fileName()))
            candidates.push_back(results.identifyPresent(item));
    }
    return candidates;
}

}  // namespace

io::Json Reviews::readEntries() const {
    const std::string file = path();
    if (!allExist({file})) return io::Json::object();
    const io::Json json = io::readJsonFile(file);
    const io::JsonEntry root(json, {}, file);
    session::requireFormat(root, reviewFormat, 1, file);
    if (!root["items"].json().is_object()) root["items"].fail("must be an object");
    return root["items"].json();
}

void Reviews::writeEntries(const io::Json& entries) const {
    io::writeJsonFile(path(), {{"format", reviewFormat}, {"version", 1}, {"items", entries}});
}

void Reviews::addTo(Delivery& delivery) const {
    const std::string file = path();
    const io::Json entries = readEntries();
    const io::JsonEntry all(entries, "items", file);
    for (QaItem& item : delivery.items) item.review = all.has(item.id) ? readReview(all[item.id]) : Review();
}

void Reviews::changeAll(const std::vector<std::pair<QaItem, ReviewChange>>& changes) const {
    const FileLock lock(lockPath());
    const std::string file = path();
    io::Json entries = readEntries();
    const io::JsonEntry all(entries, "items", file);
    for (const auto& [item, change] : changes) {
        const Review kept = all.has(item.id) ? readReview(all[item.id]) : Review();
        const Review review{.decision = change.decision.value_or(kept.decision),
                            .note = change.note.value_or(kept.note)};
        if (review.decision.empty() && review.note.empty())
            entries.erase(item.id);
        else
            entries[item.id] = makeEntry(results_.identifyRecorded(item.id, item.path), review);
    }
    writeEntries(entries);
}

void Reviews::identifyFiles() const {
    const std::string file = path();
    if (!allExist({file})) return;
    const FileLock lock(lockPath());
    const io::Json before = readEntries();
    const io::JsonEntry all(before, "items", file);
    io::Json after = before;
    for (const std::string& id : all.keys()) {
        if (all[id].has("files")) continue;
        after[id] = makeEntry(results_.identifyRecorded(id, readIdentity(id, all[id]).path), readReview(all[id]));
    }
    if (after != before) writeEntries(after);
}

void Reviews::follow(const std::vector<QaItem>& items) const {
    const std::string file = path();
    if (!allExist({file})) return;
    const FileLock lock(lockPath());
    const io::Json before = readEntries();
    const io::JsonEntry all(before, "items", file);
    std::vector<ItemIdentity> reviewed;
    for (const std::string& id : all.keys()) reviewed.push_back(readIdentity(id, all[id]));
    const std::vector<ItemIdentity> present = identifyCandidates(items, reviewed, results_);
    const auto matches = matchItems(reviewed, present);
    std::set<std::string> presentIds;
    for (const ItemIdentity& identity : present) presentIds.insert(identity.id);

    io::Json after = io::Json::object();
    for (std::size_t index = 0; index < reviewed.size(); ++index) {
        const std::string& id = reviewed[index].id;
        if (const std::optional<std::size_t>& match = matches[index]) {
            after[present[*match].id] = makeEntry(present[*match], readReview(all[id]));
        } else if (presentIds.contains(id)) {
            // Another file has this id now, so the review waits for its own under an id that no item has.
            after[md5Of(id + io::jsonText(before[id]))] = before[id];
        } else {
            after[id] = before[id];
        }
    }
    if (after != before) writeEntries(after);
}

}  // namespace burstlens::qa
