// The values of the report's figures of a stack.
#include <fmt/format.h>

#include "app/engine/colour_maps.h"
#include "app/qa/report_parts.h"

namespace burstlens::qa {
namespace {

/// One date in a plot over time.
struct DatedValue {
    std::optional<double> value;
    double errorBar = 0;  ///< The bar reaches this far to each side of the value.
};

/// Places days and values in a plot, in pixels from its top left corner.
struct TimePlotScale {
    static constexpr double width = 380;
    static constexpr double height = 190;
    static constexpr double left = 56;    ///< The labels of the levels lie left of this.
    static constexpr double bottom = 20;  ///< The dates lie in a strip of this height.
    static constexpr double padding = 10;

    double lastDay = 1;
    double low = 0;
    double high = 0;

    double x(double day) const { return left + padding + (width - left - 2 * padding) * day / lastDay; }
    double y(double value) const {
        const double fraction = high > low ? (high - value) / (high - low) : 0.5;
        return padding + (height - bottom - 2 * padding) * fraction;
    }
};

std::string pixelText(double pixels) { return fmt::format("{:.1f}", pixels); }

/// Gives the dashed lines at 0 and at both extremes, except where a label would cover that of 0.
TemplateList plotLevels(const TimePlotScale& scale) {
    constexpr double labelHeight = 12;
    TemplateList levels;
    for (const double level : {scale.low, 0.0, scale.high}) {
        if (level != 0 && std::abs(scale.y(level) - scale.y(0)) < labelHeight) continue;
        levels.emplace_back(TemplateObject{{"y", pixelText(scale.y(level))}, {"value", roughText(level, 3)}});
    }
    return levels;
}

/// Plots one value for each date of the stack, with a line for each of `links`.
TemplateObject timePlot(const std::string& title, const DateNetwork& stack, const std::vector<DatedValue>& values,
                        const std::vector<DateNetwork::Link>& links) {
    TimePlotScale scale{.lastDay = std::max(1.0, stack.dates.back().day)};
    for (const auto& [value, errorBar] : values) {
        scale.low = std::min(scale.low, value.value_or(0) - errorBar);
        scale.high = std::max(scale.high, value.value_or(0) + errorBar);
    }

    TemplateList lines;
    for (const DateNetwork::Link& link : links) {
        const std::optional<double> first = values[link.first].value;
        const std::optional<double> second = values[link.second].value;
        if (!first || !second) continue;
        lines.emplace_back(TemplateObject{{"x1", pixelText(scale.x(stack.dates[link.first].day))},
                                          {"y1", pixelText(scale.y(*first))},
                                          {"x2", pixelText(scale.x(stack.dates[link.second].day))},
                                          {"y2", pixelText(scale.y(*second))}});
    }

    TemplateList points;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto& [value, errorBar] = values[index];
        if (!value) continue;
        const DateNetwork::Date& date = stack.dates[index];
        points.emplace_back(TemplateObject{{"x", pixelText(scale.x(date.day))},
                                           {"y", pixelText(scale.y(*value))},
                                           {"bar_bottom", pixelText(scale.y(*value - errorBar))},
                                           {"bar_top", pixelText(scale.y(*value + errorBar))},
                                           {"status", nameOf(date.status)},
                                           {"date", date.date},
                                           {"value", roughText(*value, 3)}});
    }

    return {{"title", title},
            {"width", pixelText(TimePlotScale::width)},
            {"height", pixelText(TimePlotScale::height)},
            {"left", pixelText(TimePlotScale::left)},
            {"levels", plotLevels(scale)},
            {"lines", lines},
            {"points", points}};
}

TemplateObject coherenceCell(double coherence) {
    constexpr double lightestUnderWhiteText = 0.55;
    const auto level = static_cast<std::size_t>(255 * std::clamp(coherence, 0.0, 1.0));
    return {{"coherence", fixedText(coherence, 2)},
            {"background", fmt::format("#{:06x}", paletteOf(ColourMap::Viridis).at(level) & 0xFFFFFF)},
            {"ink", coherence < lightestUnderWhiteText ? "#fff" : "#000"}};
}

TemplateList coherenceMatrix(const DateNetwork& stack) {
    const std::size_t count = stack.dates.size();
    std::vector<std::vector<TemplateObject>> cells(count, std::vector<TemplateObject>(count));
    for (const DateNetwork::Link& link : stack.links) {
        if (!link.coherence) continue;
        cells[link.first][link.second] = coherenceCell(*link.coherence);
        cells[link.second][link.first] = coherenceCell(*link.coherence);
    }
    TemplateList rows;
    for (std::size_t row = 0; row < count; ++row) {
        rows.emplace_back(TemplateObject{{"date", stack.dates[row].date},
                                         {"cells", TemplateList(cells[row].begin(), cells[row].end())}});
    }
    return rows;
}

}  // namespace

TemplateObject stackSection(const DateNetwork& stack) {
    std::vector<DatedValue> baselines;
    std::vector<DatedValue> shifts;
    for (const DateNetwork::Date& date : stack.dates) {
        baselines.push_back({.value = date.baselineMetres});
        shifts.push_back({.value = date.shiftLines, .errorBar = 2 * date.sigmaLines.value_or(0)});
    }
    return {{"date_count", fmt::to_string(stack.dates.size())},
            {"first_date", stack.dates.front().date},
            {"last_date", stack.dates.back().date},
            {"rows", coherenceMatrix(stack)},
            {"plots", TemplateList{timePlot("Perpendicular baseline (m)", stack, baselines, stack.links),
                                   timePlot("Azimuth shift (lines, ±2σ)", stack, shifts, {})}}};
}

}  // namespace burstlens::qa
