#pragma once

#include <QWidget>

#include "app/window/picture/layer_view.h"
#include "app/window/picture/mark_overlay.h"
#include "widgets/plot.h"

namespace burstlens {

/// What one inspection adds to the window: its plots, which this widget holds, and its marks on the picture.
class Tab : public QWidget {
public:
    Tab(Document& document, LayerView& picture) : document_(document), picture_(picture) {}

    /// These are called while the tab is the current one. This one, when the document's result or parameters change.
    virtual void refresh() = 0;
    virtual QList<SceneOutline> outlines(const Scene&) const { return {}; }
    /// For the layer on screen, of the document's result or the pinned one.
    virtual MarkOverlay::Source marks(const Result&, const Parameters&) const { return nullptr; }
    virtual void clicked(QPointF /*scenePoint*/) {}

protected:
    Document& document() const { return document_; }
    LayerView& picture() const { return picture_; }
    /// The result's details, or null without a result.
    template <class Details>
    const Details* details() const {
        return document_.result() != nullptr ? std::any_cast<Details>(&document_.result()->details) : nullptr;
    }
    /// Side by side, with their shares of the width.
    void arrange(const QList<QWidget*>& widgets, const QList<int>& shares);

private:
    Document& document_;
    LayerView& picture_;
};

Tab* makeTab(const Inspection& inspection, Document& document, LayerView& picture);

/// A histogram's bars, faint where `kept` is false. The axes fit them.
PlotContent histogramPlot(const Curve& curve, const QString& bottom, const QString& left,
                          const std::function<bool(double)>& kept = nullptr);
/// An axis that holds the values, with some room.
PlotContent::Axis axisAround(const QString& label, const std::vector<const std::vector<double>*>& values,
                             double room = 0.08);

}  // namespace burstlens
