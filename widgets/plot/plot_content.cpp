#include "widgets/plot/plot_content.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace burstlens {
namespace {

bool haveSamePoints(const PlotContent::Series& one, const PlotContent::Series& other) {
    const auto isSame = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return one.x == other.x && std::ranges::equal(one.y, other.y, isSame);
}

void widen(PlotContent::Axis& axis, const PlotContent::Axis& other) {
    axis.low = std::min(axis.low, other.low);
    axis.high = std::max(axis.high, other.high);
}

}  // namespace

void PlotContent::addPinned(const PlotContent& pinned) {
    if (series.empty() || pinned.bottom.label != bottom.label || pinned.left.label != left.label) return;
    std::vector<Series> behind;
    for (Series one : pinned.series) {
        // What is the same on both sides, such as the original under a blur, is shown once.
        if (std::ranges::any_of(series, [&one](const Series& own) { return haveSamePoints(own, one); })) continue;
        one.ink = Ink::Pinned;
        one.name = behind.empty() ? "A" : "";
        // Bars would be hidden behind B's.
        if (one.style == Style::Bars) one.style = Style::Line;
        if (one.style != Style::Columns) one.labels.clear();
        // Points of one category stand side by side.
        if (one.style == Style::Points && !categories.isEmpty())
            std::ranges::transform(one.x, one.x.begin(), [](double x) { return x - 0.15; });
        behind.push_back(std::move(one));
    }
    if (behind.empty()) return;

    if (const auto main = std::ranges::find(series, Ink::Main, &Series::ink); main != series.end())
        main->name = main->name.isEmpty() ? "B" : "B: " + main->name;
    const bool liesOnTop = series.front().style == Style::Bars;
    series.insert(liesOnTop ? series.end() : series.begin(), behind.begin(), behind.end());
    if (pinned.categories.size() > categories.size()) categories = pinned.categories;
    widen(bottom, pinned.bottom);
    widen(left, pinned.left);
}

QColor colourOf(PlotContent::Ink ink, const Colours& inks) {
    return std::array{inks.accent, inks.second, inks.edge, inks.dim, inks.pass, inks.fail}.at(
        static_cast<std::size_t>(ink));
}

}  // namespace burstlens
