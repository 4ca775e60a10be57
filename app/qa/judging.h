#pragma once

#include "app/qa/measures.h"

namespace burstlens::qa {

/// Fewer items are no measure of what is usual.
inline constexpr std::size_t fewestToCompare = 5;

/// Gives measured items their groups and statuses, and sorts them. A pair with a date that cannot be read is dropped.
Delivery judge(std::vector<QaItem> items, const Limits& limits, std::vector<Fact> record, Cover cover);

/// Judges the pairs, and blames a date for what all its pairs show. Returns the stacks.
std::vector<DateNetwork> judgePairs(std::vector<QaItem>& items, const Limits& limits);

/// Warns of each image that repeats another, unless either has a fault already.
void warnOfDuplicates(std::vector<QaItem>& items);
void warnOfOddSizes(const std::vector<QaItem*>& group);

/// The value beyond which one of a group's values is an outlier. None for too few, or a measure that is not compared.
std::optional<double> outlierLimit(const Measure& measure, std::vector<double> values);

}  // namespace burstlens::qa
