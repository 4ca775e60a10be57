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

std::vector<Interference> findInterference(const Curve& spectrum, double averages, double leastDb) {
    const std::ptrdiff_t count = std::ssize(spectrum.y);
    const std::ptrdiff_t reach = std::max<std::ptrdiff_t>(8, count / 16);
    if (count < 4 * reach) return {};
    const double least = std::max(leastDb, 10 * std::log10(1 + 7 / std::sqrt(averages) + 16 / averages));
    std::vector<Interference> found;
    bool inRun = false;
    for (std::ptrdiff_t bin = 0; bin < count; ++bin) {
        const auto medianOn = [&](int side) {
            std::vector<double> around;
            for (std::ptrdiff_t step = 1; step <= reach; ++step)
                around.push_back(spectrum.y[(bin + side * step + count) % count]);
            return quantileOf(around, 0.5);
        };
        const double below = medianOn(-1);
        const double above = medianOn(1);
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
