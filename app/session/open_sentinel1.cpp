#include "app/session/open_sentinel1.h"

#include <fmt/format.h>

#include <numbers>

#include "app/insar/burst_choice.h"
#include "app/io/readers.h"
#include "app/session/area.h"
#include "app/session/chosen_pair.h"
#include "app/session/open_coregistered.h"

namespace burstlens::session {
namespace {

/// The same image of a second product without bursts, if there is one of the first's kind.
const RadarChannel* findSecondWholeImage(const OpenData& data, const RadarChannel& first) {
    if (data.products.size() != 2) return nullptr;
    for (const RadarChannel& channel : data.products[1].satelliteDate()->channels) {
        if (&channel != &first && channel.name == first.name && channel.polarisation == first.polarisation &&
            channel.storedType == first.storedType && channel.hasSamples && !channel.hasBurstGeometry())
            return &channel;
    }
    return nullptr;
}

Picture amplitudeOfChannel(const RadarChannel& channel) {
    return Band{.name = channel.polarisation,
                .field = {channel.segments[0].open(), channel.grid},
                .storedType = channel.storedType}
        .picture();
}

/// Two such images are not coregistered.
void showWholeImages(const RadarChannel& first, const RadarChannel* second, OpenData& data) {
    if (isComplex(first.segments[0].open()->type())) {
        data.input.data = insar::stackCoregistered({&first});
        if (second != nullptr) stackTwoImages(first, *second, data);
        return;
    }
    inspections::Pictures pictures{.all = {amplitudeOfChannel(first)}, .isAmplitude = true};
    if (second != nullptr) pictures.all.emplace_back(amplitudeOfChannel(*second)).onScene = false;
    data.input.data = pictures;
}

/// Shows the image of a GRD, stripmap or wave-mode product as it is.
void openWithoutBursts(const Product& product, OpenData& data) {
    const Acquisition& date = *product.satelliteDate();
    const Overpass& overpass = *date.overpass;
    data.input.path = product.path;
    data.input.whyNoPair = product.path + ": " + insar::whyNoBursts(overpass);
    for (const Choice* choice : madeChoices(data.selection)) {
        if (choice->among != ChoiceOf::Swaths && choice->among != ChoiceOf::Ground)
            data.warnings.push_back(fmt::format("--{} has no effect on a product without bursts.", choice->name));
    }
    const RadarChannel& channel = chooseWholeImage(date, data.selection);
    const RadarChannel* second = findSecondWholeImage(data, channel);
    for (const Product& other : data.products) {
        if (&other != &product && second == nullptr)
            data.warnings.push_back(io::shortName(other.path) +
                                    " is not used: a product without bursts pairs only with one other of its kind.");
    }
    if (!channel.hasSamples)
        throw Error(data.input.whyNoPair + ". Its measurement file is missing too, so there is no image to show");
    showWholeImages(channel, second, data);
    for (const RadarChannel& other : date.channels)
        data.swaths.push_back({.name = other.name, .polarisation = other.polarisation, .hasSamples = other.hasSamples});
    data.selection = {
        .swath = channel.name, .polarisation = channel.polarisation, .isForWindow = data.selection.isForWindow};
    data.title = io::shortName(product.path);
    data.storedType = channel.storedType;
    data.days = {dayText(overpass.start)};
    data.card = {{"Product", joined({overpass.mission, channel.name, overpass.productType, channel.polarisation}, " ")},
                 {"Date", dayText(overpass.start)}};
    if (second == nullptr) return;
    data.title += " and " + io::shortName(data.products[1].path);
    data.days.push_back(dayText(data.products[1].satelliteDate()->overpass.value().start));
    data.card.push_back({"Secondary", data.days[1]});
}

/// Nothing is fetched unless the user has asked. Without a file that is not in the cache, the window still opens, with
/// the warning that this returns.
std::string warnOrThrow(const io::NotFetched& missing, const Selection& selection, const char* inWindow) {
    if (!selection.isForWindow) throw Error(fmt::format("{}. Add --allow-network to fetch it", missing.what()));
    return fmt::format("Nothing is fetched unless you ask, and {}. {}", missing.what(), inWindow);
}

insar::BurstChoice chooseBurstsFor(const OpenData& data, const std::vector<insar::MatchedSwath>& swaths,
                                   const std::vector<insar::Date>& dates) {
    const Selection& selection = data.selection;
    const bool takesAll =
        selection.swath.empty() && ((selection.prefersFrame && selection.bursts.empty()) || !selection.area.empty());
    insar::BurstChoice choice = insar::chooseBursts(
        insar::chooseSwaths(swaths, dates, takesAll ? insar::allSwaths : selection.swath, selection.polarisation),
        selection.bursts, data.input.path);

    // An area in pixels counts in the scene of all these bursts, so it cannot choose among them.
    const std::vector<GivenPlace> area = readArea(selection.area);
    const auto isOnGround = [](const GivenPlace& place) { return std::holds_alternative<GeoPoint>(place); };
    if (area.empty() || !std::ranges::all_of(area, isOnGround)) return choice;
    choice = insar::burstsUnder(choice, area);
    if (choice.empty()) throw FileError(data.input.path, "the area lies outside the scene");
    return choice;
}

void fillInChoice(const insar::BurstChoice& choice, Selection& selection) {
    std::vector<std::string> names;
    selection.bursts.clear();
    for (const insar::SwathBursts& bursts : choice) {
        names.push_back(bursts.swath->choice.name);
        selection.bursts.push_back(bursts.span);
    }
    if (std::ranges::count(selection.bursts, selection.bursts[0]) == std::ssize(choice)) selection.bursts.resize(1);
    selection.swath = joined(names, ",");
    selection.polarisation = choice[0].swath->choice.polarisation;
}

insar::TopsStack stackChoice(const insar::BurstChoice& choice, OpenData& data) {
    const Selection& selection = data.selection;
    data.lacksSamples = selection.isForWindow && !choice[0].swath->choice.hasSamples;
    if (data.lacksSamples) return insar::stackAnnotation(choice);
    try {
        return insar::stackTopsDates(choice, {.dem = selection.dem,
                                              .datum = selection.demDatum,
                                              .fetching = selection.fetching,
                                              .simulated = data.products[0].acquisitions()->terrain});
    } catch (const io::NotFetched& missing) {
        data.warnings.push_back(warnOrThrow(missing, selection, "No DEM is used until you fetch it with File > DEM."));
        return insar::stackTopsDates(choice, {});
    }
}

void addViewingFacts(const insar::MatchedSwath& swath, bool isPair, std::vector<Fact>& card) {
    const std::vector<Segment>& bursts = swath.segments[0];
    const insar::Viewing viewing = insar::viewingOf(bursts[bursts.size() / 2].burst.value());
    card.push_back({"Wavelength", fixedText(100 * viewing.wavelength, 2) + " cm"});
    card.push_back({"Incidence angle", fixedText(viewing.incidence * 180 / std::numbers::pi, 1) + "°"});
    if (isPair && swath.middleMatch(1).baseline.perpendicular != 0)
        card.push_back({"Height of ambiguity",
                        fixedText(viewing.heightOfAmbiguity(swath.middleMatch(1).baseline.perpendicular), 0) + " m"});
}

void openBursts(OpenData& data) {
    Selection& selection = data.selection;
    std::vector<insar::Date> dates = sortIntoDates(data.products);
    data.warnings = useChosenOrbits(dates, selection);
    std::ranges::copy(insar::describeRepeats(dates), std::back_inserter(data.warnings));
    const std::vector<insar::MatchedSwath> swaths = insar::matchSwaths(dates);
    const insar::BurstChoice choice = chooseBurstsFor(data, swaths, dates);
    const insar::TopsStack made = stackChoice(choice, data);
    made.stack->truth = data.products[0].acquisitions()->truth;
    fillInChoice(choice, selection);
    if (selection.isForWindow || selection.needsFootprints) {
        const std::vector<const insar::MatchedSwath*> offered =
            insar::chooseSwaths(swaths, dates, insar::allSwaths, selection.polarisation);
        data.footprints = insar::footprintsOf(insar::chooseBursts(offered, {}, data.input.path));
    }

    data.input.data = made.stack;
    if (data.lacksSamples) {
        data.input.whyNoPair = fmt::format("{}: the samples of {} {} are missing, so only the footprints are shown",
                                           data.input.path, selection.swath, selection.polarisation);
        data.warnings.emplace_back(
            "The products hold annotation and no samples, so the map has only their footprints.");
    } else if (dates.size() == 1) {
        data.input.whyNoPair = fmt::format(
            "{}: {}. Coherence and ESD need a second date of the same track", data.input.path,
            data.products.size() > 1 ? "these are slices of one date, with no burst in common" : "this is one date");
    }
    for (const insar::MatchedSwath& other : swaths) data.swaths.push_back(other.choice);
    for (const insar::Date& date : dates) data.days.push_back(dayText(date.overpass().start));
    const bool areStack = choosesPair(selection, dates.size());
    data.title =
        fmt::format("{}, {} {}", areStack ? data.days[0] + " to " + data.days.back() : joined(data.days, " and "),
                    selection.swath, selection.polarisation);
    data.storedType = "CInt16";
    data.terrain = made.terrain;
    data.demBytes = made.demBytes;
    data.card = describeDates(dates, *choice[choice.size() / 2].swath, areStack);
    if (choice.size() > 1)
        data.card.insert(data.card.begin() + (areStack ? 0 : std::ssize(dates)) + 1, {"Frame", selection.swath});
    data.card.push_back({"Terrain", made.terrain});
    data.warnings.insert(data.warnings.end(), made.warnings.begin(), made.warnings.end());
}

/// The different texts that the dates have.
std::string forEachDate(std::size_t count, const std::function<std::string(insar::DateIndex)>& describe) {
    std::vector<std::string> texts;
    for (insar::DateIndex date = 0; date < count; ++date) {
        if (const std::string text = describe(date); std::ranges::count(texts, text) == 0) texts.push_back(text);
    }
    return joined(texts, " / ");
}

std::string describeDate(const insar::Date& date) {
    const std::string text = fmt::format("{} {}, {}", dayText(date.overpass().start),
                                         instantText(date.overpass().start).substr(11, 5), date.overpass().mission);
    return date.slices.size() > 1 ? fmt::format("{}, {} slices", text, date.slices.size()) : text;
}

}  // namespace

void openSentinel1(OpenData& data) {
    const auto withoutBursts = std::ranges::find_if(
        data.products, [](const Product& product) { return !product.satelliteDate()->hasBurstGeometry(); });
    if (withoutBursts != data.products.end()) {
        openWithoutBursts(*withoutBursts, data);
    } else {
        openBursts(data);
    }
}

std::vector<std::string> useChosenOrbits(std::vector<insar::Date>& dates, const Selection& selection) {
    if (selection.orbits.empty()) return {};
    try {
        std::vector<insar::Date> precise = dates;
        std::vector<std::string> warnings = insar::usePreciseOrbits(precise, selection.orbits, selection.fetching);
        dates = precise;
        return warnings;
    } catch (const io::NotFetched& missing) {
        return {warnOrThrow(missing, selection,
                            "The annotation's orbits are used until you fetch them with File > Orbits.")};
    }
}

std::vector<insar::Date> sortIntoDates(const std::vector<Product>& products) {
    std::vector<Acquisition> acquisitions;
    for (const Product& product : products) acquisitions.push_back(*product.satelliteDate());
    return insar::sortIntoDates(acquisitions);
}

std::vector<Fact> describeDates(const std::vector<insar::Date>& dates, const insar::MatchedSwath& swath,
                                bool areStack) {
    const bool isPair = dates.size() == 2 && !areStack;
    std::vector<Fact> card;
    if (!areStack) card.push_back({isPair ? "Reference" : "Date", describeDate(dates[0])});
    if (isPair) card.push_back({"Secondary", describeDate(dates[1])});
    card.push_back(
        {"Track", forEachDate(dates.size(), [&](insar::DateIndex date) { return dates[date].describeTracks(); }) +
                      ", " + dates[0].overpass().direction});
    card.push_back({"Swath", swath.choice.name + ' ' + swath.choice.polarisation});
    if (isPair) {
        card.insert(
            card.end(),
            {{"Temporal baseline", fixedText(swath.temporalBaselineDays(1), 1) + " days"},
             {"Perpendicular baseline", signedText(swath.middleMatch(1).baseline.perpendicular, 1) + " m"},
             {"Bursts in common", fmt::format("{} (the dates have {} and {})", swath.choice.bursts.size(),
                                              swath.segments[0].size(), swath.segments[1].size())},
             {"Burst synchronisation", fmt::format("within {:.1f} ms", 1e3 * std::abs(swath.worstLagSeconds(1)))}});
    } else {
        card.push_back({"Bursts", std::to_string(swath.choice.bursts.size())});
    }
    addViewingFacts(swath, isPair, card);
    const auto processor = [&](insar::DateIndex date) {
        const std::string& version = dates[date].overpass().processorVersion;
        return version.empty() ? "unknown" : version;
    };
    card.push_back({"Processor", forEachDate(dates.size(), processor)});
    card.push_back({"Orbit", forEachDate(dates.size(), [&](insar::DateIndex date) {
                        return swath.segments[date][0].burst->swath().orbitSource;
                    })});
    return card;
}

const RadarChannel& chooseWholeImage(const Acquisition& product, const Selection& selection) {
    const std::string name = upperCase(selection.swath);
    const std::string polarisation = upperCase(selection.polarisation);
    const RadarChannel* chosen = nullptr;
    std::vector<std::string> all;
    for (const RadarChannel& channel : product.channels) {
        all.push_back(channel.name + ' ' + channel.polarisation);
        if (!name.empty() && channel.name != name && !channel.name.starts_with(name + '-')) continue;
        if (!polarisation.empty() && channel.polarisation != polarisation) continue;
        if (chosen == nullptr || (channel.hasSamples && !chosen->hasSamples)) chosen = &channel;
    }
    if (chosen == nullptr)
        throw FileError(product.path,
                        fmt::format("it has no image {}; it has {}", trimmed(name + ' ' + polarisation), joined(all)));
    return *chosen;
}

}  // namespace burstlens::session
