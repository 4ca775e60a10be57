#pragma once

#include <QScrollArea>

#include "app/window/picture/shape_editor.h"

namespace burstlens {
class Banner;
}  // namespace burstlens

namespace burstlens {
class FactList;
}  // namespace burstlens

namespace burstlens::window {

/// The inspection's form, and under it what the inspection found.
class ParameterPanel : public QScrollArea {
public:
    ParameterPanel(Document& document, Pin& pin, ShapeEditor& shapes, QWidget* parent = nullptr);

private:
    void showResult();

    Document& document_;
    Pin& pin_;
    QWidget* pinnedHeading_;
    FactList* pinned_;
    FactList* facts_;
    Banner* verdict_;
    Banner* warnings_;
};

}  // namespace burstlens::window
