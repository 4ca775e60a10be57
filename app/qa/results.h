#pragma once

#include "app/qa/delivery.h"

namespace burstlens {

/// A check's folder: a record for each measured item, the reviews, and the three summaries.
class Results {
public:
    explicit Results(std::string folder) : folder_(std::move(folder)) {}

    const std::string& folder() const { return folder_; }
    std::string pathOf(const std::string& name) const;
    /// Whether it holds a finished check.
    bool isComplete() const;

    /// The item as it was measured, unless its record is missing, damaged, or has another stamp.
    std::optional<QaItem> measured(const std::string& id, const std::string& stamp) const;
    void keep(const QaItem& item, const std::string& stamp, const std::string& thumbnail) const;
    /// A PNG in base 64, or nothing.
    std::string thumbnail(const std::string& id) const;

    /// With the reviews. Throws FileError.
    Delivery read() const;
    /// summary.json, summary.csv and report.html, with the reviews that are kept.
    void write(Delivery& delivery) const;
    /// Those of other items stay, so that one that is away for a run has its review when it is back.
    void keepReviews(const Delivery& delivery) const;

private:
    Json reviews() const;
    void addReviews(Delivery& delivery) const;

    std::string folder_;
};

void writeReport(const OutputFile& file, const Delivery& delivery, const Results& results);

}  // namespace burstlens
