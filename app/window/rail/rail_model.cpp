#include "app/window/rail/rail_model.h"

#include <QFileInfo>
#include <QTimer>
#include <algorithm>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/io/readers.h"
#include "app/window/qt_text.h"
#include "app/window/rail/thumbnail.h"
#include "widgets/controls/labels.h"

namespace burstlens::window {
namespace {

constexpr QSize thumbnailPixels{152, 104};
/// Rows that have been scrolled past are given up.
constexpr std::size_t mostWanted = 32;

}  // namespace

void RailModel::setPaths(std::vector<std::string> paths) {
    workers_.cancel(Workers::Thumbnails);
    beginResetModel();
    paths_ = std::move(paths);
    names_.clear();
    for (const std::string& path : paths_) names_ << toQt(io::shortName(path));
    // An extension that all have says nothing, and takes room.
    const QString extension = '.' + QFileInfo(names_.value(0)).suffix();
    if (std::ranges::all_of(names_, [&](const QString& name) { return name.endsWith(extension); })) {
        for (QString& name : names_) name.chop(extension.size());
    }
    failures_.clear();
    thumbnails_.clear();
    wanted_.clear();
    isMaking_ = false;
    endResetModel();
}

void RailModel::setFailure(int row, const QString& failure) {
    failures_[row] = failure;
    if (failure.isEmpty()) thumbnails_.remove(row);
    emit dataChanged(index(row), index(row));
}

QVariant RailModel::data(const QModelIndex& index, int role) const {
    const int row = index.row();
    const QString failure = failures_.contains(row) ? failures_.at(row) : QString();
    if (role == Qt::DisplayRole) return names_.at(row);
    if (role == FailureRole) return failure;
    if (role == Qt::ToolTipRole) return plainToolTip(failure.isEmpty() ? toQt(io::shortName(paths_.at(row))) : failure);
    if (role != Qt::DecorationRole) return {};
    if (thumbnails_.contains(row)) return *thumbnails_[row];
    if (std::ranges::count(wanted_, row) == 0) wanted_.push_back(row);
    if (wanted_.size() > mostWanted) wanted_.pop_front();
    auto* self = const_cast<RailModel*>(this);
    QTimer::singleShot(0, self, [self] { self->makeNextThumbnail(); });
    return {};
}

void RailModel::makeNextThumbnail() {
    std::erase_if(wanted_, [this](int row) { return thumbnails_.contains(row); });
    if (isMaking_ || wanted_.empty()) return;
    isMaking_ = true;
    const int row = wanted_.front();
    workers_.compute(Workers::Thumbnails,
                     [this, row, path = paths_.at(row)](Context& context, const Workers::Post& post) {
                         QImage picture;
                         QString failure;
                         try {
                             picture = makeThumbnail(path, thumbnailPixels, context);
                         } catch (const FileError& error) {
                             failure = toQt(error.what());
                         }
                         post([this, row, picture, failure] {
                             isMaking_ = false;
                             thumbnails_.insert(row, new QImage(picture));
                             if (!failure.isEmpty()) failures_[row] = failure;
                             emit dataChanged(index(row), index(row));
                             makeNextThumbnail();
                         });
                     });
}

}  // namespace burstlens::window
