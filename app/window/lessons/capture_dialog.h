#pragma once

#include <QString>

#include "app/window/menus/window_parts.h"
#include "app/window/workbench.h"

namespace burstlens::window {

/// Asks for a step's words, its sliders and its plot, and adds the window as it is to one of the user's lessons.
/// `lesson` is the name to suggest, and afterwards the one that was used.
void captureStep(const WindowParts& parts, const Workbench& workbench, QString& lesson);

}  // namespace burstlens::window
