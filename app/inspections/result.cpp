#include "app/inspections/result.h"

#include <cmath>

#include "app/inspections/json.h"
#include "app/io/text/csv.h"

namespace burstlens::inspections {

io::Json Result::json() const { return json_(); }

std::string Table::cellText(std::size_t row, std::size_t column) const {
    const auto value = rows[row].values[column];
    if (!value) return "none";
    if (columns[column].decimals == significantDigits) return roughText(*value);
    return columns[column].decimals == 0 ? countText(std::llround(*value))
                                         : fixedText(*value, columns[column].decimals);
}

std::string Table::csv(const std::vector<Fact>& record) const {
    std::string text = heading.key;
    for (const Column& column : columns) text += ',' + column.key;
    for (const Fact& fact : record) text += ',' + fact.label;
    for (const Row& row : rows) {
        text += '\n' + io::csvField(row.key);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            text += ',';
            if (const auto value = row.values[column])
                text += columns[column].decimals == 0 ? fixedText(*value, 0) : exactText(*value);
        }
        for (const Fact& fact : record) text += ',' + io::csvField(fact.text);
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

}  // namespace burstlens::inspections
