#include "app/window/gallery/gallery_model.h"

#include <QByteArray>
#include <cstring>

#include "app/qa/judging.h"
#include "app/window/qt_text.h"
#include "widgets/controls/labels.h"

namespace burstlens::window {

bool GalleryFilter::takes(const qa::QaItem& item) const {
    if ((standing && item.standing() != *standing) || (awaitsReview && !item.awaitsReview())) return false;
    if (!decision.empty() && item.review.decision != decision) return false;
    return search.isEmpty() ||
           toQt(joined({item.path, item.date, item.group, joined(item.reasons), item.review.note}, "\n"))
               .contains(search, Qt::CaseInsensitive);
}

Verdict::Kind verdictKindOf(qa::Standing standing) {
    return std::array{Verdict::Fail, Verdict::Fail, Verdict::Warning, Verdict::Undecided, Verdict::Pass}.at(
        static_cast<std::size_t>(standing));
}

Verdict verdictOf(const qa::QaItem& item) { return {verdictKindOf(item.standing()), toQt(item.verdict())}; }

QString iconOf(qa::Standing standing) {
    return standing == qa::Standing::Unreadable ? "broken_image" : Verdict{verdictKindOf(standing)}.icon();
}

void GalleryModel::open(const std::string& folder) {
    qa::Delivery read = qa::Results(folder).read();
    limits_ = appliedLimits_ = qa::limitsIn(read);
    beginResetModel();
    results_ = qa::Results(folder);
    delivery_ = std::move(read);
    measured_.clear();
    thumbnails_.clear();
    rows_.clear();
    endResetModel();
    listRows();
}

void GalleryModel::changeReviews(const std::map<std::string, qa::ReviewChange>& byId) {
    std::vector<std::pair<qa::QaItem, qa::ReviewChange>> changes;
    for (const qa::QaItem& item : delivery_.items) {
        if (byId.contains(item.id)) changes.emplace_back(item, byId.at(item.id));
    }
    qa::Reviews(results_).changeAll(changes);
    qa::Reviews(results_).addTo(delivery_);
    listRows();
}

void GalleryModel::followOtherWindows() {
    std::error_code error;
    const auto time = std::filesystem::last_write_time(qa::Reviews(results_).path(), error);
    if (delivery_.items.empty() || error || time == reviewsTime_) return;
    reviewsTime_ = time;
    qa::Reviews(results_).addTo(delivery_);
    listRows(kept_);
}

void GalleryModel::tryLimits(const qa::Limits& limits) {
    if (measured_.empty()) measured_ = results_.readMeasured(delivery_);
    std::map<std::string, qa::QaItem> judged;
    for (qa::QaItem& item : qa::judge(measured_, limits, {}, {}).items) std::swap(judged[item.id], item);
    for (qa::QaItem& item : delivery_.items) {
        if (!judged.contains(item.id)) continue;
        judged.at(item.id).review = item.review;
        item = judged.at(item.id);
    }
    limits_ = limits;
    listRows(kept_);
}

void GalleryModel::applyLimits() {
    results_.applyLimits(limits_);
    appliedLimits_ = limits_;
    emit itemsChanged();
}

bool GalleryModel::isTryingLimits() const {
    return !std::ranges::equal(limits_, appliedLimits_, [](const auto& one, const auto& other) {
        return one.first == other.first && one.second.least == other.second.least &&
               one.second.most == other.second.most;
    });
}

void GalleryModel::setFilter(const GalleryFilter& filter) {
    filter_ = filter;
    listRows();
}

void GalleryModel::listRows(const std::string& alsoListed) {
    const std::vector<qa::QaItem>& items = delivery_.items;
    std::vector<std::size_t> rows;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (filter_.takes(items[index]) || items[index].id == alsoListed) rows.push_back(index);
    }
    std::ranges::stable_sort(rows, [&](std::size_t a, std::size_t b) {
        return filter_.isByName ? strverscmp(items[a].path.c_str(), items[b].path.c_str()) < 0
                                : items[a].standing() < items[b].standing();
    });
    if (rows != rows_) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
    } else if (!rows.empty()) {
        emit dataChanged(index(0), index(rowCount() - 1));
    }
    emit itemsChanged();
}

const qa::QaItem* GalleryModel::find(const std::string& id) const {
    const auto found = std::ranges::find(delivery_.items, id, &qa::QaItem::id);
    return found != delivery_.items.end() ? &*found : nullptr;
}

int GalleryModel::rowOf(const std::string& id) const {
    const auto found = std::ranges::find(rows_, id, [this](std::size_t index) { return delivery_.items[index].id; });
    return found != rows_.end() ? static_cast<int>(found - rows_.begin()) : -1;
}

QImage GalleryModel::thumbnail(const qa::QaItem& item) const {
    const QString key = toQt(item.id);
    if (!thumbnails_.contains(key))
        thumbnails_.insert(key,
                           new QImage(QImage::fromData(QByteArray::fromBase64(results_.thumbnail(item.id).c_str()))));
    return *thumbnails_[key];
}

int GalleryModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant GalleryModel::data(const QModelIndex& index, int role) const {
    const qa::QaItem& item = itemAt(index.row());
    if (role == Qt::ToolTipRole) return plainToolTip(toQt(item.path + '\n' + joined(item.reasons, "\n")).trimmed());
    if (role == Qt::AccessibleDescriptionRole) return toQt(item.verdict());
    return role == Qt::DisplayRole ? toQt(item.shortName()) : QVariant();
}

}  // namespace burstlens::window
