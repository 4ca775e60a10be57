#include "app/session/open_sentinel1.h"

#include <fmt/format.h>

#include "app/io/readers.h"

namespace burstlens::session {
namespace {

/// Shows the image of a GRD, stripmap or wave-mode product as it is.
void openWithoutBursts(const Product& product, OpenData& data) {
    const Acquisition& date = *product.satelliteDate();
    const Overpass& overpass = *date.overpass;
    data.input.path = product.path;
    data.input.whyNoPair = product.path + ": " + insar::whyNoBursts(overpass);
    for (const Choice* choice : madeChoices(data.selection)) {
        if (choice->among != ChoiceOf::Swaths)
            data.warnings.push_back(fmt::format("--{} has no effect on a product without bursts.", choice->name));
    }
    for (const Product& other : data.products) {
        if (&other != &product)
            data.warnings.push_back(io::shortName(other.path) +
                                    " is not used: a product without bursts is shown alone.");
    }

    const RadarChannel& channel = chooseWholeImage(date, data.selection);
    if (!channel.hasSamples)
        throw Error(data.input.whyNoPair + ". Its measurement file is missing too, so there is no image to show");
    const Band band{.name = channel.polarisation,
                    .field = {channel.segments[0].open(), channel.grid},
                    .storedType = channel.storedType};
    if (band.field.isComplex()) {
        data.input.data = insar::stackCoregistered({&channel});
    } else {
        data.input.data = inspections::Pictures{.all = {band.picture()}, .isAmplitude = true};
    }
    for (const RadarChannel& other : date.channels)
        data.swaths.push_back({.name = other.name, .polarisation = other.polarisation, .hasSamples = other.hasSamples});
    data.selection = {.swath = channel.name, .polarisation = channel.polarisation};
    data.title = io::shortName(product.path);
    data.storedType = channel.storedType;
    data.days = {dayText(overpass.start)};
    data.card = {{"Product", joined({overpass.mission, channel.name, overpass.productType, channel.polarisation}, " ")},
                 {"Date", dayText(overpass.start)}};
}

void openBursts(OpenData& data) {
    Selection& selection = data.selection;
    std::vector<insar::Date> dates = sortIntoDates(data.products);
    if (!selection.orbits.empty()) data.warnings = insar::usePreciseOrbits(dates, selection.orbits);
    const std::vector<insar::MatchedSwath> swaths = insar::matchSwaths(dates);
    const insar::MatchedSwath& swath = insar::chooseSwath(swaths, dates, selection.swath, selection.polarisation);
    const insar::TopsStack made = insar::stackTopsDates(
        swath, {.bursts = selection.bursts, .dem = selection.dem, .demDatum = selection.demDatum}, data.input.path);

    selection.swath = swath.choice.name;
    selection.polarisation = swath.choice.polarisation;
    selection.bursts = made.bursts;
    data.input.data = made.stack;
    if (dates.size() == 1) {
        data.input.whyNoPair = fmt::format(
            "{}: {}. Coherence and ESD need a second date of the same track", data.input.path,
            data.products.size() > 1 ? "these are slices of one date, with no burst in common" : "this is one date");
    }
    for (const insar::MatchedSwath& other : swaths) data.swaths.push_back(other.choice);
    for (const insar::Date& date : dates) data.days.push_back(dayText(date.overpass().start));
    data.title = fmt::format("{}, {} {}", joined(data.days, " and "), selection.swath, selection.polarisation);
    data.storedType = "CInt16";
    data.terrain = made.terrain;
    data.card = describeDates(dates, swath);
    data.card.push_back({"Terrain", made.terrain});
    data.warnings.insert(data.warnings.end(), made.warnings.begin(), made.warnings.end());
}

/// One text where the dates agree, and else each date's.
std::string forEachDate(std::size_t count, const std::function<std::string(insar::DateIndex)>& describe) {
    std::vector<std::string> texts;
    for (insar::DateIndex date = 0; date < count; ++date) texts.push_back(describe(date));
    return std::ranges::count(texts, texts[0]) == std::ssize(texts) ? texts[0] : joined(texts, " / ");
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

std::vector<insar::Date> sortIntoDates(const std::vector<Product>& products) {
    std::vector<Acquisition> acquisitions;
    for (const Product& product : products) acquisitions.push_back(*product.satelliteDate());
    return insar::sortIntoDates(acquisitions);
}

void refuseThirdDate(const std::vector<Product>& products) {
    const auto hasBursts = [](const Product& product) {
        return product.satelliteDate() != nullptr && product.satelliteDate()->hasBurstGeometry();
    };
    if (products.size() < 3 || !std::ranges::all_of(products, hasBursts)) return;
    if (const std::vector<insar::Date> dates = sortIntoDates(products); dates.size() > 2)
        throw FileError(dates[2].path(), "this is a third date; a pair has two, each of one or more slices");
}

std::vector<Fact> describeDates(const std::vector<insar::Date>& dates, const insar::MatchedSwath& swath) {
    std::vector<Fact> card{{dates.size() == 1 ? "Date" : "Reference", describeDate(dates[0])}};
    for (const insar::Date& date : std::span(dates).subspan(1)) card.push_back({"Secondary", describeDate(date)});
    card.push_back(
        {"Track", forEachDate(dates.size(), [&](insar::DateIndex date) { return dates[date].describeTracks(); }) +
                      ", " + dates[0].overpass().direction});
    card.push_back({"Swath", swath.choice.name + ' ' + swath.choice.polarisation});
    if (dates.size() == 2) {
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
