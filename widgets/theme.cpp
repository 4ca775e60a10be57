#include "widgets/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPixmapCache>
#include <QStyle>

namespace burstlens {

QPalette paletteOf(Theme theme) {
    const auto colour = [dark = theme == Theme::Dark](QRgb onLight, QRgb onDark) {
        return QColor(dark ? onDark : onLight);
    };
    QPalette palette(colour(0xEFF0F2, 0x383B41), colour(0xF3F4F6, 0x2A2C31));
    palette.setColor(QPalette::Base, colour(0xFFFFFF, 0x1F2125));
    palette.setColor(QPalette::AlternateBase, colour(0xF3F4F6, 0x272A2F));
    palette.setColor(QPalette::Dark, colour(0xD9DBDF, 0x16171A));
    palette.setColor(QPalette::Highlight, colour(0x2A72C8, 0x3D86DB));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, colour(0x5F646C, 0xA2A7B0));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colour(0x1B1D21, 0xE6E8EB));
        palette.setColor(QPalette::Disabled, role, colour(0x979BA2, 0x777C85));
    }
    return palette;
}

QBrush noDataBrush() {
    QImage tile(480, 12, QImage::Format_RGB32);  // A wide one is three times as quick to paint.
    tile.fill(QColor(120, 120, 126));
    QPainter painter(&tile);
    for (int x = 0; x < tile.width(); x += 6) painter.fillRect(x, x % 12, 6, 6, QColor(156, 156, 162));
    painter.end();
    return {tile};
}

void applyTheme(Theme theme) {
    if (QApplication::style()->name() != "fusion") QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(theme));
    // Fusion caches each new control's drawings under new names, which Qt 6.4 piles up by the tens of megabytes.
    QPixmapCache::setCacheLimit(0);
}

}  // namespace burstlens
