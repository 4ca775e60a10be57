// Gathers the values that resources/report.html.mustache shows. All markup is in that template.
#include <fmt/format.h>

#include "app/qa/distribution.h"
#include "app/qa/judging.h"
#include "app/qa/report_parts.h"
#include "app/qa/results.h"
#include "report_template.h"

namespace burstlens::qa {
namespace {

constexpr int reportBars = 32;
/// As classes of the page, in the order of `Standing`.
constexpr std::array standingClasses{"error", "fail", "warn", "unjudged", "pass"};

/// How many items each group has.
using GroupSizes = std::map<std::string, std::size_t>;

std::string classOfGroup(const GroupSizes& groups, const std::string& group) {
    return fmt::format("group{}", std::distance(groups.begin(), groups.find(group)));
}

std::string classOfReview(const QaItem& item) {
    if (item.awaitsReview()) return "open";
    return item.review.decision == "reject" ? "rejected" : item.review.decision == "accept" ? "accepted" : "settled";
}

TemplateObject spreadFigure(const Spread& spread) {
    const Measure& measure = *spread.measure;
    const std::vector<int> counts = spread.counts(reportBars);
    const double peak = std::ranges::max(counts);
    std::vector<bool> isBeyond(reportBars);
    for (const double value : spread.values) {
        if (spread.isBeyond(value)) isBeyond[spread.binOf(value, reportBars)] = true;
    }
    TemplateList bars;
    for (int bar = 0; bar < reportBars; ++bar) {
        // One outlier among a thousand must still show.
        const double height = counts[bar] > 0 ? std::max(8.0, 100 * counts[bar] / peak) : 0;
        bars.emplace_back(
            TemplateObject{{"height", fixedText(height, 0)}, {"beyond", static_cast<bool>(isBeyond[bar])}});
    }
    TemplateObject figure{{"title", measure.title},
                          {"meaning", measure.meaning},
                          {"bars", bars},
                          {"median", measure.text(spread.median)},
                          {"end", measure.text(spread.axisEnd)}};
    if (spread.limit >= 0 && spread.limit <= spread.axisEnd)
        figure.insert(
            {{"limit", measure.text(*spread.limit)}, {"limit_at", fixedText(100 * *spread.limit / spread.axisEnd, 1)}});
    return figure;
}

TemplateList groupSections(const Delivery& delivery, const GroupSizes& groups) {
    const Limits limits = limitsIn(delivery);
    TemplateList sections;
    for (const auto& [group, count] : groups) {
        if (count < fewestToCompare) continue;
        TemplateList spreads;
        for (const Measure& measure : allMeasures()) {
            const std::optional<Spread> spread = Spread::of(measure, delivery, group, limits);
            if (spread && spread->values.back() > 0) spreads.emplace_back(spreadFigure(*spread));
        }
        if (!spreads.empty())
            sections.emplace_back(
                TemplateObject{{"group", group}, {"count", fmt::to_string(count)}, {"spreads", spreads}});
    }
    return sections;
}

/// Rows of choices. The first of each has no class, and shows all.
TemplateList filterRows(const Delivery& delivery, const GroupSizes& groups) {
    std::map<std::string, std::int64_t> counts;
    for (const QaItem& item : delivery.items) {
        ++counts[standingClasses.at(static_cast<std::size_t>(item.standing()))];
        ++counts[classOfReview(item)];
        ++counts[classOfGroup(groups, item.group)];
    }
    TemplateList rows;
    const auto addRow = [&](const std::string& filter, const char* all, const std::vector<Fact>& classes) {
        TemplateList choices{
            TemplateObject{{"id", filter}, {"words", all}, {"count", countText(std::ssize(delivery.items))}}};
        for (const auto& [name, words] : classes) {
            if (counts[name] > 0)
                choices.emplace_back(TemplateObject{
                    {"id", name}, {"class", name}, {"words", words}, {"count", countText(counts[name])}});
        }
        if (choices.size() > 1) rows.emplace_back(TemplateObject{{"filter", filter}, {"choices", choices}});
    };
    std::vector<Fact> standings;
    for (std::size_t index = 0; index < standingWords.size(); ++index)
        standings.push_back({standingClasses.at(index), standingWords.at(index)});
    addRow("status", "All", standings);
    addRow("review", "Any review", {{"open", "To review"}, {"accepted", "Accepted"}, {"rejected", "Rejected"}});
    std::vector<Fact> named;
    for (const auto& [group, count] : groups) named.push_back({classOfGroup(groups, group), group});
    if (named.size() > 1) addRow("group", "All groups", named);
    return rows;
}

TemplateObject headerSection(const Delivery& delivery, const GroupSizes& groups) {
    TemplateList counts;
    for (std::size_t index = 0; index < standingWords.size(); ++index) {
        const auto count = std::ranges::count(delivery.items, static_cast<Standing>(index), &QaItem::standing);
        if (count > 0)
            counts.emplace_back(TemplateObject{{"status", standingClasses.at(index)},
                                               {"word", lowerCase(standingWords.at(index))},
                                               {"count", countText(count)}});
    }
    TemplateList stacks;
    for (const DateNetwork& stack : delivery.stacks) stacks.emplace_back(stackSection(stack));
    TemplateList skipped;
    for (const auto& [path, reason] : delivery.cover.skipped)
        skipped.emplace_back(TemplateObject{{"path", path}, {"reason", reason}});
    const TemplateList sections = groupSections(delivery, groups);
    TemplateObject header{{"name", delivery.cover.name.empty() ? "A delivery" : delivery.cover.name},
                          {"counts", counts},
                          {"has_skipped", !skipped.empty()},
                          {"skipped_count", countText(std::ssize(skipped))},
                          {"skipped", skipped},
                          {"stacks", stacks},
                          {"has_groups", !sections.empty()},

                          {"groups", sections},
                          {"filters", filterRows(delivery, groups)}};
    if (!delivery.cover.date.empty()) header.emplace("delivered", delivery.cover.date);
    return header;
}

TemplateObject itemSection(const QaItem& item, const GroupSizes& groups, const std::string& thumbnail) {
    TemplateList measures;
    for (const Measure& measure : allMeasures()) {
        if (measure.suits(item))
            measures.emplace_back(TemplateObject{{"title", measure.title},
                                                 {"meaning", measure.meaning},
                                                 {"value", measure.text(item.measures.at(measure.name))}});
    }
    const std::string standing = standingClasses.at(static_cast<std::size_t>(item.standing()));
    TemplateObject section{{"status", standing},
                           {"verdict", item.verdict()},
                           {"classes", TemplateList{standing, classOfReview(item), classOfGroup(groups, item.group)}},
                           {"name", item.shortName()},
                           {"path", item.path},
                           {"date", item.kind == "pair" ? "" : item.date},
                           {"reasons", TemplateList(item.reasons.begin(), item.reasons.end())},
                           {"notes", joined(item.notes, " ")},
                           {"measures", measures}};
    if (!thumbnail.empty())
        section.insert({{"thumbnail", thumbnail}, {"format", thumbnail.starts_with("iVBOR") ? "png" : "jpeg"}});
    if (!item.review.decision.empty() || !item.review.note.empty())
        section.emplace("review", TemplateObject{{"decision", item.review.decision}, {"note", item.review.note}});
    return section;
}

TemplateObject footerSection(const Delivery& delivery) {
    TemplateList record;
    for (const auto& [label, text] : delivery.record)
        record.emplace_back(TemplateObject{{"label", label}, {"text", text}});
    return {{"record", record}};
}

}  // namespace

void writeReport(const io::OutputFile& file, const Delivery& delivery, const Results& results) {
    kainjow::mustache::mustache page(reportTemplate);
    GroupSizes groups;
    for (const QaItem& item : delivery.items) ++groups[item.group];
    io::PieceWriter out(file);
    out.text() += page.render(TemplateData("header", headerSection(delivery, groups)));
    for (const QaItem& item : delivery.items)
        out.text() += page.render(TemplateData("item", itemSection(item, groups, results.thumbnail(item.id))));
    out.write(page.render(TemplateData("footer", footerSection(delivery))));
}

}  // namespace burstlens::qa
