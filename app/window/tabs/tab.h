#pragma once

#include <QWidget>

#include "app/window/picture/layer_view.h"
#include "app/window/picture/mark_overlay.h"
#include "widgets/plot.h"

namespace burstlens::window {

/// What one inspection adds to the window: its plots, which this widget holds, and its marks on the picture.
class Tab : public QWidget {
public:
    Tab(Document& document, LayerView& picture) : document_(document), picture_(picture) {}

    /// These are called while the tab is the current one. This one, when the document's result or parameters change.
    virtual void refresh() = 0;
    virtual QList<SceneOutline> outlines(const inspections::Input&) const { return {}; }
    /// Gives the marks of the document's result, or of the pinned one, for the layer on screen.
    virtual MarkOverlay::Source marks(const inspections::Result&, const inspections::Parameters&) const {
        return nullptr;
    }
    virtual void clicked(QPointF /*scenePoint*/) {}

protected:
    Document& document() const { return document_; }
    LayerView& picture() const { return picture_; }
    /// The document's findings, or null without a result.
    template <class Findings>
    const Findings* findings() const {
        return document_.result() != nullptr ? document_.result()->findings<Findings>() : nullptr;
    }
    /// The table of the document's result. It is empty without one.
    inspections::Table resultTable() const {
        return document_.result() != nullptr ? document_.result()->summary().table : inspections::Table();
    }
    /// Side by side, with their shares of the width.
    void arrange(const QList<QWidget*>& widgets, const QList<int>& shares);

private:
    Document& document_;
    LayerView& picture_;
};

Tab* makeTab(const inspections::Inspection& inspection, Document& document, LayerView& picture);

/// Rounds a value that was dragged to two significant digits.
double roundDragged(double value);

/// A histogram's bars, faint where `kept` is false. The axes fit them.
PlotContent histogramPlot(const inspections::Curve& curve, const QString& bottom, const QString& left,
                          const std::function<bool(double)>& kept = nullptr);
/// An axis that holds the values, with some room.
PlotContent::Axis axisAround(const QString& label, const std::vector<const std::vector<double>*>& values,
                             double room = 0.08);

}  // namespace burstlens::window
