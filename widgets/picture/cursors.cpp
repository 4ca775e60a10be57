#include "widgets/picture/cursors.h"

#include <QPainter>
#include <QRegion>
#include <algorithm>
#include <cmath>

#include "widgets/look/tag.h"
#include "widgets/picture/raster_view.h"

namespace burstlens {
namespace {

constexpr double cursorGrip = 6;
/// Lines that lie far outside the widget are drawn this far outside.
constexpr int beyondEdges = 20;

Qt::CursorShape pointerFor(Qt::Orientations along) {
    if (along == Qt::Horizontal) return Qt::SplitHCursor;
    return along == Qt::Vertical ? Qt::SplitVCursor : Qt::SizeAllCursor;
}

}  // namespace

Cursors::Cursors(RasterView* view, Wording wording) : QWidget(view), view_(view), wording_(std::move(wording)) {
    setObjectName("cursors");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setGeometry(view->rect());
    lower();
    hide();
    view->installEventFilter(this);
}

void Cursors::setPlace(const QRectF& place, Qt::Orientations measured) {
    if (place == place_ && measured == measured_) return;
    place_ = place;
    measured_ = measured;
    update();
}

QRectF Cursors::box() const {
    const QRectF far = QRectF(rect()).adjusted(-beyondEdges, -beyondEdges, beyondEdges, beyondEdges);
    const QRectF own = view_->transform().toWidget(place_);
    const auto x = [&](double at) { return std::clamp(at, far.left(), far.right()); };
    const auto y = [&](double at) { return std::clamp(at, far.top(), far.bottom()); };
    const QRectF across = measured_.testFlag(Qt::Horizontal) ? own : far;
    const QRectF down = measured_.testFlag(Qt::Vertical) ? own : far;
    return {QPointF(x(across.left()), y(down.top())), QPointF(x(across.right()), y(down.bottom()))};
}

std::optional<Cursors::Drag> Cursors::dragFrom(const QMouseEvent& mouse) const {
    const QPointF at = mouse.position();
    if (!view_->pictureRect().contains(at)) return std::nullopt;
    if (mouse.modifiers().testFlag(Qt::ShiftModifier))
        return Drag{view_->transform().toScene(at), Qt::Horizontal | Qt::Vertical};
    const QRectF lines = box();
    const bool isLeft = at.x() < lines.center().x();
    const bool isAbove = at.y() < lines.center().y();
    Drag drag{.anchor = {isLeft ? place_.right() : place_.left(), isAbove ? place_.bottom() : place_.top()}};
    drag.along.setFlag(Qt::Horizontal, std::abs(at.x() - (isLeft ? lines.left() : lines.right())) <= cursorGrip);
    drag.along.setFlag(Qt::Vertical, std::abs(at.y() - (isAbove ? lines.top() : lines.bottom())) <= cursorGrip);
    return drag.along != Qt::Orientations() ? std::optional(drag) : std::nullopt;
}

void Cursors::dragTo(QPointF widgetPoint) {
    const Drag drag = drag_.value();
    const QPointF to = view_->transform().toScene(widgetPoint);
    const auto spanOf = [](double anchor, double end, double most) {
        return std::minmax({std::clamp(anchor, 0.0, most), std::clamp(end, 0.0, most)});
    };
    QRectF next = place_;
    if (drag.along.testFlag(Qt::Horizontal)) {
        const auto [left, right] = spanOf(drag.anchor.x(), to.x(), view_->sceneRect().width());
        if (view_->transform().zoom * (right - left) < 1) return;
        next.setLeft(left);
        next.setRight(right);
    }
    if (drag.along.testFlag(Qt::Vertical)) {
        const auto [top, bottom] = spanOf(drag.anchor.y(), to.y(), view_->sceneRect().height());
        if (view_->transform().zoom * view_->transform().aspect * (bottom - top) < 1) return;
        next.setTop(top);
        next.setBottom(bottom);
    }
    emit dragged(next, drag.along);
}

bool Cursors::takeMouse(const QMouseEvent& mouse) {
    const bool wasHeld = drag_.has_value();
    if (mouse.type() == QEvent::MouseButtonPress && mouse.button() == Qt::LeftButton) drag_ = dragFrom(mouse);
    if (drag_ && mouse.type() == QEvent::MouseMove) dragTo(mouse.position());
    if (!mouse.buttons().testFlag(Qt::LeftButton)) drag_.reset();
    const std::optional<Drag> offered = drag_ ? drag_ : dragFrom(mouse);
    view_->setCursor(offered ? pointerFor(offered->along) : Qt::CrossCursor);
    return drag_ || wasHeld;
}

bool Cursors::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) setGeometry(view_->rect());
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    // A view has a hint while a shape is being drawn on it.
    return mouse != nullptr && !isHidden() && view_->hint().isEmpty() && takeMouse(*mouse);
}

void Cursors::paintEvent(QPaintEvent*) {
    if (measured_ == Qt::Orientations()) return;
    const QRectF frame = view_->pictureRect();
    const QRect lines = box().toRect();
    const double scale = scaleOf(font());
    QPainter painter(this);
    painter.setClipRect(frame);
    for (const QRect& outside : QRegion(rect()) - lines) painter.fillRect(outside, QColor(0, 0, 0, 60));
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 160), 3 * scale), QPen(Qt::white, scale)}) {
        painter.setPen(pen);
        for (const int x : {lines.x(), lines.x() + lines.width()}) painter.drawLine(x, 0, x, height());
        for (const int y : {lines.y(), lines.y() + lines.height()}) painter.drawLine(0, y, width(), y);
    }
    const QRectF seen = QRectF(lines).adjusted(0, 0, 1, 1) & frame;
    if (seen.isEmpty()) return;
    const double gap = 6 * scale;
    const auto paintTag = [&](const QString& text, const std::function<QPointF(QSizeF)>& cornerFor) {
        const Tag tag = Tag::naming({}, text);
        const QSizeF size = tag.size(scale);
        const QPointF corner = cornerFor(size);
        const QPointF within(std::max(frame.left(), std::min(corner.x(), frame.right() - size.width() - gap)),
                             std::max(frame.top(), std::min(corner.y(), frame.bottom() - size.height() - gap)));
        tag.paint(painter, {within.toPoint(), size}, scale);
    };
    if (measured_.testFlag(Qt::Horizontal))
        paintTag(wording_(Qt::Horizontal, place_.left(), place_.right()), [&](QSizeF size) {
            // The bottom of the view has the readout and the colour bar.
            const bool isBelow = seen.bottom() < frame.bottom() - 130 * scale;
            return QPointF(seen.center().x() - size.width() / 2,
                           isBelow ? seen.bottom() + gap : std::max(seen.top() + gap, 48 * scale));
        });
    if (measured_.testFlag(Qt::Vertical))
        paintTag(wording_(Qt::Vertical, place_.top(), place_.bottom()),
                 [&](QSizeF size) { return QPointF(seen.right() + gap, seen.center().y() - size.height() / 2); });
}

}  // namespace burstlens
