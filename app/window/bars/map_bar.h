#pragma once

#include <QLineEdit>

#include "app/window/menus/map_actions.h"
#include "widgets/controls/button.h"

namespace burstlens::window {

/// The tool bar's part for data that lies on the ground: Radar or Map, the box to go to a place, and the map's menu.
class MapBar : public QWidget {
public:
    MapBar(const WindowParts& parts, const MapActions& actions);

    QAction* goToAction() const { return goTo_; }
    /// Without room, the box is a button that asks in a dialog.
    void setNarrow(bool isNarrow);

private:
    void choose(bool wantsMap);
    void ask();
    void go(const QString& text);
    void follow();

    WindowParts parts_;
    const MapActions& actions_;
    QAction* goTo_;
    Button* radar_;
    Button* map_;
    QLineEdit* place_;
    Button* search_;
    bool isNarrow_ = false;
};

/// Reads degrees with their hemispheres, or a signed latitude and longitude. Throws InvalidArgument.
GeoPoint readTypedPlace(const QString& text);

}  // namespace burstlens::window
