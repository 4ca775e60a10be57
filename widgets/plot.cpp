#include "widgets/plot.h"

#include <qcustomplot.h>

#include "widgets/theme.h"

namespace burstlens {
namespace {

QVector<double> toQt(const std::vector<double>& values) { return {values.begin(), values.end()}; }

QColor translucent(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

}  // namespace

Plot::Plot(const QString& name, QWidget* parent) : QWidget(parent), plot_(new QCustomPlot(this)) {
    setObjectName(name);
    setAccessibleName(name);
    setMinimumSize(170, 130);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    plot_->setLocale(QLocale::c());
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setAttribute(Qt::WA_NoMousePropagation, false);  // Lets a right click reach this widget's menu.
    plot_->setAutoAddPlottableToLegend(false);
    plot_->legend->setBorderPen(Qt::NoPen);
    plot_->legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    plot_->legend->setMargins({4, 0, 4, 0});
    // The line comes to the pointer, so it need not be hit.
    const auto drag = [this](QMouseEvent* event) {
        if (threshold_ && event->buttons().testFlag(Qt::LeftButton))
            emit thresholdDragged(plot_->xAxis->pixelToCoord(event->position().x()));
    };
    connect(plot_, &QCustomPlot::afterLayout, this, [this] {
        if (!content_.square) return;
        const bool wide = plot_->axisRect()->width() > plot_->axisRect()->height();
        plot_->xAxis->setRange(content_.bottom.low, content_.bottom.high);
        plot_->yAxis->setRange(content_.left.low, content_.left.high);
        (wide ? plot_->xAxis : plot_->yAxis)->setScaleRatio(wide ? plot_->yAxis : plot_->xAxis);
    });
    connect(plot_, &QCustomPlot::mousePress, this, drag);
    connect(plot_, &QCustomPlot::mouseMove, this, drag);
    rebuild();
}

void Plot::setContent(PlotContent content) {
    content_ = std::move(content);
    rebuild();
}

void Plot::setThreshold(double at, const QString& label) {
    threshold_ = {Qt::Vertical, at, label, PlotContent::Ink::Second};
    plot_->setCursor(Qt::SplitHCursor);
    rebuild();
}

int Plot::pixelOf(double x) const { return qRound(plot_->xAxis->coordToPixel(x)); }

bool Plot::isOnScreen() const { return !plot_->visibleRegion().isEmpty(); }

bool Plot::save(const QString& path, bool asPdf) const {
    Plot paper(objectName());
    paper.threshold_ = threshold_;
    paper.content_ = content_;
    paper.setPalette(paletteOf(Theme::Light));
    paper.rebuild();
    const QSize page = content_.square ? QSize(480, 480) : QSize(640, 400);
    return asPdf ? paper.plot_->savePdf(path, page.width(), page.height(), QCP::epNoCosmetic, "Burstlens")
                 : paper.plot_->savePng(path, page.width(), page.height(), 3);
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) rebuild();
    QWidget::changeEvent(event);
}

QColor Plot::colourOf(PlotContent::Ink ink) const {
    const bool dark = palette().base().color().lightness() < 128;
    switch (ink) {
        case PlotContent::Ink::Main: return dark ? 0x5AA9F5 : 0x1F6FC4;
        case PlotContent::Ink::Second: return dark ? 0xFFA23E : 0xD2660A;
        case PlotContent::Ink::Good: return dark ? 0x56C98A : 0x1B8A4F;
        case PlotContent::Ink::Bad: return dark ? 0xFF6B6B : 0xC62828;
        default: return palette().placeholderText().color();
    }
}

void Plot::styleAxes() {
    const QColor ink = palette().text().color();
    const QPen line(translucent(ink, 110));
    QFont small = font();
    small.setPointSizeF(0.9 * small.pointSizeF());
    plot_->setFont(small);
    plot_->setBackground(palette().base());
    plot_->legend->setFont(small);
    plot_->legend->setTextColor(ink);
    plot_->legend->setBrush(translucent(palette().base().color(), 200));
    for (const auto& [axis, wanted] :
         {std::pair(plot_->xAxis, &content_.bottom), std::pair(plot_->yAxis, &content_.left),
          std::pair(plot_->yAxis2, &content_.right), std::pair(plot_->xAxis2, &content_.top)}) {
        axis->setVisible(!wanted->label.isEmpty());
        axis->setLabel(wanted->label);
        axis->setScaleType(wanted->logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis->setRange(wanted->low, wanted->high);
        axis->setBasePen(line);
        axis->setTickPen(line);
        axis->setSubTicks(false);
        axis->setLabelColor(ink);
        axis->setTickLabelColor(ink);
        axis->setLabelFont(small);
        axis->setTickLabelFont(small);
        axis->setLabelPadding(2);
        axis->setNumberFormat("g");
        axis->grid()->setVisible(axis->visible() && (axis == plot_->xAxis || axis == plot_->yAxis));
        axis->grid()->setPen(QPen(translucent(ink, 24)));
        axis->grid()->setZeroLinePen(Qt::NoPen);
        const QSharedPointer<QCPAxisTicker> ticker(wanted->logarithmic ? new QCPAxisTickerLog : new QCPAxisTicker);
        ticker->setTickCount(wanted->logarithmic ? 8 : 4);
        axis->setTicker(ticker);
    }
    if (content_.categories.isEmpty()) return;
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    const qsizetype every = (content_.categories.size() + 4) / 5;
    for (qsizetype i = 0; i < content_.categories.size(); i += every)
        names->addTick(static_cast<double>(i), content_.categories[i]);
    plot_->xAxis->setTicker(names);
}

void Plot::addSeries(const PlotContent::Series& series) {
    QCPAxis* values = series.onRightAxis ? plot_->yAxis2 : plot_->yAxis;
    const QColor colour = colourOf(series.ink);
    QCPGraph* graph = plot_->addGraph(plot_->xAxis, values);
    graph->setData(toQt(series.x), toQt(series.y), series.style < PlotContent::Style::Dots);
    graph->setPen(QPen(colour, series.style == PlotContent::Style::Line ? 1.5 : 1));
    if (series.style == PlotContent::Style::Bars) {
        graph->setLineStyle(QCPGraph::lsStepCenter);
        graph->setBrush(translucent(colour, series.ink == PlotContent::Ink::Faint ? 50 : 130));
    } else if (series.style != PlotContent::Style::Line && series.style != PlotContent::Style::Thin) {
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setAdaptiveSampling(false);
        graph->setAntialiasedScatters(series.style == PlotContent::Style::Points);
        graph->setScatterStyle(series.style == PlotContent::Style::Points ? QCPScatterStyle(QCPScatterStyle::ssDisc, 6)
                               : series.style == PlotContent::Style::Dots
                                   ? QCPScatterStyle(QCPScatterStyle::ssSquare, 1)
                                   : QCPScatterStyle(QCPScatterStyle::ssPlus, 6));
    }
    graph->setName(series.name);
    if (!series.name.isEmpty()) graph->addToLegend();
    if (series.error.empty()) return;
    auto* bars = new QCPErrorBars(plot_->xAxis, values);
    bars->setDataPlottable(graph);
    bars->setData(toQt(series.error));
    bars->setPen(colour);
    bars->setSymbolGap(0);
}

std::pair<QCPItemStraightLine*, QCPItemText*> Plot::addMark(const PlotContent::Mark& mark) {
    const bool vertical = mark.orientation == Qt::Vertical;
    auto* line = new QCPItemStraightLine(plot_);
    line->point1->setCoords(vertical ? QPointF(mark.at, 0) : QPointF(0, mark.at));
    line->point2->setCoords(vertical ? QPointF(mark.at, 1) : QPointF(1, mark.at));
    line->setPen(QPen(colourOf(mark.ink), 1, Qt::DashLine));
    auto* text = new QCPItemText(plot_);
    text->setText(mark.label);
    text->setFont(plot_->font());
    text->setColor(colourOf(mark.ink));
    text->setPadding({5, 1, 5, 1});
    if (vertical) {
        const bool nearRight = content_.bottom.logarithmic
                                   ? mark.at * mark.at > content_.bottom.low * content_.bottom.high
                                   : mark.at > plot_->xAxis->range().center();
        text->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
        text->position->setCoords(mark.at, threshold_ || plot_->legend->visible() ? 0.14 : 0);
        text->setPositionAlignment(Qt::AlignTop |
                                   (!mark.labelOnRight.value_or(!nearRight) ? Qt::AlignRight : Qt::AlignLeft));
    } else {
        text->position->setTypeX(QCPItemPosition::ptAxisRectRatio);
        text->position->setCoords(0, mark.at);
        text->setPositionAlignment(Qt::AlignBottom | Qt::AlignLeft);
    }
    return {line, text};
}

void Plot::rebuild() {
    plot_->clearPlottables();
    plot_->clearItems();
    styleAxes();
    if (const auto& band = content_.band) {
        addMark(*band).first->setVisible(false);
        auto* shade = new QCPItemRect(plot_);
        shade->topLeft->setCoords(content_.bottom.low, band->at);
        shade->bottomRight->setCoords(content_.bottom.high, -band->at);
        shade->setPen(Qt::NoPen);
        shade->setBrush(translucent(colourOf(band->ink), 60));
    }
    for (const PlotContent::Span& span : content_.spans) {
        auto* shade = new QCPItemRect(plot_);
        shade->topLeft->setCoords(span.from, content_.left.high);
        shade->bottomRight->setCoords(span.to, content_.left.low);
        shade->setPen(Qt::NoPen);
        shade->setBrush(translucent(colourOf(span.ink), 45));
    }
    for (const PlotContent::Series& series : content_.series) addSeries(series);
    plot_->legend->setVisible(plot_->legend->itemCount() > 0);
    for (const PlotContent::Mark& mark : content_.marks) addMark(mark);
    if (threshold_ && !content_.series.empty()) {
        const auto [line, text] = addMark(*threshold_);
        line->setPen(QPen(colourOf(threshold_->ink), 2));
        text->position->setCoords(threshold_->at, 0);
        text->setBrush(palette().base());
        line->setLayer("axes");
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

}  // namespace burstlens
