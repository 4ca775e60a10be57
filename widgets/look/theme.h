#pragma once

#include <QBrush>
#include <QColor>
#include <QFont>

namespace burstlens {

enum class Theme { Light, Dark };

/// Green, red and amber are for verdicts alone.
struct Colours {
    QColor stage;  ///< Behind the picture.
    QColor panel;
    QColor card;
    QColor field;
    QColor line;  ///< Dividers and grids.
    QColor mute;  ///< Tracks, bars that are cut, and A.
    QColor edge;  ///< Axes.
    QColor knobRing;
    QColor text;
    QColor dim;
    QColor accent;
    QColor onAccent;
    QColor selected;
    QColor second;  ///< A plot's second series.
    QColor pass;
    QColor passTint;
    QColor fail;
    QColor failTint;
    QColor undecided;
    QColor undecidedTint;
    QColor cardBorder;
};

const Colours& coloursOf(Theme theme);
/// Those of the theme in use.
const Colours& colours();

/// For the whole application.
void applyTheme(Theme theme);

inline constexpr int bodyTextPixels = 13;
QFont textFont(double pixels, QFont::Weight weight = QFont::Normal);
/// A widget's sizes follow its font, which is how a presentation enlarges them. This is 1 for the body text.
double scaleOf(const QFont& font);

/// No colour map holds a pattern, so no-data cannot be taken for a value.
QBrush noDataBrush();

}  // namespace burstlens
