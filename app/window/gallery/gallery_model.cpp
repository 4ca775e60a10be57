#include "app/window/gallery/gallery_model.h"

#include <QByteArray>
#include <QImage>
#include <QModelIndex>
#include <QPainter>
#include <QVariant>
#include <array>
#include <string>

#include "app/io/readers.h"
#include "app/qa/delivery.h"
#include "app/qa/results.h"
#include "app/window/qt_text.h"
#include "widgets/controls/result_card.h"
#include "widgets/look/theme.h"

namespace burstlens::window {

void GalleryModel::open(const std::string& folder) {
    qa::Delivery read = qa::Results(folder).read();
    beginResetModel();
    results_ = qa::Results(folder);
    delivery_ = std::move(read);
    thumbnails_.clear();
    endResetModel();
}

void GalleryModel::changeReview(int row, const qa::ReviewChange& change) {
    qa::Reviews(results_).change(delivery_.items.at(row), change);
    readReviews();
}

bool GalleryModel::followOtherWindows() {
    std::error_code error;
    const auto time = std::filesystem::last_write_time(qa::Reviews(results_).path(), error);
    if (delivery_.items.empty() || error || time == reviewsTime_) return false;
    reviewsTime_ = time;
    readReviews();
    return true;
}

void GalleryModel::readReviews() {
    qa::Reviews(results_).addTo(delivery_);
    emit dataChanged(index(0), index(rowCount({}) - 1));
}

QPixmap GalleryModel::thumbnail(int row) const {
    if (!thumbnails_.contains(row)) {
        const std::string text = results_.thumbnail(delivery_.items.at(row).id);
        thumbnails_.insert(
            row, new QPixmap(QPixmap::fromImage(QImage::fromData(QByteArray::fromBase64(text.c_str()), "PNG"))));
    }
    return *thumbnails_[row];
}

QPixmap GalleryModel::tile(int row) const {
    const std::array verdicts{Verdict{Verdict::Pass}, Verdict{Verdict::Warning}, Verdict{Verdict::Fail},
                              Verdict{Verdict::Fail}};
    const qa::QaItem& item = delivery_.items.at(row);
    const auto status = static_cast<std::size_t>(item.status);
    QPixmap whole(tileSize);
    whole.fill(colours().field);
    QPainter painter(&whole);
    const QRect strip(0, 0, tileSize.width(), painter.fontMetrics().height() + 4);
    const QRect room = whole.rect().adjusted(0, strip.height(), 0, 0);
    const QPixmap picture = thumbnail(row);
    QRect place({}, picture.size().scaled(room.size(), Qt::KeepAspectRatio));
    place.moveCenter(room.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    if (!picture.isNull()) painter.fillRect(place, noDataBrush());
    painter.drawPixmap(place, picture);
    painter.fillRect(strip, verdicts.at(status).tint());
    painter.setPen(verdicts.at(status).ink());
    if (picture.isNull()) painter.drawText(room, Qt::AlignCenter, tr("No picture"));
    const QRect line = strip.adjusted(5, 0, -5, 0);
    painter.drawText(line, Qt::AlignVCenter, qa::statusNames.at(status));
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                     (item.review.decision.empty() ? "" : toQt(item.review.decision + "ed")) +
                         (item.review.note.empty() ? "" : " ✎"));
    return whole;
}

int GalleryModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(delivery_.items.size());
}

QVariant GalleryModel::data(const QModelIndex& index, int role) const {
    const qa::QaItem& item = delivery_.items.at(index.row());
    if (role == Qt::DisplayRole) return toQt(item.date.empty() ? io::shortName(item.path) : item.date);
    return role == Qt::DecorationRole ? tile(index.row()) : QVariant();
}

}  // namespace burstlens::window
