#pragma once

#include <QWidget>

#include "app/window/document.h"
#include "widgets/raster_view.h"

namespace burstlens {

/// What one inspection adds to the window: its plots, which this widget holds, and its marks on the picture.
class Tab : public QWidget {
public:
    explicit Tab(Document& document) : document_(document) {}

    /// Called while the tab is the current one, when the document's result or parameters change.
    virtual void refresh() = 0;
    virtual QList<SceneOutline> outlines(const Scene&) const { return {}; }

protected:
    Document& document() const { return document_; }

private:
    Document& document_;
};

Tab* makeTab(const Inspection& inspection, Document& document);

}  // namespace burstlens
