#include "app/inspections/stack/judging.h"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>
#include "app/insar/network.h"

namespace burstlens::inspections {
namespace {

/// A pair that reads less than this many times what noise does shows no ground.
constexpr double leastOverNoise = 1.3;

void markIncoherent(StackFindings& findings, double noise) {
    std::vector<insar::Arc> measured;
    for (const StackFindings::Pair& pair : findings.pairs) {
        if (pair.coherence) measured.push_back({pair.first, pair.second, *pair.coherence});
    }
    // Pairs that are so long that all of them are nearly noise say nothing of their dates.
    std::vector<insar::Arc> telling;
    std::vector<bool> isBad;
    for (StackFindings::Pair& pair : findings.pairs) {
        if (!pair.coherence) continue;
        const insar::Arc arc{pair.first, pair.second, *pair.coherence};
        const double least = insar::usualCoherenceShare * insar::usualCoherence(measured, arc);
        pair.isGood = arc.value > 0 && arc.value >= std::max(least, leastOverNoise * noise);
        if (least < leastOverNoise * noise) continue;
        telling.push_back(arc);
        isBad.push_back(!pair.isGood);
    }
    for (const insar::Blame& blame : insar::blameNodes(findings.dates.size(), telling, isBad)) {
        const auto isAwaited = [&](const StackFindings::Pair& pair) {
            return !pair.isMeasured && (pair.first == blame.node || pair.second == blame.node);
        };
        if (std::ranges::any_of(findings.pairs, isAwaited)) continue;
        const insar::Arc& example = telling[blame.arcs[0]];
        findings.dates[blame.node].status = StackFindings::Status::Fail;
        findings.dates[blame.node].reason = fmt::format(
            "All its pairs are incoherent. One has a coherence of {:.2f}, and other pairs of that length reach {:.2f}.",
            example.value, insar::usualCoherence(measured, example));
    }
}

/// A good date's mean leaves out its pairs with bad ones.
void averageCoherences(StackFindings& findings) {
    const auto isBad = [&](std::size_t date) { return findings.dates[date].status == StackFindings::Status::Fail; };
    std::vector<std::vector<double>> values(findings.dates.size());
    for (StackFindings::Pair& pair : findings.pairs) {
        if (isBad(pair.first) || isBad(pair.second)) pair.isGood = false;
        for (const auto& [own, other] : {std::pair(pair.first, pair.second), std::pair(pair.second, pair.first)}) {
            if (pair.coherence && (isBad(own) || !isBad(other))) values[own].push_back(*pair.coherence);
        }
    }
    for (std::size_t date = 0; date < values.size(); ++date) {
        if (!values[date].empty())
            findings.dates[date].meanCoherence = std::accumulate(values[date].begin(), values[date].end(), 0.0) /
                                                 static_cast<double>(values[date].size());
    }
}

void solveShifts(StackFindings& findings) {
    std::vector<insar::Arc> shifts;
    for (const StackFindings::Pair& pair : findings.pairs) {
        if (pair.isGood && pair.shiftLines && pair.sigmaLines)
            shifts.push_back({pair.first, pair.second, *pair.shiftLines, std::max(1e-6, *pair.sigmaLines)});
    }
    const auto solved = insar::solveNetwork(findings.dates.size(), shifts, 2);
    for (const std::vector<std::size_t>& group : insar::groupsOf(findings.dates.size(), shifts)) {
        if (group.size() < 2) continue;
        for (const std::size_t date : group)
            findings.dates[date].shiftLines = solved[date].value().value - solved[group[0]].value().value;
        return;  // Nothing ties a further group's shifts to these.
    }
}

void markParts(StackFindings& findings) {
    std::vector<insar::Arc> arcs;
    for (const StackFindings::Pair& pair : findings.pairs) {
        if (pair.isGood || findings.closure) arcs.push_back({pair.first, pair.second});
    }
    std::vector<std::vector<std::size_t>> parts = insar::groupsOf(findings.dates.size(), arcs);
    std::erase_if(parts, [&](const auto& part) {
        return part.size() == 1 && findings.dates[part[0]].status == StackFindings::Status::Fail;
    });
    if (parts.size() < 2) return;
    std::vector<std::string> spans;
    for (const std::vector<std::size_t>& part : parts) {
        spans.push_back(findings.dates[part[0]].name +
                        (part.size() > 1 ? " to " + findings.dates[part.back()].name : ""));
        for (const std::size_t date : part) {
            if (&part == parts.data() || findings.dates[date].status == StackFindings::Status::Fail) continue;
            findings.dates[date].status = StackFindings::Status::Warn;
            findings.dates[date].reason =
                "No chain of good pairs joins it to " + findings.dates[parts[0][0]].name + '.';
        }
    }
    findings.warnings.push_back(
        fmt::format("The network falls into {} parts, which are not bridged: {}.", parts.size(), joined(spans, "; ")));
}

}  // namespace

void judgeStack(StackFindings& findings, double noise) {
    markIncoherent(findings, noise);
    averageCoherences(findings);
    solveShifts(findings);
    markParts(findings);
}

}  // namespace burstlens::inspections
