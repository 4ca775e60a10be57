#include "app/io/text/csv_reader.h"

#include <cpl_csv.h>
#include <fmt/format.h>

#include <algorithm>

#include "app/engine/text.h"

namespace burstlens::io {
namespace {

/// Tells a quoted field from an inch mark, as in `5" lens`, which GDAL would pair with a quote in some later row.
bool firstQuoteOpensField(std::string_view line, char separator) {
    const std::size_t quote = line.find('"');
    if (quote == std::string_view::npos) return false;
    const std::size_t before = line.substr(0, quote).find_last_not_of(' ');
    return before == std::string_view::npos || line[before] == separator;
}

}  // namespace

CsvReader::CsvReader(std::string text) : text_(std::move(text)) {
    if (text_.find('\n') == std::string::npos) std::ranges::replace(text_, '\r', '\n');
    const std::string name = fmt::format("/vsimem/csv-{}", fmt::ptr(this));
    file_.reset(VSIFileFromMemBuffer(name.c_str(), reinterpret_cast<GByte*>(text_.data()), text_.size(), FALSE));
    VSIUnlink(name.c_str());
}

std::string_view CsvReader::line() const {
    const std::size_t last = std::min(text_.find('\n', position_), text_.size() - 1);
    return std::string_view(text_).substr(position_, last + 1 - position_);
}

std::int64_t CsvReader::lineNumber() const {
    return 1 + std::ranges::count(std::string_view(text_).substr(0, position_), '\n');
}

CsvReader::Record CsvReader::record(char separator) const {
    const bool honoursQuotes = firstQuoteOpensField(line(), separator);
    const std::string delimiter(1, separator);
    VSIFSeekL(file_.get(), position_, SEEK_SET);
    const CPLStringList fields(CSVReadParseLine3L(file_.get(), /*nMaxLineSize=*/0, delimiter.c_str(), honoursQuotes,
                                                  /*bKeepLeadingAndClosingQuotes=*/false, /*bMergeDelimiter=*/false,
                                                  /*bSkipBOM=*/false));

    Record record{.length = std::max<std::size_t>(VSIFTellL(file_.get()) - position_, line().size())};
    const std::string_view written = std::string_view(text_).substr(position_, record.length);
    record.hasUnclosedQuote = honoursQuotes && std::ranges::count(written, '"') % 2 != 0;
    record.fields.reserve(fields.size());
    for (int index = 0; index < fields.size(); ++index) record.fields.emplace_back(trimmed(fields[index]));
    return record;
}

}  // namespace burstlens::io
