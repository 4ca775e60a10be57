#include "widgets/picture/pan_zoom.h"

#include <QApplication>
#include <QKeyEvent>
#include <QSinglePointEvent>
#include <QWheelEvent>
#include <cmath>
#include <utility>

#include "widgets/picture/raster_view.h"

namespace burstlens {
namespace {

constexpr double zoomPerNotch = 1.25;
constexpr double wheelNotch = 120;
constexpr double clickTravel = 3;
/// A timeline may need to be zoomed a million times.
constexpr double timelineZoomPerNotch = 1.5;

Qt::Orientation zoomedAxis(const QInputEvent& event) {
    return event.modifiers().testFlag(Qt::ControlModifier) ? Qt::Vertical : Qt::Horizontal;
}

}  // namespace

PanZoom::PanZoom(RasterView* view) : QObject(view), view_(view) {
    view->installEventFilter(this);
    view->setCursor(Qt::CrossCursor);
}

bool PanZoom::takeKey(const QKeyEvent& key) {
    const QPointF centre = QRectF(view_->rect()).center();
    const double step = key.modifiers().testFlag(Qt::ShiftModifier) ? 1 : 60;
    switch (key.key()) {
        case Qt::Key_Left: view_->panBy({step, 0}); break;
        case Qt::Key_Right: view_->panBy({-step, 0}); break;
        case Qt::Key_Up: view_->panBy({0, step}); break;
        case Qt::Key_Down: view_->panBy({0, -step}); break;
        case Qt::Key_Return: emit view_->clicked(view_->transform().toScene(centre)); break;
        case Qt::Key_Plus:
        case Qt::Key_Equal: view_->zoomBy(zoomPerNotch, centre); break;
        case Qt::Key_Minus: view_->zoomBy(1 / zoomPerNotch, centre); break;
        default: return false;
    }
    view_->pointAt(centre);
    return true;
}

bool PanZoom::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::KeyPress) return takeKey(*static_cast<QKeyEvent*>(event));
    // A menu that has taken the pointer may be about the pixel that it was on.
    if (event->type() == QEvent::Leave && QApplication::activePopupWidget() == nullptr) emit view_->pointed({-1, -1});
    if (!event->isSinglePointEvent() || event->type() == QEvent::Enter) return false;
    const auto& pointer = *static_cast<QSinglePointEvent*>(event);
    if (event->type() == QEvent::Wheel) {
        const double notches = static_cast<QWheelEvent*>(event)->angleDelta().y() / wheelNotch;
        const bool isOnLeftRuler = pointer.position().x() < view_->pictureRect().left();
        view_->zoomBy(std::pow(view_->isTimeline() ? timelineZoomPerNotch : zoomPerNotch, notches), pointer.position(),
                      isOnLeftRuler ? Qt::Vertical : zoomedAxis(pointer));
    } else if (event->type() == QEvent::MouseMove &&
               pointer.buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton)) {
        travel_ += (pointer.position() - last_).manhattanLength();
        if (travel_ > clickTravel) view_->panBy(pointer.position() - last_);
    } else if (event->type() == QEvent::MouseMove) {
        view_->pointAt(pointer.position());
    } else if (event->type() == QEvent::MouseButtonPress) {
        travel_ = 0;
    } else if (event->type() == QEvent::MouseButtonRelease && pointer.button() == Qt::LeftButton &&
               std::exchange(travel_, qInf()) <= clickTravel) {
        emit view_->clicked(view_->transform().toScene(pointer.position()));
    }
    last_ = pointer.position();
    return event->type() == QEvent::Wheel || event->type() == QEvent::MouseButtonPress;
}

}  // namespace burstlens
