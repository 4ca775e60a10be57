#include <numbers>
#include <random>

#include "gpu/bench/plain_formulas.h"
#include "gpu/bench/speckle.h"
#include "gpu/fourier/fringes.h"
#include "gpu/fourier/ofdm.h"
#include "gpu/fourier/spectra.h"
#include "gpu/image/image.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

using Complex = std::complex<double>;
using Signal = std::vector<Complex>;

constexpr double turn = 2 * std::numbers::pi;

template <class T>
Complex valueOf(T z) {
    return {static_cast<double>(z.re), static_cast<double>(z.im)};
}

/// One subframe by the standard's words, with a plain DFT.
Signal plainOfdm(const Signal& in, int size, bool extended, bool modulates) {
    Signal out;
    auto from = in.begin();
    for (int symbol = 0; symbol < (extended ? 12 : 14); ++symbol, from += size) {
        const int prefix = (extended ? 512 : symbol == 0 || symbol == 7 ? 160 : 144) * size / 2048;
        if (!modulates) from += prefix;
        Signal done = plain::dft({from, from + size}, modulates ? 1 : -1);
        for (Complex& z : done) z /= std::sqrt(size);
        if (modulates) out.insert(out.end(), done.end() - prefix, done.end());
        out.insert(out.end(), done.begin(), done.end());
    }
    return out;
}

/// Runs three subframes, and holds the last to the plain formula. Returns how many values were clipped.
template <class In, class Out>
std::int64_t checkOfdm(OfdmFormat format, bool modulates, int amplitude, double turnsPerSample, Stream& stream) {
    const std::size_t grid = static_cast<std::size_t>(format.symbols()) * format.fftSize;
    const std::size_t inLength = modulates ? grid : format.subframeSamples();
    const std::size_t outLength = modulates ? format.subframeSamples() : grid;
    std::mt19937 random(format.fftSize);
    std::uniform_int_distribution<int> values(-amplitude - 1, amplitude);
    std::vector<In> in(3 * inLength);
    Signal last;
    for (std::size_t at = 2 * inLength; at < in.size(); ++at) {
        in[at].re = static_cast<std::int16_t>(at % 3 == 0 ? values(random) : amplitude);
        in[at].im = static_cast<std::int16_t>(values(random));
        last.push_back(valueOf(in[at]) * std::polar(1.0, -turn * turnsPerSample * (1e6 + static_cast<double>(at))));
    }
    const Buffer input = upload(in, stream);
    const Buffer output = upload(std::vector<Out>(3 * outLength + 1, {77, 77}), stream);
    const Buffer counter = upload(std::vector<std::int64_t>{0}, stream);
    (modulates ? modulate : demodulate)({format,
                                         3,
                                         {input.data(), SampleTypeOf<In>::value},
                                         {output.data(), SampleTypeOf<Out>::value},
                                         counter.data<std::int64_t>(),
                                         1e6 * turnsPerSample,
                                         turnsPerSample},
                                        stream);
    const std::vector<Out> out = download<Out>(output, stream);
    const Signal truth = plainOfdm(last, format.fftSize, format.extendedPrefix, modulates);
    constexpr bool whole = std::is_same_v<Out, CInt16>;
    double clipped = 0;
    for (std::size_t at = 0; at < outLength; ++at) {
        for (const auto& [got, wanted] : {std::pair<double, double>(out[2 * outLength + at].re, truth[at].real()),
                                          {out[2 * outLength + at].im, truth[at].imag()}}) {
            CHECK_NEAR(got, whole ? std::clamp(wanted, -32768.0, 32767.0) : wanted, whole ? 1 : 1e-4 * amplitude);
            clipped += whole && std::abs(wanted + 0.5) > 32768 ? 1 : 0;
        }
        CHECK(valueOf(out[at]) == 0.0 && valueOf(out[outLength + at]) == 0.0);
    }
    CHECK(out.back().re == 77);
    CHECK_NEAR(static_cast<double>(download<std::int64_t>(counter, stream)[0]), clipped, clipped > 0 ? 1 : 0);
    return static_cast<std::int64_t>(clipped);
}

TEST(fourier, ofdmMatchesTheDftAtEverySizeBothWays) {
    for (const int size : lteFftSizes) {
        for (const bool modulates : {false, true}) {
            CHECK(checkOfdm<CInt16, CInt16>({size, false}, modulates, 1000, 0, stream) == 0);
            CHECK(checkOfdm<CInt16, CInt16>({size, true}, modulates, 32767, 0, stream) > 10);
        }
    }
}

TEST(fourier, ofdmTakesFloatsAndRemovesAFrequencyOffset) {
    checkOfdm<CFloat32, CFloat32>({1536, false}, false, 30000, 14255 / 23.04e6, stream);
    checkOfdm<CInt16, CFloat32>({128, true}, false, 30000, -0.026, stream);
    checkOfdm<CInt16, CInt16>({512, false}, false, 9000, 0.0065, stream);
    checkOfdm<CFloat32, CInt16>({256, false}, true, 9000, 0, stream);
    checkOfdm<CFloat32, CFloat32>({256, false}, true, 9000, 0, stream);
    CHECK_THROWS(InvalidArgument, demodulate({{500}, 1}, stream));
}

TEST(fourier, powerSpectraMatchTheDftOfEachSegment) {
    std::mt19937 random(1);
    const Tile host = testing::makeTile<CInt16>({3, 5, 21, 50}, [&](int, int) {
        return CInt16{static_cast<std::int16_t>(random() % 999), static_cast<std::int16_t>(random() % 99)};
    });
    const Tile in = upload(host.view, stream);
    const Tile mask =
        upload(testing::makeTile<float>(in.view.region, [](int, int x) { return x == 9 ? 0.0F : 1.0F; }).view, stream);
    // The segments' starts, down and across.
    const std::vector<std::tuple<Size, std::vector<int>, std::vector<int>>> cases{
        {{1, 20}, {3, 4, 5}, {5, 20, 35}}, {{2, 1}, {3, 4}, {5, 6}}, {{7, 11}, {3, 10, 17}, {5, 14}}};
    for (const auto& [size, tops, lefts] : cases) {
        const Segments segments{{3, 5, tops.back() + size.lines - 3, lefts.back() + size.samples - 5}, size};
        std::vector<double> power(size.pixels());
        addPower({in.view, mask.as<float>()}, segments, 0, 1, power, stream);
        addPower({in.view, mask.as<float>()}, segments, 1, segments.count().lines, power, stream);
        testing::forPixels(Region::of(size), [&, own = size, &down = tops, &across = lefts](int v, int u) {
            double truth = 0;
            testing::forPixels(
                {0, 0, static_cast<int>(down.size()), static_cast<int>(across.size())}, [&](int row, int column) {
                    Complex sum;
                    testing::forPixels(Region::of(own), [&](int i, int j) {
                        const double weight = (1 - std::cos(turn * (i + 0.5) / own.lines)) *
                                              (1 - std::cos(turn * (j + 0.5) / own.samples)) / 4;
                        if (across[column] + j != 9)
                            sum += valueOf(host.as<CInt16>().at(down[row] + i, across[column] + j)) *
                                   std::polar(weight, -turn * (1.0 * i * v / own.lines + 1.0 * j * u / own.samples));
                    });
                    truth += std::norm(sum);
                });
            CHECK_NEAR(power[v * own.samples + u], truth, 1e-4 * truth);
        });
    }
}

TEST(fourier, spectraOfEveryPowerOfTwoFollowThePlainFormula) {
    constexpr int lines = 37;
    for (int length = 8; length <= 4096; length *= 2) {
        const Tile host = makeSpeckle({.size = {lines, length}}).reference;
        std::vector<double> power(length);
        addPower({upload(host.view, stream).view, {}}, {host.view.region, {1, length}}, 0, lines, power, stream);
        for (int bin = 0; bin < length; bin += length / 8 + 1) {
            double truth = 0;
            for (int line = 0; line < lines; ++line) {
                Complex sum;
                for (int i = 0; i < length; ++i)
                    sum += valueOf(host.as<CInt16>().at(line, i)) *
                           std::polar((1 - std::cos(turn * (i + 0.5) / length)) / 2, -turn * i * bin / length);
                truth += std::norm(sum);
            }
            CHECK_NEAR(power[bin], truth, 1e-5 * truth);
        }
    }
}

TEST(fourier, removingFringesGivesTheCoherenceWithoutThem) {
    const Window window{5, 19};
    for (const auto& [truth, down, across] :
         {std::tuple(0.9, 0.0, 1 / 25.0), std::tuple(0.5, -0.13, 0.31), std::tuple(0.0, 0.0, 0.0)}) {
        const PairTiles flat = makeSpeckle({.size = {97, 321}, .coherence = truth});
        const Region all = flat.reference.view.region;
        const auto fringe = [=, y = down, x = across](int line, int sample) {
            return std::polar(1.0, turn * (y * line + x * sample));
        };
        const Tile reference = upload(flat.reference.view, stream);
        const Tile secondary = upload(
            testing::makeTile<CFloat32>(all,
                                        [&](int line, int sample) {
                                            const Complex z = valueOf(flat.secondary.as<CFloat32>().at(line, sample)) *
                                                              std::conj(fringe(line, sample));
                                            return CFloat32{static_cast<float>(z.real()), static_cast<float>(z.imag())};
                                        })
                .view,
            stream);
        const auto of = [&](auto compute, ConstView other, Region region) {
            const Tile out = testing::poisoned(region, SampleType::CFloat32, stream);
            const Region support = fringeSupport(region, window).intersected(all);
            compute({reference.view.part(support), other.part(support)}, window, {{}, out.as<CFloat32>()}, stream);
            return download(out.view, stream);
        };
        const Tile wanted = of(coherence, upload(flat.secondary.view, stream).view, all);
        const Tile got = of(coherenceWithoutFringes, secondary.view, all);
        const Tile strip = of(coherenceWithoutFringes, secondary.view, {90, 130, 7, 191});
        testing::forPixels(all, [&](int line, int sample) {
            const Complex z = valueOf(got.as<CFloat32>().at(line, sample));
            CHECK_NEAR(std::abs(z - valueOf(wanted.as<CFloat32>().at(line, sample)) * fringe(line, sample)), 0, 0.03);
            if (strip.view.region.contains(line, sample))
                CHECK_NEAR(std::abs(z - valueOf(strip.as<CFloat32>().at(line, sample))), 0, 1e-5);
        });
    }
}

}  // namespace
}  // namespace burstlens
