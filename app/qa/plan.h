#pragma once

#include "app/qa/delivery.h"

namespace burstlens::qa {

/// The items under some paths, not yet measured, in an order that depends on their names alone. Each Sentinel-1 product
/// is paired with those of its track that cover the same ground on the next `neighbours` dates.
/// Nothing under `results` is taken.
std::vector<QaItem> planItems(const std::vector<std::string>& paths, int neighbours, const std::string& results,
                              Context& context);

/// Changes when one of the files does, by size and time, and when one comes or goes. Moving them all does not change
/// it.
std::string stampOf(const std::vector<std::string>& files);

}  // namespace burstlens::qa
