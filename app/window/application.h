#pragma once

#include "app/inspections/window_request.h"

namespace burstlens {

/// Runs the window until it is closed, or until its screenshot is saved. Throws Error if it cannot.
void runWindow(const WindowRequest& request);

}  // namespace burstlens
