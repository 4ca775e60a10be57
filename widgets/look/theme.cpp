#include "widgets/look/theme.h"

#include <QApplication>
#include <QImage>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QToolTip>
#include <algorithm>

#include "widgets/look/flat_style.h"

namespace burstlens {
namespace {

Theme themeInUse = Theme::Dark;

Colours makeColours(Theme theme) {
    const auto pick = [theme](QRgb onDark, QRgb onLight) { return QColor(theme == Theme::Dark ? onDark : onLight); };
    return {.stage = pick(0x0E1013, 0xDDE0E5),
            .panel = pick(0x17191E, 0xF4F5F7),
            .card = pick(0x202329, 0xFFFFFF),
            .field = pick(0x2B2F37, 0xE8EAEE),
            .line = pick(0x30353D, 0xD5D9DF),
            .mute = pick(0x4B525E, 0xBCC2CC),
            .edge = pick(0x727B89, 0x7F8895),
            .knobRing = pick(0x0E1013, 0x565F6D),
            .text = pick(0xECEEF2, 0x171A1F),
            .dim = pick(0xA4ACB9, 0x565F6D),
            .accent = pick(0x74ADFF, 0x1B5FCC),
            .onAccent = pick(0x0E1013, 0xFFFFFF),
            .selected = pick(0x22344F, 0xDFEAFC),
            .second = pick(0xE2A6F5, 0x9A34B8),
            .pass = pick(0x5BD197, 0x126E42),
            .passTint = pick(0x1A332A, 0xE1F4E9),
            .fail = pick(0xFF8F87, 0xB9261E),
            .failTint = pick(0x3D2426, 0xFCE8E6),
            .undecided = pick(0xF2C260, 0x8F5700),
            .undecidedTint = pick(0x382F1B, 0xFCF0D4),
            .cardBorder = pick(0x202329, 0xD5D9DF)};
}

QPalette makePalette(const Colours& from) {
    QPalette palette(from.field, from.panel);
    palette.setColor(QPalette::Base, from.card);
    palette.setColor(QPalette::AlternateBase, from.panel);
    palette.setColor(QPalette::Highlight, from.accent);
    palette.setColor(QPalette::HighlightedText, from.onAccent);
    palette.setColor(QPalette::Link, from.accent);
    palette.setColor(QPalette::PlaceholderText, from.dim);
    palette.setColor(QPalette::ToolTipBase, from.field);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, from.text);
        palette.setColor(QPalette::Disabled, role, from.edge);
    }
    return palette;
}

}  // namespace

const Colours& coloursOf(Theme theme) {
    static const Colours light = makeColours(Theme::Light);
    static const Colours dark = makeColours(Theme::Dark);
    return theme == Theme::Dark ? dark : light;
}

const Colours& colours() { return coloursOf(themeInUse); }

void applyTheme(Theme theme) {
    themeInUse = theme;
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
        QApplication::setFont(textFont(bodyTextPixels));
    }
    QApplication::setPalette(makePalette(colours()));
    QToolTip::setPalette(makePalette(colours()));
    // Fusion caches each new control's drawings under new names, which Qt 6.4 piles up by the tens of megabytes.
    QPixmapCache::setCacheLimit(0);
}

QFont textFont(double pixels, QFont::Weight weight) {
    QFont font("Inter");
    font.setPixelSize(std::max(1, qRound(pixels)));
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

double scaleOf(const QFont& font) { return font.pixelSize() > 0 ? 1.0 * font.pixelSize() / bodyTextPixels : 1; }

QBrush noDataBrush() {
    QImage tile(480, 12, QImage::Format_RGB32);  // A wide one is three times as quick to paint.
    tile.fill(QColor(88, 90, 96));
    QPainter painter(&tile);
    for (int x = 0; x < tile.width(); x += 6) painter.fillRect(x, x % 12, 6, 6, QColor(118, 120, 126));
    painter.end();
    return {tile};
}

}  // namespace burstlens
