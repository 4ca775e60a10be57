#pragma once

#include "gpu/runtime/cancel.h"

namespace burstlens::cli {

struct Invocation;

/// Settings of the whole process, for the start of `main`: it never aborts without a message, and a limit on the size
/// of files fails a write as a full disk does.
void setUpProcess();

/// Makes the settings of the whole process that depend on the command line: the limit on threads, the file libraries
/// with or without the network, and the handlers of Ctrl-C and SIGTERM. Call it once, before any work starts.
void setUpProcessFor(const Invocation& invocation);

/// Gives the token that Ctrl-C or SIGTERM cancels while a command runs.
const CancelToken& interruption();

}  // namespace burstlens::cli
