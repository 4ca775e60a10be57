#pragma once

#include <string>

namespace burstlens {

/// A new, hidden name in the folder of `path`. Files whose names start with it are removed when the process ends, even
/// if it is killed.
std::string temporaryNameBeside(const std::string& path);

}  // namespace burstlens
