#pragma once

#include "app/qa/delivery.h"

namespace burstlens::qa {

using Limits = std::map<std::string, session::Limit>;

/// Throws FileError for a limit on something that is not measured.
void checkLimits(const session::Preset& preset);

/// Gives measured items their statuses, and sorts them. A pair with a date that cannot be read is dropped.
Delivery judge(std::vector<QaItem> items, const Limits& limits);

/// Judges the pairs, and blames a date for what all its pairs show. Returns the stacks.
std::vector<DateNetwork> judgePairs(std::vector<QaItem>& items, const Limits& limits);

/// Empty for what only serves other measures.
std::string measureTitle(const std::string& name);

/// Why a value breaks its limit, or nothing.
std::string breach(const std::string& measure, double value, const session::Limit& limit);

}  // namespace burstlens::qa
