#pragma once

#include <QAbstractListModel>
#include <QCache>
#include <QImage>
#include <filesystem>

#include "app/qa/distribution.h"
#include "app/qa/reviews.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {

/// Which items the gallery lists.
struct GalleryFilter {
    std::optional<qa::Standing> standing;
    bool awaitsReview = false;
    std::string decision;  ///< Empty for any.
    QString search;        ///< For an item's path, group, reasons and note.
    bool isByName = false;

    bool takes(const qa::QaItem& item) const;
};

Verdict verdictOf(const qa::QaItem& item);
Verdict::Kind verdictKindOf(qa::Standing standing);
QString iconOf(qa::Standing standing);

/// A check's items, of which a filter makes the rows. A thumbnail is read when its tile comes into view.
class GalleryModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// Throws FileError.
    void open(const std::string& folder);
    /// On disk before it is shown. Throws FileError.
    void changeReviews(const std::map<std::string, qa::ReviewChange>& byId);
    /// Takes up what other windows have decided. Throws FileError.
    void followOtherWindows();

    /// Judges all again, here only. The items keep their order. Throws FileError.
    void tryLimits(const qa::Limits& limits);
    /// Puts the limits that are being tried into the results. Throws FileError.
    void applyLimits();
    const qa::Limits& limits() const { return limits_; }
    bool isTryingLimits() const;

    void setFilter(const GalleryFilter& filter);
    /// This item stays listed when another limit takes it out of the filter.
    void keepListed(const std::string& id) { kept_ = id; }

    const qa::Results& results() const { return results_; }
    const qa::Delivery& delivery() const { return delivery_; }
    const qa::QaItem& itemAt(int row) const { return delivery_.items.at(rows_.at(row)); }
    /// Null if there is none.
    const qa::QaItem* find(const std::string& id) const;
    /// −1 if it is not listed.
    int rowOf(const std::string& id) const;
    /// Null if the item has none.
    QImage thumbnail(const qa::QaItem& item) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

signals:
    /// A status or a review is another.
    void itemsChanged();

private:
    void listRows(const std::string& alsoListed = {});

    qa::Results results_{""};
    qa::Delivery delivery_;
    std::vector<qa::QaItem> measured_;  ///< Read when a limit is first tried.
    qa::Limits limits_;
    qa::Limits appliedLimits_;
    GalleryFilter filter_;
    std::string kept_;
    std::vector<std::size_t> rows_;
    std::filesystem::file_time_type reviewsTime_;
    mutable QCache<QString, QImage> thumbnails_{200};
};

}  // namespace burstlens::window
