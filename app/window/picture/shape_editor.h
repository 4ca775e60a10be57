#pragma once

#include <QObject>
#include <string>

#include "app/window/document.h"
#include "app/window/picture/layer_view.h"
#include "widgets/picture/shape_tool.h"

namespace burstlens::window {

/// The regions, lines and places among some parameters that have an effect, through their pixels' centres.
QList<QPolygonF> shapesIn(const inspections::Parameters& parameters);

/// Shows the regions and lines of the inspection and of the measure on the picture, and lets the user draw them.
class ShapeEditor : public QObject {
public:
    ShapeEditor(Document& document, LayerView& picture);

    /// The next shape that the user draws becomes the value of a parameter, given by its flag.
    void drawParameter(const std::string& name, ShapeTool::Shape shape);
    /// The next shape that the user draws is measured.
    void drawMeasure(ShapeTool::Shape shape);

    /// `take` is offered the bounds of each shape that is drawn to be measured, in the layer's pixels. If it returns
    /// true, it has a use of its own for it.
    void offerShapesTo(std::function<bool(const QRectF&)> take) { takeShape_ = std::move(take); }

    /// The next click or drag on the map chooses bursts.
    void chooseBursts();
    ShapeTool& tool() const { return *tool_; }

private:
    void showShapes();
    void start(ShapeTool::Shape shape, const ShapeTool::Done& done);
    /// `take` gets the shape in the layer's pixels.
    void draw(ShapeTool::Shape shape, const std::function<void(const std::vector<Point>&)>& take);

    Document& document_;
    LayerView& picture_;
    std::function<bool(const QRectF&)> takeShape_;
    ShapeTool* tool_;
    ShapeTool* twinTool_;  ///< For A's half, side by side.
};

}  // namespace burstlens::window
