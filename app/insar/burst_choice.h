#pragma once

#include "app/geometry/burst_layout.h"
#include "app/geometry/places.h"
#include "app/insar/dates.h"

namespace burstlens::insar {

/// Bursts counted from 1, both ends included.
struct BurstSpan {
    int first = 1;
    int last = 1;

    /// Reads "3" or "2-4". Throws InvalidArgument.
    static BurstSpan parse(const std::string& text);

    std::string text() const;
    bool holds(int burst) const { return burst >= first && burst <= last; }
    bool operator==(const BurstSpan&) const = default;
};

/// Some of the reference's bursts in one swath.
struct SwathBursts {
    const MatchedSwath* swath = nullptr;
    BurstSpan span;

    /// Indices into the bursts that the dates have in common.
    std::vector<std::size_t> common() const;
    BurstLayout layOut() const;
};

/// From near to far range.
using BurstChoice = std::vector<SwathBursts>;

/// `spans` has one for each swath, one for all of them, or none for all the bursts that the dates have in common.
/// Throws a FileError that names `path`.
BurstChoice chooseBursts(const std::vector<const MatchedSwath*>& swaths, const std::vector<BurstSpan>& spans,
                         const std::string& path);

FrameLayout layOutChoice(const BurstChoice& choice);

/// Those of the bursts that may show a part of a polygon on the ground, from the annotation alone. There may be none.
BurstChoice burstsUnder(const BurstChoice& choice, const std::vector<GivenPlace>& polygon);

/// At the heights of the geolocation grid.
std::vector<BurstFootprint> footprintsOf(const BurstChoice& choice);

}  // namespace burstlens::insar
