#pragma once

#include <QObject>
#include <string>

#include "app/window/document.h"
#include "app/window/picture/layer_view.h"
#include "widgets/picture/shape_tool.h"

namespace burstlens::window {

/// Shows the regions and lines of the inspection and of the measure on the picture, and lets the user draw them.
class ShapeEditor : public QObject {
public:
    ShapeEditor(Document& document, LayerView& picture);

    /// The next shape that the user draws becomes the value of a parameter, given by its flag.
    void drawParameter(const std::string& name, ShapeTool::Shape shape);
    /// The next shape that the user draws is measured.
    void drawMeasure(ShapeTool::Shape shape);

    ShapeTool& tool() const { return *tool_; }

private:
    void showShapes();
    void start(ShapeTool::Shape shape, const ShapeTool::Done& done);

    Document& document_;
    LayerView& picture_;
    ShapeTool* tool_;
    ShapeTool* twinTool_;  ///< For A's half, side by side.
};

}  // namespace burstlens::window
