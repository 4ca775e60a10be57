#include "app/window/menus/picture_actions.h"

#include <QActionGroup>
#include <array>
#include <optional>

#include "app/inspections/inspection.h"
#include "app/session/workspace.h"
#include "app/window/document.h"
#include "app/window/menus/map_actions.h"
#include "app/window/picture/layer_view.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"
#include "widgets/picture/shape_tool.h"

namespace burstlens::window {

PictureActions::PictureActions(const WindowParts& parts, ShapeEditor& shapes)
    : QObject(parts.window), map(new MapActions(parts, shapes)), parts_(parts) {
    LayerView& picture = parts.picture;
    fit = make(tr("Fit"), tr("Ctrl+0"), [&picture] { picture.view().fit(); });
    actualPixels = make(tr("1:1"), tr("Ctrl+9"), [&picture] { picture.view().zoomToPixels(); });
    groundProportions = make(tr("Ground proportions"), tr("Ctrl+G"),
                             [&picture] { picture.setGroundProportions(!picture.hasGroundProportions()); });
    groundProportions->setCheckable(true);
    fitLimits = make(tr("Stretch the colours to the view"), tr("Ctrl+T"), [&picture] { picture.fitLimits(); });
    resetLimits = make(tr("Reset the colour limits"), tr("Ctrl+Shift+T"), [&picture] { picture.resetLimits(); });
    clearShapes = make(tr("Clear what is measured"), {}, [this] { parts_.document.setMeasure({}); });
    makeUseIn();
    makeComparisons();
    makeTools(shapes);
    connect(&picture, &LayerView::shownChanged, this, &PictureActions::follow);
    connect(&picture, &LayerView::recipeChanged, this, &PictureActions::follow);
    connect(&parts.document, &Document::measureChanged, this, &PictureActions::follow);
    follow();
}

QAction* PictureActions::make(const QString& text, const QString& keys, const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, act);
    return action;
}

void PictureActions::makeUseIn() {
    useIn = new QMenu(tr("Use this layer in"), parts_.window);
    for (const inspections::Inspection* target : inspections::allInspections()) {
        if (!target->defaults().takesSource()) continue;
        QAction* action = addCommand(useIn, tr("The %1 tab").arg(toQt(target->about().title)), {}, [this, target] {
            parts_.document.useLayerIn(*target, parts_.picture.shownLayer().id);
        });
        connect(useIn, &QMenu::aboutToShow, this, [=, this] {
            action->setEnabled(parts_.picture.shownLayer().colour.raster && parts_.document.canUseLayerIn(*target));
        });
    }
}

void PictureActions::makeComparisons() {
    pin = make(tr("Pin as A"), tr("Ctrl+P"), [this] { parts_.pin.set(); });
    unpin = make(tr("Unpin"), tr("Ctrl+Shift+P"), [this] { parts_.pin.clear(); });
    auto* group = new QActionGroup(this);
    const std::array titles{tr("Swipe"), tr("Flicker"), tr("Difference"), tr("Side by side")};
    for (std::size_t index = 0; index < titles.size(); ++index) {
        comparisons << group->addAction(make(titles.at(index), tr("Alt+%1").arg(index + 1), [this, index] {
            parts_.picture.compareBy(session::comparisonModes.at(index));
        }));
        comparisons.back()->setCheckable(true);
    }
}

void PictureActions::makeTools(ShapeEditor& shapes) {
    using Shape = ShapeTool::Shape;
    auto* group = new QActionGroup(this);
    const auto add = [&](const QString& text, const QString& keys, const char* icon, std::optional<Shape> shape) {
        QAction* action = group->addAction(
            make(text, keys, [&shapes, shape] { shape ? shapes.drawMeasure(*shape) : shapes.tool().stop(); }));
        action->setCheckable(true);
        action->setChecked(!shape);
        action->setData(icon);
        connect(&shapes.tool(), &ShapeTool::shapeChanged, action,
                [&shapes, action, shape] { action->setChecked(shapes.tool().shape() == shape); });
        tools << action;
    };
    add(tr("Move the picture"), tr("Ctrl+H"), "back_hand", std::nullopt);
    add(tr("Measure a rectangle"), tr("Ctrl+R"), "highlight_alt", Shape::Rectangle);
    add(tr("Measure a polygon"), tr("Ctrl+Shift+R"), "pentagon", Shape::Polygon);
    add(tr("Measure a line"), tr("Ctrl+I"), "straighten", Shape::Line);
}

void PictureActions::follow() {
    const LayerView& picture = parts_.picture;
    const bool hasData = parts_.document.data() != nullptr;
    const bool isPinned = parts_.pin.variant() != nullptr;
    for (QAction* action : tools + QList{fit, actualPixels, fitLimits, pin}) action->setEnabled(hasData);
    groundProportions->setEnabled(picture.spacing() && picture.projection().sheet() == nullptr);
    groundProportions->setChecked(picture.hasGroundProportions());
    resetLimits->setEnabled(picture.style().limits.has_value());
    clearShapes->setEnabled(!parts_.document.measure().region.empty() || !parts_.document.measure().line.empty());
    unpin->setEnabled(isPinned);
    for (qsizetype index = 0; index < comparisons.size(); ++index) {
        comparisons[index]->setEnabled(isPinned);
        comparisons[index]->setChecked(picture.comparison() == session::comparisonModes.at(index));
    }
}

}  // namespace burstlens::window
