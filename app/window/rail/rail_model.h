#pragma once

#include <QAbstractListModel>
#include <QCache>
#include <QImage>
#include <QModelIndex>
#include <QString>
#include <QStringList>
#include <QVariant>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "app/window/workers.h"

namespace burstlens::window {

/// A rail's items. Thumbnails are made one after another, for the rows that a view asks about.
class RailModel : public QAbstractListModel {
public:
    /// Why a file cannot be read, or nothing.
    static constexpr int FailureRole = Qt::UserRole;

    explicit RailModel(Workers& workers) : workers_(workers) {}

    /// Runs on the computing thread. It may throw FileError.
    using ThumbnailMaker = std::function<QImage(int row, QSize size, Context&)>;

    void setItems(const QStringList& names, ThumbnailMaker makeThumbnail);
    /// A row's tool tip, unless it has failed.
    void setNote(int row, const QString& note) { notes_[row] = note; }
    /// With an empty text, it also drops the thumbnail, for a file that has changed.
    void setFailure(int row, const QString& failure);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(names_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void makeNextThumbnail();

    Workers& workers_;
    ThumbnailMaker makeThumbnail_;
    QStringList names_;
    QStringList notes_;
    std::map<int, QString> failures_;
    QCache<int, QImage> thumbnails_{400};
    mutable std::deque<int> wanted_;  ///< The first was asked for longest ago.
    bool isMaking_ = false;
};

}  // namespace burstlens::window
