#include "app/io/text/csv.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/files/byte_source.h"
#include "app/io/text/csv_reader.h"

namespace burstlens::io {
namespace {

constexpr std::int64_t largestCsv = std::int64_t{4} << 30;
constexpr int mostTitleLines = 100;

struct CsvHeader {
    char separator = ',';
    std::size_t width = 0;                            ///< Empty fields at the end do not count.
    std::vector<std::optional<std::size_t>> columns;  ///< Where each wanted name stands, if it is there.
};

/// A line that starts with # is a comment, unless that is a spreadsheet's error such as #VALUE! or #N/A.
bool isBlankOrComment(std::string_view line) {
    if (line.find_first_not_of(" \t\r\n,;|\"") == std::string_view::npos) return true;
    const std::string_view first = line.substr(0, line.find_first_of(",;\t|\r\n"));
    return first.starts_with('#') && !first.ends_with('!') && first != "#NAME?" && first != "#N/A";
}

std::optional<std::size_t> findColumn(const std::vector<std::string>& fields, const std::string& name) {
    const auto found = std::ranges::find(fields, lowerCase(name), lowerCase);
    if (found == fields.end()) return std::nullopt;
    return found - fields.begin();
}

/// Takes the record at the reader's position as the header, if some separator splits it into the needed names.
std::optional<CsvHeader> takeHeader(CsvReader& reader, const std::vector<std::string>& names, std::size_t needed) {
    for (const char separator : {',', ';', '\t', '|'}) {
        const CsvReader::Record record = reader.record(separator);
        CsvHeader header{.separator = separator, .width = record.fields.size()};
        while (header.width > 0 && record.fields[header.width - 1].empty()) --header.width;
        for (const std::string& name : names) header.columns.push_back(findColumn(record.fields, name));

        const auto isMissing = [](const std::optional<std::size_t>& column) { return !column; };
        if (record.hasUnclosedQuote || std::ranges::any_of(std::span(header.columns).first(needed), isMissing))
            continue;
        reader.advance(record.length);
        return header;
    }
    return std::nullopt;
}

/// Moves the reader past any title lines and the header, which may start with # as NumPy writes it.
std::optional<CsvHeader> findHeader(CsvReader& reader, const std::vector<std::string>& names, std::size_t needed) {
    for (int line = 0; line < mostTitleLines && !reader.atEnd(); ++line) {
        if (reader.line().starts_with('#')) reader.advance(1);
        if (auto header = takeHeader(reader, names, needed)) return header;
        reader.advance(reader.line().size());
    }
    return std::nullopt;
}

/// Tells whether a row has every wanted column, and nothing to the right of the header.
bool fitsHeader(const std::vector<std::string>& fields, const CsvHeader& header) {
    if (fields.size() > header.width) return fields[header.width].empty();
    return std::ranges::max(header.columns) < fields.size();
}

std::optional<double> parseCsvNumber(std::string field, char separator) {
    if (separator != ',') std::ranges::replace(field, ',', '.');
    return parseNumber(field);
}

std::vector<double> takeRow(CsvReader& reader, const CsvHeader& header, const std::vector<std::string>& names,
                            std::size_t needed, const std::string& path) {
    const CsvReader::Record record = reader.record(header.separator);
    if (record.hasUnclosedQuote)
        throw FileError(path, fmt::format("line {} has a quote that is never closed", reader.lineNumber()));
    if (!fitsHeader(record.fields, header)) {
        throw FileError(path, fmt::format("line {} has {} fields, and the header has {}", reader.lineNumber(),
                                          record.fields.size(), header.width));
    }

    std::vector<double> row(names.size());
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::optional<std::size_t> column = header.columns[index];
        if (!column) continue;
        const std::string& field = record.fields[*column];
        if (field.empty() && index >= needed) continue;
        const std::optional<double> value = parseCsvNumber(field, header.separator);
        if (!value) {
            throw FileError(path, fmt::format(R"(line {}: {} is "{}", and must be a plain number such as 1234.5)",
                                              reader.lineNumber(), names[index], field.substr(0, 40)));
        }
        row[index] = *value;
    }
    reader.advance(record.length);
    return row;
}

}  // namespace

std::string csvField(std::string text) {
    if (!parseNumber(text) && text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    if (text.find_first_of(",;\"\r\n") == std::string::npos) return text;
    for (std::size_t at = text.find('"'); at != std::string::npos; at = text.find('"', at + 2)) text.insert(at, 1, '"');
    return '"' + text + '"';
}

std::vector<std::vector<double>> readCsvNumbers(const std::string& path, const std::vector<std::string>& names,
                                                std::size_t needed) {
    CsvReader reader(readPlainText(path, largestCsv));
    const std::optional<CsvHeader> header = findHeader(reader, names, needed);
    if (!header) {
        throw FileError(path, "no line names the columns " +
                                  joined({names.begin(), names.begin() + static_cast<std::ptrdiff_t>(needed)}));
    }
    std::vector<std::vector<double>> rows;
    while (!reader.atEnd()) {
        if (isBlankOrComment(reader.line())) {
            reader.advance(reader.line().size());
        } else {
            rows.push_back(takeRow(reader, *header, names, needed, path));
        }
    }
    return rows;
}

}  // namespace burstlens::io
