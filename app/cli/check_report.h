#pragma once

#include "app/cli/invocation.h"
#include "app/session/report.h"

namespace burstlens {

/// What `qa` prints: the counts, and the first items that do not pass.
Report reportCheck(const Invocation& invocation, const CheckOutcome& outcome);

}  // namespace burstlens
