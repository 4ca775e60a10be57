#include "app/window/gallery/item_list.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "app/window/qt_text.h"
#include "app/window/rail/thumbnail.h"
#include "widgets/look/painting.h"

namespace burstlens::window {
namespace {

constexpr QSize itemPicture{132, 84};
constexpr QSize itemTile{144, 131};

class ItemTiles : public QStyledItemDelegate {
public:
    ItemTiles(const GalleryModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return itemTile; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const qa::QaItem& item = model_.itemAt(index.row());
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        const QRectF box(option.rect.topLeft() + QPoint(6, 6), itemPicture);
        fillRounded(*painter, box, 4, colours().field);
        if (const QImage picture = model_.thumbnail(item); picture.isNull()) {
            drawIcon(*painter, box, item.status == qa::Status::Error ? "broken_image" : "insert_drive_file", 28,
                     colours().dim);
        } else {
            drawThumbnail(*painter, box, picture, 4);
        }
        if (isSelected) drawFocusRing(*painter, box.adjusted(-4, -4, 4, 4), cardRadius);
        paintReview(*painter, box, item.review);

        const QRectF name(box.left() + 18, box.bottom() + 5, box.width() - 14, 16);
        drawIcon(*painter, {box.left(), name.top(), 14, 16}, iconOf(item.standing()), 14, verdictOf(item).ink());
        const QFont font = textFont(12, isSelected ? QFont::DemiBold : QFont::Medium);
        // Names in a series differ at their ends.
        drawLine(*painter, name, QFontMetricsF(font).elidedText(index.data().toString(), Qt::ElideLeft, name.width()),
                 font, colours().text);
        drawLine(*painter, name.translated(0, 16), toQt(item.headline()), textFont(11), colours().dim);
    }

private:
    static void paintReview(QPainter& painter, const QRectF& box, const qa::Review& review) {
        if (!review.decision.empty()) {
            const QString word = review.decision == "accept" ? tr("Accepted") : tr("Rejected");
            const QFont font = textFont(11, QFont::DemiBold);
            const QRectF chip(box.topLeft() + QPointF(4, 4), QSizeF(widthOf(word, font) + 12, 17));
            fillRounded(painter, chip, 4, review.decision == "accept" ? colours().pass : colours().fail);
            drawLine(painter, chip, word, font, colours().panel, Qt::AlignHCenter);
        }
        if (review.note.empty()) return;
        const QRectF badge(box.right() - 22, box.top() + 4, 18, 17);
        fillRounded(painter, badge, 4, colours().text);
        drawIcon(painter, badge, "edit", 12, colours().panel);
    }

    const GalleryModel& model_;
};

}  // namespace

ItemList::ItemList(GalleryModel& model) : items_(model) {
    setObjectName("gallery");
    setAccessibleName(tr("Checked items"));
    setModel(&model);
    setItemDelegate(new ItemTiles(model, this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFrameShape(QFrame::NoFrame);
    setViewportMargins(6, 6, 0, 0);
    verticalScrollBar()->setFixedWidth(6);
    verticalScrollBar()->setSingleStep(24);
    // The view keeps room for a scroll bar of the style's width, whatever this one has.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setBackgroundRole(QPalette::Window);
}

std::vector<std::string> ItemList::selectedIds() const {
    QModelIndexList chosen = selectedIndexes();
    std::ranges::sort(chosen, {}, &QModelIndex::row);
    std::vector<std::string> ids;
    for (const QModelIndex& index : chosen) ids.push_back(items_.itemAt(index.row()).id);
    return ids;
}

QModelIndex ItemList::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
    if (action != MoveLeft && action != MoveRight) return QListView::moveCursor(action, modifiers);
    const QModelIndex next = items_.index(currentIndex().row() + (action == MoveLeft ? -1 : 1));
    return next.isValid() ? next : currentIndex();
}

void ItemList::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (items_.rowCount() > 0) return;
    QPainter painter(viewport());
    drawLine(painter, QRectF(0, 12, viewport()->width(), 24), tr("None matches both the chip and the search"),
             textFont(13), colours().dim, Qt::AlignHCenter);
}

}  // namespace burstlens::window
