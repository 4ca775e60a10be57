#include "app/io/text/csv.h"

#include <cpl_string.h>

#include <sstream>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/files/byte_source.h"

namespace burstlens {
namespace {

constexpr std::int64_t largestCsv = std::int64_t{4} << 30;
constexpr int mostTitleLines = 100;

CPLStringList fieldsOf(const std::string& line, const char* separator) {
    return CPLStringList(CSLTokenizeString2(line.c_str(), separator,
                                            CSLT_HONOURSTRINGS | CSLT_ALLOWEMPTYTOKENS | CSLT_PRESERVEESCAPES |
                                                CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES));
}

/// A spreadsheet's error in the first column, such as #VALUE! or #N/A, is none.
bool isComment(const std::string& line) {
    const std::string first = line.substr(0, line.find_first_of(",;\t|"));
    return first.starts_with('#') && !first.ends_with('!') && first != "#NAME?" && first != "#N/A";
}

struct Header {
    const char* separator;
    int width;
    std::vector<int> columns;  ///< −1 for a name that is not there.
};

std::optional<Header> headerIn(const std::string& line, const std::vector<std::string>& names, std::size_t needed) {
    for (const char* separator : {",", ";", "\t", "|"}) {
        const CPLStringList fields = fieldsOf(line.substr(line.starts_with('#') ? 1 : 0), separator);
        Header header{separator, fields.size()};
        while (header.width > 0 && *fields[header.width - 1] == '\0') --header.width;
        for (const std::string& name : names) header.columns.push_back(fields.FindString(name.c_str()));
        if (std::all_of(header.columns.begin(), header.columns.begin() + static_cast<std::ptrdiff_t>(needed),
                        [](int column) { return column >= 0; }))
            return header;
    }
    return std::nullopt;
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
    std::string text = readPlainText(path, largestCsv);
    if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');
    std::istringstream lines(std::move(text));
    std::optional<Header> header;
    std::vector<std::vector<double>> rows;
    int number = 0;
    for (std::string line; std::getline(lines, line) && (++number <= mostTitleLines || header);) {
        if (!header)
            header = headerIn(line, names, needed);
        else if (line.find_first_not_of(" \t\r,;|\"") != std::string::npos && !isComment(line)) {
            const CPLStringList fields = fieldsOf(line, header->separator);
            const std::string place = "line " + std::to_string(number);
            const int last = *std::max_element(header->columns.begin(), header->columns.end());
            if (fields.size() <= last || (fields.size() > header->width && *fields[header->width] != '\0'))
                throw FileError(path, place + " has " + std::to_string(fields.size()) + " fields, and the header has " +
                                          std::to_string(header->width));
            std::vector<double>& row = rows.emplace_back(names.size());
            for (std::size_t index = 0; index < names.size(); ++index) {
                const std::string field = header->columns[index] >= 0 ? fields[header->columns[index]] : "";
                std::string plain = field;
                if (*header->separator != ',') std::replace(plain.begin(), plain.end(), ',', '.');
                const auto value = parseNumber(plain);
                if (!value && (index < needed || !field.empty()))
                    throw FileError(path, place + ": " + names[index] + " is \"" + field.substr(0, 40) +
                                              "\", and must be a plain number such as 1234.5");
                row[index] = value.value_or(0);
            }
        }
    }
    if (!header)
        throw FileError(path, "no line names the columns " +
                                  joined({names.begin(), names.begin() + static_cast<std::ptrdiff_t>(needed)}));
    return rows;
}

}  // namespace burstlens
