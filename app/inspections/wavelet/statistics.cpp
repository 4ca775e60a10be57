#include "app/inspections/wavelet/statistics.h"

#include <numeric>

#include "app/engine/context.h"
#include "app/engine/measures.h"
#include "app/engine/strips.h"
#include "app/inspections/json.h"

namespace burstlens {
namespace {

constexpr int plottedBins = 101;

/// A histogram of some planes together, in levels that are `step` apart, from `first` to `last` steps.
struct Counting {
    double step;
    double first;
    int steps;
    std::vector<HistogramRequest> requests;

    Counting(const Decomposition& decomposition, const std::vector<std::size_t>& planes, std::size_t band, double apart,
             double from, double last)
        : step(apart), first(from), steps(static_cast<int>(std::clamp<double>(last - first, 1, 1 << 20))) {
        const Range range{static_cast<float>(first * step), static_cast<float>(std::max(last, first + 1) * step)};
        // Else the step is under the values' precision.
        for (std::size_t at = 0; at < planes.size() && range.high > range.low; ++at)
            requests.push_back({decomposition.masked(planes[at], band), range, steps});
    }

    std::vector<std::int64_t> counts(Context& context) const {
        std::vector<std::int64_t> sums(steps + 1);
        for (const auto& histogram : histogramsOf(requests, context, "Band statistics"))
            std::transform(sums.begin(), sums.end(), histogram->counts.begin(), sums.begin(), std::plus());
        return sums;
    }
};

Counting plotOf(const Decomposition& decomposition, std::size_t band, const Moments& moments) {
    const double reach = std::min(moments.largestMagnitude(), 6 * moments.rms());
    const double low = band == 0 ? moments.least : -reach;
    const double high = band == 0 ? moments.most : reach;
    double step = std::max((high - low) / (plottedBins - 1), std::max(1e-5 * std::abs(high), 1e-20));
    // Whole numbers would fall unevenly into other bins.
    if (decomposition.filter == WaveletFilter::Lossless53) step = 2 * std::floor(step / 2) + 1;
    return {decomposition, decomposition.form.shown,   band,
            step,          std::round(low / step) - 1, std::round(high / step) + 1};
}

Curve curveOf(const Counting& counting, std::int64_t total, Context& context) {
    const std::vector<std::int64_t> counts = counting.counts(context);
    Curve curve;
    for (std::size_t bin = 1; bin + 1 < counts.size(); ++bin) {  // The two outer bins hold all that is beyond.
        curve.x.push_back((counting.first + static_cast<double>(bin)) * counting.step);
        curve.y.push_back(static_cast<double>(counts[bin]) / static_cast<double>(total));
    }
    return curve;
}

double entropyOf(const std::vector<std::int64_t>& counts, std::int64_t total) {
    double bits = 0;
    for (const std::int64_t count : counts) {
        const double share = static_cast<double>(count) / static_cast<double>(total);
        if (count > 0) bits -= share * std::log2(share);
    }
    return bits;
}

}  // namespace

Moments bandMoments(const Decomposition& decomposition, const std::vector<std::size_t>& planes, std::size_t band,
                    Context& context) {
    Moments all;
    for (const std::size_t plane : planes) {
        if (const RasterPtr raster = decomposition.masked(plane, band)) all.add(momentsOf(raster, context));
    }
    return all;
}

Range bandRange(const Decomposition& decomposition, std::size_t band, Context& context) {
    const Moments moments = bandMoments(decomposition, decomposition.form.shown, band, context);
    if (band == 0 && decomposition.form.range) return *decomposition.form.range;
    if (band == 0 && moments.most > moments.least) return {moments.least, moments.most};
    const auto reach = static_cast<float>(3 * moments.rms());
    return reach > 1e-30F ? Range{-reach, reach} : Range{-1, 1};
}

void addBandStatistics(const Decomposition& decomposition, float step, const Decomposition& unedited,
                       std::size_t plotted, Result& result, Context& context) {
    std::vector<std::size_t> planes(decomposition.valid.size());
    std::iota(planes.begin(), planes.end(), 0);
    std::vector<Moments> each;
    Moments all;
    for (std::size_t band = 0; band < decomposition.bands.size(); ++band)
        all.add(each.emplace_back(bandMoments(decomposition, planes, band, context)));
    const Moments ofPlot = bandMoments(unedited, unedited.form.shown, plotted, context);
    std::map<std::size_t, Counting> countings;  // By band, and then the plot's.
    for (std::size_t band = 0; band < each.size(); ++band) {
        if (each[band].count > 0)
            countings.try_emplace(band, decomposition, planes, band, step, std::round(each[band].least / step),
                                  std::round(each[band].most / step));
    }
    if (ofPlot.count > 0) countings.emplace(each.size(), plotOf(unedited, plotted, ofPlot));
    std::vector<HistogramRequest> requests;
    for (const auto& [band, counting] : countings)
        requests.insert(requests.begin(), counting.requests.begin(), counting.requests.end());
    histogramsOf(requests, context, "Band statistics");  // One pass for all.
    result.curves["histogram"] = ofPlot.count > 0 ? curveOf(countings.at(each.size()), ofPlot.count, context) : Curve();
    result.table = {{"band", "Band"},
                    {{"level", "Level"},
                     {"lines", "Lines"},
                     {"samples", "Samples"},
                     {"energy", "Energy", significantDigits},
                     {"rms", "RMS", significantDigits},
                     {"entropy_bits", "Entropy (bits)", 3},
                     {"zero_share", "Share of zeros", 4}}};
    Json& list = (*result.summary)["bands"] = Json::array();
    for (std::size_t index = 0; index < each.size(); ++index) {
        const WaveletBand& band = decomposition.bands[index];
        const Moments& moments = each[index];
        std::optional<double> entropy;
        std::optional<double> zeros;
        std::optional<double> rms;
        if (moments.count > 0) {
            entropy = entropyOf(countings.at(index).counts(context), moments.count);
            zeros = static_cast<double>(moments.zeros) / static_cast<double>(moments.count);
            rms = moments.rms();
        }
        list.push_back({{"name", band.name()},
                        {"level", band.level},
                        {"lines", band.place.lines},
                        {"samples", band.place.samples},
                        {"energy", moments.squares},
                        {"rms", orNull(rms)},
                        {"entropy_bits", orNull(entropy)},
                        {"zero_share", orNull(zeros)}});
        result.table.rows.push_back(
            {band.name(),
             band.name(),
             {band.level, band.place.lines, band.place.samples, moments.squares, rms, entropy, zeros}});
    }
    if (all.count > 0)
        result.facts.push_back(
            {"Zeros", fixedText(100.0 * static_cast<double>(all.zeros) / static_cast<double>(all.count), 1) +
                          " % of the coefficients"});
}

}  // namespace burstlens
