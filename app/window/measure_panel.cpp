#include "app/window/measure_panel.h"

#include <QBoxLayout>
#include <QToolButton>

#include "app/window/qt_text.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls.h"
#include "widgets/labels.h"

namespace burstlens {

MeasurePanel::MeasurePanel(Document& document, Workers& workers, LayerView& picture, ShapeEditor& shapes)
    : document_(document),
      workers_(workers),
      picture_(picture),
      limit_(makeButton("limit-esd", tr("Limit ESD to it"),
                        [&document] {
                            document.setInspection(*inspectionNamed("esd"));
                            document.setParameter("region", document.measure().text("measure"));
                        })),
      facts_(new FactList),
      histogram_(new Plot("measure-histogram")),
      profile_(new Plot("measure-profile")) {
    setObjectName("measure-panel");
    QList<QWidget*> buttons;
    for (const auto& [text, keys, kind] : {std::tuple(tr("Rectangle"), tr("Ctrl+R"), ShapeTool::Shape::Rectangle),
                                           {tr("Polygon"), tr("Ctrl+Shift+R"), ShapeTool::Shape::Polygon},
                                           {tr("Line"), tr("Ctrl+I"), ShapeTool::Shape::Line}}) {
        auto* action = new QAction(text, this);
        action->setShortcut(keys);
        connect(action, &QAction::triggered, this, [&shapes, shape = kind] {
            shapes.draw(shape == ShapeTool::Shape::Line ? "measure-line" : "measure", shape);
        });
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        tools_ << action;
        buttons << button;
    }
    buttons << makeButton("clear-measure", tr("Clear"), [&document] {
        for (const char* name : {"measure", "measure-line"}) document.setMeasure(name, "");
    }) << limit_;
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->addWidget(lineUp(Qt::Vertical, {lineUp(Qt::Horizontal, buttons, buttons.size(), 4), facts_}, 2, 4), 2);
    layout->addWidget(histogram_, 3);
    layout->addWidget(profile_, 3);
    connect(&document, &Document::measureChanged, this, &MeasurePanel::measure);
    connect(&picture, &LayerView::recipeChanged, this, &MeasurePanel::measure);
    measure();
}

void MeasurePanel::measure() {
    const Parameters& shapes = document_.measure();
    const auto& scene = document_.scene();
    limit_->setEnabled(scene && !shapes.isDefault("measure") && inspectionNamed("esd")->refusal(*scene).empty() &&
                       picture_.shownLayer().onScene);
    workers_.cancel(Workers::Measuring);
    if (!scene || (shapes.isDefault("measure") && shapes.isDefault("measure-line")))
        return showResult({.facts = {{"Nothing is drawn", "Choose a shape, and draw on the picture"}}}, {});
    facts_->setEnabled(false);
    workers_.compute(Workers::Measuring,
                     [this, shapes, recipe = picture_.recipe()](Context& context, const Workers::Post& post) {
                         const Layer layer = recipe.make(context);
                         post([this, result = measureLayer(layer, *recipe.scene, shapes, context),
                               quantity = toQt(layer.title + (layer.unit.empty() ? "" : " (" + layer.unit + ')'))] {
                             showResult(result, quantity);
                         });
                     });
}

void MeasurePanel::showResult(const Result& result, const QString& quantity) {
    facts_->setFacts(toQt(result.facts));
    facts_->setEnabled(true);
    if (result.curves.empty() && result_.curves.empty()) return void(result_ = result);
    result_ = result;
    Curve shares = result.curves.contains("histogram") ? result.curves.at("histogram") : Curve();
    for (double& share : shares.y) share *= 100;
    histogram_->setContent(histogramPlot(shares, quantity, tr("% of the region")));
    if (!result.curves.contains("profile")) return profile_->setContent({});
    const Curve& curve = result.curves.at("profile");
    profile_->setContent({.bottom = axisAround(tr("Along the line (pixels)"), {&curve.x}, 0),
                          .left = axisAround(quantity, {&curve.y}),
                          .series = {{PlotContent::Style::Line, PlotContent::Ink::Main, curve.x, curve.y}}});
}

}  // namespace burstlens
