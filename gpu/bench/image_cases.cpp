#include <random>

#include "gpu/bench/benchmark.h"
#include "gpu/bench/device_array.h"
#include "gpu/bench/plain_images.h"
#include "gpu/blur/blur.h"
#include "gpu/wavelet/wavelet.h"

namespace burstlens {
namespace {

constexpr int side = 8192;
constexpr Region whole{0, 0, side, side};
/// Answers are checked in a corner of this size, away from its two inner edges.
constexpr int corner = 256;

template <class T, class Make>
std::vector<T> randomImage(Make make) {
    std::mt19937 random(1);
    std::vector<T> image(whole.pixels());
    for (T& pixel : image) pixel = make(static_cast<std::uint32_t>(random()));
    return image;
}

template <class Out, class T, class Take>
std::vector<Out> cornerOf(const std::vector<T>& image, Take take) {
    std::vector<Out> values(std::size_t{corner} * corner);
    for (int at = 0; at < corner * corner; ++at) values[at] = take(image[at / corner * side + at % corner]);
    return values;
}

template <class T>
Measurement measureWavelet(const Stopwatch& stopwatch, bool inverse) {
    constexpr int levels = 3;
    constexpr bool lossless = std::is_integral_v<T>;
    Stream& stream = stopwatch.stream();
    const std::vector<T> pixels = randomImage<T>([](std::uint32_t bits) { return static_cast<T>(bits & 255); });
    const DeviceArray image(pixels, whole, stream);
    const Buffer storage(image.buffer.bytes(), stream);
    const auto forward = [&] { forwardWavelet(image.view, levels, storage.data<T>(), stream); };
    const auto back = [&] { inverseWavelet(storage.data<T>(), levels, image.view, stream); };
    forward();
    if (inverse) zeroBytes(image.buffer.data(), image.buffer.bytes(), stream);
    const double time = inverse ? stopwatch.milliseconds(back) : stopwatch.milliseconds(forward);

    const std::vector<T> result = download<T>(inverse ? image.buffer : storage, stream);
    if (inverse) {
        for (std::size_t at = 0; at < pixels.size(); at += 1009)
            checkAnswer("reconstruction", result[at], pixels[at], 1e-3);
    } else {
        const auto truth = plain::waveletMosaic(cornerOf<double>(pixels, [](T value) { return value; }),
                                                {corner, corner}, levels, lossless);
        const std::vector<WaveletBand> small = waveletBands({corner, corner}, levels);
        const std::vector<WaveletBand> bands = waveletBands(whole.size(), levels);
        for (std::size_t band = 0; band < bands.size(); ++band) {
            const Region place = small[band].place;
            for (int i = 0; i < place.lines / 2; ++i) {
                checkAnswer("coefficient", bands[band].in(result.data()).at(i, i),
                            truth[(place.line + i) * corner + place.sample + i], 1e-3);
            }
        }
    }
    return {std::string(inverse ? "inverse" : "forward") + ", 3 levels of 8192x8192", time,
            stopwatch.floorMilliseconds(8.0 * side * side)};
}

Measurement measureBlur(const Stopwatch& stopwatch) {
    Stream& stream = stopwatch.stream();
    const std::vector<Rgba8> pixels = randomImage<Rgba8>([](std::uint32_t bits) {
        const auto byte = [&](int index) { return static_cast<std::uint8_t>(bits >> (8 * index)); };
        return Rgba8{{byte(0), byte(1), byte(2), static_cast<std::uint8_t>(byte(3) < 26 ? 0 : 255)}};
    });
    const DeviceArray in(pixels, whole, stream);
    const DeviceArray out(pixels, whole, stream);
    const double time = stopwatch.milliseconds([&] { blur<Rgba8>(in.view, {.radius = 6}, out.view, stream); });

    const auto green = [](Rgba8 pixel) { return pixel.channel[1]; };
    const auto truth = plain::blurChannel(cornerOf<double>(pixels, green),
                                          cornerOf<bool>(pixels, [](Rgba8 pixel) { return pixel.channel[3] != 0; }),
                                          {corner, corner}, plain::binomialWeights(6), false, true);
    const auto result = cornerOf<double>(out.values(stream), green);
    for (int at = 0; at < corner * (corner - 6); ++at) {
        if (at % corner < corner - 6) checkAnswer("blurred value", result[at], truth[at], 0);
    }
    return {"radius 6, 8192x8192 8-bit RGBA with 10 % holes", time, stopwatch.floorMilliseconds(8.0 * side * side)};
}

}  // namespace

std::vector<BenchmarkCase> imageBenchmarks() {
    return {
#if BURSTLENS_WITH_SURF
        {"surf", measureSurf},
#endif
            {"wavelet53", [](const Stopwatch& stopwatch) { return measureWavelet<std::int32_t>(stopwatch, false); }},
            {"wavelet53_inverse",
             [](const Stopwatch& stopwatch) { return measureWavelet<std::int32_t>(stopwatch, true); }},
            {"wavelet97", [](const Stopwatch& stopwatch) { return measureWavelet<float>(stopwatch, false); }},
            {"wavelet97_inverse", [](const Stopwatch& stopwatch) { return measureWavelet<float>(stopwatch, true); }}, {
            "blur", measureBlur
        }
    };
}

}  // namespace burstlens
