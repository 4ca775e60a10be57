#pragma once

#include "app/window/workers.h"
#include "widgets/marks.h"

namespace burstlens {

class RasterView;

/// Keeps a view's marks drawn, on a thread of their own. Until the next drawing comes, the last moves with the picture.
class MarkOverlay : public QObject {
public:
    /// Gives the marks that touch a part of the scene. It runs on that thread.
    using Source = std::function<Marks(const QRectF& visible)>;

    MarkOverlay(RasterView* view, Workers& workers);
    /// Null for none.
    void setSource(Source source);

private:
    void redraw();

    RasterView* view_;
    Workers& workers_;
    Source source_;
};

}  // namespace burstlens
