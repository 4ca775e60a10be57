#include "widgets/controls/number_box.h"

#include <QKeyEvent>
#include <QKeySequence>
#include <QLineEdit>
#include <QPainter>
#include <QTimer>
#include <QtMath>
#include <algorithm>
#include <cmath>
#include <utility>

#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {
namespace {

/// Whether a key is Ctrl with a letter, other than those that select, cut, copy and paste.
bool isWindowShortcut(const QKeyEvent& key) {
    if (!key.modifiers().testFlag(Qt::ControlModifier) || key.key() < Qt::Key_A || key.key() > Qt::Key_Z) return false;
    return !key.matches(QKeySequence::SelectAll) && !key.matches(QKeySequence::Cut) &&
           !key.matches(QKeySequence::Copy) && !key.matches(QKeySequence::Paste);
}

}  // namespace

NumberBox::NumberBox(const QString& name, const QString& label) {
    setObjectName(name);
    setAccessibleName(label);
    setButtonSymbols(NoButtons);
    setFrame(false);
    setKeyboardTracking(false);
    setFocusPolicy(Qt::StrongFocus);
    setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    fit();
}

void NumberBox::setUnit(const QString& unit) {
    unit_ = unit;
    fit();
}

void NumberBox::showRoughly() {
    isRough_ = true;
    setDecimals(40);
    setRange(-3e38, 3e38);
}

void NumberBox::fitTo(const QString& widest, int least) {
    widest_ = widest;
    leastWidth_ = least;
    fit();
}

void NumberBox::fit() {
    const double scale = scaleOf(font());
    const int unitWidth = unit_.isEmpty() ? 0 : qCeil(widthOf(unit_, font()) + (unit_ == "°" ? 0 : 4) * scale);
    lineEdit()->setTextMargins(0, 0, qRound(3 * scale) + unitWidth, 0);
    const int textWidth = qCeil(std::max(widthOf(widest_, font()), widthOf(text(), font())) + 18 * scale) + unitWidth;
    setFixedSize(std::max(qRound(leastWidth_ * scale), textWidth), qRound(24 * scale));
}

void NumberBox::setSigned(bool isSigned) {
    if (std::exchange(isSigned_, isSigned) != isSigned) lineEdit()->setText(textFromValue(value()));
}

void NumberBox::showValue(double value) {
    if (value == this->value()) return;
    const QSignalBlocker quiet(this);
    setValue(value);
    fit();
}

QString NumberBox::textFromValue(double value) const {
    // No commas, since a keypad's decimal comma types a point.
    if (isRough_) {
        const bool isPlain = value == 0 || (std::abs(value) >= 1e-6 && std::abs(value) < 1e9);
        const QString plus = isSigned_ && value > 0 ? "+" : "";
        return plus + (isPlain ? numberText(value).remove(',') : QString::number(value, 'g', 3));
    }
    QString text = decimalText(value, decimals()).remove(',');
    while (text.endsWith('0') && text.size() - text.indexOf('.') > 4 && text.contains('.')) text.chop(1);
    return text;
}

double NumberBox::valueFromText(const QString& text) const {
    if (text == textFromValue(value())) return value();  // What is shown may be rounded.
    const bool meansLowest =
        !specialValueText().isEmpty() && specialValueText().startsWith(text.trimmed(), Qt::CaseInsensitive);
    return std::clamp(readNumber(text).value_or(meansLowest ? minimum() : value()), minimum(), maximum());
}

QValidator::State NumberBox::validate(QString&, int&) const { return QValidator::Acceptable; }

bool NumberBox::event(QEvent* event) {
    if (event->type() == QEvent::FontChange) fit();
    // Typing replaces the number. This waits for the click that gave the focus, which would place the cursor.
    if (event->type() == QEvent::FocusIn)
        QTimer::singleShot(0, this, [this] {
            if (hasFocus() && !lineEdit()->isModified()) selectAll();
        });
    if (event->type() != QEvent::ShortcutOverride || !isWindowShortcut(*static_cast<QKeyEvent*>(event)))
        return QDoubleSpinBox::event(event);
    // Qt's box would take Ctrl+Z, Ctrl+E and others as keys for editing its text. This one hands in what has been
    // typed, and leaves them to the window.
    interpretText();
    event->ignore();
    return true;
}

void NumberBox::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const double scale = scaleOf(font());
    fillRounded(painter, rect(), controlRadius * scale, colours().field);
    const bool showsWord = !specialValueText().isEmpty() && value() == minimum();
    if (!showsWord)
        drawLine(painter, QRectF(rect()).adjusted(0, 0, -7 * scale, 0), unit_, font(), colours().dim, Qt::AlignRight);
    if (hasFocus()) drawFocusRing(painter, rect());
}

void NumberBox::wheelEvent(QWheelEvent* event) { hasFocus() ? QDoubleSpinBox::wheelEvent(event) : event->ignore(); }

}  // namespace burstlens
