#include "gpu/wavelet/wavelet.h"

#include <algorithm>
#include <random>
#include <span>
#include <tuple>

#include "gpu/bench/device_array.h"
#include "gpu/bench/plain_images.h"
#include "gpu/wavelet/cycle_spinning.h"
#include "gpu/wavelet/gains.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

template <class T>
void checkBothWays(Size size, int levels, int lowest, int highest, double tolerance, Stream& stream) {
    std::mt19937 random(size.lines * 1000 + size.samples);
    std::vector<T> pixels(size.pixels());
    for (T& pixel : pixels) pixel = static_cast<T>(std::uniform_int_distribution(lowest, highest)(random));
    const std::vector<T> poison(pixels.size(), 77777777);
    const DeviceArray image(pixels, Region::of(size), stream);
    const DeviceArray back(poison, Region::of(size), stream);
    const Buffer storage = upload(poison, stream);
    forwardWavelet(image.view, levels, storage.data<T>(), stream);
    inverseWavelet(storage.data<T>(), levels, back.view, stream);

    const std::vector<T> coefficients = download<T>(storage, stream);
    const std::vector<double> truth =
        plain::waveletMosaic({pixels.begin(), pixels.end()}, size, levels, std::is_integral_v<T>);
    for (const WaveletBand& band : waveletBands(size, levels)) {
        testing::forPixels(band.place, [&](int line, int sample) {
            CHECK_NEAR(band.in(coefficients.data()).at(line - band.place.line, sample - band.place.sample),
                       truth[line * size.samples + sample], tolerance);
        });
    }
    const std::vector<T> restored = back.values(stream);
    for (std::size_t at = 0; at < pixels.size(); ++at) CHECK_NEAR(restored[at], pixels[at], tolerance);
}

TEST(wavelet, fiveThreeIsExactAndLosslessAtEverySmallSize) {
    testing::forPixels({1, 1, 40, 40}, [&](int lines, int samples) {
        checkBothWays<std::int32_t>({lines, samples}, 1 + (lines + samples) % 7, -32768, 65535, 0, stream);
    });
}

TEST(wavelet, nineSevenMatchesTheFormulaAtEverySmallSize) {
    testing::forPixels({1, 1, 40, 40}, [&](int lines, int samples) {
        checkBothWays<float>({lines, samples}, 1 + (lines + samples) % 7, 0, 255, 1e-3, stream);
    });
}

TEST(wavelet, largeOddSizesCrossEveryTile) {
    for (const Size size : {Size{515, 1543}, Size{1, 2049}, Size{1027, 1}}) {
        checkBothWays<std::int32_t>(size, 12, -(1 << 24), 1 << 24, 0, stream);
        checkBothWays<float>(size, 3, 0, 255, 1e-3, stream);
    }
}

/// One shifted copy of a whole image, shrunk on the host between the two transforms.
template <class T>
std::vector<T> shrinkOneCopy(const std::vector<float>& pixels, Size size, int shift, int levels, Stream& stream) {
    const auto reflect = [](int at, int length) {
        while (length > 1 && (at < 0 || at >= length)) at = at < 0 ? -at : 2 * (length - 1) - at;
        return length > 1 ? at : 0;
    };
    const Region whole = Region::of({size.lines + shift, size.samples + shift});
    std::vector<T> shifted;
    testing::forPixels(whole, [&](int line, int sample) {
        shifted.push_back(static_cast<T>(
            pixels[reflect(line - shift, size.lines) * size.samples + reflect(sample - shift, size.samples)]));
    });
    const DeviceArray copy(shifted, whole, stream);
    const Buffer storage = upload(shifted, stream);
    forwardWavelet(copy.view, levels, storage.data<T>(), stream);
    std::vector<T> coefficients = download<T>(storage, stream);
    const std::vector<WaveletBand> bands = waveletBands(whole.size(), levels);
    for (std::size_t band = 0; band < bands.size(); ++band) {
        const auto threshold = static_cast<T>(4 * band);
        for (T& value : std::span(coefficients).subspan(bands[band].offset, bands[band].place.pixels()))
            value -= std::clamp(value, -threshold, threshold);
    }
    const Buffer shrunk = upload(coefficients, stream);
    inverseWavelet(shrunk.data<T>(), levels, copy.view, stream);
    return copy.values(stream);
}

template <class T>
void checkShiftedCopies(WaveletFilter filter, Size size, Region part, int levels, Stream& stream) {
    std::mt19937 random(size.lines);
    std::vector<float> pixels(size.pixels());
    for (float& pixel : pixels) pixel = static_cast<float>(random() % 256);
    std::vector<double> truth(pixels.size());
    for (int shift = 0; shift < 8; ++shift) {
        const std::vector<T> copy = shrinkOneCopy<T>(pixels, size, shift, levels, stream);
        testing::forPixels(Region::of(size), [&](int line, int sample) {
            truth[line * size.samples + sample] += copy[(line + shift) * (size.samples + shift) + sample + shift] / 8.0;
        });
    }

    std::vector<Shrinkage> each;
    for (int band = 0; band <= 3 * levels; ++band)
        each.push_back({.threshold = static_cast<float>(4 * band), .soft = true});
    const auto spin = [&](Region region) {
        // All that lies outside the support would spoil the result.
        std::vector<float> known(pixels.size(), 1e6);
        testing::forPixels(spinningSupport(region, levels, size), [&](int line, int sample) {
            known[line * size.samples + sample] = pixels[line * size.samples + sample];
        });
        const DeviceArray image(known, Region::of(size), stream);
        const DeviceArray out(std::vector<float>(region.pixels(), -1), region, stream);
        shrinkShiftedCopies(image.view, size, filter, each, out.view, stream);
        return out.values(stream);
    };
    const std::vector<float> whole = spin(Region::of(size));
    for (std::size_t at = 0; at < whole.size(); ++at) CHECK_NEAR(whole[at], truth[at], 1e-3);
    const std::vector<float> some = spin(part);
    std::size_t at = 0;
    testing::forPixels(part, [&](int line, int sample) { CHECK(some[at++] == whole[line * size.samples + sample]); });
}

TEST(wavelet, shiftedCopiesAreShrunkAndAveragedInAnyRegion) {
    for (const auto& [size, part, levels] : {std::tuple(Size{1, 1}, Region{0, 0, 1, 1}, 2),
                                             {Size{3, 40}, Region{2, 0, 1, 1}, 1},
                                             {Size{37, 2300}, Region{0, 2040, 5, 17}, 2},
                                             {Size{301, 333}, Region{143, 161, 18, 15}, 4}}) {
        checkShiftedCopies<float>(WaveletFilter::Lossy97, size, part, levels, stream);
        checkShiftedCopies<std::int32_t>(WaveletFilter::Lossless53, size, part, levels, stream);
    }
}

TEST(wavelet, noiseGainsAreThoseOfTransformedNoise) {
    std::mt19937 random(5);
    for (const Size size : {Size{1024, 1024}, Size{1, 1 << 18}}) {
        std::vector<double> noise(size.pixels());
        for (double& value : noise) value = std::round(std::normal_distribution(0.0, 1000.0)(random));
        for (const WaveletFilter filter : {WaveletFilter::Lossy97, WaveletFilter::Lossless53}) {
            const std::vector<double> mosaic =
                plain::waveletMosaic(noise, size, 3, filter == WaveletFilter::Lossless53);
            for (const WaveletBand& band : waveletBands(size, 3)) {
                if (band.place.empty()) continue;
                double squares = 0;
                testing::forPixels(band.place, [&](int line, int sample) {
                    squares += std::pow(mosaic[line * size.samples + sample] / 1000, 2);
                });
                const double measured = std::sqrt(squares / static_cast<double>(band.place.pixels()));
                CHECK_NEAR(noiseGain(band, filter, size) / measured, 1, 0.03);
            }
        }
    }
}

template <class T>
void checkErrorGains(WaveletFilter filter, Stream& stream) {
    constexpr Size size{160, 160};
    constexpr int impulse = 1 << 20;
    for (const WaveletBand& band : waveletBands(size, 3)) {
        std::vector<T> coefficients(size.pixels());
        const DeviceArray image(coefficients, Region::of(size), stream);
        band.in(coefficients.data()).at(band.place.lines / 2, band.place.samples / 2) = impulse;
        const Buffer storage = upload(coefficients, stream);
        inverseWavelet(storage.data<T>(), 3, image.view, stream);
        double squares = 0;
        for (const T value : image.values(stream)) squares += std::pow(static_cast<double>(value) / impulse, 2);
        CHECK_NEAR(errorGain(band, filter, size), std::sqrt(squares), 1e-4);
    }
}

TEST(wavelet, errorGainsAreThoseOfOneCoefficientsInverse) {
    checkErrorGains<float>(WaveletFilter::Lossy97, stream);
    checkErrorGains<std::int32_t>(WaveletFilter::Lossless53, stream);
}

TEST(wavelet, bandsTileTheMosaicAndTheStorage) {
    const std::vector<WaveletBand> bands = waveletBands({5, 7}, 2);
    CHECK(bands.size() == 7 && bands[0].name() == "LL2" && bands[4].name() == "HL1");
    CHECK(bands[0].place == Region{0, 0, 2, 2} && bands[4].place == Region{0, 4, 3, 3} &&
          bands[6].place == Region{3, 4, 2, 3});
    CHECK(bands[6].offset + bands[6].place.pixels() == 35);
    CHECK_THROWS(InvalidArgument, waveletBands({5, 7}, 0));
}

}  // namespace
}  // namespace burstlens
