#include "app/window/picture/shape_editor.h"

#include "app/inspections/shapes.h"

namespace burstlens {

ShapeEditor::ShapeEditor(Document& document, LayerView& picture)
    : QObject(&picture), document_(document), picture_(picture), tool_(new ShapeTool(&picture.view())) {
    connect(&document, &Document::parametersChanged, this, &ShapeEditor::showShapes);
    connect(&picture, &LayerView::layerChanged, this, &ShapeEditor::showShapes);
    connect(&document, &Document::inspectionChanged, tool_, &ShapeTool::stop);
    connect(&document, &Document::sceneChanged, tool_, &ShapeTool::stop);
}

void ShapeEditor::draw(const std::string& parameter, ShapeTool::Shape shape) {
    picture_.showLayerForShapes();
    tool_->start(shape, [this, parameter](const QPolygon& pixels) {
        std::vector<Point> points;
        for (const QPoint& pixel : pixels) points.push_back({1.0 * pixel.x(), 1.0 * pixel.y()});
        document_.setParameter(parameter, pointsText(points));
    });
}

void ShapeEditor::showShapes() {
    const Parameters& parameters = document_.parameters();
    QList<QPolygonF> shapes;
    for (const Parameter& parameter : parameters.declared()) {
        if ((parameter.kind != TextKind::Region && parameter.kind != TextKind::Line) ||
            !parameters.whyIdle(parameter.name).empty())
            continue;
        QPolygonF& shape = shapes.emplace_back();
        for (const Point& point :
             (parameter.kind == TextKind::Region ? polygonOf : parsePoints)(parameters.text(parameter.name)))
            shape << QPointF(point.x + 0.5, point.y + 0.5);
    }
    picture_.view().setShapes(picture_.shownLayer().takesShapes ? shapes : QList<QPolygonF>());
}

}  // namespace burstlens
