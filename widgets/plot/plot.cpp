#include "widgets/plot/plot.h"

#include <qcustomplot.h>

#include <QDeadlineTimer>
#include <QFont>
#include <QPaintEvent>
#include <QPainter>
#include <QTimer>
#include <QVBoxLayout>
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"
#include "widgets/plot/plot_drawing.h"

namespace burstlens {
namespace {

constexpr double mostPlotZoom = 1e4;

double valueAtShare(const PlotContent::Axis& axis, double share) {
    return axis.logarithmic ? axis.low * std::pow(axis.high / axis.low, share) : std::lerp(axis.low, axis.high, share);
}

/// With enough digits to tell it from its neighbours on screen.
QString readingText(double value, const QCPAxis& axis) {
    if (axis.scaleType() == QCPAxis::stLogarithmic || value == std::round(value)) return numberText(value);
    return tickText(value, axis.range().size() / 100);
}

/// The values of the points between two x, with some room. Bars and columns keep their base.
std::optional<QCPRange> valuesBetween(const PlotContent& content, const QCPRange& shown) {
    double low = qInf();
    double high = -qInf();
    for (const PlotContent::Series& series : content.series) {
        const bool hasBase = series.style == PlotContent::Style::Bars || series.style == PlotContent::Style::Columns;
        for (std::size_t index = 0; index < series.x.size(); ++index) {
            if (!shown.contains(series.x[index]) || !std::isfinite(series.y[index])) continue;
            const double error = series.error.empty() ? 0 : std::fmax(0, series.error[index]);
            low = std::min({low, series.y[index] - error, hasBase ? 0 : low});
            high = std::max(high, series.y[index] + error);
        }
    }
    if (!(high > low)) return std::nullopt;
    return QCPRange(low == 0 ? 0 : low - 0.1 * (high - low), high + 0.2 * (high - low));
}

class PointDot : public QWidget {
public:
    explicit PointDot(QWidget* parent) : QWidget(parent) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(10, 10);
        hide();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        drawKnob(painter, QRectF(rect()).center(), 0.65);
    }
};

}  // namespace

Plot::Plot(const QString& name, const QString& title)
    : plot_(new QCustomPlot(this)), readout_(new TagLabel(name + "-readout", this)), dot_(new PointDot(this)) {
    setObjectName(name);
    setAccessibleName(title);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    plot_->setMinimumSize(1, 1);
    plot_->installEventFilter(this);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setPlottingHint(QCP::phImmediateRefresh, false);  // It is painted with the next frame, not before it.
    plot_->setAttribute(Qt::WA_NoMousePropagation, false);   // Lets a right click reach the menu of the card around it.

    connect(plot_, &QCustomPlot::afterLayout, this, [this] { keepSquare(*plot_); });
    connect(plot_, &QCustomPlot::mouseWheel, this, [this](QWheelEvent* wheel) { zoom(*wheel); });
    connect(plot_, &QCustomPlot::mouseDoubleClick, this, &Plot::showAll);
    connect(plot_, &QCustomPlot::mousePress, this, [this](QMouseEvent* mouse) {
        lastPointer_ = pressedAt_ = mouse->position();
        drag(*mouse);
    });
    connect(plot_, &QCustomPlot::mouseRelease, this, [this](QMouseEvent* mouse) {
        if (mouse->button() == Qt::LeftButton && (mouse->position() - pressedAt_).manhattanLength() < 4)
            pick(pressedAt_);
    });
    connect(plot_, &QCustomPlot::mouseMove, this, [this](QMouseEvent* mouse) {
        mouse->buttons() == Qt::NoButton ? readOut(mouse->position()) : drag(*mouse);
    });
}

void Plot::setContent(PlotContent content) {
    if (content == content_) return;
    if (!content.series.empty() && content.bottom.label != content_.bottom.label) zoom_ = {0, 0, 1, 1};
    content_ = std::move(content);
    plot_->setCursor(content_.threshold ? Qt::SplitHCursor : Qt::CrossCursor);
    hideReadout();
    redraw();
    emit contentChanged();
}

int Plot::pixelOf(double x) const { return qRound(plot_->xAxis->coordToPixel(x)); }

bool Plot::save(const QString& path, const QString& title, bool asPdf) const {
    QCustomPlot paper;
    const QSize page = content_.square ? QSize(480, 480) : QSize(640, 400);
    paper.resize(page);
    drawPlot(paper, content_, {.inks = coloursOf(Theme::Light), .scale = 1.1, .isLarge = true, .hasLegend = true});
    applyZoom(paper);
    paper.plotLayout()->insertRow(0);
    paper.plotLayout()->addElement(0, 0, new QCPTextElement(&paper, title, textFont(15, QFont::DemiBold)));
    connect(&paper, &QCustomPlot::afterLayout, this, [&] { keepSquare(paper); });
    return asPdf ? paper.savePdf(path, page.width(), page.height(), QCP::epNoCosmetic, "Burstlens")
                 : paper.savePng(path, page.width(), page.height(), 3);
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) redraw();
    QWidget::changeEvent(event);
}

void Plot::leaveEvent(QEvent*) {
    hideReadout();
    emit pointed(qQNaN());
}

void Plot::redraw() {
    if (!isVisible()) return;
    drawPlot(*plot_, content_, {.inks = colours(), .scale = scaleOf(font()), .isLarge = height() > 240});
    applyZoom(*plot_);
    replotInTurn();
}

/// A plot takes a few milliseconds to draw. The plots of a new result take turns, so that a frame of the picture never
/// waits for more than one.
void Plot::replotInTurn() {
    constexpr qint64 turnMilliseconds = 4;
    static QDeadlineTimer lastTurn;
    if (std::exchange(isOutdated_, true)) return;
    lastTurn.setRemainingTime(lastTurn.remainingTime() + turnMilliseconds);
    QTimer::singleShot(static_cast<int>(lastTurn.remainingTime()), Qt::PreciseTimer, this, &Plot::replotIfOutdated);
}

void Plot::replotIfOutdated() {
    if (std::exchange(isOutdated_, false)) plot_->replot(QCustomPlot::rpQueuedRefresh);
}

/// A plot that is painted before its turn, as for a screenshot, is drawn at once.
bool Plot::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Paint) replotIfOutdated();
    return false;
}

void Plot::applyZoom(QCustomPlot& plot) const {
    plot.xAxis->setRange(valueAtShare(content_.bottom, zoom_.left()), valueAtShare(content_.bottom, zoom_.right()));
    plot.yAxis->setRange(valueAtShare(content_.left, zoom_.top()), valueAtShare(content_.left, zoom_.bottom()));
    // Unless the user has zoomed upwards too, the left axis follows what is in view.
    if (content_.square || zoom_.width() == 1 || zoom_.height() < 1) return;
    if (const auto values = valuesBetween(content_, plot.xAxis->range())) plot.yAxis->setRange(*values);
}

void Plot::keepSquare(QCustomPlot& plot) const {
    if (!content_.square) return;
    applyZoom(plot);
    const bool isWide = plot.axisRect()->width() > plot.axisRect()->height();
    (isWide ? plot.xAxis : plot.yAxis)->setScaleRatio(isWide ? plot.yAxis : plot.xAxis);
}

void Plot::setZoom(QRectF shown) {
    shown.setSize(shown.size().boundedTo({1, 1}));
    shown.moveTo(std::clamp(shown.left(), 0.0, 1 - shown.width()), std::clamp(shown.top(), 0.0, 1 - shown.height()));
    zoom_ = shown;
    hideReadout();
    applyZoom(*plot_);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

/// Along the bottom axis, or with Ctrl along the left one. A square plot zooms along both.
void Plot::zoom(const QWheelEvent& wheel) {
    const QRectF frame = plot_->axisRect()->rect();
    const double factor = std::pow(0.8, wheel.angleDelta().y() / 120.0);
    const bool isUpright = wheel.modifiers().testFlag(Qt::ControlModifier);
    const QSizeF size = QSizeF(zoom_.width() * (content_.square || !isUpright ? factor : 1),
                               zoom_.height() * (content_.square || isUpright ? factor : 1))
                            .expandedTo({1 / mostPlotZoom, 1 / mostPlotZoom});
    const QPointF share((wheel.position().x() - frame.left()) / frame.width(),
                        (frame.bottom() - wheel.position().y()) / frame.height());
    setZoom({zoom_.topLeft() +
                 QPointF(share.x() * (zoom_.width() - size.width()), share.y() * (zoom_.height() - size.height())),
             size});
}

void Plot::drag(const QMouseEvent& mouse) {
    const QPointF moved = mouse.position() - std::exchange(lastPointer_, mouse.position());
    if (content_.threshold && mouse.buttons().testFlag(Qt::LeftButton)) {
        // The line comes to the pointer, so it need not be hit.
        emit thresholdDragged(plot_->xAxis->pixelToCoord(mouse.position().x()));
    } else if (mouse.buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton)) {
        setZoom(zoom_.translated(-moved.x() * zoom_.width() / plot_->axisRect()->width(),
                                 moved.y() * zoom_.height() / plot_->axisRect()->height()));
    }
}

void Plot::pick(QPointF pointer) {
    constexpr double reachPixels = 14;
    constexpr double pointsLead = 4;  // A point wins over the lines that end in it.
    std::optional<std::size_t> nearest;
    double least = reachPixels;
    for (std::size_t index = 0; index < content_.series.size(); ++index) {
        const PlotContent::Series& series = content_.series[index];
        const auto placeOf = [&](std::size_t at) {
            return QCPVector2D(plot_->xAxis->coordToPixel(series.x[at]), plot_->yAxis->coordToPixel(series.y[at]));
        };
        const bool isLine = series.style == PlotContent::Style::Line || series.style == PlotContent::Style::Thin;
        for (std::size_t at = isLine ? 1 : 0; at < series.x.size(); ++at) {
            const double distance =
                isLine ? std::sqrt(QCPVector2D(pointer).distanceSquaredToLine(placeOf(at - 1), placeOf(at)))
                       : (QCPVector2D(pointer) - placeOf(at)).length() - pointsLead;
            if (!(distance < least)) continue;
            least = distance;
            nearest = index;
        }
    }
    if (nearest) emit seriesClicked(*nearest);
}

void Plot::hideReadout() {
    readout_->setTag({});
    dot_->hide();
}

void Plot::readOut(QPointF pointer) {
    const PlotContent::Series* nearest = nullptr;
    std::size_t at = 0;
    double least = qInf();
    for (const PlotContent::Series& series : content_.series) {
        for (std::size_t index = 0; index < series.x.size(); ++index) {
            const QPointF apart =
                QPointF(plot_->xAxis->coordToPixel(series.x[index]), plot_->yAxis->coordToPixel(series.y[index])) -
                pointer;
            // A curve is read straight above or below the pointer, and the height only chooses between curves.
            const double distance = std::abs(apart.x()) + std::abs(apart.y()) * (content_.square ? 1 : 1e-4);
            const bool isEmptyBar = series.style == PlotContent::Style::Bars && series.y[index] == 0;
            if (!(distance + (isEmptyBar ? 0.1 : 0) < least)) continue;
            least = distance + (isEmptyBar ? 0.1 : 0);
            nearest = &series;
            at = index;
        }
    }
    if (nearest == nullptr) return;

    const double x = nearest->x[at];
    const QString place = content_.categories.value(qRound(x), readingText(x, *plot_->xAxis));
    const QString name = nearest->name.isEmpty() ? "" : nearest->name + ' ';
    readout_->setTag(Tag::naming(name + readingText(nearest->y[at], *plot_->yAxis), tr("at %1").arg(place)));
    const QSize size = readout_->sizeHint();
    const QPoint point(pixelOf(x), qRound(plot_->yAxis->coordToPixel(nearest->y[at])));
    readout_->setGeometry({QPoint(std::clamp(point.x() - size.width() / 2, 0, std::max(0, width() - size.width())),
                                  std::clamp(point.y() - size.height() - 6, 0, std::max(0, height() - size.height()))),
                           size});
    dot_->move(point - dot_->rect().center());
    dot_->show();
    emit pointed(x);
}

}  // namespace burstlens
