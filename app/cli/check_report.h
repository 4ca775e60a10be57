#pragma once

#include "app/cli/invocation.h"
#include "app/session/report.h"

namespace burstlens::cli {

/// What `qa` prints: the counts, and the first items that do not pass.
session::Report reportCheck(const Invocation& invocation, const qa::CheckOutcome& outcome);

}  // namespace burstlens::cli
