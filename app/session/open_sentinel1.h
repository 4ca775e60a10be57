#pragma once

#include "app/session/open_data.h"

namespace burstlens::session {

/// Fills in data whose products are all Sentinel-1's. Any number of dates make one stack.
void openSentinel1(OpenData& data);

/// Gives the dates the orbits that the selection names, if it names any. Returns the warnings.
std::vector<std::string> useChosenOrbits(std::vector<insar::Date>& dates, const Selection& selection);

/// Sorts Sentinel-1 products into dates. Throws Error for one without bursts, or of another track.
std::vector<insar::Date> sortIntoDates(const std::vector<Product>& products);

/// The track and the orbits in words, and unless the dates are a stack, each of them and their baselines.
std::vector<Fact> describeDates(const std::vector<insar::Date>& dates, const insar::MatchedSwath& swath, bool areStack);

/// The chosen image of a GRD, stripmap or wave-mode product. "WV2" is that swath's first image, and "WV2-004" a
/// certain one. Throws a FileError that lists them.
const RadarChannel& chooseWholeImage(const Acquisition& product, const Selection& selection);

}  // namespace burstlens::session
