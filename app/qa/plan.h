#pragma once

#include "app/qa/delivery.h"

namespace burstlens {

/// The items under some paths, not yet measured, in an order that depends on their names alone. Each Sentinel-1 product
/// is paired with those of its track that cover the same ground on the next `neighbours` dates.
/// Nothing under `results` is taken.
std::vector<QaItem> planItems(const std::vector<std::string>& paths, int neighbours, const std::string& results,
                              Context& context);

/// Changes when a file of the item does, by size and time.
std::string stampOf(const QaItem& item, const std::string& results);

}  // namespace burstlens
