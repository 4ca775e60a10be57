#include "app/inspections/stack/findings.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <optional>
#include "app/inspections/json.h"
#include "app/io/text/csv.h"

namespace burstlens::inspections {
namespace {

io::Json datesJson(const StackFindings& findings) {
    io::Json rows = io::Json::array();
    for (const StackFindings::Date& date : findings.dates) {
        rows.push_back({{"date", date.name},
                        {"perpendicular_baseline_m", orNull(date.baselineMetres)},
                        {"shift_lines", orNull(date.shiftLines)},
                        {"mean_coherence", orNull(date.meanCoherence)},
                        {"status", std::array{"pass", "warn", "fail"}.at(static_cast<std::size_t>(date.status))},
                        {"reason", date.reason}});
    }
    return rows;
}

/// Without its dates.
io::Json pairJson(const StackFindings& findings, const StackFindings::Pair& pair) {
    return {{"days", orNull(findings.daysOf(pair))},  {"perpendicular_baseline_m", orNull(findings.baselineOf(pair))},
            {"coherence", orNull(pair.coherence)},    {"shift_lines", orNull(pair.shiftLines)},
            {"sigma_lines", orNull(pair.sigmaLines)}, {"good", pair.isGood}};
}

io::Json historyJson(const StackFindings& findings) {
    io::Json rows = io::Json::array();
    for (const StackFindings::Moment& moment : findings.history) {
        io::Json row{{"date", findings.dates[rows.size()].name}};
        if (!findings.closure)
            row.update({{"amplitude_db", orNull(moment.amplitudeDb)}, {"coherence", orNull(moment.coherence)}});
        row.update({{"phase_rad", orNull(moment.phase)}, {"displacement_cm", orNull(moment.displacementCm)}});
        rows.push_back(row);
    }
    return rows;
}

/// `columns` is any row, for its keys.
std::string csvOfRows(const io::Json& columns, const io::Json& rows, const std::vector<Fact>& record) {
    std::vector<std::string> fields;
    for (const auto& column : columns.items()) fields.push_back(column.key());
    for (const Fact& fact : record) fields.push_back(fact.label);
    std::string text = joined(fields, ",") + '\n';
    for (const io::Json& row : rows) {
        fields.clear();
        for (const io::Json& value : row) {
            if (value.is_string()) {
                fields.push_back(io::csvField(value.get<std::string>()));
            } else {
                fields.push_back(value.is_null() ? "" : value.dump());
            }
        }
        for (const Fact& fact : record) fields.push_back(io::csvField(fact.text));
        text += joined(fields, ",") + '\n';
    }
    return text;
}

Table tableOfDates(const StackFindings& findings) {
    Table table{.heading = {"date", "Date"},
                .columns = {{"perpendicular_baseline_m", "Baseline (m)", 1, true},
                            {"shift_lines", "Shift (lines)", 5, true},
                            {"mean_coherence", "Mean coherence", 3},
                            {"coherence", "Coherence here", 3},
                            {"amplitude_db", "Amplitude (dB)", 1},
                            {"phase_rad", "Phase (rad)", 3, true},
                            {"displacement_cm", "Displacement (cm)", 2, true}}};
    for (const StackFindings::Date& date : findings.dates) {
        const StackFindings::Moment moment =
            findings.history.empty() ? StackFindings::Moment() : findings.history[table.rows.size()];
        table.rows.push_back({date.name,
                              date.name,
                              {date.baselineMetres, date.shiftLines, date.meanCoherence, moment.coherence,
                               moment.amplitudeDb, moment.phase, moment.displacementCm}});
    }
    for (std::ptrdiff_t column = std::ssize(table.columns) - 1; column >= 0; --column) {
        if (std::ranges::any_of(table.rows, [&](const Table::Row& row) { return row.values[column].has_value(); }))
            continue;
        table.columns.erase(table.columns.begin() + column);
        for (Table::Row& row : table.rows) row.values.erase(row.values.begin() + column);
    }
    return table;
}

}  // namespace

std::optional<double> StackFindings::daysOf(const Pair& pair) const {
    const std::optional<Instant>& first = dates[pair.first].time;
    const std::optional<Instant>& second = dates[pair.second].time;
    return first && second ? std::optional(std::round(secondsBetween(*first, *second) / 86400)) : std::nullopt;
}

std::optional<double> StackFindings::baselineOf(const Pair& pair) const {
    const std::optional<double>& first = dates[pair.first].baselineMetres;
    const std::optional<double>& second = dates[pair.second].baselineMetres;
    return first && second ? std::optional(*second - *first) : std::nullopt;
}

std::string StackFindings::csv(StackTable table, const std::vector<Fact>& record) const {
    if (table == StackTable::Dates || table == StackTable::History) {
        require(table == StackTable::Dates || !history.empty(), "a history needs its place: give --at");
        const io::Json rows = table == StackTable::Dates ? datesJson(*this) : historyJson(*this);
        return csvOfRows(rows.at(0), rows, record);
    }
    const auto rowOf = [&](const Pair& pair) {
        io::Json row{{"reference", dates[pair.first].name}, {"secondary", dates[pair.second].name}};
        row.update(pairJson(*this, pair));
        return row;
    };
    io::Json rows = io::Json::array();
    for (const Pair& pair : pairs) {
        if (pair.isGood || table == StackTable::Pairs) rows.push_back(rowOf(pair));
    }
    return csvOfRows(rowOf({}), rows, record);
}

io::Json toJson(const StackFindings& findings) {
    io::Json json{{"dates", datesJson(findings)}, {"pairs", io::Json::array()}};
    for (const StackFindings::Pair& pair : findings.pairs) {
        io::Json row{{"dates", io::Json::array({findings.dates[pair.first].name, findings.dates[pair.second].name})}};
        row.update(pairJson(findings, pair));
        json["pairs"].push_back(row);
    }
    if (const auto& closure = findings.closure)
        json.update({{"triangles", closure->triangles},
                     {"median_closure_rad", orNull(closure->medianRadians)},
                     {"closure_error_pixels", closure->pixelsWithError},
                     {"reference", {closure->reference.x, closure->reference.y}}});
    if (const auto& range = findings.displacementCm) json["displacement_range_cm"] = {range->low, range->high};
    if (!findings.history.empty()) json["history"] = historyJson(findings);
    return json;
}

Summary summarise(const StackFindings& findings) {
    Summary summary{
        .facts = {{"Dates", fmt::format("{}, of which {} pass", findings.dates.size(),
                                        findings.count(StackFindings::Status::Pass))},
                  {"Pairs", fmt::format("{}, of which {} are good", findings.pairs.size(), findings.goodPairs())}},
        .warnings = findings.warnings,
        .table = tableOfDates(findings)};
    if (const auto& closure = findings.closure) {
        summary.facts.push_back(
            {"Reference place",
             pointsText({closure->reference}) + (closure->isReferenceChosen ? ", the most coherent pixel" : "")});
        summary.facts.push_back({"Triangles", std::to_string(closure->triangles)});
        if (closure->medianRadians)
            summary.facts.push_back({"Median closure", fixedText(*closure->medianRadians, 3) + " rad"});
        summary.facts.push_back({"Pixels with closure errors", countText(closure->pixelsWithError)});
    }
    if (const auto& range = findings.displacementCm)
        summary.facts.push_back({"Displacement", fmt::format("from {} to {} cm towards the satellite",
                                                             signedText(range->low, 2), signedText(range->high, 2))});
    for (const StackFindings::Date& date : findings.dates) {
        if (date.status == StackFindings::Status::Fail)
            summary.warnings.push_back(date.name + " is a bad date. " + date.reason);
    }
    return summary;
}

}  // namespace burstlens::inspections
