#pragma once

#include <set>
#include <string>
#include <vector>

#include "app/insar/stack.h"
#include "app/io/fetch/download.h"

/// Satellite products sorted into dates, and their swaths matched. None of it needs the samples.
namespace burstlens::insar {

/// One pass of a satellite.
struct Date {
    std::vector<Acquisition> slices;  ///< In order of time.

    const Overpass& overpass() const { return slices.at(0).overpass.value(); }
    const std::string& path() const { return slices.at(0).path; }
    std::set<int> tracks() const;
    std::string describeTracks() const;
};

/// Two dates are in the order in which their first slices are given, and more in order of time. Throws Error for a
/// product without bursts, and for a date that cannot be paired with the first.
std::vector<Date> sortIntoDates(const std::vector<Acquisition>& acquisitions);

/// A warning for each product whose bursts another one of its date has too.
std::vector<std::string> describeRepeats(const std::vector<Date>& dates);

/// Says what a product without bursts is, and what is needed.
std::string whyNoBursts(const Overpass& overpass);

/// Replaces the annotation's orbits by those of the orbit files under a folder. Returns a warning for each product that
/// keeps its own.
/// For the folder "auto" they come from the cache, and throw NotFetched if it lacks one that may not be fetched.
std::vector<std::string> usePreciseOrbits(std::vector<Date>& dates, const std::string& folder,
                                          io::Fetching fetching = io::Fetching::Refused);

/// A swath that all dates have, with the numbers of the reference's bursts that all have.
struct SwathChoice {
    std::string name;
    std::string polarisation;
    std::vector<int> bursts;
    bool hasSamples = false;
    int secondaryLead = 0;  ///< What the second date's numbers of those bursts are greater by.
};

/// One swath of each date.
struct MatchedSwath {
    SwathChoice choice;
    /// For each date, the bursts of all its slices in order of time.
    std::vector<std::vector<Segment>> segments;
    /// For each date after the first, one match for each of the bursts that all have.
    std::vector<std::vector<BurstMatch>> matches;

    std::vector<Burst> bursts(DateIndex date) const;
    const BurstMatch& middleMatch(DateIndex date) const { return matches.at(date - 1).at(choice.bursts.size() / 2); }
    /// The lag of the date's burst that is furthest out of step.
    double worstLagSeconds(DateIndex date) const;
    double temporalBaselineDays(DateIndex date) const;
};

/// What the dates have in common, with the default first. Throws Error if that is no swath or no burst.
std::vector<MatchedSwath> matchSwaths(const std::vector<Date>& dates);

/// An empty name or polarisation takes any. Throws an Error that names the product that lacks it, and what there is.
const MatchedSwath& chooseSwath(const std::vector<MatchedSwath>& swaths, const std::vector<Date>& dates,
                                const std::string& name, const std::string& polarisation);

/// What --swath takes for every swath of one polarisation.
inline constexpr const char* allSwaths = "all";

/// The same for "all", and for names with commas between them. They come from near to far range. "all" leaves out the
/// swaths that have no burst in common, and those without samples unless none has any.
std::vector<const MatchedSwath*> chooseSwaths(const std::vector<MatchedSwath>& swaths, const std::vector<Date>& dates,
                                              const std::string& names, const std::string& polarisation);

/// What a date's orbit and annotation leave in doubt for these of its bursts.
std::vector<std::string> geometryWarnings(const std::vector<Burst>& bursts);

}  // namespace burstlens::insar
