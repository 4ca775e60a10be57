#pragma once

#include <any>
#include <map>
#include <memory>

#include <optional>

#include "app/io/text/json_file.h"

namespace burstlens {

/// NaN marks a point that has no value.
struct Curve {
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> sigma;  ///< Of y. Empty if it has none.
};

/// In place of a column's decimals, for values of any size.
inline constexpr int significantDigits = -1;

struct Table {
    struct Column {
        std::string key;  ///< In CSV.
        std::string title;
        int decimals = 0;  ///< On screen. CSV has every digit.
    };
    struct Row {
        std::string key;
        std::string title;
        std::vector<std::optional<double>> values;
    };

    Column heading;  ///< Of the rows' own names.
    std::vector<Column> columns;
    std::vector<Row> rows;

    std::string cellText(std::size_t row, std::size_t column) const;
    /// The record follows as further columns, the same in every row, so that any CSV reader takes the file as it is.
    std::string csv(const std::vector<Fact>& record) const;
    /// In aligned columns, for a terminal.
    std::string text() const;
};

/// What an inspection found, apart from its layers.
struct Result {
    std::shared_ptr<Json> summary;  ///< The command's own JSON keys.
    std::string verdict;            ///< One plain sentence, if the inspection judges.
    std::vector<Fact> facts;
    std::vector<std::string> warnings;
    std::map<std::string, Curve> curves;
    std::map<std::string, double> marks;  ///< Single values that plots show.
    Table table;
    std::any details;  ///< What the inspection's tab draws, in a type that the two share.
};

}  // namespace burstlens
