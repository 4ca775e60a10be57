#pragma once

#include "app/window/picture/layer_view.h"

namespace burstlens::window {

/// What the menus act on.
struct WindowParts {
    QWidget* window;
    Workers& workers;
    Document& document;
    Pin& pin;
    LayerView& picture;
    /// To ask before the open workspace goes.
    std::function<bool()> mayLeave;

    session::Workspace workspace() const {
        session::Workspace whole = document.session().workspace();
        if (pin.variant() != nullptr) whole.pinned = *pin.variant();
        whole.view = picture.state();
        return whole;
    }
};

}  // namespace burstlens::window
