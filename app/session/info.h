#pragma once

#include "app/session/open_data.h"
#include "app/session/report.h"

namespace burstlens::session {

/// What some products hold, and what they make as a pair. It needs no samples: of Sentinel-1 products, only the
/// annotation.
Report describeProducts(const std::vector<Product>& products, const Selection& selection);

}  // namespace burstlens::session
