#pragma once

#include <optional>

#include "app/window/figure/figure.h"
#include "app/window/menus/window_parts.h"

namespace burstlens::window {

/// Asks for the title and the size of a figure of what is in view. None if the user cancels.
std::optional<Figure> askForFigure(const WindowParts& parts);

}  // namespace burstlens::window
