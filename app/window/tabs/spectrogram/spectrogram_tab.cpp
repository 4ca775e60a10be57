#include "app/window/tabs/spectrogram/spectrogram_tab.h"

#include <QComboBox>
#include <QDir>
#include <QFileInfo>

#include "app/inspections/spectrogram/findings.h"
#include "app/window/menus/save_dialog.h"
#include "app/window/tabs/plots.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {
namespace {

using inspections::SpectrogramFindings;
using inspections::SpectrogramSettings;

constexpr int longestAnnotationName = 40;

QString scaledText(const inspections::Scaled& scaled) {
    return decimalText(scaled.value, scaled.decimals) + ' ' + toQt(scaled.unit);
}

/// Power over one of the scene's axes, in that axis's unit.
PlotContent powerAlong(const LayerAxis& axis, double unitsPerValue, inspections::Curve curve) {
    for (double& x : curve.x) x *= unitsPerValue;
    const QString title = toQt(axis.title);
    const QString unit = title.contains('(') ? title.section('(', 1).chopped(1) : title.toLower();
    return {.units = QObject::tr("dBFS against %1").arg(unit),
            .bottom = axisAround(title, {&curve.x}, 0),
            .left = axisAround(QObject::tr("Power (dBFS)"), {&curve.y}),
            .series = {{.style = PlotContent::Style::Thin, .x = curve.x, .y = curve.y}}};
}

PlotContent selectedSpectrumPlot(const SpectrogramFindings& found) {
    const LayerAxis axis = found.scene.frequencyAxis();
    const double scale = -axis.step / found.scene.hertzPerPixel();
    PlotContent content = powerAlong(axis, scale, found.signal ? found.signal->spectrum : found.surveyedSpectrum);
    if (!found.selection) {
        content.units += QObject::tr(", sampled");
    } else if (const inspections::Interval band = found.selection->band;
               band != found.scene.bandOf(found.selection->stretch)) {
        content.spans.push_back({.from = scale * band.from, .to = scale * band.to, .ink = PlotContent::Ink::Main});
    }
    return content;
}

PlotContent bandPowerPlot(const SpectrogramFindings& found) {
    if (!found.signal) return {};
    const LayerAxis axis = found.scene.timeAxis();
    const double scale = axis.step / found.scene.secondsAt(1);
    PlotContent content = powerAlong(axis, scale, found.signal->envelope);
    if (const auto& burst = found.signal->burst)
        content.spans.push_back({.from = scale * burst->from, .to = scale * burst->to, .ink = PlotContent::Ink::Main});
    return content;
}

FactList::Rows cursorRows(const SpectrogramFindings& found) {
    if (!found.selection) return {};
    const inspections::SpectrogramScene& scene = found.scene;
    const inspections::Interval time = scene.timeOf(found.selection->samples);
    const inspections::Interval band = found.selection->band;
    return {{QObject::tr("Duration"), scaledText(scene.scaledTime(time.length()))},
            {QObject::tr("Bandwidth"), scaledText(scene.scaledFrequency(band.length()))},
            {QObject::tr("Start, centre"), scaledText(scene.scaledTime(time.from, time.length() / 1e2)) + ",  " +
                                               scaledText(scene.scaledFrequency(band.middle(), band.length() / 1e2))}};
}

void describeSignal(const inspections::SignalMeasurement& signal, const inspections::SpectrogramScene& scene,
                    Answer& answer) {
    answer.quantity = signal.burst ? QObject::tr("Strongest burst's frequency") : QObject::tr("Signal's frequency");
    answer.value = signal.frequencyHz;
    answer.number = QObject::tr("No estimate");
    if (signal.frequencyHz) {
        const inspections::Scaled frequency = scene.scaledFrequency(*signal.frequencyHz, signal.binHz / 10);
        answer.number = decimalText(frequency.value, frequency.decimals);
        answer.aside = toQt(frequency.unit);
    }
    if (const auto& burst = signal.burst) {
        answer.facts = {
            {QObject::tr("Burst starts at"), scaledText(scene.scaledTime(burst->from, signal.timeResolution))},
            {QObject::tr("Burst lasts"), scaledText(scene.scaledTime(burst->length(), signal.timeResolution))}};
    } else {
        answer.facts = {{QObject::tr("Burst edges"), QObject::tr("None between the cursors")},
                        {QObject::tr("Mean power"), decimalText(signal.powerDb, 1) + " dBFS"}};
    }
    answer.facts.push_back(
        {signal.isBandUnresolved() ? QObject::tr("99 % bandwidth, at most") : QObject::tr("99 % bandwidth"),
         signal.occupied ? scaledText(scene.scaledFrequency(signal.occupied->length(), signal.binHz / 10))
                         : QObject::tr("No estimate")});
}

bool haveSameLimits(const SpectrogramSettings& settings, Range limits) {
    return settings.powerMin == double{limits.low} && settings.powerMax == double{limits.high};
}

}  // namespace

SpectrogramTab::SpectrogramTab(const TabParts& parts)
    : Tab(parts, tr("Recording"),
          {inspections::fftSizeFlag, inspections::powerMaxFlag, inspections::powerMinFlag, "detector", "narrow"}),
      cursors_(new CursorEditor(parts)),
      cursorFacts_(new FactList),
      annotations_(new TableView("annotations", tr("Annotations"), {"start_s", "centre_mhz"})) {
    addCursorCard();
    addPlot<SpectrogramFindings>("recording-spectrum", tr("Spectrum"), selectedSpectrumPlot, 2);
    addPlot<SpectrogramFindings>("band-power", tr("Power in the band"), bandPowerPlot, 2);
    powerCard_ = cards().back();
    annotationCard_ = addCard(tr("Annotations"), annotations_, 1.5);
    for (Card* card : {cursorCard_, powerCard_, annotationCard_}) card->setWanted(false);

    const auto goToRow = [this](int row) {
        selectAnnotation(listed_->at(row));
        cursors_->zoomToCursors();
    };
    connect(annotations_, &QTableWidget::cellClicked, this, goToRow);
    connect(annotations_, &QTableWidget::cellActivated, this, goToRow);
    connect(&picture(), &LayerView::shownChanged, this, &SpectrogramTab::takeColourLimits);
    connect(&document(), &Document::parametersChanged, this, &SpectrogramTab::dropStaleColourLimits);
}

void SpectrogramTab::addCursorCard() {
    cursorFacts_->setObjectName("cursor-facts");
    auto* zoom = new Button("zoom-to-cursors", {.text = tr("Zoom in")}, [this] { cursors_->zoomToCursors(); });
    fit_ = new Button("fit-cursors", {.text = tr("Fit to the burst")}, [this] { fitCursorsToBurst(); });
    auto* clear = new Button("clear-cursors", {.text = tr("Clear")}, [this] { cursors_->clear(); });
    QWidget* body = lineUp(Qt::Vertical, {cursorFacts_, lineUp(Qt::Horizontal, {zoom, fit_, clear}, 1, 8)}, 0, 0);
    body->setObjectName("cursor-readings");
    body->setContentsMargins(4, 0, 6, 0);
    cursorCard_ = addCard(tr("Cursors"), body, 0.3);
}

/// A list of the sizes, over a slider that steps through them.
QWidget* SpectrogramTab::makeControl(const inspections::Parameter& parameter) {
    if (parameter.name != inspections::fftSizeFlag) return nullptr;
    QComboBox* list = makeList(toQt(parameter.name + "-list"), tr("FFT size, listed"));
    for (const std::string& choice : parameter.choices) list->addItem(toQt(choice));
    auto* track = new Track(toQt(parameter.name), toQt(parameter.label));
    track->setScale({.maximum = list->count() - 1.0});
    const auto choose = [this, parameter](double index) {
        document().setParameter(parameter.name, parameter.choices.at(qRound(index)));
    };
    connect(list, &QComboBox::activated, this, choose);
    connect(track, &Track::moved, this, choose);
    connect(track, &Track::resetWanted, this,
            [this, parameter] { document().setParameter(parameter.name, parameter.initial); });
    const auto follow = [this, list, track] {
        if (!document().parameters().has(inspections::powerMaxFlag)) return;
        list->setCurrentText(toQt(document().parameters().text(inspections::fftSizeFlag)));
        track->showValue(list->currentIndex());
    };
    follow();
    connect(&document(), &Document::parametersChanged, list, follow);
    connect(&document(), &Document::dataChanged, list, follow);
    return lineUp(Qt::Vertical, {labelledRow(toQt(parameter.label), list), track}, -1, 2);
}

void SpectrogramTab::takeColourLimits() {
    const std::optional<Range> limits = picture().style().limits;
    if (cursors_->scene() == nullptr || !picture().shownLayer().screenSource || !limits) return;
    const inspections::Parameter& allowed = document().parameters().declaration(inspections::powerMaxFlag);
    if (limits->low < allowed.minimum || limits->high > allowed.maximum) return;
    document().edit<SpectrogramSettings>([&limits](SpectrogramSettings& settings) {
        settings.powerMin = limits->low;
        settings.powerMax = limits->high;
    });
}

void SpectrogramTab::dropStaleColourLimits() {
    const std::optional<Range> limits = picture().style().limits;
    if (cursors_->scene() == nullptr || !picture().shownLayer().screenSource || !limits) return;
    if (!haveSameLimits(document().parameters().as<SpectrogramSettings>(), *limits)) picture().resetLimits();
}

void SpectrogramTab::clicked(QPointF point) {
    const inspections::SpectrogramScene* scene = cursors_->scene();
    if (scene == nullptr) return;
    constexpr double reach = 4;
    const ViewTransform& view = picture().view().transform();
    const SignalAnnotation* smallest = nullptr;
    double leastArea = qInf();
    for (const SignalAnnotation& annotation : document().data()->input.recording()->allAnnotations()) {
        const QRectF box =
            view.toWidget(placeInScene(scene->boxOf(annotation), *scene)).adjusted(-reach, -reach, reach, reach);
        if (!box.contains(view.toWidget(point)) || box.width() * box.height() >= leastArea) continue;
        leastArea = box.width() * box.height();
        smallest = &annotation;
    }
    if (smallest != nullptr) selectAnnotation(*smallest);
}

void SpectrogramTab::selectAnnotation(const SignalAnnotation& annotation) {
    if (const inspections::SpectrogramScene* scene = cursors_->scene()) cursors_->select(scene->boxOf(annotation));
}

/// A margin keeps some of the noise between the cursors, against which the burst's edges are found.
void SpectrogramTab::fitCursorsToBurst() {
    const auto* found = findings<SpectrogramFindings>();
    if (found == nullptr || !found->signal || !found->signal->burst) return;
    const inspections::Interval time = *found->signal->burst;
    const inspections::Interval band = found->signal->occupied.value_or(found->selection.value().band);
    const double seconds = time.length() / 10;
    const double hertz = std::max(band.length() / 20, 8 / time.length());
    cursors_->select({.time = {std::max(0.0, time.from - seconds), time.to + seconds},
                      .frequency = {band.from - hertz, band.to + hertz}});
}

void SpectrogramTab::exportSelection() const {
    const QFileInfo source(toQt(document().data()->input.path));
    const QString suggestion = source.dir().filePath(source.completeBaseName() + "-selection");
    const session::Task task = document().session().task();
    if (const auto place = askWhereToSave(picture().view().window(), tr("Export the selection"), suggestion,
                                          {{"SigMF", ".sigmf-data"}}))
        document().exportTo(place->path, task);
}

void SpectrogramTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<SpectrogramFindings>();
    const inspections::SpectrogramScene& scene = found.scene;
    if (found.signal) {
        describeSignal(*found.signal, scene, answer);
        answer.remedy = {tr("Export the selection…"), [this] { exportSelection(); }};
        return;
    }
    const auto [time, band] = scene.whole();
    const inspections::Scaled length = scene.scaledTime(time.length());
    answer.value = time.length();
    answer.number = decimalText(length.value, length.decimals);
    answer.aside = toQt(length.unit);
    answer.facts = {{tr("Centre"), found.recording.centreHz && scene.hasRate()
                                       ? scaledText(scene.scaledFrequency(band.middle(), scene.rateHz() / 1e3))
                                       : tr("Not known")},
                    {tr("Span"), scaledText(scene.scaledFrequency(band.length()))},
                    {tr("Bin width"), scaledText(scene.scaledFrequency(scene.rateHz() / found.fftSize))}};
    answer.remedy = {tr("Place the cursors"), [this] { shapes().drawMeasure(ShapeTool::Shape::Rectangle); }};
}

void SpectrogramTab::refreshOthers() {
    const auto* found = findings<SpectrogramFindings>();
    const bool hasCursors =
        cursors_->scene() != nullptr && document().parameters().as<SpectrogramSettings>().hasCursors();
    for (Card* card : {cursorCard_, powerCard_}) card->setWanted(hasCursors);
    cursorFacts_->setRows(found != nullptr ? cursorRows(*found) : FactList::Rows());
    fit_->setEnabled(found != nullptr && found->signal && found->signal->burst);
    const auto annotations = found != nullptr ? found->recording.annotations : nullptr;
    if (std::exchange(listed_, annotations) != annotations) annotations_->setTable(resultTable());
    annotationCard_->setWanted(listed_ && !listed_->empty());
}

Annotations annotateRecording(const Annotated& subject) {
    if (!subject.layer.isTimeline) return {};
    const Recording& recording = *subject.task.data->input.recording();
    const inspections::SpectrogramScene scene(recording);
    Annotations drawn;
    for (const SignalAnnotation& annotation : recording.allAnnotations()) {
        QString name = toQt(inspections::nameOf(annotation)).simplified();
        if (name.size() > longestAnnotationName) name = name.first(longestAnnotationName) + "…";
        drawn.outlines.push_back(
            {.place = placeInScene(scene.boxOf(annotation), scene), .label = name, .style = SceneOutline::Style::Note});
    }
    for (const Capture& capture : recording.captures) {
        if (capture.discontinuity.empty()) continue;
        const inspections::Interval time = scene.timeOf({capture.start, capture.start});
        drawn.outlines.push_back({.place = placeInScene({time, scene.whole().frequency}, scene),
                                  .label = QObject::tr("After %1").arg(toQt(capture.discontinuity)),
                                  .style = SceneOutline::Style::Cut});
    }
    return drawn;
}

}  // namespace burstlens::window
