#include "gpu/blur/blur.h"

#include <array>
#include <cmath>
#include <random>

#include "gpu/bench/device_array.h"
#include "gpu/bench/plain_images.h"
#include "gpu/blur/planes.h"
#include "gpu/runtime/parallel.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

constexpr int marker = 200;

/// A pixel as plain numbers. A type without alpha has 1 there, or 0 for no-data.
using Values = std::array<double, 4>;

template <class Channel, int Count>
Values valuesOf(Pixel<Channel, Count> pixel) {
    Values values{marker, marker, marker};
    std::copy_n(pixel.channel, Count, values.begin());
    if (Count < 4) values[3] = values != Values{marker, marker, marker} ? 1 : 0;
    return values;
}
Values valuesOf(Rgb210 p) {
    return {1.0 * (p.bits & 1023), 1.0 * (p.bits >> 10 & 1023), 1.0 * (p.bits >> 20 & 1023),
            p.bits >> 31 != 0 ? 1.0 * (p.bits >> 30) : 0};
}
Values valuesOf(float pixel) { return {std::isnan(pixel) ? -1 : pixel, 0, 0, std::isnan(pixel) ? 0.0 : 1.0}; }

template <class Channel, int Count>
void randomise(Pixel<Channel, Count>& pixel, bool hole, std::mt19937& random) {
    for (Channel& channel : pixel.channel) channel = static_cast<Channel>(hole && Count < 4 ? marker : random());
    if (Count == 4 && hole) pixel.channel[Count - 1] = 0;
}
void randomise(Rgb210& pixel, bool hole, std::mt19937& random) {
    pixel.bits = static_cast<std::uint32_t>(random() >> 1 | (hole ? 0 : 1U << 31));
}
void randomise(float& pixel, bool hole, std::mt19937& random) {
    pixel = hole ? noData : static_cast<float>(random() % 100000) / 1000;
}

template <class P>
constexpr bool hasAlpha = std::is_same_v<P, Rgba8> || std::is_same_v<P, Rgba16> || std::is_same_v<P, Rgb210>;
template <class P>
constexpr int colours = sizeof(P) <= 2 || std::is_same_v<P, float> ? 1 : 3;

/// Scattered holes, and one larger than the binomial window.
template <class P>
std::vector<P> imageWithHoles(Size size) {
    std::mt19937 random(size.samples);
    std::vector<P> pixels(size.pixels());
    testing::forPixels(Region::of(size), [&](int i, int j) {
        randomise(pixels[i * size.samples + j], random() % 5 == 0 || Region{9, 30, 15, 20}.contains(i, j), random);
    });
    return pixels;
}

template <class P>
void checkResult(const std::vector<P>& pixels, Size size, const std::vector<P>& result, Region region,
                 const std::vector<double>& weights, bool wrap, double tolerance) {
    for (int colour = 0; colour < colours<P>; ++colour) {
        std::vector<double> values;
        std::vector<bool> solid;
        for (const P& pixel : pixels) {
            values.push_back(valuesOf(pixel)[colour]);
            solid.push_back(valuesOf(pixel)[3] != 0);
        }
        const std::vector<double> truth =
            plain::blurChannel(values, solid, size, weights, wrap, !std::is_same_v<P, float>);
        testing::forPixels(region, [&](int line, int sample) {
            const int at = line * size.samples + sample;
            const Values got = valuesOf(result[(line - region.line) * region.samples + sample - region.sample]);
            CHECK_NEAR(got[colour], solid[at] || hasAlpha<P> ? truth[at] : values[at], tolerance);
            if (hasAlpha<P>) CHECK(got[3] == valuesOf(pixels[at])[3]);
        });
    }
}

template <class P>
void checkAgainstFormula(Size size, Region region, BlurOptions options, Stream& stream) {
    if (!std::is_same_v<P, float>) options.noData = marker;
    const std::vector<P> pixels = imageWithHoles<P>(size);
    const DeviceArray in(pixels, Region::of(size), stream);
    const DeviceArray out(imageWithHoles<P>(region.size()), region, stream);
    blur<P>(in.view, options, out.view, stream);

    std::vector<double> weights = plain::binomialWeights(options.halo());
    for (int tap = 0; options.sigma && tap < std::ssize(weights); ++tap)
        weights[tap] = std::exp(-std::pow((tap - options.halo()) / *options.sigma, 2) / 2);
    // The Gaussian's weights have 20 bits. Where only its tail is solid, that is a part in a thousand.
    const double exact = std::is_same_v<P, float> ? 1e-4 : 0;
    const double tolerance = !options.sigma                ? exact
                             : std::is_same_v<P, float>    ? 0.1
                             : sizeof(P) / colours<P> >= 2 ? 60
                                                           : 1;
    checkResult(pixels, size, out.values(stream), region, weights, options.wrap, tolerance);
}

template <class... Types>
void checkTypes(Size size, Region region, const BlurOptions& options, Stream& stream) {
    (checkAgainstFormula<Types>(size, region, options, stream), ...);
}

void checkAllTypes(Size size, Region region, const BlurOptions& options, Stream& stream) {
    checkTypes<Grey8, Rgb8, Rgba8, Grey16, Rgb16, Rgba16, Rgb210, float>(size, region, options, stream);
}

TEST(blur, everyRadiusAndTypeMatchesTheFormulaExactly) {
    for (int radius = 1; radius <= largestBlurRadius; ++radius)
        checkAllTypes({130, 150}, {0, 0, 130, 150}, {radius, {}, radius % 2 == 0}, stream);
}

TEST(blur, aRegionIsItsPartOfTheWhole) {
    checkTypes<Rgba8, float>({290, 620}, {3, 7, 280, 601}, {.radius = 6}, stream);
    checkTypes<Rgba8, float>({90, 120}, {40, 0, 9, 120}, {.sigma = 3, .wrap = true}, stream);
}

TEST(blur, worksFromOnePixelUpAndWrapsAsOftenAsItTakes) {
    testing::forPixels({1, 1, 4, 7}, [&](int lines, int samples) {
        for (const bool wrap : {false, true})
            checkAllTypes({lines, samples}, {0, 0, lines, samples}, {6, {}, wrap}, stream);
    });
}

TEST(blur, anySigmaTreatsHolesAlike) {
    for (const double sigma : {0.7, 4.2, 100.0}) checkAllTypes({30, 70}, {0, 0, 30, 70}, {.sigma = sigma}, stream);
}

/// The formula in double precision with the blur's own weights, whose sums are exact.
template <class P>
void checkExactGaussian(const BlurOptions& options, Stream& stream) {
    constexpr Size size{230, 250};
    constexpr Region region{3, 5, 221, 243};
    const std::vector<P> pixels = imageWithHoles<P>(size);
    const DeviceArray in(pixels, Region::of(size), stream);
    const DeviceArray out(imageWithHoles<P>(region.size()), region, stream);
    blur<P>(in.view, options, out.view, stream);
    const std::vector<float> weights = blurWeights(options);
    checkResult(pixels, size, out.values(stream), region, {weights.begin(), weights.end()}, options.wrap, 0);
}

TEST(blur, aGaussianOfBytesIsExactAtEveryWidth) {
    for (const double sigma : {0.2, 1.0, 3.9, 9.3, 21.0}) {
        const BlurOptions options{.sigma = sigma, .wrap = sigma > 9, .noData = marker};
        checkExactGaussian<Grey8>(options, stream);
        checkExactGaussian<Rgb8>(options, stream);
        checkExactGaussian<Rgba8>(options, stream);
    }
}

TEST(blur, planesAreInterleavedWithTheirHolesAndComeBack) {
    constexpr Region all{0, 0, 5, 70};
    const auto level = [](int colour, int i, int j) {
        return colour == 1 && j == 9 ? noData : static_cast<float>((90 * colour + 7 * i + j) % 256);
    };
    std::array<Tile, 3> planes;
    for (int colour = 0; colour < 3; ++colour)
        planes.at(colour) =
            upload(testing::makeTile<float>(all, [&](int i, int j) { return level(colour, i, j); }).view, stream);
    const Tile alpha =
        upload(testing::makeTile<float>(all, [](int i, int) { return i == 2 ? 0.0F : 40.0F; }).view, stream);
    const DeviceArray packed(std::vector<Rgba8>(all.pixels()), all, stream);
    packRgba8({planes[0].as<float>(), planes[1].as<float>(), planes[2].as<float>()}, alpha.as<float>(), packed.view,
              stream);
    const std::vector<Rgba8> pixels = packed.values(stream);
    const Tile out = testing::poisoned(all, SampleType::Float32, stream);
    unpackRgba8(packed.view, 1, planes[1].as<float>(), out.as<float>(), stream);
    const Tile green = download(out.view, stream);
    testing::forPixels(all, [&](int i, int j) {
        const Rgba8 pixel = pixels[i * all.samples + j];
        CHECK(pixel.channel[0] == level(0, i, j) && pixel.channel[2] == level(2, i, j));
        CHECK((pixel.channel[3] == 0) == (i == 2 || j == 9));
        CHECK(j == 9 ? std::isnan(green.as<float>().at(i, j)) : green.as<float>().at(i, j) == level(1, i, j));
    });
}

TEST(blur, aWideBlurOnTheCpuLetsAnotherRunInBetween) {
    const Size size{40, 64 * (threadLimit() + 1)};
    int turns = 0;
    stream.setYield([&] {
        ++turns;
        checkTypes<Rgba8>({20, 30}, {0, 0, 20, 30}, {.sigma = 2}, stream);
    });
    checkTypes<Rgba8>(size, Region::of(size), {.sigma = 60}, stream);
    stream.setYield(nullptr);
    CHECK((turns > 0) == !stream.device().isCuda());
}

TEST(blur, nothingBleedsFromAHole) {
    std::vector<Rgba8> pixels(2500, {{10, 120, 250, 255}});
    for (std::size_t at = 0; at < pixels.size(); at += 3) pixels[at] = {{255, 0, 0, 0}};
    const DeviceArray in(pixels, {0, 0, 50, 50}, stream);
    const DeviceArray out(pixels, {0, 0, 50, 50}, stream);
    for (const BlurOptions& options : {BlurOptions{.radius = 6}, BlurOptions{.sigma = 9}}) {
        blur<Rgba8>(in.view, options, out.view, stream);
        for (const Rgba8 pixel : out.values(stream))
            CHECK(pixel.channel[0] == 10 && pixel.channel[1] == 120 && pixel.channel[2] == 250);
    }
    CHECK_THROWS(InvalidArgument, blur<Rgba8>(in.view, {.radius = 7}, out.view, stream));
    CHECK_THROWS(InvalidArgument, blur<Rgba8>(in.view, {.sigma = 0}, out.view, stream));
}

}  // namespace
}  // namespace burstlens
