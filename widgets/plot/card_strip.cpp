#include "widgets/plot/card_strip.h"

#include <QFont>
#include <QFrame>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>
#include <QStringList>
#include <algorithm>
#include <utility>

#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {
namespace {

constexpr int cardGap = 8;
constexpr int narrowestCard = 300;
constexpr int foldedHeight = 28;

}  // namespace

CardStrip::CardStrip()
    : scroll_(new QScrollArea(this)),
      row_(new QWidget),
      fold_(new Button("fold-plots", {}, [this] { emit foldWanted(!isFolded_); })),
      onward_(new Button(
          "more-plots",
          {.text = tr("More plots"), .icon = "chevron_right", .look = Button::Look::Quiet, .hidesText = true}, [this] {
              QScrollBar* bar = scroll_->horizontalScrollBar();
              bar->setValue(bar->value() < bar->maximum() ? bar->value() + bar->pageStep() + cardGap : 0);
          })) {
    setObjectName("plots");
    setAccessibleName(tr("Plots"));
    fold_->setParent(this);
    onward_->setParent(this);
    connect(scroll_->horizontalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        const bool isAtEnd = value > 0 && value == scroll_->horizontalScrollBar()->maximum();
        onward_->setFace({.text = tr("More plots"),
                          .icon = isAtEnd ? "chevron_left" : "chevron_right",
                          .look = Button::Look::Quiet,
                          .hidesText = true});
    });
    scroll_->setWidget(row_);
    scroll_->setFrameShape(QFrame::NoFrame);
    scroll_->setFocusPolicy(Qt::NoFocus);
    scroll_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFolded(false);
}

void CardStrip::setCards(const QList<Card*>& cards) {
    if (cards == cards_) return;
    for (Card* card : std::exchange(cards_, cards)) {
        card->disconnect(this);
        if (card != lent_ && !cards.contains(card)) card->hide();
    }
    for (Card* card : cards) connect(card, &Card::wantedChanged, this, &CardStrip::layOut);
    scrollToStart();
    layOut();
}

void CardStrip::scrollToStart() { scroll_->horizontalScrollBar()->setValue(0); }

void CardStrip::lend(Card* card) {
    if (Card* before = std::exchange(lent_, card)) before->setParent(row_);
    layOut();
}

void CardStrip::setFolded(bool isFolded) {
    isFolded_ = isFolded;
    const QString text = isFolded ? tr("Unfold the plots") : tr("Fold the plots");
    fold_->setFace({.text = text,
                    .icon = isFolded ? "keyboard_double_arrow_up" : "keyboard_double_arrow_down",
                    .look = Button::Look::Quiet,
                    .hidesText = true});
    fold_->setToolTip(text + " (F8)");
    setOpenHeight(openHeight_);
}

void CardStrip::setOpenHeight(int height) {
    openHeight_ = height;
    setFixedHeight(isFolded_ ? foldedHeight : height);
    layOut();
}

QList<Card*> CardStrip::shownCards() const {
    QList<Card*> shown = cards_;
    shown.removeIf([this](const Card* card) { return card == lent_ || !card->isWanted(); });
    return shown;
}

void CardStrip::layOut() {
    const QList<Card*> shown = shownCards();
    const int room = contentsRect().width() - 26;
    const int cardHeight = openHeight_ - 2 * cardGap;
    fold_->setGeometry(width() - 25, isFolded_ ? 2 : cardGap + 2, 24, 24);
    onward_->setGeometry(width() - 25, height() / 2 - 12, 24, 24);
    scroll_->setGeometry(contentsRect().left(), cardGap, room, cardHeight + cardGap);
    scroll_->setVisible(!isFolded_);

    // Cards that do not all fit get one width, so that a whole number of them is seen.
    const auto fitting = std::max<qsizetype>(1, (room + cardGap) / (narrowestCard + cardGap));
    const bool allFit = shown.size() <= fitting;
    const auto count = static_cast<int>(std::min(fitting, shown.size()));
    const double spare = room + cardGap - count * (narrowestCard + cardGap);
    double shares = 0;
    for (const Card* card : shown) shares += card->share();
    double left = 0;
    for (Card* card : cards_) {
        if (card == lent_) continue;
        if (card->parentWidget() != row_) card->setParent(row_);
        card->setVisible(card->isWanted());
        if (!card->isWanted()) continue;
        const double width = narrowestCard + spare * (allFit ? card->share() / shares : 1.0 / count);
        card->setGeometry(qRound(left), 0, qRound(left + width) - qRound(left), cardHeight);
        left += width + cardGap;
    }
    row_->resize(std::max(0, qRound(left) - cardGap), cardHeight);
    onward_->setVisible(!allFit && !isFolded_);
    update();
}

void CardStrip::mouseReleaseEvent(QMouseEvent*) {
    if (isFolded_) emit foldWanted(false);
}

void CardStrip::paintEvent(QPaintEvent*) {
    if (!isFolded_) return;
    QStringList titles;
    for (const Card* card : shownCards()) titles << card->title();
    QPainter painter(this);
    QRectF room(12, 0, fold_->x() - 12, height());
    room.setLeft(room.left() + 8 + drawLine(painter, room, tr("Plots"), textFont(12, QFont::DemiBold), colours().text));
    drawLine(painter, room, titles.join(" · "), textFont(12), colours().dim);
}

}  // namespace burstlens
