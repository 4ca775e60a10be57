#include "app/window/rail/rail.h"

#include <QAbstractItemDelegate>
#include <QColor>
#include <QContextMenuEvent>
#include <QFont>
#include <QFontMetricsF>
#include <QFrame>
#include <QImage>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QPalette>
#include <QPushButton>
#include <QScrollBar>
#include <QStyleOptionViewItem>
#include <algorithm>
#include <filesystem>
#include <utility>

#include "app/io/readers.h"
#include "app/model/product.h"
#include "app/window/rail/thumbnail.h"
#include "app/window/workers.h"
#include "widgets/controls/controls.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

constexpr int railNameHeight = 22;

class RailTiles : public QAbstractItemDelegate {
public:
    explicit RailTiles(Rail* rail) : QAbstractItemDelegate(rail), rail_(*rail) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return {pictureSize().width(), pictureSize().height() + railNameHeight + 9};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool isShown = index.row() == rail_.shownRow();
        const bool isBroken = !index.data(RailModel::FailureRole).toString().isEmpty();
        const QRectF box(QPoint((rail_.width() - pictureSize().width()) / 2 - 2, option.rect.top() + 8), pictureSize());
        const auto picture = index.data(Qt::DecorationRole).value<QImage>();
        fillRounded(*painter, box, 4, colours().field);
        if (picture.isNull()) {
            drawIcon(*painter, box, isBroken ? "broken_image" : "insert_drive_file", 20,
                     isBroken ? colours().fail : colours().edge);
        } else {
            drawThumbnail(*painter, box, picture, 4);
        }
        if (index.row() == rail_.secondRow()) {
            const QRectF chip(box.topLeft() + QPointF(3, 3), QSizeF(28, 16));
            fillRounded(*painter, chip, 4, colours().accent);
            drawLine(*painter, chip, tr("2nd"), textFont(11, QFont::DemiBold), colours().onAccent, Qt::AlignHCenter);
        }
        if (isShown) drawFocusRing(*painter, box.adjusted(-4, -4, 4, 4), cardRadius);
        if (!isShown && index == rail_.currentIndex())
            fillRounded(*painter, box.adjusted(-3, -3, 3, 3), cardRadius, Qt::transparent, colours().dim);

        // Names in a series differ at their ends.
        const QFont font = textFont(11, isShown ? QFont::DemiBold : QFont::Normal);
        const QRectF line(box.left() - 4, box.bottom() + 3, box.width() + 8, railNameHeight - 3);
        const QColor ink = isShown ? colours().text : colours().dim;
        drawLine(*painter, line, QFontMetricsF(font).elidedText(index.data().toString(), Qt::ElideLeft, line.width()),
                 font, isBroken ? colours().fail : ink, Qt::AlignHCenter);
    }

private:
    QSize pictureSize() const { return rail_.width() >= 96 ? QSize(76, 52) : QSize(56, 40); }

    const Rail& rail_;
};

}  // namespace

Rail::Rail(const WindowParts& parts) : document_(parts.document), workers_(parts.workers), model_(parts.workers) {
    setObjectName("rail");
    setAccessibleName(tr("Files"));
    setModel(&model_);
    setItemDelegate(new RailTiles(this));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setFixedWidth(6);
    viewport()->setBackgroundRole(QPalette::Window);
    connect(&document_, &Document::dataChanged, this, &Rail::followData);
    connect(&parts.workers, &Workers::failed, this, [this](const QString& message, Workers::Lane lane, bool unusable) {
        if (lane == Workers::Opening ? isOpening_ : (unusable && lane == Workers::Picture)) markFailure(message);
    });
}

void Rail::browse(const std::vector<std::string>& paths, const session::Selection& selection, bool keepsTab) {
    firstSelection_ = selection;
    keepsTab_ = keepsTab;
    shownRow_ = -1;
    model_.setPaths(paths);
    emit countChanged();
    setCurrentIndex(model_.index(0));
}

int Rail::rowOf(const std::string& path) const {
    const auto found = std::ranges::find(model_.paths(), path);
    return found != model_.paths().end() ? static_cast<int>(found - model_.paths().begin()) : -1;
}

int Rail::secondRow() const {
    return document_.data() && document_.data()->products.size() == 2 ? rowOf(document_.data()->products[1].path) : -1;
}

void Rail::relist(const std::vector<std::string>& paths) {
    model_.setPaths(paths);
    shownRow_ = rowOf(document_.data()->products[0].path);
    // The file is open already.
    const QSignalBlocker quiet(selectionModel());
    setCurrentIndex(model_.index(shownRow_));
    emit countChanged();
    scrollTo(currentIndex());
}

void Rail::append(const std::string& path) {
    std::vector<std::string> paths = model_.paths();
    paths.push_back(path);
    relist(paths);
    setCurrentIndex(model_.index(count() - 1));
}

void Rail::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) QListView::mousePressEvent(event);
}

void Rail::contextMenuEvent(QContextMenuEvent* event) {
    const int row = indexAt(event->pos()).row();
    if (row < 0 || shownRow_ < 0) return;
    QMenu menu(this);
    const std::string shown = model_.paths().at(shownRow_);
    addCommand(&menu, tr("Use as the second image"), {}, [&] { document_.replace({shown, model_.paths().at(row)}); });
    addCommand(&menu, tr("Use no second image"), {}, [&] {
        document_.replace({shown});
    })->setEnabled(document_.data()->products.size() > 1);
    menu.exec(event->globalPos());
}

void Rail::step(int by) {
    if (count() == 0 && document_.data() && document_.session().workspace().files.size() == 1) {
        const std::filesystem::path open = document_.data()->products[0].path;
        workers_.attempt([&] {
            std::vector<std::string> paths = io::listDatasets((open.parent_path() / ".").string());
            // In the open file's own spelling.
            for (std::string& path : paths) path = (open.parent_path() / io::shortName(path)).string();
            if (std::ranges::count(paths, open.string()) > 0) relist(paths);
        });
    }
    if (const QModelIndex next = model_.index(currentIndex().row() + by); next.isValid()) setCurrentIndex(next);
}

void Rail::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QListView::currentChanged(current, previous);
    if (current.isValid()) openCurrent();
}

void Rail::openCurrent() {
    std::vector<std::string> paths{model_.paths().at(currentIndex().row())};
    isOpening_ = true;
    if (shownRow_ < 0) return document_.open(paths, firstSelection_, keepsTab_);
    // A second picture stays, so that each file can be matched with it.
    const std::vector<Product>& products = document_.data()->products;
    if (products.size() == 2 && products[1].satelliteDate() == nullptr) paths.push_back(products[1].path);
    document_.replace(paths);
}

void Rail::followData(bool otherData) {
    const bool isOwn = std::exchange(isOpening_, false);
    if (count() == 0) return;
    const int found = rowOf(document_.data()->products[0].path);
    if (found < 0 && (otherData || shownRow_ < 0)) return browse({});
    const int row = found >= 0 ? found : shownRow_;
    const bool isReloaded = std::exchange(shownRow_, row) == row && !isOwn;
    if (isReloaded || !model_.index(row).data(RailModel::FailureRole).toString().isEmpty()) model_.setFailure(row, {});
    viewport()->update();
}

void Rail::markFailure(const QString& message) {
    isOpening_ = false;
    if (!currentIndex().isValid()) return;
    model_.setFailure(currentIndex().row(), message);
    if (shownRow_ >= 0) return;
    // Until one has opened, there is no rail to see.
    if (currentIndex().row() + 1 < count()) {
        step(1);
    } else {
        browse({});
    }
}

}  // namespace burstlens::window
