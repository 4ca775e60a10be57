#pragma once

#include <string>

#include "app/session/open_data.h"
#include "app/session/workspace.h"

namespace burstlens::session {

/// Quotes a text as one word of a POSIX shell, whatever it holds.
std::string shellWord(const std::string& text);

/// The line that gives the numbers of the workspace's current tab on that device. For a demo, it writes the data first.
std::string commandOf(const Workspace& workspace, const OpenDataPtr& data, const std::string& device);

}  // namespace burstlens::session
