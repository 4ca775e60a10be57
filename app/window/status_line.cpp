#include "app/window/status_line.h"

#include <fmt/format.h>

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>
#include <cmath>

#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/window/qt_text.h"
#include "gpu/runtime/parallel.h"
#include "widgets/raster_view.h"

namespace burstlens::window {
namespace {

/// Shorter work shows no progress, which would only flicker.
constexpr int patienceMilliseconds = 250;

QLabel* makeLabel(const char* name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setContentsMargins(6, 0, 6, 0);
    label->setMinimumWidth(1);
    return label;
}

/// The rasters whose values the pointer reads: one, or a colour picture's three.
std::vector<RasterPtr> readoutRasters(const Layer& layer) {
    if (!layer.readout.empty()) return layer.readout;
    std::vector<RasterPtr> rasters;
    for (const LayerChannel* channel : {&layer.colour, &layer.green, &layer.blue}) {
        if (channel->raster) rasters.push_back(multilooked(channel->raster, channel->quantity, layer.looks));
    }
    return rasters;
}

std::string formatValue(float value, bool isDecibels) {
    if (std::isnan(value)) return "no data";
    if (std::abs(value) < 0.01) return roughText(value, 3);
    if (isDecibels) return fixedText(value, 2);
    return fixedText(value, value == std::round(value) ? 0 : 4);
}

std::string valueText(const Layer& layer, int line, int sample, Context& context) {
    std::vector<std::string> values;
    bool firstHasData = false;
    for (const RasterPtr& raster : readoutRasters(layer)) {
        // Reaching one pixel of a zip that is still being inflated could take seconds.
        if (!raster->seeksCheaply()) return "…";
        const float value =
            valueAt(raster, Quantity::Value, line / layer.looks.lines, sample / layer.looks.samples, context);
        if (values.empty()) firstHasData = !std::isnan(value);
        values.push_back(formatValue(value, layer.unit == "dB"));
    }
    std::string text = joined(values);
    if (firstHasData) text += ' ' + layer.unit;
    if (layer.alpha.raster)
        text += fmt::format("  alpha {:.5g}", valueAt(layer.alpha.raster, Quantity::Value, line, sample, context));
    return text;
}

std::string positionText(const Layer& layer, int line, int sample) {
    if (!layer.axes) return fmt::format("Line {}  sample {}", line, sample);
    const auto along = [](const LayerAxis& axis, int index) {
        return fmt::format("{} {}", axis.title, roughText(axis.origin + (index + 0.5) * axis.step, 5));
    };
    return fmt::format("{}  {}", along(layer.axes->first, line), along(layer.axes->second, sample));
}

std::string placeText(const GeoPoint& place) {
    const double longitude = std::remainder(place.longitude, 360.0);
    return fmt::format("{:.5f}° {}  {:.5f}° {}", std::abs(place.latitude), place.latitude < 0 ? 'S' : 'N',
                       std::abs(longitude), longitude < 0 ? 'W' : 'E');
}

/// A pixel's position, its value on each side of a comparison, and its place on the Earth.
std::string readoutText(const Layer& layer, int line, int sample, Context& context) {
    const std::string& title = layer.before ? layer.afterTitle : layer.title;
    std::vector<std::string> parts{positionText(layer, line, sample),
                                   title + ' ' + valueText(layer, line, sample, context)};
    if (layer.before) parts.push_back(layer.before->title + ' ' + valueText(*layer.before, line, sample, context));
    if (layer.onScene && layer.grid.locate) {
        if (const std::optional<GeoPoint> place = layer.grid.locate(line, sample)) parts.push_back(placeText(*place));
    }
    return joined(parts, "    ");
}

QString deviceText(const Device& device) {
    if (device.isCuda()) return toQt(device.name);
    const QString cpu =
        threadLimit() == 1 ? QObject::tr("CPU, 1 thread") : QObject::tr("CPU, %1 threads").arg(threadLimit());
    return QString("%1 (%2)").arg(cpu, device.whyNotCuda.empty() ? QObject::tr("as asked") : toQt(device.whyNotCuda));
}

}  // namespace

StatusLine::StatusLine(Document& document, Workers& workers, LayerView& picture, QWidget* parent)
    : QStatusBar(parent),
      document_(document),
      workers_(workers),
      picture_(picture),
      readout_(makeLabel("readout")),
      activity_(makeLabel("activity")),
      progress_(new QProgressBar),
      cancel_(new QToolButton) {
    QLabel* exports = makeLabel("exports");
    QLabel* timing = makeLabel("timing");
    QLabel* device = makeLabel("device");
    device->setText(tr("Looking for a GPU…"));
    progress_->setFixedWidth(160);
    progress_->setTextVisible(false);
    cancel_->setObjectName("cancel");
    cancel_->setText(tr("Cancel"));
    // The line keeps its height when the button comes.
    auto* strut = new QToolButton;
    strut->setText(" ");
    strut->setFixedWidth(0);
    strut->setFocusPolicy(Qt::NoFocus);
    addPermanentWidget(strut);
    addWidget(readout_, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{exports, activity_, progress_, cancel_, timing, device})
        addPermanentWidget(widget);
    patience_.setSingleShot(true);
    showProgress(false);
    showBusy();

    connect(cancel_, &QToolButton::clicked, &document, &Document::cancel);
    connect(&workers, &Workers::busyChanged, this, &StatusLine::showBusy);
    connect(&patience_, &QTimer::timeout, this, [this] { showProgress(true); });
    connect(&workers, &Workers::progressed, this, [this](const QString& activity, double fraction) {
        activity_->setText(activity);
        progress_->setRange(0, 100);
        progress_->setValue(qRound(100 * fraction));
    });
    connect(&workers, &Workers::deviceReady, this,
            [device](const Device& ready) { device->setText(deviceText(ready)); });
    connect(&picture, &LayerView::frameShown, this, [this, timing](double milliseconds) {
        timing->setText(tr("Frame in %1 ms").arg(milliseconds, 0, 'f', milliseconds < 10 ? 1 : 0));
        probe();
    });
    connect(&picture.view(), &RasterView::pointed, this, [this](QPoint pixel) {
        pixel_ = pixel;
        probe();
    });
    exports->hide();
    connect(&document.exports(), &ExportQueue::changed, this, [this, exports] {
        const QStringList names = document_.exports().unfinished();
        const QString waiting = names.size() > 1 ? tr(", %1 waiting").arg(names.size() - 1) : QString();
        exports->setText(tr("Exporting %1").arg(names.value(0)) + waiting);
        exports->setVisible(!names.isEmpty());
    });
    connect(&document, &Document::exported, this,
            [this](const QString& path) { showMessage(tr("Wrote %1").arg(path), 5000); });
}

void StatusLine::showBusy() {
    if (!workers_.isIdle()) {
        if (!patience_.isActive() && progress_->isHidden()) patience_.start(patienceMilliseconds);
        return;
    }
    patience_.stop();
    showProgress(false);
}

void StatusLine::showProgress(bool shown) {
    for (QWidget* widget : std::initializer_list<QWidget*>{activity_, progress_, cancel_}) widget->setVisible(shown);
    if (shown) return;
    // For the next work, until it reports its own.
    activity_->setText(tr("Working"));
    progress_->setRange(0, 0);
}

void StatusLine::probe() {
    const Layer& layer = picture_.shownLayer();
    const int line = pixel_.y();
    const int sample = pixel_.x();
    if (!layer.colour.raster || !layer.colour.raster->bounds().contains(line, sample)) {
        workers_.cancel(Workers::Probe);
        return readout_->clear();
    }
    workers_.compute(Workers::Probe, [this, layer, line, sample](Context& context, const Workers::Post& post) {
        const std::string text = readoutText(layer, line, sample, context);
        post([this, text] { readout_->setText(toQt(text)); });
    });
}

}  // namespace burstlens::window
