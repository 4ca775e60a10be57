#include "app/window/gallery/limit_panel.h"

#include <QVBoxLayout>

#include "app/window/qt_text.h"
#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"

namespace burstlens::window {
namespace {

constexpr int limitBins = 54;

}  // namespace

LimitPanel::LimitPanel() : column_(new QVBoxLayout(this)) { column_->setContentsMargins({}); }

void LimitPanel::showSpread(const qa::Spread& spread, double own) {
    const qa::Measure& measure = *spread.measure;
    const double unit = measure.shownPerUnit();
    if (std::exchange(measure_, &measure) != &measure) {
        delete slider_;
        slider_ = new ValueSlider("limit", measure.worse > 0 ? tr("Highest allowed") : tr("Lowest allowed"), {},
                                  measure.isShare ? "%" : "");
        slider_->track().setToolTip(tr("Drag to try another limit. A double click goes back to the check's own."));
        column_->addWidget(slider_);
        connect(&slider_->track(), &QSlider::sliderReleased, this, &LimitPanel::dragEnded, Qt::QueuedConnection);
        connect(slider_, &ValueSlider::edited, this,
                [this, unit](double value) { emit limitChosen(measure_->name, value / unit); });
        connect(slider_, &ValueSlider::resetWanted, this, [this] { emit limitChosen(measure_->name, std::nullopt); });
    }
    // The axis must not move under the pointer.
    if (!isDragged()) axisEnd_ = spread.axisEnd;
    const double end = axisEnd_ * unit;
    const auto failing = std::ranges::count_if(spread.values, [&](double value) { return spread.isBeyond(value); });
    if (!isDragged())
        slider_->setScale({.maximum = 1000 * end,
                           .decimals = measure.isCount() ? 0 : std::max(0, 2 - qFloor(std::log10(end))),
                           .sliderMost = end});
    slider_->setValue(std::max(0.0, spread.limit.value_or(measure.worse > 0 ? spread.axisEnd : 0)) * unit);

    Distribution bars{.keepsAbove = measure.worse < 0,
                      .kept = failing == 1 ? tr("1 item beyond") : tr("%1 items beyond").arg(failing),
                      .marks = {{own * unit, tr("This item"), true}, {spread.median * unit, tr("Median")}},
                      .cutsFaults = true};
    qa::Spread onAxis = spread;
    onAxis.axisEnd = axisEnd_;
    for (const int count : onAxis.counts(limitBins)) {
        bars.x.push_back((static_cast<double>(bars.x.size()) + 0.5) * end / limitBins);
        // One outlier among a thousand must still show.
        bars.heights.push_back(std::sqrt(count));
    }
    slider_->track().setDistribution(bars);
}

class MeasureRows::Row : public QAbstractButton {
public:
    explicit Row(const qa::Measure& own) : measure(own) {
        setObjectName(QString("measure-") + measure.name);
        setText(measure.title);
        setAccessibleName(measure.title);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setFixedHeight(44);
    }

    const qa::Measure& measure;
    qa::Spread spread;
    double value = 0;
    qa::Standing standing = qa::Standing::Pass;

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        if (hasKeyboardFocus(*this)) drawFocusRing(painter, rect());
        drawIcon(painter, {0, 2, 14, 18}, iconOf(standing), 14, Verdict{verdictKindOf(standing)}.ink());
        const QRectF line(20, 2, width() - 20, 18);
        const double used = drawLine(painter, line, typeset(toQt(measure.text(value))), textFont(12, QFont::Medium),
                                     colours().text, Qt::AlignRight);
        drawLine(painter, line.adjusted(0, 0, -used - 8, 0), text(), textFont(12), colours().text);

        const QRectF axis(4, 22, width() - 8, 14);
        const std::vector<int> counts = spread.counts(limitBins);
        const double pitch = axis.width() / limitBins;
        const double peak = std::ranges::max(counts);
        for (int bin = 0; bin < limitBins; ++bin) {
            const double height = std::ceil(axis.height() * std::sqrt(counts[bin] / peak));
            painter.fillRect(QRectF(axis.left() + bin * pitch, axis.bottom() - height, pitch - 1, height),
                             colours().mute);
        }
        painter.fillRect(QRectF(axis.left(), axis.bottom(), axis.width(), 1), colours().mute);
        const double x = axis.left() + axis.width() * std::min(1.0, std::abs(value) / spread.axisEnd);
        fillRounded(painter, {x - 4, axis.bottom() - 4, 8, 8}, 4, colours().accent);
    }
};

MeasureRows::MeasureRows() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    for (const qa::Measure& measure : qa::allMeasures()) {
        Row* row = rows_.emplace_back(new Row(measure));
        column->addWidget(row);
        row->hide();
        connect(row, &QAbstractButton::clicked, this, [this, &measure] { emit chosen(measure.name); });
    }
}

void MeasureRows::showMeasures(const qa::QaItem& item, const std::vector<qa::Spread>& spreads) {
    for (Row* row : rows_) {
        const auto spread = std::ranges::find(spreads, &row->measure, &qa::Spread::measure);
        row->setVisible(spread != spreads.end());
        if (spread == spreads.end()) continue;
        row->spread = *spread;
        row->value = item.measures.at(row->measure.name);
        row->standing = spread->isBeyond(std::abs(row->value)) ? qa::Standing::NotJudged : qa::Standing::Pass;
        if (std::ranges::count(item.faultyMeasures, row->measure.name) > 0) row->standing = item.standing();
        row->setToolTip(
            row->standing == qa::Standing::NotJudged
                ? tr("%1 It lies beyond the limit, but another cause explains that.").arg(row->measure.meaning)
                : tr("%1 Click to see and change its limit.").arg(row->measure.meaning));
        row->update();
    }
}

}  // namespace burstlens::window
