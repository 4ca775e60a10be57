#pragma once

#include <cpl_vsi.h>

#include <memory>
#include <string>
#include <vector>

namespace burstlens::io {

/// Walks through CSV text, whose records GDAL's reader splits into fields.
class CsvReader {
public:
    struct Record {
        std::vector<std::string> fields;  ///< The fields have no quotes or spaces around them.
        std::size_t length = 0;           ///< In bytes. A quoted field may carry a record over several lines.
        bool hasUnclosedQuote = false;
    };

    explicit CsvReader(std::string text);
    CsvReader(const CsvReader&) = delete;
    CsvReader& operator=(const CsvReader&) = delete;

    bool atEnd() const { return position_ >= text_.size(); }
    /// Gives the text from the current position up to and including the next line end.
    std::string_view line() const;
    /// Counts the lines up to the current position, from 1. It is slow, and meant for messages.
    std::int64_t lineNumber() const;
    /// Splits the record at the current position, and stays there.
    Record record(char separator) const;
    void advance(std::size_t bytes) { position_ += bytes; }

private:
    struct Close {
        void operator()(VSILFILE* file) const { VSIFCloseL(file); }
    };

    std::string text_;
    std::unique_ptr<VSILFILE, Close> file_;  ///< GDAL reads `text_` through this.
    std::size_t position_ = 0;
};

}  // namespace burstlens::io
