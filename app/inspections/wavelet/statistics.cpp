#include "app/inspections/wavelet/statistics.h"

#include <numeric>

#include "app/engine/context.h"
#include "app/engine/measures.h"
#include "app/engine/strips.h"

namespace burstlens::inspections {
namespace {

constexpr int bandBins = 101;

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
        for (const auto& [raster, range, levels] : requests) {
            const auto histogram = histogramOf(raster, range, levels, context, "Band statistics");
            std::transform(sums.begin(), sums.end(), histogram->counts.begin(), sums.begin(), std::plus());
        }
        return sums;
    }

    bool holds(const Moments& moments) const {
        return !requests.empty() && moments.least >= first * step && moments.most <= (first + steps) * step;
    }
};

/// Wide enough for nearly any picture's band, so that it can be counted before its ends are known.
Counting guessFor(const Decomposition& decomposition, const std::vector<std::size_t>& planes, std::size_t band,
                  double step, Range picture) {
    const double peak = double{picture.high} - picture.low;
    const double low = band == 0 ? picture.low - peak / 2 : -1.5 * peak;
    const double high = band == 0 ? picture.high + peak / 2 : 1.5 * peak;
    const bool affordable = high - low < step * (1 << 18);
    return {decomposition,         affordable ? planes : std::vector<std::size_t>(), band, step, std::floor(low / step),
            std::ceil(high / step)};
}

std::vector<std::size_t> planesOf(const Decomposition& decomposition) {
    std::vector<std::size_t> planes(decomposition.valid.size());
    std::iota(planes.begin(), planes.end(), 0);
    return planes;
}

/// Entropy is that of the coefficients in whole multiples of this.
double entropyStep(const BandStatistics& of, std::size_t band) {
    if (of.edited.filter == WaveletFilter::Lossless53) return 1;
    if (!of.edited.steps.empty()) return of.edited.steps[band];
    return of.edited.form.type == StoredType::Float32 ? (of.range.high - of.range.low) / 255 : 1;
}

Counting guessForPlot(const BandStatistics& of, std::size_t band) {
    const double step =
        of.unedited.filter == WaveletFilter::Lossless53 ? 1 : (double{of.range.high} - of.range.low) / 4080;
    return guessFor(of.unedited, of.unedited.form.shown, band, step, of.range);
}

Curve plotOf(const BandStatistics& of, std::size_t band, Context& context) {
    const Decomposition& decomposition = of.unedited;
    const Moments moments = bandMoments(decomposition, decomposition.form.shown, band, context);
    if (moments.count == 0) return {};
    const double reach = std::min(moments.largestMagnitude(), 6 * moments.rms());
    const double low = band == 0 ? moments.least : -reach;
    const double high = band == 0 ? moments.most : reach;
    double step = std::max((high - low) / (bandBins - 1), std::max(1e-5 * std::abs(high), 1e-37));
    // Levels that are counted already fall evenly only into bins of an odd number of them.
    const Counting guess = guessForPlot(of, band);
    const bool lossless = decomposition.filter == WaveletFilter::Lossless53;
    const bool fits = guess.holds(moments) && (lossless || step > guess.step / 2);
    if (lossless || fits) step = (2 * std::floor(step / guess.step / 2) + 1) * guess.step;
    const double first = std::round(low / step);
    const double last = std::round(high / step);
    // Its two outer levels hold all that is beyond.
    const Counting counting =
        fits ? guess : Counting(decomposition, decomposition.form.shown, band, step, first - 1, last + 1);
    Curve curve;
    for (int bin = 0; bin <= last - first; ++bin) curve.x.push_back((first + bin) * step);
    curve.y.resize(curve.x.size());
    const std::vector<std::int64_t> counts = counting.counts(context);
    for (int level = 0; level < std::ssize(counts); ++level) {
        const double bin = std::round((counting.first + level) * counting.step / step);
        if (bin >= first && bin <= last)
            curve.y[static_cast<std::size_t>(bin - first)] +=
                static_cast<double>(counts[level]) / static_cast<double>(moments.count);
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
    return reach > 1e-36F ? Range{-reach, reach} : Range{-1, 1};
}

std::vector<HistogramRequest> BandStatistics::likelyHistograms() const {
    std::vector<HistogramRequest> all;
    if (plotted) all = guessForPlot(*this, *plotted).requests;
    for (std::size_t band = 0; band < edited.bands.size(); ++band) {
        const double step = entropyStep(*this, band);
        for (const HistogramRequest& request : guessFor(edited, planesOf(edited), band, step, range).requests)
            all.push_back(request);
    }
    std::erase_if(all, [](const HistogramRequest& request) { return !request.raster; });
    return all;
}

void BandStatistics::measure(WaveletFindings& findings, Context& context) const {
    const std::vector<std::size_t> planes = planesOf(edited);
    std::vector<Moments> each;
    Moments all;
    std::vector<Counting> countings;
    std::vector<HistogramRequest> requests;
    for (std::size_t band = 0; band < edited.bands.size(); ++band) {
        const Moments& own = each.emplace_back(bandMoments(edited, planes, band, context));
        all.add(own);
        const double step = entropyStep(*this, band);
        Counting& counting = countings.emplace_back(guessFor(edited, planes, band, step, range));
        if (own.count == 0) continue;
        if (!counting.holds(own))
            counting = {edited, planes, band, step, std::round(own.least / step), std::round(own.most / step)};
        requests.insert(requests.begin(), counting.requests.begin(), counting.requests.end());
    }
    measureTogether({}, requests, context);
    if (plotted) findings.histogram = plotOf(*this, *plotted, context);

    const auto zeroShare = [](const Moments& moments) {
        return static_cast<double>(moments.zeros) / static_cast<double>(moments.count);
    };
    double bits = 0;
    for (std::size_t index = 0; index < each.size(); ++index) {
        const Moments& moments = each[index];
        BandFindings& band =
            findings.bands.emplace_back(BandFindings{.band = edited.bands[index], .energy = moments.squares});
        if (moments.count == 0) continue;
        band.rms = moments.rms();
        band.entropyBits = entropyOf(countings.at(index).counts(context), moments.count);
        band.zeroShare = zeroShare(moments);
        bits += *band.entropyBits * static_cast<double>(moments.count);
    }
    if (all.count == 0) return;
    findings.zeroShare = zeroShare(all);
    findings.bitsPerPixel = bits / static_cast<double>(edited.form.size().pixels());
}

}  // namespace burstlens::inspections
