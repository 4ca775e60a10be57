#pragma once

#include "app/qa/results.h"

namespace burstlens::qa {

/// What a user has changed of a review. The other part stays as it is on disk, where another window may have put it.
struct ReviewChange {
    std::optional<std::string> decision;
    std::optional<std::string> note;
};

/// The file review.json of a results folder. It holds the reviews by the ids of summary.json, each with what identifies
/// its files. Every change reads and writes it under a lock. All functions throw FileError.
class Reviews {
public:
    explicit Reviews(Results results) : results_(std::move(results)) {}

    std::string path() const { return results_.pathOf("review.json"); }

    /// Gives each item the review that is kept for it, or an empty one.
    void addTo(Delivery& delivery) const;
    void change(const QaItem& item, const ReviewChange& change) const { changeAll({{item, change}}); }
    void changeAll(const std::vector<std::pair<QaItem, ReviewChange>>& changes) const;

    /// Identifies the files of reviews that hold only a path. A check calls it before it replaces any item's record.
    void identifyFiles() const;
    /// Files the reviews under the ids that a new check has given their items. Reviews of other items stay, so that a
    /// file that is away for one run has its review when it is back.
    void follow(const std::vector<QaItem>& items) const;

private:
    io::Json readEntries() const;
    void writeEntries(const io::Json& entries) const;
    std::string lockPath() const { return results_.pathOf(".review.lock"); }

    Results results_;
};

}  // namespace burstlens::qa
