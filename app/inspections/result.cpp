#include "app/inspections/result.h"

#include <cmath>

namespace burstlens {

namespace {

/// A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
std::string csvField(std::string text) {
    if (!parseNumber(text) && text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
    for (std::size_t at = text.find('"'); at != std::string::npos; at = text.find('"', at + 2)) text.insert(at, 1, '"');
    return '"' + text + '"';
}

}  // namespace

std::string Table::cellText(std::size_t row, std::size_t column) const {
    const auto value = rows[row].values[column];
    if (!value) return "none";
    return columns[column].decimals == 0 ? countText(std::llround(*value))
                                         : fixedText(*value, columns[column].decimals);
}

std::string Table::csv(const std::vector<Fact>& record) const {
    std::string text = heading.key;
    for (const Column& column : columns) text += ',' + column.key;
    for (const Fact& fact : record) text += ',' + fact.label;
    for (const Row& row : rows) {
        text += '\n' + row.key;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            text += ',';
            if (const auto value = row.values[column])
                text += columns[column].decimals == 0 ? fixedText(*value, 0) : exactText(*value);
        }
        for (const Fact& fact : record) text += ',' + csvField(fact.text);
    }
    return text + '\n';
}

std::string Table::text() const {
    if (rows.empty()) return {};
    std::vector<std::string> lines(rows.size() + 1);
    const auto addColumn = [&](const std::string& title, auto textOfRow) {
        std::vector cells{title};
        for (std::size_t row = 0; row < rows.size(); ++row) cells.push_back(textOfRow(row));
        std::size_t width = 0;
        for (const std::string& cell : cells) width = std::max(width, cell.size());
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line] += std::string(2 + width - cells[line].size(), ' ') + cells[line];
    };
    addColumn(heading.title, [&](std::size_t row) { return rows[row].title; });
    for (std::size_t column = 0; column < columns.size(); ++column) {
        addColumn(columns[column].title, [&](std::size_t row) { return cellText(row, column); });
    }
    return joined(lines, "\n") + '\n';
}

}  // namespace burstlens
