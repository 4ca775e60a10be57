#pragma once

#include <string>

namespace burstlens::io {

/// A folder of the user's cache, which is made if need be. All that it holds can be fetched or computed again.
std::string cacheFolder(const std::string& name);

/// The value of an environment variable, or an empty text.
std::string environmentText(const char* variable);

}  // namespace burstlens::io
