#pragma once

#include <QAction>
#include <QList>
#include <QMenu>
#include <QObject>
#include <QString>
#include <functional>

#include "app/window/menus/map_actions.h"
#include "app/window/menus/window_parts.h"
#include "app/window/picture/shape_editor.h"

namespace burstlens::window {

/// What acts on the picture. The menus, the tool bar and the picture's context menu share these.
class PictureActions : public QObject {
public:
    PictureActions(const WindowParts& parts, ShapeEditor& shapes);

    QAction* fit;
    QAction* actualPixels;
    QAction* groundProportions;
    QAction* fitLimits;
    QAction* resetLimits;
    QMenu* useIn;

    QAction* pin;
    QAction* unpin;
    QList<QAction*> comparisons;  ///< In the order of `session::comparisonModes`.

    /// The hand, and the three shapes to measure. Each has the name of its icon as its data.
    QList<QAction*> tools;
    QAction* clearShapes;
    MapActions* map;

private:
    QAction* make(const QString& text, const QString& keys, const std::function<void()>& act);
    void makeUseIn();
    void makeComparisons();
    void makeTools(ShapeEditor& shapes);
    void follow();

    WindowParts parts_;
};

}  // namespace burstlens::window
