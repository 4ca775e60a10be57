#pragma once

#include <QMenu>
#include <QUndoGroup>

#include "app/session/preset.h"
#include "app/window/menus/window_parts.h"

namespace burstlens::window {

class Gallery;

/// Undo and redo of the active history, and what goes to the clipboard.
void fillEditMenu(QMenu* menu, const WindowParts& parts, const QUndoGroup& histories);

/// Asks for a name, and says whether the preset is saved.
bool askToSavePreset(const WindowParts& parts, const QString& question, const session::Preset& preset);

/// While the gallery is in front, a preset is its limits.
void fillPresetMenu(QMenu* menu, const WindowParts& parts, Gallery& gallery);

}  // namespace burstlens::window
