#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <optional>

#include "app/window/workers.h"
#include "widgets/picture/marks.h"

namespace burstlens {
class ComparedView;
}  // namespace burstlens

namespace burstlens::window {

/// Keeps a view's marks drawn, on a thread of their own. Until the next drawing comes, the last moves with the picture.
class MarkOverlay : public QObject {
public:
    /// Gives the marks that touch a part of the scene. It runs on that thread.
    using Source = std::function<Marks(const QRectF& visible)>;

    MarkOverlay(ComparedView* views, Workers& workers);
    /// Null for none. `pinned` is for the picture of A, if there is one.
    void setSource(Source source, std::optional<Source> pinned = {});

private:
    class Drawing;

    void redraw();

    ComparedView* views_;
    Workers& workers_;
    Source source_;
    std::optional<Source> pinned_;
    /// The drawing thread alone uses these.
    std::shared_ptr<Drawing> drawing_;
    std::shared_ptr<Drawing> pinnedDrawing_;
};

}  // namespace burstlens::window
