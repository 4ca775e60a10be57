#include <cmath>
#include <complex>
#include <numeric>
#include <random>

#include "gpu/bench/plain_formulas.h"
#include "gpu/bench/speckle.h"
#include "gpu/display/display.h"
#include "gpu/display/histogram.h"
#include "gpu/display/palettes.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

/// Reduces in strips that cut through the blocks.
Tile reduced(const Tile& image, Quantity quantity, Size factor, Stream& stream) {
    const Region region = image.view.region;
    const Tile input = upload(image.view, stream);
    Tile cells = Tile::allocate(region.inBlocks(factor), SampleType::Cell, stream);
    fillWithNoData(cells.view, stream);
    for (int line = region.line; line < region.endLine(); line += 7) {
        reduce(input.view.part(region.withLines(line, line + 7).intersected(region)), quantity, factor,
               cells.as<Cell>(), stream);
    }
    return cells;
}

Tile averages(const Tile& image, Quantity quantity, Size factor, Stream& stream) {
    const Tile cells = reduced(image, quantity, factor, stream);
    const Tile values = testing::poisoned(cells.view.region, SampleType::Float32, stream);
    extract(cells.view, quantity, values.as<float>(), stream);
    return download(values.view, stream);
}

/// The palette's index shows in the blue channel.
Paint indexPaint(const Tile& cells, Size factor) {
    Paint style;
    style.colour = {cells.as<Cell>(), factor, Quantity::Value, {0, 256}};
    for (Argb i = 0; i < 256; ++i) style.palette.at(i) = 0xFF000000 | i;
    return style;
}

Tile painted(const Paint& style, Viewport viewport, Size screen, Stream& stream) {
    const Tile out = testing::poisoned(Region::of(screen), SampleType::Colour, stream);
    paint(style, viewport, out.as<Argb>(), stream);
    return download(out.view, stream);
}

TEST(display, blocksAverageTheirValidPixels) {
    const Tile image = testing::makeTile<float>({3, 5, 40, 1500}, [](int i, int j) {
        return (i * 7 + j) % 11 == 0 || j > 1400 ? noData : static_cast<float>(std::sin(i + 0.1 * j));
    });
    for (const Size factor : {Size{1, 1}, Size{4, 16}, Size{3, 5}, Size{64, 300}}) {
        const Tile result = averages(image, Quantity::Value, factor, stream);
        testing::forPixels(result.view.region, [&](int y, int x) {
            double sum = 0;
            int count = 0;
            testing::forPixels(Region{y, x, 1, 1}.inPixels(factor).intersected(image.view.region), [&](int i, int j) {
                if (std::isnan(image.as<float>().at(i, j))) return;
                sum += image.as<float>().at(i, j);
                ++count;
            });
            if (count == 0) return CHECK(std::isnan(result.as<float>().at(y, x)));
            CHECK_NEAR(result.as<float>().at(y, x), sum / count, 1e-5);
        });
    }
}

TEST(display, phaseAveragesAsAComplexNumberAndAmplitudeAsPower) {
    const PairTiles pair = makeSpeckle({.size = {16, 64}});
    for (const Tile& image : {pair.reference, pair.secondary}) {
        const Tile phase = averages(image, Quantity::Phase, {8, 4}, stream);
        const Tile amplitude = averages(image, Quantity::Amplitude, {8, 4}, stream);
        const Tile decibels = averages(image, Quantity::Decibels, {8, 4}, stream);
        testing::forPixels(phase.view.region, [&](int y, int x) {
            plain::Complex sum;
            double energy = 0;
            testing::forPixels({8 * y, 4 * x, 8, 4}, [&](int i, int j) {
                sum += plain::sampleAt(image.view, i, j);
                energy += std::norm(plain::sampleAt(image.view, i, j));
            });
            CHECK_NEAR(phase.as<float>().at(y, x), std::arg(sum), 1e-4);
            CHECK_NEAR(amplitude.as<float>().at(y, x), std::sqrt(energy / 32), 1e-3);
            CHECK_NEAR(decibels.as<float>().at(y, x), 10 * std::log10(energy / 32), 1e-4);
        });
    }
}

TEST(display, zoomedOutNoPixelIsSkipped) {
    // At 1.5 samples a pixel, stripes of 0 and 150 cover each pixel as one third and two thirds.
    const Tile stripes = testing::makeTile<float>({0, 0, 6, 12}, [](int, int j) { return j % 2 == 0 ? 0.5F : 150.5F; });
    const Tile cells = reduced(stripes, Quantity::Value, {1, 1}, stream);
    const Tile screen = painted(indexPaint(cells, {1, 1}), {0, 0, 1.5, 1.5}, {4, 8}, stream);
    testing::forPixels(screen.view.region,
                       [&](int y, int x) { CHECK((screen.as<Argb>().at(y, x) & 0xFF) == (x % 4 < 2 ? 50 : 100)); });
}

TEST(display, zoomedInPixelsAreSharpAndNoDataIsTransparent) {
    const Tile image = testing::makeTile<float>(
        {0, 0, 2, 3}, [](int i, int j) { return j == 2 ? noData : static_cast<float>(100 * i + 10 * j); });
    const Tile cells = reduced(image, Quantity::Value, {1, 1}, stream);
    Paint style = indexPaint(cells, {1, 1});
    style.mask = style.colour;
    style.mask.range.low = 5;
    const Tile screen = painted(style, {-1, -1, 0.25, 0.25}, {16, 20}, stream);
    testing::forPixels(screen.view.region, [&](int y, int x) {
        const int i = y / 4 - 1;
        const int j = x / 4 - 1;
        const Argb inside = i + j == 0 ? style.maskColour : 0xFF000000 | (100 * i + 10 * j);
        CHECK(screen.as<Argb>().at(y, x) == (Region{0, 0, 2, 2}.contains(i, j) ? inside : 0));
    });
}

TEST(display, brightnessScalesTheColourOrStandsBehindIt) {
    const Tile cells = reduced(testing::makeTile<float>({0, 0, 1, 1}, [](int, int) { return 200.5F; }), Quantity::Value,
                               {1, 1}, stream);
    Paint style = indexPaint(cells, {1, 1});
    style.brightness = style.colour;
    style.brightness.range = {0, 401};
    CHECK(painted(style, {}, {1, 1}, stream).as<Argb>().at(0, 0) == 0xFF000064);
    style.backdrop = true;
    CHECK(painted(style, {}, {1, 1}, stream).as<Argb>().at(0, 0) == 0xFF0000C8);
    style.colour.cells = {};
    CHECK(painted(style, {}, {1, 1}, stream).as<Argb>().at(0, 0) == 0xFF7F7F7F);
}

TEST(display, noValueFallsOutsideTheHistogram) {
    constexpr float most = std::numeric_limits<float>::max();
    constexpr float infinite = std::numeric_limits<float>::infinity();
    const std::vector<float> values{-infinite, -most, -1, 0, 1e-44F, 1, most, infinite};
    const Buffer buffer = upload(values, stream);
    for (const Range range : {Range{-most, most}, Range{0, 1e-44F}, Range{-infinite, infinite}, Range{-most, 0}}) {
        HistogramCounter counter(range, 10, stream);
        counter.add({buffer.data<float>(), {0, 0, 1, 8}, 8}, stream);
        const Histogram histogram = counter.result(stream);
        CHECK(histogram.total == 8);
        if (range.high == most)
            CHECK(histogram.counts[0] == 2 && histogram.counts[5] == 4 && histogram.counts[10] == 2);
    }
}

TEST(display, theHistogramGivesTheStatisticsOfASort) {
    std::mt19937 random(5);
    std::vector<float> values;
    const Tile image = testing::makeTile<float>({0, 0, 1100, 2001}, [&](int i, int) {
        if (random() % 10 == 0) return noData;
        return values.emplace_back(i < 50 ? 1.0F : std::sqrt(std::generate_canonical<float, 24>(random)));
    });
    const Tile input = upload(image.view, stream);
    HistogramCounter counter({0, 1}, 100000, stream);
    counter.add(input.part({0, 0, 33, 2001}).as<float>(), stream);
    counter.add(input.part({33, 0, 1067, 2001}).as<float>(), stream);
    const Histogram histogram = counter.result(stream);

    std::sort(values.begin(), values.end());
    const auto count = static_cast<double>(values.size());
    CHECK(histogram.total == std::ssize(values));
    CHECK_NEAR(histogram.mean.value(), std::accumulate(values.begin(), values.end(), 0.0) / count, 1e-7);
    CHECK_NEAR(histogram.quantile(0.5).value(), values[values.size() / 2], 1e-5);
    CHECK(histogram.quantile(1).value() == 1);
    const auto above = static_cast<double>(values.end() - std::lower_bound(values.begin(), values.end(), 0.3F));
    CHECK_NEAR(histogram.shareFrom(0.3).value(), above / count, 1e-5);
    CHECK_NEAR(histogram.shares(10)[0], 0.01 * 1050 / 1100, 3e-4);
}

TEST(display, theMedianOfAnEvenCountIsTheMeanOfTheMiddleTwo) {
    HistogramCounter counter({0, 1}, 1000, stream);
    CHECK(!counter.result(stream).mean && !counter.result(stream).quantile(0.5));
    const Tile two =
        upload(testing::makeTile<float>({0, 0, 1, 2}, [](int, int j) { return j == 0 ? 0.2F : 0.7F; }).view, stream);
    counter.add(two.as<float>(), stream);
    CHECK_NEAR(counter.result(stream).quantile(0.5).value(), 0.45, 1e-9);
}

TEST(display, sequentialPalettesBrightenAndTheWheelCloses) {
    const auto luma = [](Argb c) { return 0.2126 * (c >> 16 & 255) + 0.7152 * (c >> 8 & 255) + 0.0722 * (c & 255); };
    for (const ColourMap map : {ColourMap::Ocean, ColourMap::Ember, ColourMap::Grey}) {
        for (int i = 8; i < 256; ++i) CHECK(luma(paletteOf(map).at(i)) > luma(paletteOf(map).at(i - 8)));
    }
    const Palette& wheel = paletteOf(ColourMap::Wheel);
    for (const int shift : {0, 8, 16}) CHECK_NEAR(wheel.front() >> shift & 255, wheel.back() >> shift & 255, 3);
}

}  // namespace
}  // namespace burstlens
