#include "widgets/plot/plot_drawing.h"

#include <qcustomplot.h>

#include <QColor>
#include <QFont>
#include <QList>
#include <QLocale>
#include <QPen>
#include <QSharedPointer>
#include <QString>
#include <algorithm>
#include <cmath>
#include <vector>

#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"

namespace burstlens {
namespace {

using PlotStyle = PlotContent::Style;

QVector<double> toQVector(const std::vector<double>& values) { return {values.begin(), values.end()}; }

QColor translucent(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

/// Ticks at round numbers, written as all numbers in the window are.
class RoundTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        // One tick alone gives no scale.
        for (int count = mTickCount; count <= mTickCount + 4; ++count) {
            step_ = ticksBetween(0, range.size(), count).value(1, range.size());
            if (std::floor(range.upper / step_) > std::ceil(range.lower / step_)) break;
        }
        return step_;
    }

    QString getTickLabel(double tick, const QLocale&, QChar, int) override { return tickText(tick, step_); }

private:
    double step_ = 1;
};

class DecadeTicker : public QCPAxisTickerLog {
protected:
    QString getTickLabel(double tick, const QLocale&, QChar, int) override { return tickText(tick, tick); }
};

class PlotDrawing {
public:
    PlotDrawing(QCustomPlot& plot, const PlotContent& content, const PlotLook& look)
        : plot_(plot), content_(content), look_(look), font_(textFont(11 * look.scale)) {}

    void draw() {
        plot_.clearPlottables();
        plot_.clearItems();
        plot_.setBackground(look_.inks.card);
        plot_.setFont(font_);
        styleAxis(*plot_.xAxis, content_.bottom, look_.isLarge ? 8 : 5);
        styleAxis(*plot_.yAxis, content_.left, look_.isLarge ? 7 : 4);
        nameCategories();
        addShades();
        for (const PlotContent::Series& series : content_.series) addSeries(series);
        for (const PlotContent::Mark& mark : content_.marks)
            addMark(mark, QPen(ink(mark.ink), look_.scale, Qt::DashLine), content_.threshold ? 1 : 0);
        if (content_.threshold)
            addMark(*content_.threshold, QPen(look_.inks.text, 2 * look_.scale), 0)->setColor(look_.inks.text);
        plot_.legend->setVisible(look_.hasLegend && plot_.legend->itemCount() > 0);
        plot_.legend->setFont(font_);
        plot_.legend->setTextColor(look_.inks.text);
        plot_.legend->setBorderPen(Qt::NoPen);
        plot_.legend->setBrush(translucent(look_.inks.card, 200));
    }

private:
    QColor ink(PlotContent::Ink role) const { return colourOf(role, look_.inks); }

    void styleAxis(QCPAxis& axis, const PlotContent::Axis& wanted, int ticks) const {
        axis.setVisible(!content_.series.empty());
        axis.setLabel(look_.isLarge ? wanted.label : QString());
        axis.setScaleType(wanted.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis.setRange(wanted.low, wanted.high);
        axis.setBasePen(Qt::NoPen);
        axis.setTickPen(Qt::NoPen);
        axis.setSubTicks(false);
        axis.setPadding(2);
        axis.setLabelColor(look_.inks.text);
        axis.setLabelFont(textFont(12 * look_.scale));
        axis.setTickLabelColor(look_.inks.dim);
        axis.setTickLabelFont(font_);
        axis.setTickLabelPadding(qRound(4 * look_.scale));
        axis.grid()->setVisible(axis.visible() && (&axis == plot_.yAxis || content_.square));
        axis.grid()->setPen(QPen(look_.inks.line));
        axis.grid()->setZeroLinePen(Qt::NoPen);
        const QSharedPointer<QCPAxisTicker> ticker(wanted.logarithmic ? static_cast<QCPAxisTicker*>(new DecadeTicker)
                                                                      : new RoundTicker);
        ticker->setTickCount(wanted.logarithmic ? 8 : ticks);
        axis.setTicker(ticker);
    }

    /// How many things of a width fit side by side.
    int roomFor(const QString& text) const {
        return std::max(1, static_cast<int>((plot_.width() - 50 * look_.scale) / (widthOf(text, font_) + 8)));
    }

    void nameCategories() const {
        if (content_.categories.isEmpty()) return;
        const auto names = QSharedPointer<QCPAxisTickerText>::create();
        const qsizetype every = 1 + (content_.categories.size() - 1) / roomFor(content_.categories.back());
        for (qsizetype index = 0; index < content_.categories.size(); index += every)
            names->addTick(static_cast<double>(index), content_.categories[index]);
        plot_.xAxis->setTicker(names);
    }

    void addShade(QPointF topLeft, QPointF bottomRight, const QColor& colour) const {
        auto* shade = new QCPItemRect(&plot_);
        shade->topLeft->setCoords(topLeft);
        shade->bottomRight->setCoords(bottomRight);
        shade->setPen(Qt::NoPen);
        shade->setBrush(colour);
    }

    void addShades() const {
        if (const auto& band = content_.band) {
            addShade({content_.bottom.low, band->at}, {content_.bottom.high, -band->at},
                     translucent(ink(band->ink), 70));
            addMark(*band, Qt::NoPen, 0);
        }
        for (const PlotContent::Span& span : content_.spans)
            addShade({span.from, content_.left.high}, {span.to, content_.left.low}, translucent(ink(span.ink), 50));
    }

    QCPItemText* addText(const QString& text, QPointF at, const QColor& colour, Qt::Alignment alignment) const {
        auto* item = new QCPItemText(&plot_);
        item->setText(text);
        item->setFont(font_);
        item->setColor(colour);
        item->setPadding(QMargins(5, 1, 5, 1) * look_.scale);
        item->position->setCoords(at);
        item->setPositionAlignment(alignment);
        return item;
    }

    /// An upright mark's label lies `row` lines of text from the top.
    QCPItemText* addMark(const PlotContent::Mark& mark, const QPen& pen, int row) const {
        const bool isUpright = mark.orientation == Qt::Vertical;
        auto* line = new QCPItemStraightLine(&plot_);
        line->point1->setCoords(isUpright ? QPointF(mark.at, 0) : QPointF(0, mark.at));
        line->point2->setCoords(isUpright ? QPointF(mark.at, 1) : QPointF(1, mark.at));
        line->setPen(pen);
        const QColor colour = mark.ink == PlotContent::Ink::Faint ? look_.inks.dim : ink(mark.ink);
        if (!isUpright) {
            const bool isOnRight = mark.labelOnRight.value_or(false);
            QCPItemText* text =
                addText(mark.label, {}, colour, Qt::AlignBottom | (isOnRight ? Qt::AlignRight : Qt::AlignLeft));
            text->position->setTypeX(QCPItemPosition::ptAxisRectRatio);
            text->position->setCoords(isOnRight ? 1 : 0, mark.at);
            return text;
        }
        const PlotContent::Axis& axis = content_.bottom;
        const double middle = axis.logarithmic ? std::sqrt(axis.low * axis.high) : (axis.low + axis.high) / 2;
        QCPItemText* text =
            addText(QString(row, '\n') + mark.label, {}, colour,
                    Qt::AlignTop | (mark.labelOnRight.value_or(mark.at <= middle) ? Qt::AlignLeft : Qt::AlignRight));
        text->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
        text->position->setCoords(mark.at, 0);
        return text;
    }

    void addLabels(const PlotContent::Series& series, double shift, int besideEachOther) const {
        if (series.labels.isEmpty() || series.labels.size() * besideEachOther > roomFor(series.labels.front())) return;
        for (qsizetype index = 0; index < series.labels.size(); ++index) {
            const double top = series.y[index] + (series.error.empty() ? 0 : std::fmax(0, series.error[index]));
            if (std::isnan(top)) continue;
            const QColor colour = series.ink == PlotContent::Ink::Main ? look_.inks.text : look_.inks.dim;
            addText(series.labels[index], {series.x[index] + shift, top}, colour, Qt::AlignBottom | Qt::AlignHCenter)
                ->setPadding(QMargins(0, 0, 0, 3) * look_.scale);
        }
    }

    /// The columns of several series stand side by side.
    QCPAbstractPlottable* addColumns(const PlotContent::Series& series) {
        const auto count =
            static_cast<int>(std::ranges::count(content_.series, PlotStyle::Columns, &PlotContent::Series::style));
        const double width = 0.64 / count;
        const double shift = width * (columnsAdded_++ - (count - 1) / 2.0);
        QVector<double> places = toQVector(series.x);
        for (double& place : places) place += shift;
        auto* columns = new QCPBars(plot_.xAxis, plot_.yAxis);
        columns->setData(places, toQVector(series.y), true);
        columns->setWidth(0.92 * width);
        columns->setPen(Qt::NoPen);
        columns->setBrush(series.ink == PlotContent::Ink::Pinned ? look_.inks.mute : ink(series.ink));
        addLabels(series, shift, count);
        return columns;
    }

    void addErrors(const PlotContent::Series& series, QCPGraph* graph) const {
        if (series.style != PlotStyle::Band) {
            auto* bars = new QCPErrorBars(plot_.xAxis, plot_.yAxis);
            bars->setDataPlottable(graph);
            bars->setData(toQVector(series.error));
            bars->setPen(ink(series.ink));
            bars->setWhiskerWidth(0);
            bars->setSymbolGap(0);
            return;
        }
        const auto addEdge = [&](double side) {
            QVector<double> values = toQVector(series.y);
            for (qsizetype index = 0; index < values.size(); ++index) values[index] += side * series.error[index];
            QCPGraph* edge = plot_.addGraph();
            edge->setData(toQVector(series.x), values, true);
            edge->setPen(Qt::NoPen);
            return edge;
        };
        QCPGraph* upper = addEdge(1);
        upper->setChannelFillGraph(addEdge(-1));
        upper->setBrush(translucent(ink(series.ink), 55));
    }

    QCPAbstractPlottable* addGraph(const PlotContent::Series& series) const {
        QCPGraph* graph = plot_.addGraph();
        graph->setData(toQVector(series.x), toQVector(series.y), series.style < PlotStyle::Dots);
        // Qt takes very long over a wide line of thousands of points.
        const bool isWide = series.style != PlotStyle::Thin && series.x.size() <= 1100;
        graph->setPen(QPen(ink(series.ink), isWide ? 1.5 * look_.scale : 1));
        if (series.style == PlotStyle::Bars) {
            graph->setLineStyle(QCPGraph::lsStepCenter);
            graph->setPen(Qt::NoPen);
            graph->setBrush(series.ink == PlotContent::Ink::Faint ? look_.inks.mute : ink(series.ink));
            graph->setAntialiasedFill(false);
        } else if (series.style >= PlotStyle::Points) {
            graph->setLineStyle(QCPGraph::lsNone);
            graph->setAdaptiveSampling(false);
            graph->setAntialiasedScatters(series.style == PlotStyle::Points);
            const auto shape = series.style == PlotStyle::Points ? QCPScatterStyle::ssDisc : QCPScatterStyle::ssPlus;
            graph->setScatterStyle(series.style == PlotStyle::Dots ? QCPScatterStyle(QCPScatterStyle::ssSquare, 1)
                                                                   : QCPScatterStyle(shape, 6 * look_.scale));
            if (series.style == PlotStyle::Dots) graph->setPen(QPen(ink(series.ink), 1));
        }
        if (!series.error.empty()) addErrors(series, graph);
        addLabels(series, 0, 1);
        return graph;
    }

    void addSeries(const PlotContent::Series& series) {
        QCPAbstractPlottable* drawn = series.style == PlotStyle::Columns ? addColumns(series) : addGraph(series);
        drawn->setName(series.name);
        if (!series.name.isEmpty()) drawn->addToLegend();
    }

    QCustomPlot& plot_;
    const PlotContent& content_;
    const PlotLook& look_;
    QFont font_;
    int columnsAdded_ = 0;
};

}  // namespace

void drawPlot(QCustomPlot& plot, const PlotContent& content, const PlotLook& look) {
    plot.setAutoAddPlottableToLegend(false);
    plot.axisRect()->setMinimumMargins(QMargins(4, 6, 14, 4) * look.scale);
    PlotDrawing(plot, content, look).draw();
}

}  // namespace burstlens
