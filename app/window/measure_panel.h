#pragma once

#include "app/window/picture/shape_editor.h"

class QAbstractButton;

namespace burstlens {
class FactList;
}  // namespace burstlens

namespace burstlens {
class Plot;
}  // namespace burstlens

namespace burstlens::window {

/// The statistics and histogram of a drawn region, and the profile along a drawn line, of the layer on screen.
class MeasurePanel : public QWidget {
public:
    MeasurePanel(Document& document, Workers& workers, LayerView& picture, ShapeEditor& shapes);

    /// Rectangle, polygon and line, for a menu.
    QList<QAction*> tools() const { return tools_; }
    /// What the panel shows. It is empty while nothing is drawn.
    const inspections::LayerMeasurement& measurement() const { return measurement_; }

private:
    QWidget* makeTool(const QString& text, const QString& keys, ShapeTool::Shape shape, ShapeEditor& shapes);
    void limitEsd();
    void measure();
    void showMeasurement(const inspections::LayerMeasurement& measurement);

    Document& document_;
    Workers& workers_;
    LayerView& picture_;
    QList<QAction*> tools_;
    QAbstractButton* limit_;
    FactList* facts_;
    Plot* histogram_;
    Plot* profile_;
    inspections::LayerMeasurement measurement_;
};

}  // namespace burstlens::window
