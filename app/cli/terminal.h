#pragma once

#include "app/engine/context.h"

namespace burstlens::cli {

/// Hooks for work that a command waits for: a progress bar on stderr if that is a terminal, and cancellation by
/// Ctrl-C or a termination signal, so that no temporary file is left.
JobHooks terminalHooks();

/// Removes the progress bar, if one is shown.
void clearProgress();

}  // namespace burstlens::cli
