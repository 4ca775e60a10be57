#pragma once

#include "app/qa/delivery.h"
#include "app/qa/item_identity.h"
#include "app/qa/measures.h"

namespace burstlens::qa {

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
    /// A JPEG in base 64, a PNG in the first release's records, or nothing.
    std::string thumbnail(const std::string& id) const;

    /// With the reviews. Throws FileError.
    Delivery read() const;
    /// A finished check's items as they were before they were judged. Throws FileError if a record is gone.
    std::vector<QaItem> readMeasured(const Delivery& delivery) const;
    /// Judges a finished check by other limits, and writes its summaries again.
    void applyLimits(const Limits& limits) const;
    /// Ends a check: finds the items' reviews, and writes summary.json, summary.csv and report.html.
    void write(Delivery& delivery) const;
    /// Writes those three again, with the items and the reviews that are on disk by then.
    void refreshSummaries() const;

    /// The absolute paths of an item's files, also if this folder has moved with or without them.
    std::vector<std::string> findFiles(const QaItem& item) const;
    /// Identifies the files that an earlier check measured under this id.
    ItemIdentity identifyRecorded(const std::string& id, const std::string& itemPath) const;
    /// Identifies the files of an item of the running check.
    ItemIdentity identifyPresent(const QaItem& item) const;

private:
    /// Gives the item and its stamp. Throws FileError.
    std::pair<QaItem, std::string> readRecord(const std::string& id) const;
    void writeSummaries(const Delivery& delivery) const;
    /// Where this folder lay at the last check, which the items' relative paths start from.
    std::optional<std::string> origin() const;
    void keepOrigin() const;
    ItemIdentity readIdentity(const std::string& id, const std::string& itemPath) const;
    std::vector<std::string> locate(const ItemIdentity& item) const;

    std::string folder_;
};

void writeTable(const io::OutputFile& file, const Delivery& delivery);
void writeReport(const io::OutputFile& file, const Delivery& delivery, const Results& results);

}  // namespace burstlens::qa
