#pragma once

#include <array>
#include "app/session/open_data.h"

namespace burstlens::session {

/// Whether data with so many dates has its pair chosen by the selection, and not by the order of its files.
inline bool choosesPair(const Selection& selection, std::size_t dates) {
    return dates > 2 || (dates == 2 && !selection.pair.empty());
}

/// As --pair takes it: their days where each date has its own, and else their numbers.
std::string pairText(const inspections::Input& input, std::array<insar::DateIndex, 2> dates);

/// Whether two dates can be the pair. Of a network, an interferogram must join them.
bool isPair(const inspections::Input& input, std::array<insar::DateIndex, 2> dates);

/// The input's pair with a date as its reference (role 0) or its secondary. If the other date does not go with that
/// one, the nearest that does takes its place.
std::array<insar::DateIndex, 2> pairWith(const inspections::Input& input, insar::DateIndex date, std::size_t role);

/// Makes the selection's pair, or else the input's, the one that is looked at. The data has a `stackCard`. It opens the
/// files of those two dates alone. Throws InvalidArgument for a pair that the data lacks.
void choosePair(OpenData& data);

/// The first and the last date and their number, for a card.
Fact describeSpan(const inspections::Input& input);

}  // namespace burstlens::session
