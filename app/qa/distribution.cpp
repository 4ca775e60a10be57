#include "app/qa/distribution.h"

#include "app/insar/network.h"
#include "app/qa/judging.h"

namespace burstlens::qa {
namespace {

double roundedUp(double value) {
    if (!(value > 0)) return 1;
    const double step = std::pow(10.0, std::floor(std::log10(value))) / 2;
    return std::ceil(value / step) * step;
}

}  // namespace

std::optional<Spread> Spread::of(const Measure& measure, const Delivery& delivery, const std::string& group,
                                 const Limits& limits) {
    Spread spread{.measure = &measure};
    for (const QaItem& item : delivery.items) {
        if (item.group == group && measure.suits(item))
            spread.values.push_back(std::abs(item.measures.at(measure.name)));
    }
    if (spread.values.empty()) return std::nullopt;
    std::ranges::sort(spread.values);
    spread.median = insar::medianOf(spread.values);
    if (const auto fixed = limits.find(measure.name); fixed != limits.end()) {
        spread.limit = measure.worse > 0 ? fixed->second.most : fixed->second.least;
    } else if (measure.usualLimit) {
        spread.limit = measure.usualLimit;
    } else if (group != "pairs") {
        spread.limit = outlierLimit(measure, spread.values);
    }
    // An outliers' limit may lie far beyond every value, which would squeeze them into one bar.
    const double largest = spread.values.back();
    const double limit = spread.limit.value_or(0);
    spread.axisEnd = roundedUp(1.05 * std::max(largest, measure.usualLimit ? limit : std::min(limit, 2 * largest)));
    if (measure.isShare) spread.axisEnd = std::min(spread.axisEnd, 1.0);
    return spread;
}

std::vector<int> Spread::counts(int bins) const {
    std::vector<int> all(bins);
    for (const double value : values) ++all[binOf(value, bins)];
    return all;
}

}  // namespace burstlens::qa
