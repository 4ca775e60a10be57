#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/insar/dates.h"
#include "app/io/dem/dem.h"

namespace burstlens::insar {

/// Bursts counted from 1, both ends included.
struct BurstSpan {
    int first = 1;
    int last = 1;

    /// Reads "3" or "2-4". Throws InvalidArgument.
    static BurstSpan parse(const std::string& text);
    std::string text() const;
    bool operator==(const BurstSpan&) const = default;
};

struct TopsRequest {
    std::optional<BurstSpan> bursts;  ///< The reference's. By default, all that the dates have in common.
    std::string dem;
    io::DemDatum demDatum = io::DemDatum::Automatic;
};

struct TopsStack {
    StackPtr stack;
    BurstSpan bursts;
    std::string terrain;  ///< Which heights were used, in words.
    std::vector<std::string> warnings;
};

/// Coregisters every date of a swath to the first, from the orbits and a DEM, and takes the path difference out.
/// `path` names the reference in errors.
TopsStack stackTopsDates(const MatchedSwath& swath, const TopsRequest& request, const std::string& path);

}  // namespace burstlens::insar
