#include "app/cli/check_report.h"

#include <fmt/format.h>

namespace burstlens::cli {
namespace {

constexpr std::size_t mostListed = 20;

std::vector<std::string> warnOfUnusedFlags(const qa::Check& check, const qa::Delivery& delivery) {
    const auto has = [&](auto test) { return std::ranges::any_of(delivery.items, test); };
    std::vector<std::string> warnings;
    if (check.checksums && !has([](const qa::QaItem& item) { return item.kind == "acquisition"; }))
        warnings.emplace_back("--checksums has no effect: there is no Sentinel-1 product here.");
    if (has([](const qa::QaItem& item) { return !item.members.empty(); })) return warnings;
    for (const session::Choice* choice : session::madeChoices(check.selection))
        warnings.push_back(
            fmt::format("--{} has no effect: there is no pair of Sentinel-1 products here.", choice->name));
    return warnings;
}

std::string listFaults(const qa::Delivery& delivery) {
    std::vector<std::string> lines;
    for (const qa::QaItem& item : delivery.items) {
        if (item.status == qa::Status::Pass || lines.size() == mostListed) continue;
        lines.push_back(fmt::format("{}  {}: {}", qa::nameOf(item.status), item.path, joined(item.reasons, " ")));
    }
    return joined(lines, "\n");
}

}  // namespace

session::Report reportCheck(const Invocation& invocation, const qa::CheckOutcome& outcome) {
    const qa::Check& check = invocation.check;
    const qa::Delivery& delivery = outcome.delivery;
    session::Report report;
    report.add(qa::jsonOf(delivery, invocation.json), {});
    report.add({{"measured", outcome.measured}, {"reused", outcome.reused}},
               {.facts = {{"Measured", fmt::format("{}, and {} kept from before", countText(outcome.measured),
                                                   countText(outcome.reused))}}});
    if (check.shard) return report;

    inspections::Summary& summary = report.summary;
    if (!invocation.merges) summary.warnings = warnOfUnusedFlags(check, delivery);
    for (std::size_t status = 0; status < qa::statusNames.size(); ++status)
        summary.facts.push_back(
            {qa::statusNames.at(status), countText(delivery.count(static_cast<qa::Status>(status)))});
    std::ranges::copy(delivery.warnings(), std::back_inserter(summary.warnings));
    if (!delivery.cover.skipped.empty())
        summary.facts.push_back({"skipped", countText(std::ssize(delivery.cover.skipped))});
    summary.facts.push_back({"Report", qa::Results(check.results).pathOf("report.html")});
    summary.verdict = listFaults(delivery);
    return report;
}

}  // namespace burstlens::cli
