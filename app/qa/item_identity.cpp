#include "app/qa/item_identity.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "app/qa/fingerprint.h"

namespace burstlens::qa {
namespace {

bool isContentUnknown(const ItemIdentity& old) { return old.fingerprint.empty() && old.appearance.empty(); }

bool haveSameContent(const ItemIdentity& old, const ItemIdentity& now) {
    if (!old.fingerprint.empty()) return old.fingerprint == now.fingerprint;
    return std::find_first_of(old.appearance.begin(), old.appearance.end(), now.appearance.begin(),
                              now.appearance.end()) != old.appearance.end();
}

/// A file that still lies where it was reviewed keeps its review, and a copy of it gets none.
bool hasLeftItsPlace(const ItemIdentity& old) {
    if (old.locations.empty() || !allExist(old.locations)) return true;
    return !old.fingerprint.empty() && fingerprintFiles(old.locations) != old.fingerprint;
}

bool keptItsPlaceBesideResults(const ItemIdentity& old, const ItemIdentity& now) {
    return old.id == now.id && haveSameContent(old, now);
}

bool stayedWhileResultsMoved(const ItemIdentity& old, const ItemIdentity& now) {
    return old.locations == now.locations && (isContentUnknown(old) || haveSameContent(old, now));
}

bool changedInPlace(const ItemIdentity& old, const ItemIdentity& now) {
    const bool onlyIdIsKnown = old.locations.empty() && isContentUnknown(old);
    return old.id == now.id && (old.locations == now.locations || onlyIdIsKnown);
}

bool movedWithItsFolders(const ItemIdentity& old, const ItemIdentity& now) {
    const auto endsAlike = [](const std::string& file, const std::string& location) {
        return location.ends_with('/' + withoutParentSteps(file));
    };
    return std::equal(old.files.begin(), old.files.end(), now.locations.begin(), now.locations.end(), endsAlike) &&
           haveSameContent(old, now) && hasLeftItsPlace(old);
}

bool movedAndIsSpeltAlike(const ItemIdentity& old, const ItemIdentity& now) {
    return old.path == now.path && haveSameContent(old, now) && hasLeftItsPlace(old);
}

bool movedAnywhere(const ItemIdentity& old, const ItemIdentity& now) {
    return !old.fingerprint.empty() && haveSameContent(old, now) && hasLeftItsPlace(old);
}

/// Pairs items rule by rule. What one rule has paired is closed to the later ones.
class ItemMatcher {
public:
    using Rule = bool (*)(const ItemIdentity& old, const ItemIdentity& now);

    ItemMatcher(const std::vector<ItemIdentity>& reviewed, const std::vector<ItemIdentity>& present)
        : reviewed_(reviewed), present_(present), matches_(reviewed.size()), taken_(present.size()) {
        for (std::size_t index = 0; index < present.size(); ++index) {
            byName_[present[index].fileName()].push_back(index);
            byId_[present[index].id] = index;
        }
    }

    void apply(Rule rule) {
        std::map<std::size_t, std::vector<std::size_t>> claims;
        for (std::size_t index = 0; index < reviewed_.size(); ++index) {
            if (matches_[index]) continue;
            const std::vector<std::size_t> fitting = findFitting(reviewed_[index], rule);
            if (fitting.size() == 1) claims[fitting[0]].push_back(index);
        }
        for (const auto& [item, claimants] : claims) {
            if (claimants.size() > 1) continue;
            matches_[claimants[0]] = item;
            taken_[item] = true;
        }
    }

    const std::vector<std::optional<std::size_t>>& matches() const { return matches_; }

private:
    std::vector<std::size_t> findFitting(const ItemIdentity& old, Rule rule) {
        const auto fits = [&](std::size_t index) { return !taken_[index] && rule(old, present_[index]); };
        if (byId_.contains(old.id) && fits(byId_.at(old.id))) return {byId_.at(old.id)};
        std::vector<std::size_t> fitting;
        const std::vector<std::size_t>& namesakes = byName_[old.fileName()];
        std::copy_if(namesakes.begin(), namesakes.end(), std::back_inserter(fitting), fits);
        return fitting;
    }

    const std::vector<ItemIdentity>& reviewed_;
    const std::vector<ItemIdentity>& present_;
    std::vector<std::optional<std::size_t>> matches_;
    std::vector<bool> taken_;
    std::map<std::string, std::vector<std::size_t>> byName_;
    std::map<std::string, std::size_t> byId_;
};

}  // namespace

std::string ItemIdentity::fileName() const {
    return std::filesystem::path(files.empty() ? path : files.back()).filename().string();
}

std::vector<std::optional<std::size_t>> matchItems(const std::vector<ItemIdentity>& reviewed,
                                                   const std::vector<ItemIdentity>& present) {
    ItemMatcher matcher(reviewed, present);
    // The surest rule comes first.
    for (const ItemMatcher::Rule rule : {keptItsPlaceBesideResults, stayedWhileResultsMoved, changedInPlace,
                                         movedWithItsFolders, movedAndIsSpeltAlike, movedAnywhere})
        matcher.apply(rule);
    return matcher.matches();
}

std::string withoutParentSteps(std::string path) {
    while (path.starts_with("../")) path.erase(0, 3);
    return path;
}

bool allExist(const std::vector<std::string>& paths) {
    return std::all_of(paths.begin(), paths.end(), [](const std::string& path) {
        std::error_code ignored;
        return std::filesystem::exists(path, ignored);
    });
}

}  // namespace burstlens::qa
