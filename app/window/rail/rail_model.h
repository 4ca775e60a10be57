#pragma once

#include <QAbstractListModel>
#include <QCache>
#include <QImage>
#include <QModelIndex>
#include <QString>
#include <QStringList>
#include <QVariant>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "app/window/workers.h"

namespace burstlens::window {

/// The rail's files. Thumbnails are made one after another, for the rows that a view asks about.
class RailModel : public QAbstractListModel {
public:
    /// Why a file cannot be read, or nothing.
    static constexpr int FailureRole = Qt::UserRole;

    explicit RailModel(Workers& workers) : workers_(workers) {}

    void setPaths(std::vector<std::string> paths);
    const std::vector<std::string>& paths() const { return paths_; }
    /// With an empty text, it also drops the thumbnail, for a file that has changed.
    void setFailure(int row, const QString& failure);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(paths_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void makeNextThumbnail();

    Workers& workers_;
    std::vector<std::string> paths_;
    QStringList names_;
    std::map<int, QString> failures_;
    QCache<int, QImage> thumbnails_{400};
    mutable std::deque<int> wanted_;  ///< The first was asked for longest ago.
    bool isMaking_ = false;
};

}  // namespace burstlens::window
