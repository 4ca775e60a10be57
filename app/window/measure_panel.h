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
    const Result& result() const { return result_; }

private:
    void measure();
    void showResult(const Result& result, const QString& quantity);

    Document& document_;
    Workers& workers_;
    LayerView& picture_;
    QList<QAction*> tools_;
    QAbstractButton* limit_;
    FactList* facts_;
    Plot* histogram_;
    Plot* profile_;
    Result result_;
};

}  // namespace burstlens
