#pragma once

#include <QColor>
#include <QString>
#include <QStringList>
#include <optional>
#include <vector>

#include "widgets/look/theme.h"

namespace burstlens {

/// What a plot shows, as plain data.
struct PlotContent {
    /// The x of dots and crosses may come in any order, and that of the others rises. Bars touch each other, as in a
    /// histogram, and columns stand apart.
    enum class Style { Line, Thin, Band, Points, Bars, Columns, Dots, Crosses };
    /// Roles, which each theme gives colours. Good and Bad are for verdicts alone.
    enum class Ink { Main, Second, Faint, Pinned, Good, Bad };

    struct Series {
        Style style = Style::Line;
        Ink ink = Ink::Main;
        std::vector<double> x;
        std::vector<double> y;      ///< NaN leaves a gap.
        std::vector<double> error;  ///< Bars on points, or the width of a band on each side of its line.
        QString name;               ///< For the legend.
        QStringList labels;         ///< Above the points or columns, where there is room.

        bool operator==(const Series&) const = default;
    };

    /// A labelled line across the plot.
    struct Mark {
        Qt::Orientation orientation = Qt::Horizontal;
        double at = 0;
        QString label;
        Ink ink = Ink::Faint;
        std::optional<bool> labelOnRight;  ///< By default, on the side with more room.

        bool operator==(const Mark&) const = default;
    };

    /// Shaded from top to bottom.
    struct Span {
        double from = 0;
        double to = 0;
        Ink ink = Ink::Faint;

        bool operator==(const Span&) const = default;
    };

    struct Axis {
        QString label;  ///< A large plot and an exported one show it.
        double low = 0;
        double high = 1;
        bool logarithmic = false;

        bool operator==(const Axis&) const = default;
    };

    QString units;  ///< Beside the title, in place of the axes' labels.
    Axis bottom;
    Axis left;
    QStringList categories;  ///< Replace the bottom axis's numbers at 0, 1, 2 and so on.
    std::vector<Series> series;
    std::vector<Mark> marks;
    std::optional<Mark> band;       ///< Shaded from −at to +at on the left axis.
    std::optional<Mark> threshold;  ///< A line that the pointer drags.
    std::vector<Span> spans;
    bool square = false;  ///< Both axes have one scale.

    bool operator==(const PlotContent&) const = default;

    /// Puts a pinned result's series behind these, named A and B, on axes that hold both.
    void addPinned(const PlotContent& pinned);
};

QColor colourOf(PlotContent::Ink ink, const Colours& inks);

}  // namespace burstlens
