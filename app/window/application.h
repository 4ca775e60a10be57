#pragma once

#include "app/session/window_request.h"

class QApplication;

namespace burstlens::window {

bool hasDisplay();
/// One at a time.
std::unique_ptr<QApplication> startQt(bool offscreen);

/// Runs the window until it is closed, or until its screenshot is saved. Throws Error if it cannot.
void runWindow(const session::WindowRequest& request);

}  // namespace burstlens::window
