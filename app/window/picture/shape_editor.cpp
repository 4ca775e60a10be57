#include "app/window/picture/shape_editor.h"

#include <QList>
#include <QPolygon>
#include <QPolygonF>
#include <vector>

#include "app/inspections/measure.h"
#include "app/inspections/parameters.h"
#include "app/inspections/shapes.h"

namespace burstlens::window {

QList<QPolygonF> shapesIn(const inspections::Parameters& parameters) {
    QList<QPolygonF> shapes;
    for (const inspections::Parameter& parameter : parameters.declared()) {
        if (!inspections::isShape(parameter) || !parameters.whyIdle(parameter.name).empty()) continue;
        std::vector<Point> points = inspections::parsePoints(parameters.text(parameter.name));
        if (parameter.kind == inspections::TextKind::Region) points = inspections::polygonOf(points);
        QPolygonF& shape = shapes.emplace_back();
        for (const Point& point : points) shape << QPointF(point.x + 0.5, point.y + 0.5);
    }
    return shapes;
}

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
    connect(&picture, &LayerView::projectionChanged, this, &ShapeEditor::showShapes);

    connect(&document, &Document::inspectionChanged, tool_, &ShapeTool::stop);
    connect(&document, &Document::dataChanged, tool_, &ShapeTool::stop);
}

void ShapeEditor::start(ShapeTool::Shape shape, const ShapeTool::Done& done) {
    twinTool_->start(shape, done);
    tool_->start(shape, done);
}

void ShapeEditor::draw(ShapeTool::Shape shape, const std::function<void(const std::vector<Point>&)>& take) {
    start(shape, [this, shape, take](const QPolygon& pixels) {
        const Projection& projection = picture_.projection();
        QPolygonF drawn = QPolygonF(pixels).translated(0.5, 0.5);
        // A map's rectangle is a polygon in the radar's pixels.
        if (shape == ShapeTool::Shape::Rectangle && projection.sheet() != nullptr)
            drawn = QPolygonF(QRectF(drawn[0], drawn[1])).first(4);
        std::vector<Point> points;
        for (const QPointF point : projection.toLayer(drawn))
            points.push_back({std::floor(point.x()), std::floor(point.y())});
        if (std::ssize(points) >= drawn.size()) take(points);
    });
}

void ShapeEditor::chooseBursts() {
    start(ShapeTool::Shape::Choice,
          [this](const QPolygon& pixels) { picture_.map().chooseBursts(QPolygonF(pixels).boundingRect()); });
}

void ShapeEditor::drawParameter(const std::string& name, ShapeTool::Shape shape) {
    picture_.showLayerForShapes();
    draw(shape, [this, name](const std::vector<Point>& points) {
        document_.setParameter(name, inspections::pointsText(points));
    });
}

void ShapeEditor::drawMeasure(ShapeTool::Shape shape) {
    draw(shape, [this, shape](const std::vector<Point>& points) {
        const Region box = inspections::boundsOf(points);
        if (takeShape_ && takeShape_(QRectF(box.sample, box.line, box.samples, box.lines))) return;
        inspections::MeasureSettings measure = document_.measure();
        (shape == ShapeTool::Shape::Line ? measure.line : measure.region) = points;
        document_.setMeasure(measure);
    });
}

void ShapeEditor::showShapes() {
    QList<QPolygonF> shapes = shapesIn(document_.edits().measure);
    if (picture_.shownLayer().takesShapes) shapes += shapesIn(document_.parameters());
    for (QPolygonF& shape : shapes) shape = picture_.projection().toScene(shape);
    picture_.views().setShapes(shapes);
}

}  // namespace burstlens::window
