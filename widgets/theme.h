#pragma once

#include <QPalette>

namespace burstlens {

enum class Theme { Light, Dark };

QPalette paletteOf(Theme theme);

/// No colour map holds a pattern, so no-data cannot be taken for a value.
QBrush noDataBrush();

/// For the whole application.
void applyTheme(Theme theme);

}  // namespace burstlens
