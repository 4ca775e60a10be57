#pragma once

#include "app/insar/coregistration.h"
#include "app/inspections/scene/scene.h"
#include "app/io/sentinel1/product.h"

/// Sentinel-1 products sorted into dates, and their swaths matched. None of it needs the samples.
namespace burstlens {

/// The slices of one pass, in order of time.
using Date = std::vector<std::shared_ptr<const Sentinel1Product>>;

/// One date, or the reference and the secondary. Throws Error for more, and for two that cannot form a pair.
std::vector<Date> datesOf(const std::vector<Dataset>& datasets);

/// For a product without bursts: what it is, and what is needed.
std::string whyNoBursts(const Sentinel1Product& product);

/// One swath of each date.
struct MatchedSwath {
    SwathChoice choice;
    std::vector<std::vector<Burst>> bursts;  ///< For each date.
    std::vector<BurstMatch> matches;         ///< Empty for one date.

    /// Of the middle burst in common.
    double perpendicularBaseline() const { return matches.at(matches.size() / 2).baseline.perpendicular; }
    /// Of the burst that is furthest out of step.
    double worstLagSeconds() const;
};

/// What the dates have in common, with the default first.
struct Swaths {
    std::vector<MatchedSwath> all;
    std::vector<std::string> warnings;

    /// Throws an Error that names the product that lacks it, and what there is.
    const MatchedSwath& chosen(const Selection& selection, const std::vector<Date>& dates) const;
};

/// Throws Error if two dates have no swath or no burst in common.
Swaths matchSwaths(const std::vector<Date>& dates, const std::string& orbitFolder);

double temporalBaselineDays(const MatchedSwath& swath);
std::string tracksText(const Date& date);

/// What a date's orbit and annotation leave in doubt for these of its bursts.
std::vector<std::string> geometryWarnings(const std::vector<Burst>& bursts);

/// Dates, track, baselines, bursts in common, synchronisation, processors and orbits.
std::vector<Fact> cardOf(const std::vector<Date>& dates, const MatchedSwath& swath);

}  // namespace burstlens
