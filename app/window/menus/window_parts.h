#pragma once

#include <QWidget>
#include <functional>

#include "app/session/workspace.h"
#include "app/window/document.h"
#include "app/window/picture/layer_view.h"
#include "app/window/pin.h"
#include "app/window/preferences.h"
#include "app/window/workers.h"

namespace burstlens::window {

/// What the menus act on.
struct WindowParts {
    QWidget* window;
    Workers& workers;
    Document& document;
    Pin& pin;
    LayerView& picture;
    Preferences preferences;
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
