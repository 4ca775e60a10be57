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

void RailModel::setItems(const QStringList& names, ThumbnailMaker makeThumbnail) {
    workers_.cancel(Workers::Thumbnails);
    beginResetModel();
    notes_ = names_ = names;
    makeThumbnail_ = std::move(makeThumbnail);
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
    if (role == Qt::ToolTipRole) return plainToolTip(failure.isEmpty() ? notes_.at(row) : failure);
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
                     [this, row, make = makeThumbnail_](Context& context, const Workers::Post& post) {
                         QImage picture;
                         QString failure;
                         try {
                             picture = make(row, thumbnailPixels, context);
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
