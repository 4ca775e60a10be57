#include "widgets/controls/result_card.h"

#include <QApplication>
#include <QClipboard>
#include <QFont>
#include <QLocale>
#include <QStringList>
#include <algorithm>
#include <array>
#include <cmath>

#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {
namespace {

constexpr int cardPadding = 12;
constexpr int numberBottom = 68;
constexpr int verdictHeight = 32;
constexpr int answerFactHeight = 22;
constexpr int remedyHeight = 28;

int heightFor(const Answer& answer) {
    const auto facts = static_cast<int>(answer.facts.size());
    return numberBottom + (answer.verdict ? verdictHeight + 12 : 0) + facts * answerFactHeight +
           (answer.remedy ? remedyHeight + 12 : 0) + 8;
}

}  // namespace

QString Verdict::icon() const { return std::array{"check_circle", "cancel", "help", "warning"}.at(kind); }

QColor Verdict::ink() const {
    return std::array{colours().pass, colours().fail, colours().undecided, colours().undecided}.at(kind);
}

QColor Verdict::tint() const {
    return std::array{colours().passTint, colours().failTint, colours().undecidedTint, colours().undecidedTint}.at(
        kind);
}

ResultCard::ResultCard()
    : copy_(new Button(
          "copy-answer",
          {.text = tr("Copy the number"), .icon = "content_copy", .look = Button::Look::Quiet, .hidesText = true},
          [this] {
              QApplication::clipboard()->setText(
                  QString::number(answer_.value.value(), 'g', QLocale::FloatingPointShortest));
          })),
      remedy_(new Button("remedy", {}, [this] { std::function(answer_.remedy.value().act)(); })) {
    setObjectName("answer");
    setAccessibleName(tr("Result"));
    copy_->setParent(this);
    remedy_->setParent(this);
    setAnswer({}, false);
}

void ResultCard::setAnswer(Answer answer, bool isStale) {
    const bool keepsHeight =
        answer.number.isEmpty() && answer.quantity == answer_.quantity && !answer.quantity.isEmpty();
    answer_ = std::move(answer);
    isStale_ = isStale;
    if (!keepsHeight) setFixedHeight(heightFor(answer_));
    copy_->setEnabled(answer_.value && !isStale);
    remedy_->setVisible(answer_.remedy.has_value());
    remedy_->setEnabled(answer_.remedy && answer_.remedy->act);
    if (const auto& remedy = answer_.remedy)
        remedy_->setFace({.text = remedy->text, .look = remedy->isUrged ? Button::Look::Primary : Button::Look::Plain});
    setAccessibleDescription(
        QStringList{answer_.quantity, answer_.number, answer_.aside, answer_.verdict ? answer_.verdict->text : ""}.join(
            ' '));
    update();
}

void ResultCard::setPinned(const std::optional<QString>& number) {
    pinned_ = number;
    update();
}

void ResultCard::resizeEvent(QResizeEvent*) {
    copy_->setGeometry(width() - 34, 6, 28, 28);
    remedy_->setGeometry(cardPadding, height() - cardPadding - remedyHeight, width() - 2 * cardPadding, remedyHeight);
}

void ResultCard::paintNumber(QPainter& painter, const QRectF& box) const {
    const QString number = answer_.number.isEmpty() ? "…" : answer_.number;
    const double room = box.width() - (answer_.aside.isEmpty() ? 0 : widthOf(answer_.aside, textFont(14)) + 8);
    // A long number gets smaller, since none of its digits may go.
    const QFont font = textFont(
        std::floor(30 * std::clamp(room / widthOf(number, textFont(30, QFont::DemiBold)), 0.4, 1.0)), QFont::DemiBold);
    const QPointF start(box.left(), box.bottom() - 9);
    painter.setFont(font);
    painter.setPen(isStale_ || answer_.number.isEmpty() ? colours().edge : colours().text);
    painter.drawText(start, number);
    painter.setFont(textFont(14));
    painter.setPen(colours().dim);
    painter.drawText(start + QPointF(widthOf(number, font) + 8, 0), answer_.aside);
}

void ResultCard::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    fillRounded(painter, rect(), cardRadius, colours().card, colours().cardBorder);
    const auto row = [this](double top, double height) {
        return QRectF(cardPadding, top, width() - 2 * cardPadding, height);
    };
    QRectF head = row(12, 16).adjusted(pinned_ ? 22 : 0, 0, -24, 0);
    if (pinned_) {
        if (!pinned_->isEmpty())
            head.setRight(
                head.right() - 6 -
                drawLine(painter, head, tr("A: %1").arg(*pinned_), textFont(12), colours().dim, Qt::AlignRight));
        fillRounded(painter, {cardPadding, 12, 16, 16}, 4, colours().accent);
        drawLine(painter, {cardPadding, 12, 16, 16}, "B", textFont(11, QFont::DemiBold), colours().onAccent,
                 Qt::AlignHCenter);
    }
    drawLine(painter, head, answer_.quantity, textFont(12), colours().dim);
    paintNumber(painter, row(30, numberBottom - 30));

    double top = numberBottom;
    if (const auto& verdict = answer_.verdict) {
        const QRectF box = row(top + 4, verdictHeight);
        const QColor ink = isStale_ ? colours().dim : verdict->ink();
        fillRounded(painter, box, controlRadius, isStale_ ? colours().field : verdict->tint());
        drawIcon(painter, box.adjusted(8, 0, 28 - box.width(), 0), verdict->icon(), 18, ink);
        drawLine(painter, box.adjusted(34, 0, -4, 0), verdict->text, textFont(13, QFont::DemiBold), ink);
        top += verdictHeight + 12;
    }
    for (const QStringList& fact : answer_.facts) {
        const QRectF box = row(top, answerFactHeight);
        const double used = drawLine(painter, box, fact[1], textFont(12, QFont::Medium),
                                     isStale_ ? colours().edge : colours().text, Qt::AlignRight);
        drawLine(painter, box.adjusted(0, 0, -used - 8, 0), fact[0], textFont(12), colours().dim);
        top += answerFactHeight;
    }
}

}  // namespace burstlens
