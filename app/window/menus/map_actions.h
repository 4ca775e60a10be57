#pragma once

#include <QAction>
#include <QMenu>

#include "app/window/menus/window_parts.h"
#include "app/window/picture/shape_editor.h"

namespace burstlens::window {

/// What acts on the map. The menus and the tool bar share these.
class MapActions : public QObject {
public:
    MapActions(const WindowParts& parts, ShapeEditor& shapes);

    QAction* showsMap;
    QAction* flips;
    QAction* chooseBursts;
    QAction* allBursts;
    QAction* addOverlay;
    QAction* clearOverlays;

private:
    QAction* make(const QString& text, const QString& keys, const std::function<void()>& act);
    void askForOverlays();
    void follow();

    WindowParts parts_;
    /// What the picture goes back to from the map.
    session::Orientation offMap_ = session::Orientation::AsStored;
};

/// Draws vector files on the map beside those that are there, and shows the map.
void addOverlays(LayerView& picture, const std::vector<std::string>& paths);

}  // namespace burstlens::window
