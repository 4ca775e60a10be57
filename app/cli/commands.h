#pragma once

#include <functional>

#include "app/inspections/window_request.h"

namespace burstlens {

/// Runs a command line, and returns its exit code. `showWindow` runs the window to its end, or throws Error.
int runCommandLine(int argc, const char* const* argv, const std::function<void(const WindowRequest&)>& showWindow);

}  // namespace burstlens
