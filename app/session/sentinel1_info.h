#pragma once

#include "app/model/product.h"
#include "app/session/report.h"
#include "app/session/selection.h"

namespace burstlens::session {

/// What `info` says of Sentinel-1 products, from their annotation alone.
Report describeSentinel1(const std::vector<Product>& products, const Selection& selection);

/// The keys that `info` gives for any data.
io::Json formatAndSizeJson(const std::string& format, Size size, const std::string& storedType);
/// `earlier` is the number of the first of its two bursts.
io::Json overlapJson(int earlier, int lines, double separationHz, double lineInterval);

}  // namespace burstlens::session
