#include "app/inspections/wavelet/denoising.h"

#include "app/engine/context.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/inspections/wavelet/opponent_colours.h"
#include "app/inspections/wavelet/whole_blocks.h"
#include "gpu/wavelet/cycle_spinning.h"
#include "gpu/wavelet/gains.h"

namespace burstlens::inspections {
namespace {

/// Coarser levels hold a thousandth of the noise, and each would double the lines that a block reads around it.
constexpr int mostDenoisedLevels = 5;
constexpr double medianOfUnitNormal = 0.6745;  ///< Of its magnitude.
constexpr int medianSteps = 1 << 16;

/// The same bands, masked where the picture is transparent too. The colour there is often flat, and has no noise.
Decomposition withoutTransparency(Decomposition decomposition) {
    const RasterPtr& alpha = decomposition.form.alpha;
    if (!alpha) return decomposition;
    for (RasterPtr& valid : decomposition.valid) valid = valid ? quantityOf(valid, Quantity::Value, alpha) : alpha;
    return decomposition;
}

/// HH1, or for a picture of one line or one column the only detail band of level 1. None for one pixel.
std::optional<std::size_t> findNoiseBand(const std::vector<WaveletBand>& bands) {
    for (std::size_t band = bands.size() - 1; band >= bands.size() - 3; --band) {
        if (!bands[band].place.empty()) return band;
    }
    return std::nullopt;
}

/// A coefficient of level 1 stands for four pixels, so the strips are thinner than the band's own would be.
std::shared_ptr<const Histogram> countInThinStrips(const HistogramRequest& request, Context& context) {
    const auto& [raster, range, steps] = request;
    if (request.isRemembered(context)) return histogramOf(raster, range, steps, context, "Noise");
    const Size size = raster->size();
    const auto lines =
        static_cast<int>(std::clamp<std::int64_t>(context.stripPixels() / 8 / size.samples, 1, size.lines));
    std::vector<Region> strips;
    for (int top = 0; top < size.lines; top += lines)
        strips.push_back(raster->bounds().withLines(top, std::min(top + lines, size.lines)));
    HistogramPass pass(raster, range, steps, context);
    forEachBlock({raster}, strips, context, "Noise",
                 [&](Region, const std::vector<Tile>& tiles) { pass.add(tiles[0]); });
    return pass.finish();
}

/// The request is for magnitudes, from 0 on. Its range is moved until the median lies well inside, or its step is under
/// `finestStep`.
std::optional<double> findMedian(HistogramRequest request, double finestStep, Context& context) {
    constexpr int mostPasses = 3;
    constexpr double leastSteps = 128;
    std::optional<double> median;
    for (int pass = 0; pass < mostPasses; ++pass) {
        median = countInThinStrips(request, context)->quantile(0.5);
        if (!median) break;
        const double step = double{request.range.high} / request.steps;
        if (*median >= request.range.high - step && request.range.high < 1e30F) {
            request.range.high *= medianSteps;
        } else if (*median < leastSteps * step && step > finestStep) {
            request.range.high = static_cast<float>(2 * (*median + step));
        } else {
            break;
        }
    }
    return median;
}

/// BayesShrink's threshold for each band of a plane, and 0 for LL. It is infinite for a band that holds nothing but
/// noise.
std::vector<double> bayesThresholds(const Decomposition& noisy, std::size_t plane, double sigma, Context& context) {
    std::vector<double> thresholds(noisy.bands.size());
    for (std::size_t band = 1; band < noisy.bands.size() && sigma > 0; ++band) {
        const RasterPtr coefficients = noisy.masked(plane, band);
        if (!coefficients) continue;
        const double noise = sigma * noiseGain(noisy.bands[band], noisy.filter, noisy.form.size());
        const double signalVariance = std::pow(momentsOf(coefficients, context).rms(), 2) - noise * noise;
        thresholds[band] =
            signalVariance > 0 ? noise * noise / std::sqrt(signalVariance) : std::numeric_limits<double>::infinity();
    }
    return thresholds;
}

/// The mean of the shifted copies, each with its bands shrunk. All take the unshifted picture's thresholds.
RasterPtr averageShrunkCopies(const RasterPtr& image, WaveletFilter filter, const std::vector<Shrinkage>& each) {
    const Size size = image->size();
    const auto levels = static_cast<int>(each.size() / 3);
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        shrinkShiftedCopies(in[0].as<float>(), size, filter, each, out.as<float>(), stream);
    };
    return makeStage({.name = makeKey("shifted copies", filter, each),
                      .size = size,
                      .inputs = {{image, [=](Region region) { return spinningSupport(region, levels, size); }}},
                      .compute = compute,
                      .seams = std::vector<int>()});
}

}  // namespace

std::vector<HistogramRequest> likelyNoiseHistograms(const Decomposition& noisy, Range range) {
    const Decomposition seen = withoutTransparency(noisy);
    const std::optional<std::size_t> band = findNoiseBand(seen.bands);
    std::vector<HistogramRequest> requests;
    for (std::size_t plane = 0; band && plane < seen.valid.size(); ++plane)
        requests.push_back({.raster = quantityOf(seen.masked(plane, *band), Quantity::Amplitude),
                            .range = {0, range.high - range.low},
                            .steps = medianSteps});
    return requests;
}

std::vector<std::optional<double>> estimateNoise(const Decomposition& noisy, Range range, Context& context) {
    std::vector<std::optional<double>> sigmas(noisy.valid.size());
    const std::optional<std::size_t> band = findNoiseBand(noisy.bands);
    if (!band) return sigmas;
    const double gain = noiseGain(noisy.bands[*band], noisy.filter, noisy.form.size());
    const std::vector<HistogramRequest> requests = likelyNoiseHistograms(noisy, range);
    const double finestStep = noisy.form.type == StoredType::Float32 ? 1e-30 : 0.01;
    for (std::size_t plane = 0; plane < sigmas.size(); ++plane) {
        if (const auto median = findMedian(requests[plane], finestStep, context))
            sigmas[plane] = *median / medianOfUnitNormal / gain;
    }
    return sigmas;
}

Decomposition denoise(const Decomposition& picture, Range range, double strength, Context& context) {
    if (strength == 0) return picture;
    const Decomposition noisy = toOpponentColours(picture);
    const Decomposition seen = withoutTransparency(noisy);
    measureTogether(seen.allMasked(), likelyNoiseHistograms(noisy, range), context);
    const std::vector<std::optional<double>> sigmas = estimateNoise(noisy, range, context);

    std::vector<RasterPtr> images;
    for (std::size_t plane = 0; plane < sigmas.size(); ++plane) {
        const std::vector<double> thresholds = bayesThresholds(seen, plane, sigmas[plane].value_or(0), context);
        std::vector<Shrinkage> each(1);
        for (const double threshold :
             std::span(thresholds).last(std::size_t{3} * std::min(noisy.levels(), mostDenoisedLevels)))
            each.push_back({.threshold = static_cast<float>(strength * threshold), .soft = true});
        const RasterPtr mean = averageShrunkCopies(noisy.images.at(plane), noisy.filter, each);
        images.push_back(inWholeBlocks(mean, static_cast<int>(sigmas.size())));
    }
    images = toPrimaries(noisy.withImages(images)).images;
    for (RasterPtr& image : images) image = picture.asStored(image);
    return picture.withImages(images);
}

}  // namespace burstlens::inspections
