#pragma once

#include <QMenu>

#include "app/window/menus/window_parts.h"

namespace burstlens::window {

/// Undo and redo, and what goes to the clipboard.
void fillEditMenu(QMenu* menu, const WindowParts& parts);

void fillPresetMenu(QMenu* menu, const WindowParts& parts);

}  // namespace burstlens::window
