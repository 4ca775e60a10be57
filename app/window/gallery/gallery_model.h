#pragma once

#include <QAbstractListModel>
#include <QCache>
#include <QPixmap>
#include <filesystem>

#include "app/qa/reviews.h"

namespace burstlens::window {

/// A check's items as tiles. A thumbnail is read when its tile comes into view.
class GalleryModel : public QAbstractListModel {
public:
    static constexpr QSize tileSize{168, 168};

    using QAbstractListModel::QAbstractListModel;

    /// Throws FileError.
    void open(const std::string& folder);
    /// On disk before it is shown. Throws FileError.
    void changeReview(int row, const qa::ReviewChange& change);
    /// Takes up what other windows have decided, and says whether the file had changed. Throws FileError.
    bool followOtherWindows();

    const qa::Results& results() const { return results_; }
    const qa::Delivery& delivery() const { return delivery_; }
    /// Null if the item has none.
    QPixmap thumbnail(int row) const;

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QPixmap tile(int row) const;
    void readReviews();

    qa::Results results_{""};
    qa::Delivery delivery_;
    std::filesystem::file_time_type reviewsTime_;
    mutable QCache<int, QPixmap> thumbnails_{300};
};

}  // namespace burstlens::window
