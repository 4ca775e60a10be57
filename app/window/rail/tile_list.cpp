#include "app/window/rail/tile_list.h"

#include <QPainter>
#include <QScrollBar>

#include "app/window/rail/thumbnail.h"
#include "widgets/look/painting.h"

namespace burstlens::window {
namespace {

constexpr int railNameHeight = 22;

class RailTiles : public QAbstractItemDelegate {
public:
    explicit RailTiles(TileList* rail) : QAbstractItemDelegate(rail), rail_(*rail) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return {pictureSize().width(), pictureSize().height() + railNameHeight + 9};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto [isShown, chipText, verdict] = rail_.tileAt(index.row());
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
        if (!chipText.isEmpty()) {
            const QRectF chip(box.topLeft() + QPointF(3, 3), QSizeF(28, 16));
            fillRounded(*painter, chip, 4, colours().accent);
            drawLine(*painter, chip, chipText, textFont(11, QFont::DemiBold), colours().onAccent, Qt::AlignHCenter);
        }
        if (isShown) drawFocusRing(*painter, box.adjusted(-4, -4, 4, 4), cardRadius);
        if (!isShown && index == rail_.currentIndex())
            fillRounded(*painter, box.adjusted(-3, -3, 3, 3), cardRadius, Qt::transparent, colours().dim);

        if (verdict) {
            const QRectF badge(box.bottomRight() - QPointF(21, 21), QSizeF(18, 18));
            fillRounded(*painter, badge, 9, colours().panel);
            drawIcon(*painter, badge, verdict->icon(), 16, verdict->ink());
        }
        // Names in a series differ at their ends.
        const QFont font = textFont(11, isShown ? QFont::DemiBold : QFont::Normal);
        const QRectF line(box.left() - 4, box.bottom() + 3, box.width() + 8, railNameHeight - 3);
        const QColor ink = isShown ? colours().text : colours().dim;
        drawLine(*painter, line, QFontMetricsF(font).elidedText(index.data().toString(), Qt::ElideLeft, line.width()),
                 font, isBroken ? colours().fail : ink, Qt::AlignHCenter);
    }

private:
    QSize pictureSize() const { return rail_.width() >= 96 ? QSize(76, 52) : QSize(56, 40); }

    const TileList& rail_;
};

}  // namespace

TileList::TileList(const QString& name, const QString& title, Workers& workers) : tiles_(workers) {
    setObjectName(name);
    setAccessibleName(title);
    setModel(&tiles_);
    setItemDelegate(new RailTiles(this));
    setFrameShape(QFrame::NoFrame);
    setUniformItemSizes(true);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setFixedWidth(6);
    viewport()->setBackgroundRole(QPalette::Window);
}

}  // namespace burstlens::window
