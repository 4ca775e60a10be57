#pragma once

#include "app/session/workspace.h"

namespace burstlens {

/// As one word of a POSIX shell, whatever it holds.
std::string shellWord(const std::string& text);

/// The line that gives the numbers of the workspace's current tab on that device. For a demo, it writes the data first.
std::string commandOf(const Workspace& workspace, const Scene& scene, const std::string& device);

}  // namespace burstlens
