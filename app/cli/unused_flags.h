#pragma once

#include "app/cli/invocation.h"

namespace burstlens::cli {

/// Warnings for the flags that the rest of a command line leaves without effect, whatever the data.
std::vector<std::string> unusedFlags(const Invocation& invocation);

}  // namespace burstlens::cli
