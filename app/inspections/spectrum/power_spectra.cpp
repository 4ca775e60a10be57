#include "app/inspections/spectrum/power_spectra.h"

#include <numbers>

#include "app/engine/context.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "gpu/fourier/spectra.h"

namespace burstlens::inspections {
namespace {

constexpr double turn = 2 * std::numbers::pi;
/// Pixels that are read at once. They are the same under any memory limit, and so is the order of the sums.
constexpr std::int64_t cpuPixelsAtOnce = 1 << 21;
constexpr std::int64_t cudaPixelsAtOnce = 1 << 23;

constexpr int mostBlocks = 4096;

Moments validPart(const SpectrumSignal& signal, Context& context) {
    return momentsOf(
        crop(quantityOf(signal.raster, isComplex(signal.raster->type()) ? Quantity::Amplitude : Quantity::Value,
                        signal.mask),
             signal.region),
        context);
}

PowerSpectrum averaged(const SpectrumSignal& signal, const Segments& segments, const Moments& valid, double validShare,
                       const std::function<void(double)>& advance, Context& context) {
    PowerSpectrum spectrum{segments.size, std::vector<double>(segments.size.pixels()),
                           validShare * static_cast<double>(segments.count().pixels())};
    const int rows = segments.count().lines;
    const std::int64_t pixelsAtOnce = context.device().isCuda() ? cudaPixelsAtOnce : cpuPixelsAtOnce;
    const auto atOnce = static_cast<int>(
        std::max<std::int64_t>(1, pixelsAtOnce / (std::int64_t{segments.size.lines} * segments.region.samples)));
    for (int first = 0; first < rows && valid.count > 0; first += atOnce) {
        advance(1.0 * first / rows);
        const int end = std::min(rows, first + atOnce);
        const Region region = segments.rows(first, end);
        signal.raster->prefetch(region, context);
        if (end < rows) signal.raster->prefetch(segments.rows(end, std::min(rows, end + atOnce)), context);
        const Tile samples = signal.raster->read(region, context);
        const Tile mask = signal.mask ? signal.mask->read(region, context) : Tile();
        addPower({samples.view, mask.as<float>(), static_cast<float>(valid.mean())}, segments, first, end,
                 spectrum.power, context.stream());
    }
    const double energy = std::max(1e-300, spectrum.averages * segments.windowEnergy());
    for (double& power : spectrum.power) power /= energy;
    return spectrum;
}

double shareOf(const Moments& valid, Region region) {
    return static_cast<double>(valid.count) / static_cast<double>(region.pixels());
}

}  // namespace

std::vector<float> PowerSpectrum::centredDecibels() const {
    std::vector<float> values(power.size());
    for (std::int64_t at = 0; at < size.pixels(); ++at) {
        const std::int64_t line = (at / size.samples + size.lines / 2) % size.lines;
        values[line * size.samples + (at % size.samples + size.samples / 2) % size.samples] =
            power[at] > 0 ? static_cast<float>(10 * std::log10(power[at])) : noData;
    }
    return values;
}

Curve PowerSpectrum::curve(double rate) const {
    const std::vector<float> values = centredDecibels();
    Curve curve{{}, {values.begin(), values.end()}};
    for (std::int64_t bin = -size.pixels() / 2; curve.x.size() < values.size(); ++bin)
        curve.x.push_back(rate * static_cast<double>(bin) / static_cast<double>(size.pixels()));
    return curve;
}

std::complex<double> PowerSpectrum::lagOne(double exponent) const {
    std::complex<double> sum;
    double total = 0;
    for (std::size_t bin = 0; bin < power.size() && power.size() >= 4; ++bin) {
        sum += std::polar(std::pow(power[bin], exponent),
                          turn * static_cast<double>(bin) / static_cast<double>(power.size()));
        total += std::pow(power[bin], exponent);
    }
    return total > 0 ? sum / total : 0;
}

std::shared_ptr<const PowerSpectrum> powerSpectrum(const SpectrumSignal& signal, Size segment, Context& context) {
    const Segments segments{signal.region, Region::of(segment).intersected(Region::of(signal.region.size())).size()};
    return context.remember(makeKey("spectrum", segments.size, signal), [&] {
        const Moments valid = validPart(signal, context);
        return averaged(
            signal, segments, valid, shareOf(valid, signal.region),
            [&](double share) {
                context.checkpoint({"Spectrum", share});
            },
            context);
    });
}

std::shared_ptr<const Spectrogram> spectrogramOf(const SpectrumSignal& signal, int blockLines, Context& context) {
    return context.remember(makeKey("spectrogram", blockLines, signal), [&] {
        const Region region = signal.region;
        const int length = std::min(blockLines, region.lines);
        const Moments valid = validPart(signal, context);
        // A short region gets blocks that overlap more, so that there is something to see.
        Spectrogram made{
            std::max(std::clamp((region.lines - length) / 100, 1, blockLines / 2), divideUp(region.lines, mostBlocks)),
            region.line + (length - 1) / 2.0};
        for (int line = region.line; line + length <= region.endLine(); line += made.step) {
            context.checkpoint({"Spectrogram", 1.0 * (line - region.line) / region.lines});
            made.blocks.push_back(averaged(
                signal, {region.withLines(line, line + length), {length, 1}}, valid, shareOf(valid, region),
                [](double) {}, context));
        }
        return made;
    });
}

std::optional<double> Spectrogram::slope() const {
    std::vector<std::complex<double>> centroids;
    // The fourth root leaves the band's edges to decide, and not how the ground's brightness happens to tilt its top.
    for (const PowerSpectrum& block : blocks) centroids.push_back(block.lagOne(0.25));
    // Each round looks twice as far, and corrects the one before, so that no angle wraps.
    double perBlock = 0;
    for (std::size_t apart = 1; apart == 1 || 3 * apart <= 2 * blocks.size(); apart *= 2) {
        std::complex<double> sum;
        double most = 0;
        for (std::size_t at = apart; at < centroids.size(); ++at) {
            sum += centroids[at] * std::conj(centroids[at - apart]);
            most += std::abs(centroids[at]) * std::abs(centroids[at - apart]);
        }
        // A flat spectrum has no centroid to follow.
        if (blocks.size() < 3 || std::abs(sum) < 0.7 * most ||
            most < 0.001 * static_cast<double>(blocks.size() - apart))
            return std::nullopt;
        perBlock +=
            std::arg(sum * std::polar(1.0, -perBlock * static_cast<double>(apart))) / static_cast<double>(apart);
    }
    return perBlock / turn / step;
}

}  // namespace burstlens::inspections
