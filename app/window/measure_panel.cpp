#include "app/window/measure_panel.h"

#include <QBoxLayout>
#include <QToolButton>

#include "app/inspections/esd/esd_inspection.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls.h"
#include "widgets/labels.h"

namespace burstlens::window {
namespace {

QString axisTitle(const inspections::LayerMeasurement& measurement) {
    if (measurement.unit.empty()) return toQt(measurement.layerTitle);
    return QString("%1 (%2)").arg(toQt(measurement.layerTitle), toQt(measurement.unit));
}

PlotContent regionPlot(const inspections::LayerMeasurement& measurement) {
    if (!measurement.region) return {};
    inspections::Curve percentages = measurement.region->histogram;
    for (double& share : percentages.y) share *= 100;
    return histogramPlot(percentages, axisTitle(measurement), QObject::tr("% of the region"));
}

PlotContent profilePlot(const inspections::LayerMeasurement& measurement) {
    if (!measurement.profile) return {};
    const inspections::Curve& curve = *measurement.profile;
    return {.bottom = axisAround(QObject::tr("Along the line (pixels)"), {&curve.x}, 0),
            .left = axisAround(axisTitle(measurement), {&curve.y}),
            .series = {{.x = curve.x, .y = curve.y}}};
}

bool isEmpty(const inspections::LayerMeasurement& measurement) { return !measurement.region && !measurement.profile; }

}  // namespace

MeasurePanel::MeasurePanel(Document& document, Workers& workers, LayerView& picture, ShapeEditor& shapes)
    : document_(document),
      workers_(workers),
      picture_(picture),
      limit_(makeButton("limit-esd", tr("Limit ESD to it"), [this] { limitEsd(); })),
      facts_(new FactList),
      histogram_(new Plot("measure-histogram")),
      profile_(new Plot("measure-profile")) {
    setObjectName("measure-panel");
    const QList<QWidget*> buttons{makeTool(tr("Rectangle"), tr("Ctrl+R"), ShapeTool::Shape::Rectangle, shapes),
                                  makeTool(tr("Polygon"), tr("Ctrl+Shift+R"), ShapeTool::Shape::Polygon, shapes),
                                  makeTool(tr("Line"), tr("Ctrl+I"), ShapeTool::Shape::Line, shapes),
                                  makeButton("clear-measure", tr("Clear"), [&document] { document.setMeasure({}); }),
                                  limit_};
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->addWidget(lineUp(Qt::Vertical, {lineUp(Qt::Horizontal, buttons, buttons.size(), 4), facts_}, 2, 4), 2);
    layout->addWidget(histogram_, 3);
    layout->addWidget(profile_, 3);
    connect(&document, &Document::measureChanged, this, &MeasurePanel::measure);
    connect(&picture, &LayerView::recipeChanged, this, &MeasurePanel::measure);
    measure();
}

QWidget* MeasurePanel::makeTool(const QString& text, const QString& keys, ShapeTool::Shape shape, ShapeEditor& shapes) {
    auto* action = new QAction(text, this);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, [&shapes, shape] { shapes.drawMeasure(shape); });
    tools_ << action;
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    return button;
}

void MeasurePanel::limitEsd() {
    document_.setInspection(inspections::esdInspection());
    document_.edit<inspections::EsdSettings>(
        [this](inspections::EsdSettings& settings) { settings.selection.region = document_.measure().region; });
}

void MeasurePanel::measure() {
    const inspections::MeasureSettings& shapes = document_.measure();
    const session::OpenDataPtr& opened = document_.data();
    limit_->setEnabled(opened && !shapes.region.empty() &&
                       inspections::esdInspection().refusal(opened->input).empty() && picture_.shownLayer().onScene);
    workers_.cancel(Workers::Measuring);
    if (!opened || (shapes.region.empty() && shapes.line.empty())) {
        showMeasurement({});
        return;
    }
    facts_->setEnabled(false);
    const auto job = [this, shapes, recipe = picture_.recipe()](Context& context, const Workers::Post& post) {
        const inspections::LayerMeasurement measurement =
            inspections::measureLayer(recipe.make(context), shapes, context);
        post([this, measurement] { showMeasurement(measurement); });
    };
    workers_.compute(Workers::Measuring, job);
}

void MeasurePanel::showMeasurement(const inspections::LayerMeasurement& measurement) {
    const std::vector<Fact> hint{{"Nothing is drawn", "Choose a shape, and draw on the picture"}};
    facts_->setFacts(toQt(isEmpty(measurement) ? hint : inspections::summarise(measurement).facts));
    facts_->setEnabled(true);
    // Every move of a slider comes here, and empty plots need no redrawing.
    if (isEmpty(measurement) && isEmpty(measurement_)) return;
    measurement_ = measurement;
    histogram_->setContent(regionPlot(measurement));
    profile_->setContent(profilePlot(measurement));
}

}  // namespace burstlens::window
