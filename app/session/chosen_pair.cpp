#include "app/session/chosen_pair.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include "app/engine/text.h"
#include "app/io/readers.h"
#include "app/session/open_phases.h"

namespace burstlens::session {
namespace {

insar::DateIndex findDate(const inspections::Input& input, const std::string& text) {
    const std::optional<Instant> day = parseDay(text, text.size() == 8 ? "%Y%m%d" : "%F");
    const std::string name = day ? isoDayText(*day) : text;
    for (insar::DateIndex date = 0; date < input.dateCount(); ++date) {
        if (name == std::to_string(date + 1) || name == input.nameOf(date)) return date;
    }
    throw InvalidArgument(fmt::format(R"(--pair: there is no date "{}"; the dates are 1 to {}, from {} to {})", text,
                                      input.dateCount(), input.nameOf(0), input.nameOf(input.dateCount() - 1)));
}

/// Null if no interferogram runs from the first to the second.
const PhaseProduct* findInterferogram(const insar::PhaseNetwork& network, std::array<insar::DateIndex, 2> dates) {
    for (std::size_t index = 0; index < network.arcs.size(); ++index) {
        if (network.arcs[index].first == dates[0] && network.arcs[index].second == dates[1])
            return &network.products[index];
    }
    return nullptr;
}

std::string wordsForDate(const inspections::Input& input, insar::DateIndex date) {
    const std::optional<Instant> time = input.timeOf(date);
    return time ? dayText(*time) : input.nameOf(date);
}

std::vector<Fact> describeChosenPair(const inspections::Input& input) {
    const auto [reference, secondary] = input.chosen;
    std::vector<Fact> facts{{"Reference", wordsForDate(input, reference)},
                            {"Secondary", wordsForDate(input, secondary)}};
    if (const auto first = input.timeOf(reference), second = input.timeOf(secondary); first && second)
        facts.push_back({"Temporal baseline", fixedText(secondsBetween(*first, *second) / 86400, 0) + " days"});
    if (input.phase) facts.push_back({"File", io::shortName(input.phase->path)});
    const std::optional<insar::Interferogram> pair = input.pair();
    const std::optional<double> baseline = pair ? pair->perpendicularBaseline() : std::nullopt;
    if (!baseline) return facts;
    facts.push_back({"Perpendicular baseline", signedText(*baseline, 1) + " m"});
    if (const auto& viewing = input.stack()->viewing; viewing && *baseline != 0)
        facts.push_back({"Height of ambiguity", fixedText(viewing->heightOfAmbiguity(*baseline), 0) + " m"});
    return facts;
}

}  // namespace

std::string pairText(const inspections::Input& input, std::array<insar::DateIndex, 2> dates) {
    std::set<std::string> days;
    for (insar::DateIndex date = 0; date < input.dateCount(); ++date) {
        if (input.timeOf(date)) days.insert(input.nameOf(date));
    }
    if (days.size() == input.dateCount()) return input.nameOf(dates[0]) + ',' + input.nameOf(dates[1]);
    return fmt::format("{},{}", dates[0] + 1, dates[1] + 1);
}

bool isPair(const inspections::Input& input, std::array<insar::DateIndex, 2> dates) {
    if (input.network) return findInterferogram(*input.network, dates) != nullptr;
    return dates[0] != dates[1] && std::ranges::max(dates) < input.dateCount();
}

std::array<insar::DateIndex, 2> pairWith(const inspections::Input& input, insar::DateIndex date, std::size_t role) {
    std::array<insar::DateIndex, 2> pair = input.chosen;
    pair.at(role) = date;
    for (const bool isFirst : {role == 0, role != 0}) {
        const std::size_t room = isFirst ? input.dateCount() - 1 - date : date;
        for (std::size_t apart = 1; apart <= room && !isPair(input, pair); ++apart)
            pair = isFirst ? std::array{date, date + apart} : std::array{date - apart, date};
    }
    return pair;
}

void choosePair(OpenData& data) {
    inspections::Input& input = data.input;
    if (const std::vector<std::string> names = splitAt(data.selection.pair, ','); names.size() == 2)
        input.chosen = {findDate(input, std::string(trimmed(names[0]))),
                        findDate(input, std::string(trimmed(names[1])))};
    require(input.chosen[0] != input.chosen[1], "--pair needs two different dates");
    if (!isPair(input, input.chosen))
        throw InvalidArgument(fmt::format("--pair: no interferogram runs from {} to {}", input.nameOf(input.chosen[0]),
                                          input.nameOf(input.chosen[1])));
    if (input.network) showPhase(*findInterferogram(*input.network, input.chosen), input);

    data.selection.pair = pairText(input, input.chosen);
    data.card = describeChosenPair(input);
    std::ranges::copy(data.stackCard.value(), std::back_inserter(data.card));
    if (!data.days.empty()) data.days = {wordsForDate(input, input.chosen[0]), wordsForDate(input, input.chosen[1])};
}

Fact describeSpan(const inspections::Input& input) {
    return {"Dates", fmt::format("{}, from {} to {}", input.dateCount(), wordsForDate(input, 0),
                                 wordsForDate(input, input.dateCount() - 1))};
}

}  // namespace burstlens::session
