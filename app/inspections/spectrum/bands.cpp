#include "app/inspections/spectrum/bands.h"

namespace burstlens::inspections {
namespace {

double quantileOf(std::vector<double> values, double share) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return noData;
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

}  // namespace

namespace {

/// For each bin, the median of the `reach` bins from it on. The spectrum is cyclic, and NaN does not count.
std::vector<double> runningMedians(const std::vector<double>& values, std::ptrdiff_t reach) {
    const std::ptrdiff_t count = std::ssize(values);
    std::vector<double> sorted;
    std::vector<double> medians;
    for (std::ptrdiff_t last = 0; last < count + reach - 1; ++last) {
        if (const double entering = values[last % count]; !std::isnan(entering))
            sorted.insert(std::ranges::lower_bound(sorted, entering), entering);
        if (last < reach - 1) continue;
        medians.push_back(sorted.empty() ? noData : sorted[(sorted.size() - 1) / 2]);
        if (const double leaving = values[last + 1 - reach]; !std::isnan(leaving))
            sorted.erase(std::ranges::lower_bound(sorted, leaving));
    }
    return medians;
}

}  // namespace

std::vector<Interference> findInterference(const Curve& spectrum, double averages, double leastDb) {
    const std::ptrdiff_t count = std::ssize(spectrum.y);
    const std::ptrdiff_t reach = std::max<std::ptrdiff_t>(8, count / 16);
    if (count < 4 * reach) return {};
    const double least = std::max(leastDb, 10 * std::log10(1 + 7 / std::sqrt(averages) + 16 / averages));
    std::vector<Interference> found;
    const std::vector<double> medians = runningMedians(spectrum.y, reach);
    bool inRun = false;
    for (std::ptrdiff_t bin = 0; bin < count; ++bin) {
        const double below = medians[(bin - reach + count) % count];
        const double above = medians[(bin + 1) % count];
        const double excess = spectrum.y[bin] - std::max(below, above);
        // Sentinel-1's own spectrum has a shoulder of about 3 dB at each edge of its band.
        const bool stands = excess > least + (std::abs(below - above) > 10 ? 3 : 0);
        if (stands && !inRun) found.emplace_back();
        inRun = stands;
        if (!inRun) continue;
        Interference& run = found.back();
        run = {excess > run.excessDb ? spectrum.x[bin] : run.frequency, run.width + spectrum.x[1] - spectrum.x[0],
               std::max(run.excessDb, excess)};
    }
    return found;
}

std::vector<bool> occupiedBins(const Curve& spectrum) {
    const double least = quantileOf(spectrum.y, 0.75) - 10;
    std::vector<bool> occupied;
    for (const double level : spectrum.y) occupied.push_back(level >= least);
    return occupied;
}

}  // namespace burstlens::inspections
