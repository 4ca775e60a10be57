#include "app/insar/quick_offset.h"

#include <algorithm>
#include <cmath>
#include <complex>

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/engine/stage.h"
#include "gpu/fourier/fft.h"

namespace burstlens::insar {
namespace {

using Spectrum = std::vector<std::complex<float>>;

/// Of the whole correlation. Near no offset, where the patches overlap most, noise reaches about 10 of them.
constexpr double clearPeakInDeviations = 14;
constexpr int shortestSide = 16;

/// Twice the patch, so that no offset wraps to the opposite sign.
Size paddedSize(Region patch) { return {2 * patch.lines, 2 * patch.samples}; }

/// The spectrum of a patch's amplitude without its mean. The edges are tapered, as they would correlate at no offset.
Spectrum taperedSpectrum(const RasterPtr& image, Region patch, Context& context) {
    const Tile tile = download(quantityOf(image, Quantity::Amplitude)->read(patch, context).view, context.stream());
    // The root keeps a few bright targets from deciding alone.
    const auto rootAt = [&](int line, int sample) {
        return std::sqrt(tile.as<float>().at(patch.line + line, patch.sample + sample));
    };
    double sum = 0;
    int valid = 0;
    for (int at = 0; at < patch.pixels(); ++at) {
        const float value = rootAt(at / patch.samples, at % patch.samples);
        if (std::isnan(value)) continue;
        sum += value;
        ++valid;
    }
    const double mean = sum / std::max(1, valid);
    const auto taper = [](int at, int count) { return std::min(1.0, std::min(at + 0.5, count - at - 0.5) / 8); };
    const Size padded = paddedSize(patch);
    Spectrum values(padded.pixels());
    for (int at = 0; at < patch.pixels(); ++at) {
        const int line = at / patch.samples;
        const int sample = at % patch.samples;
        if (const float value = rootAt(line, sample); !std::isnan(value))
            values[line * padded.samples + sample] =
                static_cast<float>((value / mean - 1) * taper(line, patch.lines) * taper(sample, patch.samples));
    }
    fftOnHost(reinterpret_cast<CFloat32*>(values.data()), padded, FftDirection::Forward);
    return values;
}

/// Phase correlation: every frequency counts alike, so that the speckle's sharp peak stands above the landscape's.
std::optional<Position> offsetIn(const RasterPtr& reference, const RasterPtr& secondary, Region patch,
                                 Context& context) {
    const Spectrum first = taperedSpectrum(reference, patch, context);
    Spectrum correlation = taperedSpectrum(secondary, patch, context);
    for (std::size_t bin = 0; bin < first.size(); ++bin) {
        const std::complex<float> product = correlation[bin] * std::conj(first[bin]);
        correlation[bin] = product / std::sqrt(std::max(std::norm(product), 1e-20F));
    }
    const Size size = paddedSize(patch);
    fftOnHost(reinterpret_cast<CFloat32*>(correlation.data()), size, FftDirection::Inverse);

    const auto peak = std::ranges::max_element(correlation, {}, [](std::complex<float> z) { return z.real(); });
    if (!(peak->real() > clearPeakInDeviations * std::sqrt(static_cast<double>(size.pixels())))) return std::nullopt;
    const auto line = static_cast<int>((peak - correlation.begin()) / size.samples);
    const auto sample = static_cast<int>((peak - correlation.begin()) % size.samples);
    const auto beside = [&](int down, int across) {
        const int row = (line + down + size.lines) % size.lines;
        return correlation[row * size.samples + (sample + across + size.samples) % size.samples].real();
    };
    const auto refined = [top = peak->real()](int whole, int count, double before, double after) {
        return std::remainder(whole + (after - before) / (2 * (2 * top - before - after) + 1e-9), count);
    };
    return Position{refined(line, size.lines, beside(-1, 0), beside(1, 0)),
                    refined(sample, size.samples, beside(0, -1), beside(0, 1))};
}

}  // namespace

std::optional<Position> coarseOffset(const RasterPtr& reference, const RasterPtr& secondary, Context& context) {
    constexpr int reducedSide = 768;
    const Size both{std::max(reference->size().lines, secondary->size().lines),
                    std::max(reference->size().samples, secondary->size().samples)};
    const Size looks{divideUp(both.lines, reducedSide), divideUp(both.samples, reducedSide)};
    const Size frame = Region::of(both).inBlocks(looks).size();
    const auto reduce = [&](const RasterPtr& image) {
        RasterPtr small = multilooked(image, isComplex(image->type()) ? Quantity::Amplitude : Quantity::Value, looks);
        // A real picture's values, such as decibels, may be negative.
        if (!isComplex(image->type())) small = mixed({small}, {.offset = -momentsOf(small, context).least});
        return makeMosaic(frame, {{small, small->bounds()}});
    };
    const std::optional<Position> offset = offsetIn(reduce(reference), reduce(secondary), Region::of(frame), context);
    if (!offset) return std::nullopt;
    return Position{offset->line * looks.lines, offset->sample * looks.samples};
}

std::optional<Position> quickOffset(const RasterPtr& reference, const RasterPtr& secondary, Context& context) {
    const Size size = reference->size();
    if (std::min(size.lines, size.samples) < shortestSide) return std::nullopt;
    return *context.remember("offset" + reference->key() + secondary->key(), [&] {
        const Context::Scope uncached(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
        std::optional<Position> offset;
        // The small patch settles nearly every sound pair.
        for (const int half : {48, 384}) {
            const Region patch =
                Region{size.lines / 2, size.samples / 2, 0, 0}.grown({half, half}).intersected(reference->bounds());
            if (!offset) offset = offsetIn(reference, secondary, patch, context);
        }
        return offset;
    });
}

}  // namespace burstlens::insar
