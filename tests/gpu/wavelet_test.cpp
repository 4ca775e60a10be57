#include "gpu/wavelet/wavelet.h"

#include <random>

#include "gpu/bench/device_array.h"
#include "gpu/bench/plain_images.h"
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
