#pragma once

#include <QMenu>

#include "app/window/gallery/gallery_model.h"
#include "app/window/menus/window_parts.h"

namespace burstlens::window {

/// The menu that writes the listed items as a table or as a report, and the paths of the items that are fit to use.
QMenu* makeGalleryExports(const GalleryModel& model, const WindowParts& parts);

/// Asks for a name, and saves the check's parameters with the gallery's limits. Says whether it has.
bool saveLimitsAsPreset(const GalleryModel& model, const WindowParts& parts);

}  // namespace burstlens::window
