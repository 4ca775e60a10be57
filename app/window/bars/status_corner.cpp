#include "app/window/bars/status_corner.h"

#include <QFont>
#include <QFontMetricsF>
#include <QPainter>
#include <QStringList>
#include <algorithm>

#include "app/window/document.h"
#include "app/window/export_queue.h"
#include "app/window/qt_text.h"
#include "app/window/workers.h"
#include "gpu/runtime/parallel.h"
#include "widgets/controls/labels.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

/// Shorter work shows no progress, which would only flicker.
constexpr int patienceMilliseconds = 400;
constexpr int messageMilliseconds = 5000;
/// What the menus' titles take of the bar.
constexpr int menusWidth = 400;

QString deviceName(const Device& device) {
    if (device.isCuda()) return toQt(device.name);
    return threadLimit() == 1 ? QObject::tr("CPU, 1 thread") : QObject::tr("CPU, %1 threads").arg(threadLimit());
}

}  // namespace

StatusCorner::StatusCorner(const WindowParts& parts)
    : parts_(parts),
      cancel_(new Button("cancel", {.text = tr("Cancel"), .look = Button::Look::Link},
                         [this] { parts_.document.cancel(); })),
      device_(tr("Looking for a GPU…")) {
    setObjectName("status");
    setAccessibleName(tr("Status"));
    cancel_->setParent(this);
    cancel_->setToolTip(tr("Cancel (Esc)"));
    patience_.setSingleShot(true);
    messageEnd_.setSingleShot(true);
    showProgress(false);
    showBusy();

    Workers& workers = parts.workers;
    Document& document = parts.document;
    connect(&workers, &Workers::busyChanged, this, &StatusCorner::showBusy);
    connect(&patience_, &QTimer::timeout, this, [this] { showProgress(true); });
    connect(&messageEnd_, &QTimer::timeout, this, [this] { say({}); });
    connect(&workers, &Workers::progressed, this, [this](const QString& activity, double fraction) {
        activity_ = activity;
        fraction_ = fraction;
        if (!cancel_->isHidden()) update();
    });
    connect(&workers, &Workers::deviceReady, this, [this](const Device& ready) {
        device_ = deviceName(ready);
        whyThisDevice_ = ready.isCuda() || ready.whyNotCuda.empty()
                             ? QString()
                             : tr("No GPU is used: %1.").arg(toQt(ready.whyNotCuda));
        setAccessibleDescription(device_ + ". " + whyThisDevice_);
        update();
    });
    connect(&document, &Document::dataChanged, this, [this] { update(); });
    connect(&document.exports(), &ExportQueue::changed, this, [this] { update(); });
    connect(&document, &Document::announced, this, &StatusCorner::say);
    connect(&document, &Document::exported, this, [this](const QString& path) { say(tr("Wrote %1").arg(path)); });
}

void StatusCorner::showName(bool shown, const QString& otherwise) {
    pageTitle_ = otherwise;
    showsName_ = shown;
    update();
}

void StatusCorner::addButton(QWidget* button) {
    button_ = button;
    button->setParent(this);
    button->show();
    layOut();
}

QSize StatusCorner::sizeHint() const { return {std::max(0, parts_.window->width() - menusWidth), 28}; }

QString StatusCorner::text() const {
    if (const QStringList exports = parts_.document.exports().unfinished(); !exports.isEmpty())
        return tr("Exporting %1").arg(exports[0]) +
               (exports.size() > 1 ? tr(", %1 waiting").arg(exports.size() - 1) : QString());
    if (!message_.isEmpty()) return message_;
    return showsName_ && parts_.document.data() ? toQt(parts_.document.data()->title) : pageTitle_;
}

void StatusCorner::say(const QString& message) {
    message_ = message;
    if (!message.isEmpty()) messageEnd_.start(messageMilliseconds);
    update();
}

void StatusCorner::showBusy() {
    if (!parts_.workers.isWorking()) {
        patience_.stop();
        showProgress(false);
    } else if (!patience_.isActive() && cancel_->isHidden()) {
        patience_.start(patienceMilliseconds);
    }
}

void StatusCorner::showProgress(bool shown) {
    if (shown == cancel_->isHidden()) update();
    cancel_->setVisible(shown);
    if (shown) return;
    // For the next work, until it reports its own.
    activity_ = tr("Working");
    fraction_ = 0;
}

void StatusCorner::layOut() {
    cancel_->setGeometry(width() - cancel_->sizeHint().width() - 12, 0, cancel_->sizeHint().width(), height());
    if (button_ != nullptr) button_->setGeometry({QPoint(), button_->sizeHint()});
}

bool StatusCorner::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) setToolTip(plainToolTip((text() + '\n' + whyThisDevice_).trimmed()));
    return QWidget::event(event);
}

void StatusCorner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const QFont font = textFont(12);
    QRectF room(button_ != nullptr ? button_->width() + 12 : 0, 0, 0, height());
    if (cancel_->isHidden()) {
        room.setRight(width() - 12);
        room.setRight(room.right() - 4 - drawLine(painter, room, device_, font, colours().dim, Qt::AlignRight));
        drawIcon(painter, {room.right() - 16, 0, 16, room.height()}, "memory", 15, colours().dim);
        room.setRight(room.right() - 16);
    } else {
        const QRectF bar(cancel_->x() - 92, height() / 2.0 - 2, 80, 4);
        fillRounded(painter, bar, 2, colours().mute);
        fillRounded(painter,
                    {bar.topLeft(), QSizeF(std::max(4.0, bar.width() * std::clamp(fraction_, 0.0, 1.0)), bar.height())},
                    2, colours().accent);
        room.setRight(bar.left() - 8);
        room.setRight(room.right() - drawLine(painter, room, activity_, font, colours().dim, Qt::AlignRight));
    }

    const QString shown = text();
    if (shown.isEmpty() || room.width() < 60) return;
    painter.fillRect(QRectF(room.right() - 12, 6, 1, height() - 12), colours().line);
    room.setRight(room.right() - 24);
    drawLine(painter, room, QFontMetricsF(font).elidedText(shown, Qt::ElideMiddle, room.width()), font,
             message_.isEmpty() ? colours().text : colours().accent, Qt::AlignRight);
}

}  // namespace burstlens::window
