#include <cmath>
#include <numbers>

#include "gpu/bench/plain_formulas.h"
#include "gpu/bench/speckle.h"
#include "gpu/esd/estimate.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

constexpr double radiansPerLine = 2 * std::numbers::pi * 4800 * 0.002055556;
constexpr Window window{5, 19};

struct Overlap {
    PairTiles forward;
    PairTiles backward;

    OverlapView view() const { return {forward.view(), backward.view()}; }
    Region region() const { return forward.reference.view.region; }
};

Overlap simulate(Size size, double coherence, double shift, unsigned seed = 1) {
    return {makeSpeckle({size, coherence, 0.9 + shift * radiansPerLine / 2, 2 * seed}),
            makeSpeckle({size, coherence, 0.9 - shift * radiansPerLine / 2, 2 * seed + 1})};
}

struct Outcome {
    std::vector<PhasorSum> bins;
    Tile coherence;
    Tile phasor;

    std::vector<BlockBins> blocks() const {
        std::vector<BlockBins> result;
        for (std::size_t at = 0; at < bins.size(); at += coherenceBins) {
            result.push_back({{&bins[at], coherenceBins}, radiansPerLine});
        }
        return result;
    }
};

Outcome run(const Overlap& overlap, Window size, Stream& stream, int stripLines = 1000) {
    const Region region = overlap.region();
    const Overlap input{upload(overlap.forward, stream), upload(overlap.backward, stream)};
    const RangeBlocks blocks{region.samples};
    const Buffer bins = upload(std::vector<PhasorSum>(blocks.bins()), stream);
    const Tile coherence = testing::poisoned(region, SampleType::Float32, stream);
    const Tile phasor = testing::poisoned(region, SampleType::CFloat32, stream);
    for (int line = 0; line < region.lines; line += stripLines) {
        esd(input.view(), size, region.withLines(line, line + stripLines).intersected(region), blocks,
            {bins.data<PhasorSum>(), coherence.as<float>(), phasor.as<CFloat32>()}, stream);
    }
    return {download<PhasorSum>(bins, stream), download(coherence.view, stream), download(phasor.view, stream)};
}

void checkAgainstFormula(const Overlap& overlap, Window size, Stream& stream) {
    const Outcome outcome = run(overlap, size, stream);
    plain::Complex sum;
    double kept = 0;
    double borderline = 0;
    testing::forPixels(overlap.region(), [&](int line, int sample) {
        const auto truth = plain::esdAt(overlap.view(), size, line, sample);
        const float c = outcome.coherence.as<float>().at(line, sample);
        const CFloat32 d = outcome.phasor.as<CFloat32>().at(line, sample);
        if (!truth) return CHECK(std::isnan(c) && d.re == 0 && d.im == 0);
        CHECK_NEAR(c, truth->coherence, 1e-5);
        CHECK_NEAR(std::abs(plain::Complex(d.re, d.im) - truth->phasor), 0, 1e-5);
        borderline += std::abs(truth->coherence - 0.6) < 1e-6 ? 1 : 0;
        if (truth->coherence < 0.6 || truth->coherence > 1 - 1e-9) return;
        sum += truth->phasor;
        ++kept;
    });
    const ShiftEstimate estimate = estimateShift(outcome.blocks(), 600);
    CHECK_NEAR(static_cast<double>(estimate.pixels), kept, borderline);
    CHECK(estimate.phase.has_value() == (kept > 0));
    if (kept > 0) CHECK_NEAR(*estimate.phase, std::arg(sum), (borderline + 1e-4 * kept) / std::abs(sum));
}

TEST(esd, matchesTheFormula) {
    const Overlap overlap = simulate({41, 700}, 0.62, 0.01);
    overlap.forward.reference.as<CInt16>().at(3, 4) = {};
    overlap.backward.secondary.as<CFloat32>().at(40, 699) = {noData, 0};
    for (const Window size : {window, Window{2, 3}, Window{11, 40}}) checkAgainstFormula(overlap, size, stream);
    checkAgainstFormula(simulate({3, 9000}, 0.62, -0.03), window, stream);
    for (const Size size : {Size{1, 1}, Size{1, 33}, Size{9, 1}})
        checkAgainstFormula(simulate(size, 0.8, 0), window, stream);
}

TEST(esd, holdsForExtremeAmplitudes) {
    for (const float factor : {1e-8F, 1e7F}) {
        Overlap overlap = simulate({12, 100}, 0.7, 0.01);
        for (Tile* tile : {&overlap.forward.reference, &overlap.forward.secondary, &overlap.backward.reference,
                           &overlap.backward.secondary}) {
            *tile = testing::makeTile<CFloat32>(tile->view.region, [&](int line, int sample) {
                const std::complex<float> z(plain::sampleAt(tile->view, line, sample));
                return CFloat32{z.real() * factor, z.imag() * factor};
            });
        }
        checkAgainstFormula(overlap, window, stream);
    }
}

TEST(esd, recoversAShiftWithItsSign) {
    for (const double shift : {0.0, 0.004, -0.02}) {
        const ShiftEstimate estimate =
            estimateShift(run(simulate({120, 2048}, 0.6, shift), window, stream).blocks(), 600);
        CHECK_NEAR(estimate.shiftLines().value(), shift, 0.0005);
        CHECK_NEAR(estimate.ambiguityLines(), 1 / (2 * 4800 * 0.002055556), 1e-12);
        CHECK_NEAR(estimate.meanCoherence.value(), 0.6, 0.01);
    }
}

TEST(esd, repeatsExactlyInAnyStrips) {
    const Overlap overlap = simulate({70, 1500}, 0.6, 0.01);
    const Outcome whole = run(overlap, {9, 19}, stream);
    for (const int lines : {1000, 13, 32}) CHECK(run(overlap, {9, 19}, stream, lines).bins == whole.bins);
}

TEST(esd, swappingTheDatesNegatesTheShift) {
    const Overlap overlap = simulate({50, 600}, 0.7, 0.012);
    const Overlap swapped{{overlap.forward.secondary, overlap.forward.reference},
                          {overlap.backward.secondary, overlap.backward.reference}};
    CHECK_NEAR(estimateShift(run(swapped, window, stream).blocks(), 500).shiftLines().value(),
               -estimateShift(run(overlap, window, stream).blocks(), 500).shiftLines().value(), 1e-8);
}

TEST(esd, theSweepAndTheMaskAgreeWithEachEstimate) {
    const Outcome outcome = run(simulate({40, 500}, 0.6, 0.01), window, stream);
    const RangeBlocks blocks{outcome.coherence.view.region.samples};
    const Buffer totals(coherenceBins * sizeof(BinTotal), stream);
    sumRangeBlocks(upload(outcome.bins, stream).data<PhasorSum>(),
                   upload(std::vector(blocks.count(), radiansPerLine), stream).data<double>(), 1, blocks,
                   totals.data<BinTotal>(), stream);
    const std::vector<SweepPoint> sweep = sweepThresholds(download<BinTotal>(totals, stream));
    const Tile coherence = upload(outcome.coherence.view, stream);
    const Tile mask = testing::poisoned(coherence.view.region, SampleType::Float32, stream);
    for (const int step : {0, 1, 550, 600, 701, 999, 1000}) {
        const ShiftEstimate estimate = estimateShift(outcome.blocks(), step);
        CHECK(sweep[step].pixels == estimate.pixels);
        CHECK_NEAR(sweep[step].shiftLines.value_or(9), estimate.shiftLines().value_or(9), 1e-12);
        keptMask(coherence.as<float>(), step, mask.as<float>(), stream);
        const Tile kept = download(mask.view, stream);
        std::int64_t count = 0;
        testing::forPixels(kept.view.region, [&](int i, int j) { count += kept.as<float>().at(i, j) == 1 ? 1 : 0; });
        CHECK(count == estimate.pixels);
    }
}

TEST(esd, withNoKeptPixelThereIsNoEstimate) {
    const Overlap noise = simulate({30, 300}, 0, 0);
    const Overlap identical{{noise.forward.secondary, noise.forward.secondary},
                            {noise.backward.secondary, noise.backward.secondary}};
    for (const Overlap& overlap : {noise, identical}) {
        const ShiftEstimate estimate = estimateShift(run(overlap, window, stream).blocks(), 600);
        CHECK(estimate.pixels == 0 && !estimate.shiftLines() && !estimate.sigmaLines());
        CHECK(estimate.validPixels > 8900);
    }
}

TEST(esd, twoSigmaHoldsTheTruthForCorrelatedSamples) {
    constexpr int trials = 400;
    int held = 0;
    for (int trial = 0; trial < trials; ++trial) {
        // Each sample stands four times, so a count of pixels would promise half the true error.
        Overlap overlap = simulate({12, 256}, 0.6, 0.004, 10 + trial);
        for (Tile* tile : {&overlap.forward.reference, &overlap.forward.secondary, &overlap.backward.reference,
                           &overlap.backward.secondary}) {
            *tile = testing::makeTile<CFloat32>({0, 0, 24, 512}, [&](int line, int sample) {
                const std::complex<float> z(plain::sampleAt(tile->view, line / 2, sample / 2));
                return CFloat32{z.real(), z.imag()};
            });
        }
        const ShiftEstimate estimate = estimateShift(run(overlap, window, stream).blocks(), 600);
        held += std::abs(estimate.shiftLines().value() - 0.004) <= 2 * estimate.sigmaLines().value() ? 1 : 0;
    }
    CHECK_NEAR(1.0 * held / trials, 0.945, 0.045);
}

}  // namespace
}  // namespace burstlens
