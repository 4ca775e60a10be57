#pragma once

#include <QPolygonF>
#include <QTimer>
#include <QWidget>
#include <optional>

#include "widgets/picture/map_drawing.h"
#include "widgets/picture/raster_view.h"

namespace burstlens {

/// A view, and the ways to hold a second picture against its own.
class ComparedView : public QWidget {
public:
    enum Mode { Swipe, Flicker, SideBySide };

    explicit ComparedView(QWidget* parent = nullptr);

    RasterView& main() const { return *main_; }
    /// Without an image, the main view is alone.
    void setBefore(const ScenePicture& picture, const QString& beforeTitle, const QString& afterTitle, Mode mode);
    /// It shows the picture before, while they are side by side.
    RasterView& twin() const { return *twin_; }

    void setOutlines(const QList<SceneOutline>& after, const std::optional<QList<SceneOutline>>& before);
    void setMap(const std::optional<MapDrawing>& map);
    void setShapes(const QList<QPolygonF>& shapes);
    void setOverlays(const ScenePicture& after, const std::optional<ScenePicture>& before);

private:
    RasterView* twin_;
    RasterView* main_;
    QTimer flicker_;
    bool showsBefore_ = false;
};

}  // namespace burstlens
