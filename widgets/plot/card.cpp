#include "widgets/plot/card.h"

#include <QColor>
#include <QFont>
#include <QPainter>
#include <utility>

#include "widgets/look/painting.h"
#include "widgets/look/theme.h"
#include "widgets/plot/plot.h"
#include "widgets/plot/plot_content.h"

namespace burstlens {
namespace {

constexpr int headHeight = 30;

}  // namespace

Card::Card(const QString& title, QWidget* body, double share)
    : body_(body),
      share_(share),
      menu_(new QMenu(this)),
      enlargeAction_(menu_->addAction(QString(), this, &Card::enlargeWanted)),
      more_(new Button(body->objectName() + "-more", {})),
      enlarge_(new Button(body->objectName() + "-enlarge", {}, [this] { emit enlargeWanted(); })) {
    setObjectName(body->objectName() + "-card");

    for (QWidget* part : std::initializer_list<QWidget*>{body, more_, enlarge_}) part->setParent(this);
    more_->setMenu(menu_);
    setTitle(title);
    auto* plot = qobject_cast<Plot*>(body);
    if (plot == nullptr) return;
    connect(plot, &Plot::contentChanged, this, [this, plot] { setUnits(plot->content().units); });
    menu_->addAction(tr("Zoom out to all of it"), plot, &Plot::showAll);
}

void Card::setTitle(const QString& title) {
    if (title == this->title()) return;
    setAccessibleName(title);
    more_->setFace({.text = tr("Export “%1”, and more").arg(title),
                    .icon = "more_horiz",
                    .look = Button::Look::Quiet,
                    .hidesText = true});
    more_->setToolTip(more_->text());
    setEnlarged(isEnlarged_);
    update();
}

void Card::setUnits(const QString& units) {
    units_ = units;
    update(0, 0, width(), body_->y());
}

void Card::setEnlarged(bool isEnlarged) {
    isEnlarged_ = isEnlarged;
    enlargeAction_->setText(isEnlarged ? tr("Back to the picture") : tr("Enlarge"));
    const QString text = isEnlarged ? tr("Back to the picture (Esc)") : tr("Enlarge “%1”").arg(title());
    enlarge_->setFace({.text = text,
                       .icon = isEnlarged ? "close_fullscreen" : "open_in_full",
                       .look = Button::Look::Quiet,
                       .hidesText = true});
    enlarge_->setToolTip(text);
}

void Card::showButtons(bool shown) {
    more_->setVisible(shown);
    enlarge_->setVisible(shown);
}

void Card::setWanted(bool isWanted) {
    if (std::exchange(isWanted_, isWanted) != isWanted) emit wantedChanged();
}

void Card::layOut() {
    enlarge_->setGeometry(width() - 32, 2, 26, 26);
    more_->setGeometry(width() - 58, 2, 26, 26);
    body_->setGeometry(rect().adjusted(8, qRound(headHeight * scaleOf(font())), -6, -5));
}

void Card::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) layOut();
    QWidget::changeEvent(event);
}

void Card::contextMenuEvent(QContextMenuEvent* event) { menu_->popup(event->globalPos()); }

void Card::setOutdated(bool isOutdated) {
    if (std::exchange(isOutdated_, isOutdated) != isOutdated) update(0, 0, width(), body_->y());
}

void Card::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const double scale = scaleOf(font());
    fillRounded(painter, rect(), cardRadius, colours().card, colours().cardBorder);
    QRectF room(12, 1, (more_->isHidden() ? width() - 8 : more_->x()) - 12, headHeight * scale);
    const auto write = [&](const QString& text, QFont::Weight weight, const QColor& ink) {
        if (room.width() > 10)
            room.setLeft(room.left() + 8 * scale + drawLine(painter, room, text, textFont(12 * scale, weight), ink));
    };
    write(title(), QFont::DemiBold, isOutdated_ ? colours().dim : colours().text);
    if (isOutdated_) write(tr("Updating…"), QFont::Normal, colours().dim);
    QList<const PlotContent::Series*> named;
    double legendWidth = 0;
    if (const auto* plot = qobject_cast<Plot*>(body_)) {
        for (const PlotContent::Series& series : plot->content().series) {
            if (!series.name.isEmpty())
                legendWidth += 20 * scale + widthOf(named.emplace_back(&series)->name, textFont(12 * scale));
        }
    }
    // The units give way to the legend.
    if (!units_.isEmpty() &&
        (named.isEmpty() || widthOf(units_, textFont(12 * scale)) + 8 * scale + legendWidth <= room.width()))
        write(units_, QFont::Normal, colours().dim);
    for (const PlotContent::Series* series : named) {
        if (room.width() < 24 * scale) break;
        painter.fillRect(QRectF(room.left(), room.center().y() - 4 * scale, 8 * scale, 8 * scale),
                         colourOf(series->ink, colours()));
        room.setLeft(room.left() + 12 * scale);
        write(series->name, QFont::Normal, colours().dim);
    }
}

}  // namespace burstlens
