#include "app/window/tabs/spectrogram/cursor_editor.h"

#include <cmath>

#include "app/inspections/spectrogram/settings.h"
#include "app/inspections/spectrogram/spectrogram_inspection.h"

namespace burstlens::window {
namespace {

using inspections::Interval;
using inspections::SpectrogramSettings;

constexpr double flatDrag = 3;

/// Rounds the ends to a thousandth of the length or finer, so that they read well in a box and in a command.
Interval roundedEnds(Interval interval) {
    const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(interval.length()))), 0, 15);
    const auto rounded = [decimals](double value) { return parseNumber(fixedText(value, decimals)).value_or(value); };
    return {rounded(interval.from), rounded(interval.to)};
}

Interval atLeast(Interval interval, double length) {
    return interval.length() >= length ? interval
                                       : Interval{interval.middle() - length / 2, interval.middle() + length / 2};
}

}  // namespace

QRectF placeInScene(const inspections::TimeFrequencyBox& box, const inspections::SpectrogramScene& scene) {
    return {QPointF(scene.xOf(box.time.from), scene.yOf(box.frequency.to)),
            QPointF(scene.xOf(box.time.to), scene.yOf(box.frequency.from))};
}

CursorEditor::CursorEditor(const TabParts& parts)
    : QObject(parts.home),
      document_(parts.document),
      picture_(parts.picture),
      cursors_(new Cursors(&parts.picture.view(), [this](Qt::Orientation along, double from, double to) {
          return distanceText(along, from, to);
      })) {
    connect(cursors_, &Cursors::dragged, this, &CursorEditor::selectInScene);
    connect(&document_, &Document::dataChanged, this, &CursorEditor::follow);
    for (const auto changed : {&Document::inspectionChanged, &Document::parametersChanged})
        connect(&document_, changed, this, &CursorEditor::follow);
    connect(&picture_, &LayerView::projectionChanged, this, &CursorEditor::follow);
    parts.shapes.offerShapesTo([this](const QRectF& place) {
        // A drag along one axis measures along that alone.
        const QRectF dragged = picture_.view().transform().toWidget(place);
        Qt::Orientations along = Qt::Horizontal | Qt::Vertical;
        if (dragged.height() < flatDrag && dragged.width() > 10 * flatDrag) along = Qt::Horizontal;
        if (dragged.width() < flatDrag && dragged.height() > 10 * flatDrag) along = Qt::Vertical;
        selectInScene(place, along);
        return scene_.has_value();
    });
}

void CursorEditor::follow() {
    scene_.reset();
    if (&document_.inspection() == &inspections::spectrogramInspection() && document_.canInspect())
        scene_.emplace(*document_.data()->input.recording());
    cursors_->setVisible(scene_ && picture_.view().isTimeline());
    if (!scene_) return;
    const auto& settings = document_.parameters().as<SpectrogramSettings>();
    const inspections::TimeFrequencyBox whole = scene_->whole();
    Qt::Orientations measured;
    measured.setFlag(Qt::Horizontal, settings.time.has_value()).setFlag(Qt::Vertical, settings.frequency.has_value());
    cursors_->setPlace(
        placeInScene({settings.time.value_or(whole.time), settings.frequency.value_or(whole.frequency)}, *scene_),
        measured);
}

void CursorEditor::selectInScene(const QRectF& place, Qt::Orientations along) {
    if (!scene_) return;
    select({.time = {scene_->secondsAt(place.left()), scene_->secondsAt(place.right())},
            .frequency = {scene_->hertzAt(place.bottom()), scene_->hertzAt(place.top())}},
           along);
}

void CursorEditor::select(const inspections::TimeFrequencyBox& box, Qt::Orientations along) {
    if (!scene_) return;
    const Interval time = roundedEnds(atLeast(box.time, 2 * scene_->secondsAt(1)));
    const Interval frequency = roundedEnds(atLeast(box.frequency, scene_->hertzPerPixel()));
    document_.edit<SpectrogramSettings>([&](SpectrogramSettings& settings) {
        if (along.testFlag(Qt::Horizontal) && time.length() > 0) settings.time = time;
        if (along.testFlag(Qt::Vertical) && frequency.length() > 0) settings.frequency = frequency;
    });
}

void CursorEditor::clear() {
    if (!scene_) return;
    document_.edit<SpectrogramSettings>(
        [](SpectrogramSettings& settings) { settings.time = settings.frequency = std::nullopt; });
}

void CursorEditor::zoomToCursors() {
    RasterView& view = picture_.view();
    const QRectF place = cursors_->place();
    // Some bins on each side stay in view, however narrow the band.
    const double down = std::max(place.height() / 2, view.sceneRect().height() / 64);
    const QRectF around = place.adjusted(-place.width() / 2, -down, place.width() / 2, down) & view.sceneRect();
    if (scene_ && !around.isEmpty()) view.zoomTo(around);
}

QString CursorEditor::distanceText(Qt::Orientation along, double from, double to) const {
    if (!scene_) return {};
    return toQt(along == Qt::Horizontal ? scene_->scaledTime(scene_->secondsAt(to - from)).text()
                                        : scene_->scaledFrequency((to - from) * scene_->hertzPerPixel()).text());
}

}  // namespace burstlens::window
