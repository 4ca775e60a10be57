#include "app/insar/dates.h"

#include <fmt/format.h>

#include <cmath>

#include "app/engine/file_error.h"
#include "app/insar/coregistration.h"
#include "app/io/fetch/orbit_service.h"
#include "app/io/readers.h"
#include "app/io/sentinel1/orbit_files.h"

namespace burstlens::insar {
namespace {

/// Longer than any datatake, and shorter than an orbit.
constexpr double longestPassSeconds = 1800;

std::string joinPaths(const std::vector<Date>& dates) {
    std::vector<std::string> paths;
    if (dates.size() > 2)
        return fmt::format("The {} dates from {} to {}", dates.size(), dates[0].path(), dates.back().path());
    for (const Date& date : dates) paths.push_back(date.path());
    return joined(paths, " and ");
}

void requirePairable(const Date& reference, const Date& secondary) {
    const Overpass& first = reference.overpass();
    const Overpass& second = secondary.overpass();
    const std::set<int> own = reference.tracks();
    const std::set<int> other = secondary.tracks();
    const bool shareTrack = std::ranges::any_of(own, [&](int track) { return other.contains(track); });
    std::vector<std::string> differences;
    if (first.direction != second.direction)
        differences.push_back(fmt::format("different pass directions ({} and {})", first.direction, second.direction));
    if (!shareTrack && !own.empty() && !other.empty())
        differences.push_back(
            fmt::format("different tracks ({} and {})", reference.describeTracks(), secondary.describeTracks()));
    if (first.mode != second.mode)
        differences.push_back(fmt::format("different modes ({} and {})", first.mode, second.mode));
    if (differences.empty()) return;
    throw Error(fmt::format("{} and {} have {}. A pair needs two dates of one track, in one mode", reference.path(),
                            secondary.path(), joined(differences, " and ")));
}

std::vector<const RadarChannel*> allChannels(const Date& date) {
    std::vector<const RadarChannel*> channels;
    for (const Acquisition& slice : date.slices) {
        for (const RadarChannel& channel : slice.channels) channels.push_back(&channel);
    }
    return channels;
}

std::string listSwaths(const Date& date) {
    std::set<std::string> labels;
    for (const RadarChannel* channel : allChannels(date)) labels.insert(channel->name + ' ' + channel->polarisation);
    return joined({labels.begin(), labels.end()});
}

bool isSameAcquisition(const Acquisition& one, const Acquisition& other) {
    return std::abs(secondsBetween(one.overpass->start, other.overpass->start)) < 1 &&
           listSwaths({{one}}) == listSwaths({{other}});
}

/// The bursts of a swath's slices, in order of time. A burst that two slices hold stands once.
std::vector<Segment> joinSlices(const std::vector<const RadarChannel*>& slices) {
    std::vector<SwathPtr> swaths;
    for (const RadarChannel* slice : slices) swaths.push_back(slice->annotation);
    std::vector<Segment> segments;
    for (const Burst& burst : burstsOf(swaths)) {
        const RadarChannel* slice =
            *std::ranges::find(slices, &burst.swath(), [](const RadarChannel* one) { return one->annotation.get(); });
        segments.push_back(slice->segments.at(burst.index()));
    }
    return segments;
}

/// Fills in the bursts that all dates have, and each date's matches for them.
void matchAllDates(MatchedSwath& swath) {
    const std::vector<Burst> reference = swath.bursts(0);
    std::vector<std::size_t> datesWithBurst(reference.size());
    for (DateIndex date = 1; date < swath.segments.size(); ++date) {
        swath.matches.push_back(matchBursts(reference, swath.bursts(date)));
        for (const BurstMatch& match : swath.matches.back()) ++datesWithBurst[match.reference];
    }
    const auto isCommon = [&](std::size_t burst) { return datesWithBurst[burst] == swath.matches.size(); };
    for (std::vector<BurstMatch>& matches : swath.matches)
        std::erase_if(matches, [&](const BurstMatch& match) { return !isCommon(match.reference); });
    for (std::size_t burst = 0; burst < reference.size(); ++burst) {
        if (isCommon(burst)) swath.choice.bursts.push_back(static_cast<int>(burst) + 1);
    }
}

/// None if a date lacks the swath.
std::optional<MatchedSwath> matchSwath(const std::vector<Date>& dates, const RadarChannel& like) {
    MatchedSwath swath{.choice = {.name = like.name, .polarisation = like.polarisation, .hasSamples = true}};
    for (const Date& date : dates) {
        std::vector<const RadarChannel*> slices = allChannels(date);
        std::erase_if(slices, [&](const RadarChannel* one) {
            return one->name != like.name || one->polarisation != like.polarisation;
        });
        if (slices.empty()) return std::nullopt;
        swath.choice.hasSamples &= std::ranges::any_of(slices, &RadarChannel::hasSamples);
        swath.segments.push_back(joinSlices(slices));
    }
    matchAllDates(swath);
    if (dates.size() > 1 && !swath.choice.bursts.empty())
        swath.choice.secondaryLead =
            static_cast<int>(swath.middleMatch(1).secondary) - static_cast<int>(swath.middleMatch(1).reference);
    return swath;
}

/// False if no file under the folder covers the swath.
bool usePreciseOrbit(RadarChannel& channel, const std::string& mission, const std::string& folder) {
    const auto swath = std::make_shared<Swath>(*channel.annotation);
    if (!io::useOrbitFiles(folder, mission, *swath)) return false;
    channel.annotation = swath;
    for (std::size_t index = 0; index < channel.segments.size(); ++index)
        channel.segments[index].burst = Burst(swath, index);
    return true;
}

}  // namespace

std::set<int> Date::tracks() const {
    std::set<int> all;
    for (const Acquisition& slice : slices) all.insert(slice.overpass->tracks.begin(), slice.overpass->tracks.end());
    return all;
}

std::string Date::describeTracks() const {
    if (tracks().empty()) return "unknown (no manifest)";
    return fmt::format("{}", fmt::join(tracks(), " to "));
}

std::vector<Date> sortIntoDates(const std::vector<Acquisition>& acquisitions) {
    std::vector<Date> dates;
    for (const Acquisition& acquisition : acquisitions) {
        const Overpass& overpass = acquisition.overpass.value();
        if (!acquisition.hasBurstGeometry()) throw FileError(acquisition.path, whyNoBursts(overpass));
        const auto same = std::ranges::find_if(dates, [&](const Date& date) {
            const double apart = std::abs(secondsBetween(date.overpass().start, overpass.start));
            const bool againstItself = acquisitions.size() == 2 && isSameAcquisition(date.slices[0], acquisition);
            return date.overpass().mission == overpass.mission && apart < longestPassSeconds && !againstItself;
        });
        Date& date = same == dates.end() ? dates.emplace_back() : *same;
        date.slices.push_back(acquisition);
    }
    for (Date& date : dates)
        std::ranges::stable_sort(date.slices, {}, [](const Acquisition& slice) { return slice.overpass->start; });
    if (dates.size() > 2) std::ranges::stable_sort(dates, {}, [](const Date& date) { return date.overpass().start; });
    for (DateIndex date = 1; date < dates.size(); ++date) requirePairable(dates[0], dates[date]);
    return dates;
}

std::vector<std::string> describeRepeats(const std::vector<Date>& dates) {
    std::vector<std::string> warnings;
    for (const Date& date : dates) {
        for (auto later = date.slices.begin(); later != date.slices.end(); ++later) {
            const auto first = std::find_if(date.slices.begin(), later,
                                            [&](const Acquisition& one) { return isSameAcquisition(one, *later); });
            if (first != later)
                warnings.push_back(fmt::format("{} repeats the acquisition of {} in {}, which is used once.",
                                               io::shortName(later->path), dayText(later->overpass->start),
                                               io::shortName(first->path)));
        }
    }
    return warnings;
}

std::string whyNoBursts(const Overpass& overpass) {
    if (overpass.productType == "SLC")
        return "this " + overpass.mode + " product has no TOPS bursts. Only IW and EW products are coregistered here";
    return "this is a " + overpass.productType +
           " product, which holds amplitude and no phase. Coherence and ESD need the SLC product of the same date";
}

std::vector<std::string> usePreciseOrbits(std::vector<Date>& dates, const std::string& given, io::Fetching fetching) {
    std::vector<std::string> warnings;
    for (Date& date : dates) {
        for (Acquisition& slice : date.slices) {
            const std::string folder = given == io::fetchedChoice ? io::fetchOrbit(slice, fetching) : given;
            bool allCovered = true;
            for (RadarChannel& channel : slice.channels)
                allCovered &= usePreciseOrbit(channel, slice.overpass->mission, folder);
            const std::string warning = fmt::format("No orbit file in {} covers {}, so its annotation's orbit is used.",
                                                    folder, io::shortName(slice.path));
            if (!allCovered && std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
        }
    }
    return warnings;
}

std::vector<Burst> MatchedSwath::bursts(DateIndex date) const {
    std::vector<Burst> all;
    for (const Segment& segment : segments.at(date)) all.push_back(segment.burst.value());
    return all;
}

double MatchedSwath::worstLagSeconds(DateIndex date) const {
    double worst = 0;
    for (const BurstMatch& match : matches.at(date - 1)) {
        if (std::abs(match.lagSeconds) > std::abs(worst)) worst = match.lagSeconds;
    }
    return worst;
}

double MatchedSwath::temporalBaselineDays(DateIndex date) const {
    const BurstMatch& match = matches.at(date - 1).at(0);
    return secondsBetween(segments[0][match.reference].burst->start(), segments[date][match.secondary].burst->start()) /
           86400;
}

std::vector<MatchedSwath> matchSwaths(const std::vector<Date>& dates) {
    std::vector<MatchedSwath> swaths;
    std::set<std::pair<std::string, std::string>> seen;
    for (const RadarChannel* like : allChannels(dates.at(0))) {
        if (!seen.emplace(like->name, like->polarisation).second) continue;
        if (auto swath = matchSwath(dates, *like)) swaths.push_back(std::move(*swath));
    }
    if (swaths.empty())
        throw Error(fmt::format("{} have no swath and polarisation in common: the first has {}, and the {} {}",
                                joinPaths(dates), listSwaths(dates[0]), dates.size() == 2 ? "second" : "last",
                                listSwaths(dates.back())));
    std::ranges::stable_sort(swaths, {}, [](const MatchedSwath& swath) {
        const SwathChoice& choice = swath.choice;
        return std::tuple(choice.bursts.empty(), !choice.hasSamples,
                          choice.polarisation != "HH" && choice.polarisation != "VV", choice.name);
    });
    if (swaths[0].choice.bursts.empty())
        throw Error(joinPaths(dates) +
                    " have no burst in common: they cover different ground, or lie on different tracks");
    return swaths;
}

const MatchedSwath& chooseSwath(const std::vector<MatchedSwath>& swaths, const std::vector<Date>& dates,
                                const std::string& name, const std::string& polarisation) {
    const auto fits = [&](const auto& swath) {
        return (name.empty() || upperCase(name) == swath.name) &&
               (polarisation.empty() || upperCase(polarisation) == swath.polarisation);
    };
    const std::string asked(trimmed(upperCase(name + ' ' + polarisation)));
    for (const MatchedSwath& swath : swaths) {
        if (!fits(swath.choice)) continue;
        if (swath.choice.bursts.empty()) throw Error(joinPaths(dates) + " have no burst in common in " + asked);
        return swath;
    }
    const auto lacksIt = [&](const Date& date) {
        return std::ranges::none_of(allChannels(date), [&](const RadarChannel* channel) { return fits(*channel); });
    };
    const Date& lacking = *std::find_if(dates.begin(), dates.end() - 1, lacksIt);
    throw FileError(lacking.path(), fmt::format("the {} {} is missing; the product has {}",
                                                name.empty() ? "polarisation" : "swath", asked, listSwaths(lacking)));
}

std::vector<const MatchedSwath*> chooseSwaths(const std::vector<MatchedSwath>& swaths, const std::vector<Date>& dates,
                                              const std::string& names, const std::string& polarisation) {
    std::vector<const MatchedSwath*> chosen;
    if (lowerCase(names) == allSwaths) {
        const SwathChoice& usual = chooseSwath(swaths, dates, "", polarisation).choice;
        for (const MatchedSwath& swath : swaths) {
            if (swath.choice.polarisation == usual.polarisation && swath.choice.hasSamples == usual.hasSamples &&
                !swath.choice.bursts.empty())
                chosen.push_back(&swath);
        }
    } else {
        for (const std::string& name : splitAt(names, ',')) {
            const MatchedSwath* swath =
                &chooseSwath(swaths, dates, name, chosen.empty() ? polarisation : chosen[0]->choice.polarisation);
            if (std::ranges::count(chosen, swath) == 0) chosen.push_back(swath);
        }
    }
    std::ranges::sort(chosen, {}, [](const MatchedSwath* swath) { return swath->choice.name; });
    return chosen;
}

std::vector<std::string> geometryWarnings(const std::vector<Burst>& bursts) {
    constexpr double largestMisfitMetres = 0.05;
    const auto any = [&](auto test) {
        return std::ranges::any_of(bursts, [&](const Burst& burst) { return test(burst.swath()); });
    };
    const std::string date = isoDayText(bursts.at(0).start());
    const std::string advice = " Precise orbits would be better: give their folder with --orbits.";
    std::vector<std::string> warnings;
    if (any([](const Swath& swath) { return swath.orbitIsDownlinked; }))
        warnings.push_back("The orbit of " + date +
                           " is the satellite's own (Downlink). Its positions can be metres off, which enters the "
                           "shift and the phase." +
                           advice);
    if (any([](const Swath& swath) { return !swath.orbit.hasEnoughVectors(); }))
        warnings.push_back("The orbit of " + date + " has too few state vectors for a shift to 0.001 line." + advice);
    if (any([](const Swath& swath) { return swath.orbit.misfitMetres() > largestMisfitMetres; }))
        warnings.push_back("The state vectors of " + date +
                           " do not lie on a smooth orbit, as after a manoeuvre or a faulty fix." + advice);

    std::vector<std::string> borrowing;
    for (const Burst& burst : bursts) {
        if (!burst.hasOwnDopplerRecords()) borrowing.push_back(instantText(burst.start()).substr(11, 8));
    }
    if (!borrowing.empty())
        warnings.push_back(
            fmt::format("The annotation of {} has no Doppler centroid or FM rate within the burst at {}. Another "
                        "burst's is used, which can leave a phase ramp there.",
                        date, joined(borrowing)));
    return warnings;
}

}  // namespace burstlens::insar
