#include <cmath>

#include "gpu/bench/plain_formulas.h"
#include "gpu/bench/speckle.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

struct Maps {
    Tile magnitude;
    Tile complex;
};

/// Gives the operator only the region and its halo, as the engine does.
Maps run(const PairTiles& pair, Window window, Region region, Stream& stream) {
    const Region needed = region.grown(haloOf(window)).intersected(pair.reference.view.region);
    const PairTiles input = upload({pair.reference.part(needed), pair.secondary.part(needed)}, stream);
    const Tile magnitude = testing::poisoned(region, SampleType::Float32, stream);
    const Tile complex = testing::poisoned(region, SampleType::CFloat32, stream);
    coherence(input.view(), window, {magnitude.as<float>(), complex.as<CFloat32>()}, stream);
    return {download(magnitude.view, stream), download(complex.view, stream)};
}

void checkAgainstFormula(const PairTiles& pair, Window window, Stream& stream) {
    const Region region = pair.reference.view.region;
    const Maps maps = run(pair, window, region, stream);
    testing::forPixels(region, [&](int line, int sample) {
        const auto truth = plain::coherenceAt(pair.view(), window, line, sample);
        const float magnitude = maps.magnitude.as<float>().at(line, sample);
        const CFloat32 gamma = maps.complex.as<CFloat32>().at(line, sample);
        CHECK_NEAR(std::abs(plain::Complex(gamma.re, gamma.im) - truth.value_or(0)), 0, 1e-5);
        if (!truth) return CHECK(std::isnan(magnitude));
        CHECK_NEAR(magnitude, std::abs(*truth), 1e-5);
        CHECK(magnitude <= 1);
    });
}

PairTiles floatSpeckle(Size size) { return makeSpeckle({.size = size, .referenceType = SampleType::CFloat32}); }

void scale(const Tile& tile, Region region, float factor) {
    testing::forPixels(region, [&](int line, int sample) {
        CFloat32& z = tile.as<CFloat32>().at(line, sample);
        z = {z.re * factor, z.im * factor};
    });
}

TEST(coherence, matchesTheFormulaForEveryWindowSide) {
    const PairTiles tall = makeSpeckle({.size = {83, 11}, .phase = 1});
    const PairTiles wide = makeSpeckle({.size = {6, 531}, .phase = -2});
    for (int side = 1; side <= largestWindow; ++side) {
        checkAgainstFormula(tall, {side, 3}, stream);
        checkAgainstFormula(wide, {2, side}, stream);
    }
    checkAgainstFormula(makeSpeckle({.size = {70, 90}}), {65, 65}, stream);
}

TEST(coherence, takesEveryPairOfTypes) {
    for (const auto reference : {SampleType::CInt16, SampleType::CFloat32}) {
        for (const auto secondary : {SampleType::CInt16, SampleType::CFloat32}) {
            checkAgainstFormula(makeSpeckle({{21, 1100}, 0.5, 0.3, 7, reference, secondary}), {5, 19}, stream);
        }
    }
}

TEST(coherence, worksFromOnePixelUp) {
    testing::forPixels({1, 1, 10, 18}, [&](int lines, int samples) {
        checkAgainstFormula(makeSpeckle({.size = {lines, samples}}), {5, 19}, stream);
    });
}

TEST(coherence, invalidSamplesBlankBothImages) {
    const PairTiles pair = floatSpeckle({30, 300});
    const auto m = pair.reference.as<CFloat32>();
    const auto s = pair.secondary.as<CFloat32>();
    scale(pair.secondary, {10, 100, 12, 60}, 0);
    m.at(3, 3) = {noData, 1};
    m.at(4, 250) = {0, 5};  // One zero part is data.
    s.at(29, 299) = {1, INFINITY};
    s.at(0, 0) = {-INFINITY, noData};
    checkAgainstFormula(pair, {5, 19}, stream);
    checkAgainstFormula(pair, {12, 4}, stream);
}

TEST(coherence, staysExactBesideABrightTarget) {
    const PairTiles pair = floatSpeckle({60, 200});
    for (const Tile& tile : {pair.reference, pair.secondary}) scale(tile, {20, 50, 2, 2}, 1e4F);
    checkAgainstFormula(pair, {5, 19}, stream);
    checkAgainstFormula(pair, {17, 9}, stream);
}

TEST(coherence, holdsForAmplitudesFromAMillionthToABillion) {
    const PairTiles pair = floatSpeckle({40, 160});
    for (const Tile& tile : {pair.reference, pair.secondary}) {
        scale(tile, {0, 0, 40, 70}, 1e7F);
        scale(tile, {0, 70, 40, 90}, 1e-8F);
    }
    checkAgainstFormula(pair, {5, 19}, stream);
    checkAgainstFormula(pair, {33, 33}, stream);
}

TEST(coherence, anImageAgainstItselfIsExactlyOne) {
    const Tile image = floatSpeckle({70, 300}).reference;
    for (const Window window : {Window{1, 1}, Window{5, 19}, Window{65, 65}}) {
        const Maps maps = run({image, image}, window, image.view.region, stream);
        testing::forPixels(image.view.region, [&](int i, int j) { CHECK(maps.magnitude.as<float>().at(i, j) == 1); });
    }
}

TEST(coherence, anyRegionHasTheBitsOfTheWhole) {
    const PairTiles pair = makeSpeckle({.size = {300, 1300}});
    for (const Window window : {Window{5, 19}, Window{20, 6}, Window{33, 64}}) {
        const Maps whole = run(pair, window, pair.reference.view.region, stream);
        for (const Region region :
             {Region{0, 0, 7, 1300}, {131, 0, 169, 1300}, {45, 1013, 33, 251}, {299, 1299, 1, 1}}) {
            const Maps part = run(pair, window, region, stream);
            CHECK(testing::sameBits(part.magnitude.view, whole.magnitude.view));
            CHECK(testing::sameBits(part.complex.view, whole.complex.view));
        }
    }
}

TEST(coherence, noiseReadsItsTheoreticalBias) {
    const PairTiles pair = makeSpeckle({.size = {400, 1000}, .coherence = 0});
    const Region inner{10, 10, 380, 980};
    for (const Window window : {Window{2, 2}, Window{5, 19}, Window{15, 15}}) {
        const Maps maps = run(pair, window, inner, stream);
        double sum = 0;
        testing::forPixels(inner, [&](int i, int j) { sum += std::fmax(0.0F, maps.magnitude.as<float>().at(i, j)); });
        CHECK_NEAR(sum / static_cast<double>(inner.pixels()), noiseCoherence(window.pixels()), 0.003);
    }
}

TEST(coherence, refusesBadWindowsAndStopsWhenCancelled) {
    const PairTiles pair = floatSpeckle({4, 4});
    CHECK_THROWS(InvalidArgument, run(pair, {0, 3}, {0, 0, 4, 4}, stream));
    CHECK_THROWS(InvalidArgument, run(pair, {3, 66}, {0, 0, 4, 4}, stream));
    stream.cancelToken().cancel();
    CHECK_THROWS(Cancelled, run(pair, {3, 3}, {0, 0, 4, 4}, stream));
}

}  // namespace
}  // namespace burstlens
