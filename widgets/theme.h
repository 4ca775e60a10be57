#pragma once

#include <QPalette>

namespace burstlens {

enum class Theme { Light, Dark };

QPalette paletteOf(Theme theme);

/// For the whole application.
void applyTheme(Theme theme);

}  // namespace burstlens
