#include "app/window/picture/shape_editor.h"

#include <QList>
#include <QPolygon>
#include <QPolygonF>
#include <vector>

#include "app/inspections/measure.h"
#include "app/inspections/parameters.h"
#include "app/inspections/shapes.h"

namespace burstlens::window {
namespace {

/// The regions and lines among some parameters that have an effect, through their pixels' centres.
QList<QPolygonF> shapesIn(const inspections::Parameters& parameters) {
    QList<QPolygonF> shapes;
    for (const inspections::Parameter& parameter : parameters.declared()) {
        const bool isShape =
            parameter.kind == inspections::TextKind::Region || parameter.kind == inspections::TextKind::Line;
        if (!isShape || !parameters.whyIdle(parameter.name).empty()) continue;
        std::vector<Point> points = inspections::parsePoints(parameters.text(parameter.name));
        if (parameter.kind == inspections::TextKind::Region) points = inspections::polygonOf(points);
        QPolygonF& shape = shapes.emplace_back();
        for (const Point& point : points) shape << QPointF(point.x + 0.5, point.y + 0.5);
    }
    return shapes;
}

std::vector<Point> toPoints(const QPolygon& pixels) {
    std::vector<Point> points;
    for (const QPointF pixel : pixels) points.push_back({pixel.x(), pixel.y()});
    return points;
}

}  // namespace

ShapeEditor::ShapeEditor(Document& document, LayerView& picture)
    : QObject(&picture),
      document_(document),
      picture_(picture),
      tool_(new ShapeTool(&picture.view())),
      twinTool_(new ShapeTool(&picture.views().twin())) {
    // Either one ends both.
    for (const auto& [one, other] : {std::pair(tool_, twinTool_), {twinTool_, tool_}}) {
        connect(one, &ShapeTool::shapeChanged, this, [ended = one, going = other] {
            if (!ended->shape() && going->shape()) going->stop();
        });
    }
    connect(&document, &Document::parametersChanged, this, &ShapeEditor::showShapes);
    connect(&document, &Document::measureChanged, this, &ShapeEditor::showShapes);
    connect(&picture, &LayerView::layerChanged, this, &ShapeEditor::showShapes);
    connect(&document, &Document::inspectionChanged, tool_, &ShapeTool::stop);
    connect(&document, &Document::dataChanged, tool_, &ShapeTool::stop);
}

void ShapeEditor::start(ShapeTool::Shape shape, const ShapeTool::Done& done) {
    twinTool_->start(shape, done);
    tool_->start(shape, done);
}

void ShapeEditor::drawParameter(const std::string& name, ShapeTool::Shape shape) {
    picture_.showLayerForShapes();
    start(shape, [this, name](const QPolygon& pixels) {
        document_.setParameter(name, inspections::pointsText(toPoints(pixels)));
    });
}

void ShapeEditor::drawMeasure(ShapeTool::Shape shape) {
    start(shape, [this, shape](const QPolygon& pixels) {
        inspections::MeasureSettings measure = document_.measure();
        if (shape == ShapeTool::Shape::Line) {
            measure.line = toPoints(pixels);
        } else {
            measure.region = toPoints(pixels);
        }
        document_.setMeasure(measure);
    });
}

void ShapeEditor::showShapes() {
    QList<QPolygonF> shapes = shapesIn(document_.edits().measure);
    if (picture_.shownLayer().takesShapes) shapes += shapesIn(document_.parameters());
    picture_.views().setShapes(shapes);
}

}  // namespace burstlens::window
