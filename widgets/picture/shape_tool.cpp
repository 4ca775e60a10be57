#include "widgets/picture/shape_tool.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPolygonF>
#include <algorithm>

#include "widgets/picture/raster_view.h"

namespace burstlens {

ShapeTool::ShapeTool(RasterView* view) : QObject(view), view_(view) { view->installEventFilter(this); }

void ShapeTool::start(Shape shape, Done done) {
    shape_ = shape;
    done_ = std::move(done);
    corners_.clear();
    view_->setFocus();
    view_->setDraft({}, hint());
    emit shapeChanged();
}

QString ShapeTool::hint() const {
    switch (shape_) {
        case Shape::Polygon: return tr("Click the corners; a double click or Enter ends. Esc gives up");
        case Shape::Point: return tr("Click the place. Esc gives up");
        case Shape::Choice: return tr("Click one, or drag across several. Esc gives up");
        default: return tr("Drag across the picture. Esc gives up");
    }
}

void ShapeTool::stop() {
    done_ = nullptr;
    view_->setDraft({}, {});
    emit shapeChanged();
}

QPoint ShapeTool::pixelAt(QPointF widgetPoint) const {
    const QPointF scene = view_->transform().toScene(widgetPoint);
    return {static_cast<int>(std::clamp(scene.x(), 0.0, view_->sceneRect().width() - 1)),
            static_cast<int>(std::clamp(scene.y(), 0.0, view_->sceneRect().height() - 1))};
}

void ShapeTool::finish() {
    const bool needsOne = shape_ == Shape::Point || shape_ == Shape::Choice;
    if (corners_.isEmpty() || (!needsOne && corners_.size() < (shape_ == Shape::Polygon ? 3 : 2))) return;
    if (shape_ == Shape::Point) corners_.resize(1);
    const Done done = done_;
    stop();
    done(corners_);
}

void ShapeTool::showDraft(QPoint pointer) {
    if (corners_.isEmpty() || shape_ == Shape::Point) return;
    const QPolygonF draft = shape_ == Shape::Rectangle || shape_ == Shape::Choice
                                ? QPolygonF(QRectF(corners_[0], pointer))
                                : QPolygonF(QPolygon(corners_) << pointer);
    view_->setDraft(draft.translated(0.5, 0.5), view_->hint());
}

bool ShapeTool::eventFilter(QObject*, QEvent* event) {
    if (!done_) return false;
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter) return false;
        event->accept();
        if (event->type() == QEvent::KeyPress) key == Qt::Key_Escape ? stop() : finish();
        return true;
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr || mouse->buttons().testFlag(Qt::MiddleButton)) return false;
    const QPoint pixel = pixelAt(mouse->position());
    const bool dragged = shape_ != Shape::Polygon;
    if (mouse->button() == Qt::RightButton) {
        stop();
    } else if (event->type() == QEvent::MouseMove) {
        showDraft(pixel);
        return mouse->buttons() != Qt::NoButton;
    } else if (event->type() == QEvent::MouseButtonPress || (dragged && event->type() == QEvent::MouseButtonDblClick)) {
        if (dragged) corners_.clear();
        if (corners_.isEmpty() || corners_.back() != pixel) corners_ << pixel;
    } else if (dragged ? !corners_.isEmpty() : event->type() == QEvent::MouseButtonDblClick) {
        if (corners_.isEmpty() || corners_.back() != pixel) corners_ << pixel;
        finish();
    }
    return true;
}

}  // namespace burstlens
