#pragma once

#include <QWidget>
#include <optional>
#include <vector>

class QCustomPlot;
class QCPItemStraightLine;
class QCPItemText;

namespace burstlens {

/// What a plot shows, as plain data.
struct PlotContent {
    /// The x of dots and crosses may come in any order, and that of the others rises.
    enum class Style { Line, Points, Bars, Thin, Dots, Crosses };
    /// Roles, which each theme gives colours.
    enum class Ink { Main, Second, Good, Faint, Bad };

    struct Series {
        Style style = Style::Line;
        Ink ink = Ink::Main;
        std::vector<double> x;
        std::vector<double> y;  ///< NaN leaves a gap.
        std::vector<double> error;
        bool onRightAxis = false;
        QString name;  ///< For the legend.
    };
    /// A labelled line across the plot.
    struct Mark {
        Qt::Orientation orientation = Qt::Horizontal;
        double at = 0;
        QString label;
        Ink ink = Ink::Faint;
        std::optional<bool> labelOnRight;  ///< By default, on the side with more room.
    };
    /// Shaded from top to bottom.
    struct Span {
        double from = 0;
        double to = 0;
        Ink ink = Ink::Faint;
    };
    struct Axis {
        QString label;  ///< The right and the top axis are hidden without one.
        double low = 0;
        double high = 1;
        bool logarithmic = false;
    };

    Axis bottom;
    Axis left;
    Axis right;
    Axis top;
    QStringList categories;  ///< Replace the bottom axis's numbers at 0, 1, 2 and so on.
    std::vector<Series> series;
    std::vector<Mark> marks;
    std::optional<Mark> band;  ///< Shaded from −at to +at on the left axis.
    std::vector<Span> spans;
    bool square = false;  ///< Both axes have one scale.
};

/// A QCustomPlot in the theme's colours, with an optional threshold line that the pointer drags.
class Plot : public QWidget {
    Q_OBJECT

public:
    explicit Plot(const QString& name, QWidget* parent = nullptr);

    void setContent(PlotContent content);
    const PlotContent& content() const { return content_; }
    /// Shows the line. Emits nothing.
    void setThreshold(double at, const QString& label);
    /// Where a value of the bottom axis lies in the widget.
    int pixelOf(double x) const;
    /// False behind another tab or dock.
    bool isOnScreen() const;
    /// As it is on screen, but on white. False if the file cannot be written.
    bool save(const QString& path, bool asPdf) const;

signals:
    void thresholdDragged(double at);

protected:
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void styleAxes();
    void addSeries(const PlotContent::Series& series);
    std::pair<QCPItemStraightLine*, QCPItemText*> addMark(const PlotContent::Mark& mark);
    QColor colourOf(PlotContent::Ink ink) const;

    QCustomPlot* plot_;
    PlotContent content_;
    std::optional<PlotContent::Mark> threshold_;
};

}  // namespace burstlens
