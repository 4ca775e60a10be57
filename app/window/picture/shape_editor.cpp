#include "app/window/picture/shape_editor.h"

#include "app/inspections/shapes.h"
#include "widgets/compared_view.h"

namespace burstlens {
namespace {

QList<QPolygonF> shapesIn(const Parameters& parameters) {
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
    return shapes;
}

}  // namespace

ShapeEditor::ShapeEditor(Document& document, LayerView& picture)
    : QObject(&picture), document_(document), picture_(picture), tool_(new ShapeTool(&picture.view())) {
    connect(&document, &Document::parametersChanged, this, &ShapeEditor::showShapes);
    connect(&document, &Document::measureChanged, this, &ShapeEditor::showShapes);
    connect(&picture, &LayerView::layerChanged, this, &ShapeEditor::showShapes);
    connect(&document, &Document::inspectionChanged, tool_, &ShapeTool::stop);
    connect(&document, &Document::sceneChanged, tool_, &ShapeTool::stop);
}

void ShapeEditor::draw(const std::string& parameter, ShapeTool::Shape shape) {
    const bool measures = document_.measure().has(parameter);
    if (!measures) picture_.showLayerForShapes();
    tool_->start(shape, [=, this](const QPolygon& pixels) {
        std::vector<Point> points;
        for (const QPoint& pixel : pixels) points.push_back({1.0 * pixel.x(), 1.0 * pixel.y()});
        measures ? document_.setMeasure(parameter, pointsText(points))
                 : document_.setParameter(parameter, pointsText(points));
    });
}

void ShapeEditor::showShapes() {
    picture_.views().setShapes(shapesIn(document_.measure()) + (picture_.shownLayer().takesShapes
                                                                    ? shapesIn(document_.parameters())
                                                                    : QList<QPolygonF>()));
}

}  // namespace burstlens
