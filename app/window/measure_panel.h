#pragma once

#include "app/window/picture/shape_editor.h"

class QAbstractButton;

namespace burstlens {

class FactList;
class Plot;

/// The statistics and histogram of a drawn region, and the profile along a drawn line, of the layer on screen.
class MeasurePanel : public QWidget {
public:
    MeasurePanel(Document& document, Workers& workers, LayerView& picture, ShapeEditor& shapes);

    /// Rectangle, polygon and line, for a menu.
    QList<QAction*> tools() const { return tools_; }
    /// What the panel shows. It is empty while nothing is drawn.
    const LayerMeasurement& measurement() const { return measurement_; }

private:
    QWidget* makeTool(const QString& text, const QString& keys, ShapeTool::Shape shape, ShapeEditor& shapes);
    void limitEsd();
    void measure();
    void showMeasurement(const LayerMeasurement& measurement);

    Document& document_;
    Workers& workers_;
    LayerView& picture_;
    QList<QAction*> tools_;
    QAbstractButton* limit_;
    FactList* facts_;
    Plot* histogram_;
    Plot* profile_;
    LayerMeasurement measurement_;
};

}  // namespace burstlens
