#include "widgets/controls/button.h"

#include <QCursor>
#include <QFont>
#include <QKeySequence>
#include <QPainter>
#include <QSizePolicy>
#include <QtMath>

#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {
namespace {

constexpr double buttonHeight = 28;
constexpr double iconPixels = 17;
constexpr double iconGap = 6;

}  // namespace

bool isUnderPointer(const QWidget& widget) {
    return widget.underMouse() && widget.rect().contains(widget.mapFromGlobal(QCursor::pos()));
}

bool hasKeyboardFocus(const QWidget& widget) {
    return widget.hasFocus() && widget.window()->testAttribute(Qt::WA_KeyboardFocusChange);
}

Button::Button(const QString& name, Face face, const std::function<void()>& act) {
    setObjectName(name);
    setPopupMode(InstantPopup);
    setFace(std::move(face));
    if (act) connect(this, &QToolButton::clicked, this, act);
}

Button::Button(const QString& name, Face face, QAction* action)
    : Button(name, std::move(face), [action] { action->trigger(); }) {
    const auto follow = [this, action] {
        setEnabled(action->isEnabled());
        setCheckable(action->isCheckable());
        setChecked(action->isChecked());
    };
    follow();
    connect(action, &QAction::changed, this, follow);
    connect(this, &QToolButton::clicked, this, follow);
    if (!action->shortcut().isEmpty())
        setToolTip(QString("%1 (%2)").arg(face_.text, action->shortcut().toString(QKeySequence::NativeText)));
}

void Button::setFace(Face face) {
    face_ = std::move(face);
    setText(face_.text);
    setAccessibleName(face_.text);
    if (face_.hidesText && toolTip().isEmpty()) setToolTip(face_.text);
    updateGeometry();
    update();
}

double Button::contentWidth() const {
    const double scale = scaleOf(font());
    if (face_.hidesText) return iconPixels * scale;
    const int icons = (face_.icon.isEmpty() ? 0 : 1) + (menu() != nullptr && face_.icon.isEmpty() ? 1 : 0);
    return widthOf(face_.text, textFont(bodyTextPixels * scale, QFont::Medium)) +
           icons * (iconPixels + iconGap) * scale;
}

QSize Button::sizeHint() const {
    const double scale = scaleOf(font());
    const double padding = face_.look == Look::Link ? 2 : 11;
    return {qCeil(face_.hidesText ? buttonHeight * scale : contentWidth() + 2 * padding * scale),
            qRound(buttonHeight * scale)};
}

QColor Button::background() const {
    const bool isHovered = isEnabled() && (isUnderPointer(*this) || isDown());
    if (face_.look == Look::Primary && isEnabled()) return isHovered ? colours().accent.lighter(110) : colours().accent;
    if (isChecked()) return colours().selected;
    if (face_.look == Look::Link) return Qt::transparent;
    if (face_.look == Look::Quiet) return isHovered ? colours().field : QColor(Qt::transparent);
    return isHovered ? colours().line : colours().field;
}

void Button::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const double scale = scaleOf(font());
    fillRounded(painter, rect(), controlRadius * scale, background());
    if (hasKeyboardFocus(*this)) drawFocusRing(painter, rect());

    QColor ink = face_.look == Look::Quiet ? colours().dim : colours().text;
    if (isChecked() || face_.look == Look::Link) ink = colours().accent;
    if (face_.look == Look::Primary) ink = colours().onAccent;
    if (!isEnabled()) ink = colours().edge;

    double left = (width() - contentWidth()) / 2;
    const auto addIcon = [&](const QString& name) {
        drawIcon(painter, {left, 0, iconPixels * scale, 1.0 * height()}, name, iconPixels * scale,
                 ink == colours().text ? colours().dim : ink);
        left += (iconPixels + iconGap) * scale;
    };
    if (!face_.icon.isEmpty()) addIcon(face_.icon);
    if (face_.hidesText) return;
    left += drawLine(painter, {left, 0, width() - left, 1.0 * height()}, face_.text,
                     textFont(bodyTextPixels * scale, QFont::Medium), ink) +
            iconGap * scale;
    if (menu() != nullptr && face_.icon.isEmpty()) addIcon("expand_more");
}

Switch::Switch(const QString& label) : QCheckBox(label) {
    setAccessibleName(label);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QSize Switch::sizeHint() const {
    return {qCeil(widthOf(text(), font()) + 44 * scaleOf(font())), qRound(buttonHeight * scaleOf(font()))};
}

void Switch::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const double scale = scaleOf(font());
    const QRectF track(width() - 34 * scale, (height() - 18 * scale) / 2, 32 * scale, 18 * scale);
    drawLine(painter, {0, 0, track.left() - 8, 1.0 * height()}, text(), font(),
             isEnabled() ? colours().text : colours().edge);
    const QColor off = isEnabled() ? colours().edge : colours().mute;
    fillRounded(painter, track, track.height() / 2, isChecked() ? colours().accent : off);
    const QRectF knob(isChecked() ? track.right() - 16 * scale : track.left() + 2 * scale, track.top() + 2 * scale,
                      14 * scale, 14 * scale);
    fillRounded(painter, knob, knob.height() / 2, isChecked() ? colours().onAccent : QColor(Qt::white));
    if (hasKeyboardFocus(*this)) drawFocusRing(painter, track.adjusted(-2, -2, 2, 2), track.height() / 2 + 2);
}

}  // namespace burstlens
