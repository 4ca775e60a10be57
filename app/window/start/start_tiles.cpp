#include "app/window/start/start_tiles.h"

#include <QDate>
#include <QDateTime>
#include <QFont>
#include <QFontMetricsF>
#include <QLocale>
#include <QPainter>
#include <algorithm>
#include <filesystem>

#include "app/window/qt_text.h"
#include "app/window/rail/thumbnail.h"
#include "widgets/controls/button.h"
#include "widgets/controls/labels.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

constexpr int tileGap = 16;
constexpr int narrowestTile = 180;
constexpr double pictureShape = 0.62;

QString whenText(const QDateTime& time) {
    if (!time.isValid()) return {};
    const QDate today = QDate::currentDate();
    const qint64 days = time.date().daysTo(today);
    if (days <= 1) return days == 1 ? QObject::tr("Yesterday") : QObject::tr("Today");
    if (days < 7) return QLocale::c().toString(time.date(), "dddd");
    return QLocale::c().toString(time.date(), time.date().year() == today.year() ? "d MMM" : "d MMM yyyy");
}

void makePressable(QAbstractButton& button, const QString& title, const QString& description) {
    button.setText(QString(title).replace('&', "&&"));
    button.setAccessibleName(title);
    button.setAccessibleDescription(description);
    button.setAttribute(Qt::WA_Hover);
    button.setCursor(Qt::PointingHandCursor);
}

}  // namespace

PictureTile::PictureTile(const QString& title, const QString& summary, QString picture, int summaryLines)
    : path_(std::move(picture)), summaryLines_(summaryLines) {
    makePressable(*this, title, summary);
}

int PictureTile::heightForWidth(int width) const {
    return qRound(pictureShape * width) + 48 +
           16 * (width < 220 ? summaryLines_ + 1 : (width < 290 ? 2 : summaryLines_));
}

void PictureTile::paintEvent(QPaintEvent*) {
    if (picture_.isNull()) picture_.load(path_);
    QPainter painter(this);
    const int pictureHeight = qRound(pictureShape * width());
    fillRounded(painter, rect(), cardRadius, underMouse() ? colours().field : colours().card, colours().cardBorder);
    // Its lower corners are cut off, and so are square.
    painter.setClipRect(0, 0, width(), pictureHeight);
    if (!picture_.isNull())
        drawThumbnail(painter, {0, 0, 1.0 * width(), pictureHeight + cardRadius}, picture_, cardRadius);
    painter.setClipping(false);
    const QRectF words = QRectF(rect()).adjusted(14, pictureHeight + 12, -10, 0);
    drawLine(painter, {words.topLeft(), QSizeF(words.width(), 18)}, accessibleName(), textFont(13, QFont::DemiBold),
             colours().text);
    painter.setFont(textFont(12));
    painter.setPen(colours().dim);
    painter.drawText(words.adjusted(0, 22, 0, 0), Qt::TextWordWrap, accessibleDescription());
    if (hasKeyboardFocus(*this)) drawFocusRing(painter, rect(), cardRadius);
}

RecentTile::RecentTile(const RecentFiles::Entry& entry, QImage thumbnail)
    : thumbnail_(std::move(thumbnail)), when_(whenText(entry.opened)) {
    if (std::error_code ignored; !std::filesystem::exists(fromQt(entry.paths.value(0)), ignored))
        when_ = tr("Not found");
    makePressable(*this, entry.name(), entry.description);
    setToolTip(plainToolTip(entry.paths.mid(0, 4).join('\n')));
    setFixedHeight(64);
}

void RecentTile::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (underMouse()) fillRounded(painter, rect(), cardRadius, colours().card, colours().cardBorder);
    const QRectF box(8, 8, 76, 48);
    fillRounded(painter, box, 4, colours().field);
    if (thumbnail_.isNull()) {
        drawIcon(painter, box, "insert_drive_file", 20, colours().edge);
    } else {
        drawThumbnail(painter, box, thumbnail_, 4);
    }
    QRectF words = QRectF(rect()).adjusted(98, 0, -8, 0);
    words.setRight(words.right() - 12 - drawLine(painter, words, when_, textFont(12), colours().dim, Qt::AlignRight));
    const QFont bold = textFont(13, QFont::Medium);
    drawLine(painter, words.adjusted(0, 0, 0, -18),
             QFontMetricsF(bold).elidedText(accessibleName(), Qt::ElideMiddle, words.width()), bold, colours().text);
    drawLine(painter, words.adjusted(0, 20, 0, 0), accessibleDescription(), textFont(12), colours().dim);
    if (hasKeyboardFocus(*this)) drawFocusRing(painter, rect(), cardRadius);
}

TileGrid::TileGrid(const QList<PictureTile*>& tiles, int mostColumns) : tiles_(tiles), mostColumns_(mostColumns) {
    for (PictureTile* tile : tiles) tile->setParent(this);
}

void TileGrid::resizeEvent(QResizeEvent*) {
    const int columns = std::clamp((width() + tileGap) / (narrowestTile + tileGap), 1, mostColumns_);
    const int tileWidth = (width() + tileGap) / columns - tileGap;
    int bottom = 0;
    for (int index = 0; index < tiles_.size(); ++index) {
        const int tileHeight = tiles_[index]->heightForWidth(tileWidth);
        tiles_[index]->setGeometry(index % columns * (tileWidth + tileGap), index / columns * (tileHeight + tileGap),
                                   tileWidth, tileHeight);
        bottom = tiles_[index]->geometry().bottom() + 1;
    }
    setFixedHeight(bottom);
}

}  // namespace burstlens::window
