#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "app/io/text/json_file.h"

namespace burstlens::inspections {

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
        int decimals = 0;       ///< On screen. CSV has every digit.
        bool isSigned = false;  ///< The window shows a plus too.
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

/// Findings in words.
struct Summary {
    std::string verdict;  ///< One plain sentence, if the inspection judges.
    std::vector<Fact> facts;
    std::vector<std::string> warnings;
    Table table;
    /// What was found for the parameters that may be "auto", by their flags, for the form to show.
    std::map<std::string, double> foundValues;
};

/// An inspection's findings, for code that works with any. Copies share them.
class Result {
public:
    template <class Findings>
    explicit Result(Findings found) {
        const auto shared = std::make_shared<const Findings>(std::move(found));
        findings_ = shared;
        summary_ = summarise(*shared);
        json_ = [shared] { return toJson(*shared); };
    }

    /// Null if they are another inspection's.
    template <class Findings>
    const Findings* findings() const {
        const auto* held = std::any_cast<std::shared_ptr<const Findings>>(&findings_);
        return held != nullptr ? held->get() : nullptr;
    }

    const Summary& summary() const { return summary_; }
    /// The command's own keys.
    io::Json json() const;

private:
    std::any findings_;
    Summary summary_;
    std::function<io::Json()> json_;
};

}  // namespace burstlens::inspections
