#include <numbers>

#include "gpu/bench/benchmark.h"
#include "gpu/bench/plain_formulas.h"
#include "gpu/bench/speckle.h"
#include "gpu/esd/estimate.h"
#include "gpu/tops/tops.h"

namespace burstlens {
namespace {

constexpr Size burstSize = burstBenchmarkSize;
constexpr Size overlapSize{124, 21632};
constexpr int overlapCount = 8;
constexpr Window defaultWindow{5, 19};

int burstCount(const Stream& stream) { return stream.device().isCuda() ? 9 : 1; }

std::string describe(Size size) { return std::to_string(size.lines) + "x" + std::to_string(size.samples); }

/// `block` again and again down the device's tile: as hard to compute as fresh speckle, and quicker to make.
Tile repeated(const Tile& block, int lines, Stream& stream) {
    Tile tile = Tile::allocate(block.view.region.withLines(0, lines), block.view.type, stream);
    for (int line = 0; line < lines; line += block.view.region.lines)
        copyPixels(block.view.moved(line, 0), tile.view, stream);
    stream.synchronize();
    return tile;
}

Measurement measureCoherence(const Stopwatch& stopwatch, Window window) {
    Stream& stream = stopwatch.stream();
    const int lines = burstCount(stream) * burstSize.lines;
    const PairTiles block = makeSpeckle({.size = {250, burstSize.samples}});
    const PairTiles pair{repeated(block.reference, lines, stream), repeated(block.secondary, lines, stream)};
    const Region region = pair.reference.view.region;
    const Tile out = Tile::allocate(region, SampleType::Float32, stream);
    fillWithNoData(out.view, stream);
    const double time = stopwatch.milliseconds([&] { coherence(pair.view(), window, {out.as<float>(), {}}, stream); });

    for (const int line : {0, lines / 2 + 3, lines - 1}) {
        const Region row = region.withLines(line, line + 1);
        const Region around = row.grown(haloOf(window)).intersected(region);
        const PairTiles input{download(pair.reference.view.part(around), stream),
                              download(pair.secondary.view.part(around), stream)};
        const Tile result = download(out.view.part(row), stream);
        for (int sample = 0; sample < region.samples; sample += 7) {
            const auto truth = plain::coherenceAt(input.view(), window, line, sample);
            if (truth) checkAnswer("coherence", result.as<float>().at(line, sample), std::abs(*truth), 1e-4);
        }
    }
    return {describe(window) + " window, " + describe(region.size()) + ", CInt16 and CFloat32", time,
            stopwatch.floorMilliseconds(16.0 * static_cast<double>(region.pixels()))};
}

Measurement measureEsd(const Stopwatch& stopwatch) {
    constexpr double radiansPerLine = 62;
    constexpr double shift = 0.004;
    Stream& stream = stopwatch.stream();
    const PairTiles forward = makeSpeckle({.size = overlapSize, .phase = shift * radiansPerLine / 2, .seed = 1});
    const PairTiles backward = makeSpeckle({.size = overlapSize, .phase = -shift * radiansPerLine / 2, .seed = 2});
    std::vector<std::pair<PairTiles, PairTiles>> overlaps(overlapCount);
    for (auto& overlap : overlaps) overlap = {upload(forward, stream), upload(backward, stream)};

    const RangeBlocks blocks{overlapSize.samples};
    const Buffer bins(std::int64_t{sizeof(PhasorSum)} * overlapCount * blocks.bins(), stream);
    const Buffer rates = upload(std::vector(std::size_t{overlapCount} * blocks.count(), radiansPerLine), stream);
    const Buffer totals(std::int64_t{sizeof(BinTotal)} * overlapCount * coherenceBins, stream);
    const Buffer onHost = Buffer::forTransfers(totals.bytes(), stream.device());
    std::vector<SweepPoint> sweep;
    const double time = stopwatch.milliseconds([&] {
        zeroBytes(bins.data(), bins.bytes(), stream);
        auto* next = bins.data<PhasorSum>();
        for (const auto& [f, b] : overlaps) {
            esd({f.view(), b.view()}, defaultWindow, Region::of(overlapSize), blocks, {next, {}, {}}, stream);
            next += blocks.bins();
        }
        sumRangeBlocks(bins.data<PhasorSum>(), rates.data<double>(), overlapCount, blocks, totals.data<BinTotal>(),
                       stream);
        copyBytes(totals.data(), onHost.data(), totals.bytes(), stream);
        stream.synchronize();
        sweep = sweepThresholds({onHost.data<BinTotal>(), std::size_t{overlapCount} * coherenceBins});
    });
    const auto pixels = static_cast<double>(overlapCount * overlapSize.pixels());
    checkAnswer("ESD shift", sweep[600].shiftLines.value_or(0), shift, 1e-4);
    checkAnswer("ESD pixel count", static_cast<double>(sweep[0].pixels), pixels, 1e-4 * pixels);
    return {"8 overlaps of " + describe(overlapSize) + ", all 1001 thresholds on the host", time,
            stopwatch.floorMilliseconds(24 * pixels)};
}

Measurement measureResampling(const Stopwatch& stopwatch) {
    constexpr Position offset{0.4, 6.3};
    constexpr RampColumn chirp{0.0036, -5.4, 0};  // As in IW: 1700 Hz/s, centred on the burst.
    Stream& stream = stopwatch.stream();
    Resampling plan;
    plan.ramp.columns.assign(burstSize.samples / DopplerRamp::step + 2, chirp);
    plan.valid.assign(burstSize.lines, {0, burstSize.samples - 1});
    plan.field = {{64, 128}, {burstSize.lines / 64 + 2, burstSize.samples / 128 + 2}, {}};
    for (int i = 0; i < plan.field.nodes.pixels(); ++i) {
        const int line = i / plan.field.nodes.samples * 64;
        const int sample = i % plan.field.nodes.samples * 128;
        plan.field.values.push_back({{line + offset.line, sample + offset.sample}, {}, {}});
    }
    // A tone under the ramp, whose value is known between the samples too.
    const auto signal = [&](double line, double sample) {
        return std::polar(1000.0, 2 * std::numbers::pi * ((chirp.a * line + chirp.b + 0.11) * line + 0.07 * sample));
    };
    const Region region = Region::of(burstSize);
    const Tile onHost = Tile::onHost(region, SampleType::CInt16);
    for (int line = 0; line < region.lines; ++line) {
        CInt16* samples = onHost.as<CInt16>().pointer(line, 0);
        for (int sample = 0; sample < region.samples; ++sample) {
            const auto z = sample < 100 ? signal(line, sample)
                                        : plain::Complex(samples[sample - 100].re, samples[sample - 100].im);
            samples[sample] = {static_cast<std::int16_t>(std::lround(z.real())),
                               static_cast<std::int16_t>(std::lround(z.imag()))};
        }
    }
    std::vector<PairTiles> bursts(burstCount(stream));
    for (PairTiles& burst : bursts)
        burst = {upload(onHost.view, stream), Tile::allocate(region, SampleType::CFloat32, stream)};
    const double time = stopwatch.milliseconds([&] {
        for (const auto& [in, out] : bursts) resample(in.view, plan, 0, {}, out.as<CFloat32>(), stream);
    });
    const Tile row = download(bursts.back().secondary.view.part(region.withLines(77, 78)), stream);
    for (int sample = 10; sample < region.samples - 20; sample += 13) {
        const auto error = plain::sampleAt(row.view, 77, sample) - signal(77 + offset.line, sample + offset.sample);
        checkAnswer("resampling error", std::abs(error) / 1000, 0, 0.03);
    }
    return {"deramp, 8x8 sinc and reramp, " + std::to_string(bursts.size()) + " x " + describe(burstSize), time,
            stopwatch.floorMilliseconds(12.0 * static_cast<double>(region.pixels() * std::ssize(bursts)))};
}

}  // namespace

std::vector<BenchmarkCase> radarBenchmarks() {
    return {{"coherence", [](const Stopwatch& stopwatch) { return measureCoherence(stopwatch, defaultWindow); }},
            {"coherence33",
             [](const Stopwatch& stopwatch) {
                 return measureCoherence(stopwatch, {33, 33});
             }},
            {"coherence_odd",
             [](const Stopwatch& stopwatch) {
                 return measureCoherence(stopwatch, {32, 31});
             }},
            {"esd", measureEsd},
            {"resample", measureResampling}};
}

}  // namespace burstlens
