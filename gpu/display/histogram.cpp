#include "gpu/display/histogram.h"

#include <numeric>
#include <span>

#include "gpu/display/histogram_formulas.h"
#include "gpu/runtime/dispatch.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {

HistogramCounter::HistogramCounter(Range range, int steps, Stream& stream) : range_(range), steps_(steps) {
    require(range.high > range.low && steps >= 1 && steps <= (1 << 20),
            "a histogram needs a range and 1 to 2^20 steps");
    counts_ = Buffer((steps + 2) * std::int64_t{sizeof(std::int64_t)}, stream);
    zeroBytes(counts_.data(), counts_.bytes(), stream);
}

void HistogramCounter::add(View<const float> values, Stream& stream) {
    const double positionsPerUnit = (1 << positionBits) / (double{range_.high} - range_.low);
    const HistogramScale scale{range_.low, static_cast<float>(std::min(positionsPerUnit, 1e38)), steps_};
    if (!values.region.empty()) BURSTLENS_DISPATCH(stream, count, values, scale, counts_.data<std::int64_t>());
}

Histogram HistogramCounter::result(Stream& stream) const {
    Histogram histogram{range_, download<std::int64_t>(counts_, stream), 0, {}};
    const auto sum = static_cast<double>(histogram.counts.back());
    histogram.counts.pop_back();
    histogram.total = std::accumulate(histogram.counts.begin(), histogram.counts.end(), std::int64_t{0});
    if (histogram.total > 0) {
        const double position = std::ldexp(sum / static_cast<double>(histogram.total), -positionBits);
        histogram.mean = range_.low + position * (double{range_.high} - range_.low);
    }
    return histogram;
}

double Histogram::level(std::size_t index) const {
    return range.low +
           (double{range.high} - range.low) * static_cast<double>(index) / static_cast<double>(counts.size() - 1);
}

std::optional<double> Histogram::quantile(double share) const {
    if (total == 0) return std::nullopt;
    const auto valueAt = [&](double rank) {
        std::size_t index = 0;
        for (auto seen = counts[0]; static_cast<double>(seen) <= rank;) seen += counts[++index];
        return level(index);
    };
    const double rank = std::clamp(share, 0.0, 1.0) * static_cast<double>(total - 1);
    return std::lerp(valueAt(std::floor(rank)), valueAt(std::ceil(rank)), rank - std::floor(rank));
}

std::optional<double> Histogram::shareFrom(double threshold) const {
    if (total == 0) return std::nullopt;
    const auto levels = static_cast<double>(counts.size());
    const double position = (threshold - range.low) / (double{range.high} - range.low) * (levels - 1);
    const auto first = static_cast<std::ptrdiff_t>(std::clamp(std::ceil(position - 1e-6), 0.0, levels));
    return static_cast<double>(std::accumulate(counts.begin() + first, counts.end(), std::int64_t{0})) /
           static_cast<double>(total);
}

std::vector<double> Histogram::shares(int bins) const {
    std::vector<double> result(bins);
    for (std::size_t index = 0; total > 0 && index < counts.size(); ++index) {
        const std::size_t bin = std::min(result.size() - 1, index * result.size() / (counts.size() - 1));
        result[bin] += static_cast<double>(counts[index]) / static_cast<double>(total);
    }
    return result;
}

}  // namespace burstlens
