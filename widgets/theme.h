#pragma once

namespace burstlens {

enum class Theme { Light, Dark };

/// For the whole application.
void applyTheme(Theme theme);

}  // namespace burstlens
