#include "app/insar/dates.h"

#include <cmath>
#include <set>

#include "app/engine/file_error.h"
#include "app/io/sentinel1/orbit_files.h"

namespace burstlens {
namespace {

/// Longer than any datatake, and shorter than an orbit.
constexpr double longestPassSeconds = 1800;

std::set<int> tracksOf(const Date& date) {
    std::set<int> tracks;
    for (const auto& product : date) tracks.insert(product->tracks.begin(), product->tracks.end());
    return tracks;
}

std::string bothNames(const std::vector<Date>& dates) { return dates[0][0]->path + " and " + dates[1][0]->path; }

void checkPairable(const std::vector<Date>& dates) {
    const Sentinel1Product& first = *dates[0][0];
    const Sentinel1Product& second = *dates[1][0];
    const std::set<int> own = tracksOf(dates[0]);
    const std::set<int> other = tracksOf(dates[1]);
    const bool shareTrack = std::any_of(own.begin(), own.end(), [&](int track) { return other.contains(track); });
    std::vector<std::string> differences;
    if (first.pass != second.pass)
        differences.push_back("different pass directions (" + first.pass + " and " + second.pass + ')');
    if (!shareTrack && !own.empty() && !other.empty())
        differences.push_back("different tracks (" + tracksText(dates[0]) + " and " + tracksText(dates[1]) + ')');
    if (first.mode != second.mode)
        differences.push_back("different modes (" + first.mode + " and " + second.mode + ')');
    if (differences.empty()) return;
    throw Error(bothNames(dates) + " have " + joined(differences, " and ") +
                ". A pair needs two dates of one track, in one mode");
}

std::string labelOf(const Swath& swath) { return swath.name + ' ' + swath.polarisation; }

std::string swathsText(const Date& date) {
    std::set<std::string> labels;
    for (const auto& product : date) {
        for (const Swath& swath : product->swaths) labels.insert(labelOf(swath));
    }
    return joined({labels.begin(), labels.end()});
}

std::vector<SwathPtr> slicesOf(const Date& date, const std::string& label, const std::string& orbitFolder,
                               Swaths& swaths) {
    std::vector<SwathPtr> slices;
    for (const auto& product : date) {
        for (const Swath& swath : product->swaths) {
            if (labelOf(swath) != label) continue;
            slices.emplace_back(product, &swath);
            if (orbitFolder.empty()) continue;
            auto improved = std::make_shared<Swath>(swath);
            const std::string warning = "No orbit file in " + orbitFolder + " covers " + shortName(product->path) +
                                        ", so its annotation's orbit is used.";
            if (!useOrbitFiles(orbitFolder, product->mission, *improved) &&
                std::ranges::count(swaths.warnings, warning) == 0)
                swaths.warnings.push_back(warning);
            slices.back() = improved;
        }
    }
    return slices;
}

std::optional<MatchedSwath> matchSwath(const std::vector<Date>& dates, const Swath& like,
                                       const std::string& orbitFolder, Swaths& swaths) {
    MatchedSwath swath{{like.name, like.polarisation, {}, true}};
    for (const Date& date : dates) {
        const std::vector<SwathPtr> slices = slicesOf(date, labelOf(like), orbitFolder, swaths);
        if (slices.empty()) return std::nullopt;
        swath.choice.hasSamples &=
            std::any_of(slices.begin(), slices.end(), [](const SwathPtr& slice) { return slice->hasSamples; });
        swath.bursts.push_back(burstsOf(slices));
    }
    if (dates.size() == 2) swath.matches = matchBursts(swath.bursts[0], swath.bursts[1]);
    for (const BurstMatch& match : swath.matches) swath.choice.bursts.push_back(static_cast<int>(match.reference) + 1);
    for (int number = 1; dates.size() == 1 && number <= std::ssize(swath.bursts[0]); ++number)
        swath.choice.bursts.push_back(number);
    return swath;
}

/// One text where the dates agree, and else both.
template <class TextOf>
std::string forEachDate(std::size_t count, TextOf textOf) {
    const std::string first = textOf(0);
    return count == 1 || textOf(1) == first ? first : first + " / " + textOf(1);
}

}  // namespace

std::string tracksText(const Date& date) {
    std::vector<std::string> numbers;
    for (const int track : tracksOf(date)) numbers.push_back(std::to_string(track));
    return numbers.empty() ? "unknown (no manifest)" : joined(numbers, " to ");
}

std::vector<Date> datesOf(const std::vector<Dataset>& datasets) {
    std::vector<Date> dates;
    for (const Dataset& dataset : datasets) {
        const auto& product = dataset.product;
        if (!product->hasBursts()) throw FileError(dataset.path, whyNoBursts(*product));
        const auto same = std::find_if(dates.begin(), dates.end(), [&](const Date& date) {
            const double apart = std::abs(secondsBetween(date[0]->start, product->start));
            const bool againstItself = datasets.size() == 2 && apart < 1 && swathsText(date) == swathsText({product});
            return date[0]->mission == product->mission && apart < longestPassSeconds && !againstItself;
        });
        if (same == dates.end() && dates.size() == 2)
            throw FileError(dataset.path, "this is a third date; a pair has two, each of one or more slices");
        (same == dates.end() ? dates.emplace_back() : *same).push_back(product);
    }
    for (Date& date : dates)
        std::stable_sort(date.begin(), date.end(), [](const auto& a, const auto& b) { return a->start < b->start; });
    if (dates.size() == 2) checkPairable(dates);
    return dates;
}

std::string whyNoBursts(const Sentinel1Product& product) {
    if (product.type == "SLC")
        return "this " + product.mode + " product has no TOPS bursts. Only IW and EW products are coregistered here";
    return "this is a " + product.type +
           " product, which holds amplitude and no phase. Coherence and ESD need the SLC product of the same date";
}

double MatchedSwath::worstLagSeconds() const {
    double worst = 0;
    for (const BurstMatch& match : matches)
        worst = std::abs(match.lagSeconds) > std::abs(worst) ? match.lagSeconds : worst;
    return worst;
}

Swaths matchSwaths(const std::vector<Date>& dates, const std::string& orbitFolder) {
    Swaths swaths;
    std::set<std::string> seen;
    for (const auto& product : dates[0]) {
        for (const Swath& like : product->swaths) {
            if (!seen.insert(labelOf(like)).second) continue;
            if (auto swath = matchSwath(dates, like, orbitFolder, swaths)) swaths.all.push_back(std::move(*swath));
        }
    }
    if (swaths.all.empty()) {
        throw Error(bothNames(dates) + " have no swath and polarisation in common: the first has " +
                    swathsText(dates[0]) + ", and the second " + swathsText(dates[1]));
    }
    const auto rank = [](const MatchedSwath& swath) {
        return std::tuple(swath.choice.bursts.empty(), !swath.choice.hasSamples,
                          !isCoPolarised(swath.choice.polarisation), swath.choice.name);
    };
    std::stable_sort(swaths.all.begin(), swaths.all.end(),
                     [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    if (swaths.all[0].choice.bursts.empty()) {
        throw Error(bothNames(dates) +
                    " have no burst in common: they cover different ground, or lie on different tracks");
    }
    return swaths;
}

const MatchedSwath& Swaths::chosen(const Selection& selection, const std::vector<Date>& dates) const {
    const auto fits = [&](const std::string& name, const std::string& polarisation) {
        return (selection.swath.empty() || upperCase(selection.swath) == name) &&
               (selection.polarisation.empty() || upperCase(selection.polarisation) == polarisation);
    };
    const std::string asked(trimmed(upperCase(selection.swath + ' ' + selection.polarisation)));
    for (const MatchedSwath& swath : all) {
        if (!fits(swath.choice.name, swath.choice.polarisation)) continue;
        if (swath.choice.bursts.empty()) throw Error(bothNames(dates) + " have no burst in common in " + asked);
        return swath;
    }
    const bool firstHasIt = std::any_of(dates[0].begin(), dates[0].end(), [&](const auto& product) {
        return std::any_of(product->swaths.begin(), product->swaths.end(),
                           [&](const Swath& swath) { return fits(swath.name, swath.polarisation); });
    });
    const Date& lacking = firstHasIt ? dates.back() : dates.front();
    throw FileError(lacking[0]->path, (selection.swath.empty() ? "the polarisation " : "the swath ") + asked +
                                          " is missing; the product has " + swathsText(lacking));
}

double temporalBaselineDays(const MatchedSwath& swath) {
    const BurstMatch& match = swath.matches.at(0);
    return secondsBetween(swath.bursts[0][match.reference].start(), swath.bursts[1][match.secondary].start()) / 86400;
}

std::vector<std::string> geometryWarnings(const std::vector<Burst>& bursts) {
    constexpr double largestMisfitMetres = 0.05;
    const auto any = [&](auto test) {
        return std::ranges::any_of(bursts, [&](const Burst& burst) { return test(burst.swath()); });
    };
    const std::string date = instantText(bursts.at(0).start()).substr(0, 10);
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
        warnings.push_back("The annotation of " + date + " has no Doppler centroid or FM rate within the burst at " +
                           joined(borrowing) + ". Another burst's is used, which can leave a phase ramp there.");
    return warnings;
}

std::vector<Fact> cardOf(const std::vector<Date>& dates, const MatchedSwath& swath) {
    std::vector<Fact> card;
    const bool pair = dates.size() == 2;
    for (std::size_t index = 0; index < dates.size(); ++index) {
        const Date& date = dates[index];
        card.push_back({!pair        ? "Date"
                        : index == 0 ? "Reference"
                                     : "Secondary",
                        instantText(date[0]->start).substr(0, 16).replace(10, 1, " ") + ", " + date[0]->mission +
                            (date.size() > 1 ? ", " + std::to_string(date.size()) + " slices" : "")});
    }
    card.push_back({"Track", forEachDate(dates.size(), [&](std::size_t i) { return tracksText(dates[i]); }) + ", " +
                                 dates[0][0]->pass});
    card.push_back({"Swath", swath.choice.name + ' ' + swath.choice.polarisation});
    if (pair) {
        card.insert(card.end(), {{"Temporal baseline", fixedText(temporalBaselineDays(swath), 1) + " days"},
                                 {"Perpendicular baseline", signedText(swath.perpendicularBaseline(), 1) + " m"},
                                 {"Bursts in common", std::to_string(swath.matches.size()) + " (the dates have " +
                                                          std::to_string(swath.bursts[0].size()) + " and " +
                                                          std::to_string(swath.bursts[1].size()) + ')'},
                                 {"Burst synchronisation",
                                  "within " + fixedText(1e3 * std::abs(swath.worstLagSeconds()), 1) + " ms"}});
    } else {
        card.push_back({"Bursts", std::to_string(swath.bursts[0].size())});
    }
    card.push_back({"Processor", forEachDate(dates.size(), [&](std::size_t i) {
                        return dates[i][0]->processor.empty() ? "unknown" : dates[i][0]->processor;
                    })});
    card.push_back(
        {"Orbit", forEachDate(dates.size(), [&](std::size_t i) { return swath.bursts[i][0].swath().orbitSource; })});
    return card;
}

}  // namespace burstlens
