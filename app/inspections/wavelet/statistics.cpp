#include "app/inspections/wavelet/statistics.h"

#include <numeric>

#include "app/engine/context.h"
#include "app/engine/measures.h"
#include "app/engine/strips.h"
#include "app/inspections/json.h"

namespace burstlens {
namespace {

constexpr int plottedBins = 101;

/// Of the planes together, in levels that are `step` apart, from `first` to `last` steps.
std::vector<std::int64_t> countsOf(const Decomposition& decomposition, const std::vector<std::size_t>& planes,
                                   std::size_t band, double step, double first, double last, Context& context) {
    const int steps = static_cast<int>(std::clamp<double>(last - first, 1, 1 << 20));
    const Range range{static_cast<float>(first * step), static_cast<float>(std::max(last, first + 1) * step)};
    std::vector<std::int64_t> counts(steps + 1);
    if (!(range.high > range.low)) return counts;  // The step is under the values' precision.
    for (const std::size_t plane : planes) {
        const auto histogram = histogramOf(decomposition.masked(plane, band), range, steps, context, "Band statistics");
        std::transform(counts.begin(), counts.end(), histogram->counts.begin(), counts.begin(), std::plus());
    }
    return counts;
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

void addBandStatistics(const Decomposition& decomposition, float step, Result& result, Context& context) {
    std::vector<std::size_t> planes(decomposition.valid.size());
    std::iota(planes.begin(), planes.end(), 0);
    std::vector<Moments> each;
    Moments all;
    for (std::size_t band = 0; band < decomposition.bands.size(); ++band)
        all.add(each.emplace_back(bandMoments(decomposition, planes, band, context)));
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
            entropy = entropyOf(countsOf(decomposition, planes, index, step, std::round(moments.least / step),
                                         std::round(moments.most / step), context),
                                moments.count);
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

Curve bandHistogram(const Decomposition& decomposition, std::size_t band, Context& context) {
    const Moments moments = bandMoments(decomposition, decomposition.form.shown, band, context);
    if (moments.count == 0) return {};
    const double reach = std::min(moments.largestMagnitude(), 6 * moments.rms());
    const double low = band == 0 ? moments.least : -reach;
    const double high = band == 0 ? moments.most : reach;
    double step = std::max((high - low) / (plottedBins - 1), std::max(1e-5 * std::abs(high), 1e-20));
    // Whole numbers would fall unevenly into other bins.
    if (decomposition.filter == WaveletFilter::Lossless53) step = 2 * std::floor(step / 2) + 1;
    const double first = std::round(low / step) - 1;
    const std::vector<std::int64_t> counts =
        countsOf(decomposition, decomposition.form.shown, band, step, first, std::round(high / step) + 1, context);
    Curve curve;
    for (std::size_t bin = 1; bin + 1 < counts.size(); ++bin) {  // The two outer bins hold all that is beyond.
        curve.x.push_back((first + static_cast<double>(bin)) * step);
        curve.y.push_back(static_cast<double>(counts[bin]) / static_cast<double>(moments.count));
    }
    return curve;
}

}  // namespace burstlens
