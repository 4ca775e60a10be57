#include "widgets/picture/swipe_line.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <cmath>

#include "widgets/picture/raster_view.h"

namespace burstlens {

SwipeLine::SwipeLine(RasterView* view) : QObject(view), view_(view) { view->installEventFilter(this); }

bool SwipeLine::eventFilter(QObject*, QEvent* event) {
    constexpr double grip = 8;
    if (!view_->isSwiping()) return false;
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key != Qt::Key_BracketLeft && key != Qt::Key_BracketRight) return false;
        view_->setSwipe(view_->swipe() + (key == Qt::Key_BracketLeft ? -0.05 : 0.05));
        return true;
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr) return false;
    const bool onLine = std::abs(mouse->position().x() - view_->swipe() * view_->width()) <= grip;
    const bool wasHeld = held_;
    held_ = mouse->buttons().testFlag(Qt::LeftButton) && (event->type() == QEvent::MouseButtonPress ? onLine : held_);
    view_->setCursor(onLine || held_ ? Qt::SplitHCursor : Qt::CrossCursor);
    if (held_) {
        view_->setSwipe(mouse->position().x() / view_->width());
        view_->pointAt(mouse->position());
    }
    return held_ || wasHeld;
}

}  // namespace burstlens
