#include <fmt/format.h>

#include <utility>

#include "app/insar/network.h"
#include "app/qa/judging.h"

namespace burstlens::qa {
namespace {

/// What is usual where the preset fixes nothing. Precise orbits alone leave shifts of about a thousandth of a line.
constexpr double usualShiftLines = 0.002;
constexpr double usualSigmaLines = 0.001;
constexpr double usualSynchronisationMs = 5;
/// With two dates, nothing says which is off.
constexpr std::size_t fewestDatesToCompare = 3;

/// The usual limit, or more where enough dates show that this stack scatters more widely.
double widenedBySpread(double usual, const std::vector<std::optional<insar::NodeValue>>& solved) {
    std::vector<double> values;
    for (const auto& node : solved) {
        if (node) values.push_back(node->value);
    }
    return values.size() >= 5 ? std::max(usual, 5 * insar::spreadOf(values)) : usual;
}

/// The dates of one stack, and its pairs. A burst list is a stack of one pair and no dates.
struct PairNetwork {
    std::vector<QaItem*> dates;
    std::vector<QaItem*> pairs;
    std::vector<insar::Arc> arcs;

    std::vector<insar::Arc> arcsOf(const char* measure, const char* sigma = nullptr) const {
        std::vector<insar::Arc> known;
        for (std::size_t index = 0; index < arcs.size(); ++index) {
            const auto value = pairs[index]->measure(measure);
            const auto error = sigma != nullptr ? pairs[index]->measure(sigma) : 1;
            if (value && error)
                known.push_back({arcs[index].first, arcs[index].second, *value, std::max(1e-6, *error)});
        }
        return known;
    }

    /// A date that is bad in all its pairs, of which it has several, takes the fault from them.
    void faultDatesOnce(std::vector<std::string> whys, Status status, const std::string& measure) const {
        std::vector<bool> isBad;
        for (const std::string& why : whys) isBad.push_back(!why.empty());
        for (const insar::Blame& blame : insar::blameNodes(dates.size(), arcs, isBad)) {
            QaItem& date = *dates[blame.node];
            date.addFault(status, fmt::format("Bad date. In all {} of its pairs, as in this one. {}.", blame.allArcs,
                                              whys[blame.arcs[0]]));
            for (const std::size_t pair : blame.arcs)
                pairs[pair]->notes.push_back(std::exchange(whys[pair], {}) + ", which lies with " + date.date + '.');
        }
        for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
            if (!whys[pair].empty())
                pairs[pair]->addFault(status, measureNamed(measure)->fault + (". " + whys[pair]) + '.', measure);
        }
    }

    /// For a measure that is a difference between two dates. A pair answers only for what its dates do not explain.
    void judgeDifferences(const char* measure, const char* sigma, const Limits& limits, double usual,
                          bool relative) const {
        const auto solved = insar::solveNetwork(dates.size(), arcsOf(measure, sigma), fewestDatesToCompare);
        const bool fixed = limits.contains(measure);
        const session::Limit limit =
            fixed ? limits.at(measure) : session::Limit{.most = relative ? widenedBySpread(usual, solved) : usual};
        const auto why = [&](double value, double error) {
            return fixed || std::abs(value) > 4 * error ? breach(measure, std::abs(value), limit) : "";
        };
        for (std::size_t date = 0; date < dates.size(); ++date) {
            if (!solved[date]) continue;
            dates[date]->measures[measure] = solved[date]->value;
            if (const std::string text = why(solved[date]->value, sigma != nullptr ? solved[date]->sigma : 0);
                !text.empty())
                dates[date]->addFault(
                    Status::Fail,
                    fmt::format("{}. Against the rest of its stack. {}.", measureNamed(measure)->fault, text), measure);
        }
        for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
            const auto value = pairs[pair]->measure(measure);
            const auto error = sigma != nullptr ? pairs[pair]->measure(sigma) : 0;
            if (value && error)
                judgeRemainder(pair, measure, *value, solved, [&](double amount) { return why(amount, *error); });
        }
    }

    /// Faults a pair for the part of its value that its two dates leave. `why` says how an amount breaks the limit.
    void judgeRemainder(std::size_t pair, const char* measure, double value,
                        const std::vector<std::optional<insar::NodeValue>>& solved,
                        const std::function<std::string(double)>& why) const {
        const bool explained = pair < arcs.size() && solved[arcs[pair].first];
        const double remainder =
            explained ? value - solved[arcs[pair].second]->value + solved[arcs[pair].first]->value : value;
        if (const std::string text = why(remainder); !text.empty()) {
            pairs[pair]->addFault(Status::Fail,
                                  fmt::format("{}. {}{}.", measureNamed(measure)->fault,
                                              explained ? "Beyond what its dates explain. " : "", text),
                                  measure);
        } else if (const std::string whole = why(value); !whole.empty()) {
            pairs[pair]->notes.push_back(whole + ", which its dates explain.");
        }
    }

    std::string whyIncoherent(std::size_t pair, const Limits& limits) const {
        const auto coherence = pairs[pair]->measure("coherence");
        if (!coherence) return {};
        if (limits.contains("coherence")) return breach("coherence", *coherence, limits.at("coherence"));
        if (*coherence == 0) return "No pixel is valid in both dates";
        const double usual = pair < arcs.size() ? insar::usualCoherence(arcsOf("coherence"), arcs[pair]) : 0;
        return *coherence < insar::usualCoherenceShare * usual
                   ? fmt::format("Mean coherence: {}, where like pairs of the stack reach {}", fixedText(*coherence, 2),
                                 fixedText(usual, 2))
                   : "";
    }

    void judge(const Limits& limits) const {
        judgeDifferences("esd_shift_lines", "esd_sigma_lines", limits, usualShiftLines, true);
        judgeDifferences("synchronisation_ms", nullptr, limits, usualSynchronisationMs, false);
        std::vector<std::string> incoherent;
        std::vector<std::string> uncertain;
        const bool fixed = limits.contains("esd_sigma_lines");
        for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
            const QaItem& item = *pairs[pair];
            const auto sigma = item.measure("esd_sigma_lines");
            const bool faultyDate = pair < arcs.size() && std::max(dates[arcs[pair].first]->status,
                                                                   dates[arcs[pair].second]->status) >= Status::Fail;
            incoherent.push_back(whyIncoherent(pair, limits));
            uncertain.push_back(sigma
                                    ? breach("esd_sigma_lines", *sigma,
                                             fixed ? limits.at("esd_sigma_lines") : session::Limit{{}, usualSigmaLines})
                                : item.details.contains("esd_sigma_lines") ? "ESD gives no shift with an error"
                                                                           : "");
            // One fault, one reason: low coherence leaves ESD without pixels, and a faulty date can cause both.
            if (!incoherent.back().empty()) uncertain.back().clear();
            for (std::string* why : {&incoherent.back(), &uncertain.back()}) {
                if (faultyDate && !why->empty())
                    pairs[pair]->notes.push_back(std::exchange(*why, {}) + ", with a date that fails.");
            }
        }
        faultDatesOnce(incoherent, Status::Fail, "coherence");
        faultDatesOnce(uncertain, fixed ? Status::Fail : Status::Warn, "esd_sigma_lines");
        warnOfBadDates();
    }

    /// The date alone fails. Its pairs get a warning, so that no filter for those that pass takes them.
    void warnOfBadDates() const {
        for (std::size_t pair = 0; pair < arcs.size(); ++pair) {
            for (const QaItem* date : {dates[arcs[pair].first], dates[arcs[pair].second]}) {
                if (date->status >= Status::Fail)
                    pairs[pair]->addFault(Status::Warn, "Has a bad date. The fault lies with " + date->date + '.');
            }
        }
    }

    DateNetwork stack() const {
        DateNetwork made;
        const auto baselines = insar::solveNetwork(dates.size(), arcsOf("baseline_m"), 2);
        const auto shifts = insar::solveNetwork(dates.size(), arcsOf("esd_shift_lines", "esd_sigma_lines"), 2);
        for (std::size_t index = 0; index < dates.size(); ++index) {
            DateNetwork::Date& date = made.dates.emplace_back(DateNetwork::Date{
                dates[index]->id, dates[index]->date, dates[index]->measures.at("day") - dates[0]->measures.at("day")});
            if (baselines[index]) date.baselineMetres = baselines[index]->value;
            if (shifts[index])
                std::tie(date.shiftLines, date.sigmaLines) = std::pair(shifts[index]->value, shifts[index]->sigma);
            date.status = dates[index]->status;
        }
        for (std::size_t pair = 0; pair < arcs.size(); ++pair)
            made.links.push_back(
                {arcs[pair].first, arcs[pair].second, pairs[pair]->measure("coherence"), pairs[pair]->status});
        return made;
    }
};

}  // namespace

std::vector<DateNetwork> judgePairs(std::vector<QaItem>& items, const Limits& limits) {
    std::vector<QaItem*> dates;
    for (QaItem& item : items) {
        if (item.measure("day")) dates.push_back(&item);
    }
    std::stable_sort(dates.begin(), dates.end(),
                     [](const QaItem* a, const QaItem* b) { return a->measures.at("day") < b->measures.at("day"); });
    std::map<std::string, std::size_t> places;
    for (const QaItem* date : dates) places.emplace(date->id, places.size());
    PairNetwork all{dates};
    for (QaItem& item : items) {
        if (item.kind != "pair" || item.status == Status::Error) continue;
        if (item.members.empty() || !places.contains(item.members[0]) || !places.contains(item.members[1])) {
            PairNetwork{{}, {&item}}.judge(limits);
            continue;
        }
        all.pairs.push_back(&item);
        all.arcs.push_back({places.at(item.members[0]), places.at(item.members[1])});
        item.date = dates[all.arcs.back().first]->date + " and " + dates[all.arcs.back().second]->date;
    }
    std::vector<DateNetwork> stacks;
    for (const std::vector<std::size_t>& group : insar::groupsOf(dates.size(), all.arcs)) {
        PairNetwork network;
        for (const std::size_t date : group) network.dates.push_back(dates[date]);
        const auto within = [&](std::size_t date) -> std::size_t {
            return std::lower_bound(group.begin(), group.end(), date) - group.begin();
        };
        for (std::size_t pair = 0; pair < all.arcs.size(); ++pair) {
            if (!std::binary_search(group.begin(), group.end(), all.arcs[pair].first)) continue;
            network.pairs.push_back(all.pairs[pair]);
            network.arcs.push_back({within(all.arcs[pair].first), within(all.arcs[pair].second)});
        }
        if (network.pairs.empty()) continue;
        network.judge(limits);
        stacks.push_back(network.stack());
    }
    return stacks;
}

}  // namespace burstlens::qa
