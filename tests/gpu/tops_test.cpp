#include <cmath>
#include <numbers>

#include "gpu/bench/plain_formulas.h"
#include "gpu/tops/terrain.h"
#include "gpu/tops/tops.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

constexpr Region burst{0, 0, 200, 300};

plain::Complex phasor(double turns) { return std::polar(1.0, 2 * std::numbers::pi * turns); }

/// Doppler reaches five times the line rate, as at the end of an IW burst, and the rate changes along range.
RampColumn rampAt(double sample) { return {0.0036 - 1e-8 * sample, 4.0 + 1e-5 * sample, 1234.5 + 0.001 * sample}; }

double rampTurns(double line, double sample) {
    const RampColumn ramp = rampAt(sample);
    return (ramp.a * line + ramp.b) * line + ramp.c;
}

/// Tones out to the edges of Sentinel-1's bands.
plain::Complex ground(double line, double sample) {
    return phasor(0.05 * line - 0.1 * sample) + 0.5 * phasor(-0.3 * line + 0.2 * sample) +
           0.3 * phasor(0.2 * line + 0.36 * sample);
}

Tile secondary() {
    return testing::makeTile<CFloat32>(burst, [](int line, int sample) {
        const std::complex<float> z(ground(line, sample) * phasor(rampTurns(line, sample)));
        return CFloat32{z.real(), z.imag()};
    });
}

Position placeOf(double line, double sample, double height) {
    return {line + 1.37 + 0.002 * sample + 1e-5 * height,
            sample - 2.6 + 0.001 * line + (1e-3 + 1e-8 * height) * height};
}

Resampling makePlan() {
    Resampling plan;
    plan.field = {{64, 128}, {5, 4}, {}};
    testing::forPixels(Region::of(plan.field.nodes), [&](int i, int j) {
        plan.field.values.push_back({placeOf(64 * i, 128 * j, 0), {1e-5, 1e-3}, {0, 1e-8}});
    });
    for (int column = 0; column < 6; ++column) plan.ramp.columns.push_back(rampAt(column * DopplerRamp::step));
    plan.valid.assign(burst.lines, {0, burst.samples - 1});
    plan.pathTurns = 563.21;
    plan.turnsPerSecondarySample = 84.0001;
    plan.turnsPerReferenceSample = 84;
    return plan;
}

Tile run(const Resampling& plan, double shift, const Tile& heights, Region region, Stream& stream) {
    const Region reach = resamplingReach(plan, shift, region, {0, 1000}).intersected(burst);
    const Tile input = upload(secondary().view.part(reach), stream);
    const Tile onDevice = heights.view.data != nullptr ? upload(heights.view, stream) : Tile();
    const Tile out = testing::poisoned(region, SampleType::CFloat32, stream);
    resample(input.view, plan, shift, onDevice.as<float>(), out.as<CFloat32>(), stream);
    return download(out.view, stream);
}

TEST(tops, derampingLeavesTheGround) {
    const Tile input = upload(secondary().view, stream);
    const Tile out = testing::poisoned(burst, SampleType::CFloat32, stream);
    deramp(input.view, makePlan().ramp, out.as<CFloat32>(), stream);
    const Tile result = download(out.view, stream);
    testing::forPixels(
        burst, [&](int i, int j) { CHECK_NEAR(std::abs(plain::sampleAt(result.view, i, j) - ground(i, j)), 0, 1e-5); });
}

TEST(tops, resamplingGivesTheSignalBetweenItsSamples) {
    const Tile hills =
        testing::makeTile<float>(burst, [](int i, int j) { return static_cast<float>((i * 31 + j * 17) % 1000); });
    for (const Tile& heights : {Tile(), hills}) {
        const Tile result = run(makePlan(), 0.02, heights, burst, stream);
        plain::Complex product;
        testing::forPixels({5, 8, 185, 285}, [&](int i, int j) {
            Position at = placeOf(i, j, heights.view.data != nullptr ? heights.as<float>().at(i, j) : 0);
            at.line += 0.02;
            const plain::Complex truth = ground(at.line, at.sample) * phasor(rampTurns(at.line, at.sample) + 563.21 +
                                                                             84.0001 * at.sample - 84.0 * j);
            CHECK_NEAR(std::abs(plain::sampleAt(result.view, i, j) - truth), 0, 0.05);
            product += plain::sampleAt(result.view, i, j) * std::conj(truth);
        });
        // ESD's tolerance of 0.001 line is 0.06 rad.
        CHECK_NEAR(std::arg(product), 0, 1e-3);
    }
}

/// At the far end of a subswath, under a baseline of a kilometre and over 8 km of height, the phase is millions of
/// turns.
TEST(tops, thePhaseKeepsItsPrecisionAtFullSize) {
    constexpr Region far{1400, 21300, 40, 300};
    constexpr RampColumn chirp{0.0036, -5.4, 0};
    const auto place = [](double line, double sample, double height) {
        return Position{line + 0.37 + 2e-6 * sample + 1e-6 * height, sample * 1.0007 - 9.3 + 1e-3 * height};
    };
    Resampling plan{.pathTurns = 1234.56, .turnsPerSecondarySample = 84.00002, .turnsPerReferenceSample = 84.00001};
    plan.field = {{64, 128}, {25, 171}, {}};
    testing::forPixels(Region::of(plan.field.nodes), [&](int i, int j) {
        plan.field.values.push_back({place(64 * i, 128 * j, 0), {1e-6, 1e-3}, {}});
    });
    const auto ramp = [&](double line, double sample) {
        return (chirp.a * (1 - 3e-6 * sample) * line + chirp.b) * line;
    };
    for (int column = 0; column < 345; ++column)
        plan.ramp.columns.push_back({chirp.a * (1 - 3e-6 * column * DopplerRamp::step), chirp.b, 0});
    plan.valid.assign(1500, {0, 21999});
    // Level ground under the ramp, which any interpolator passes whole.
    const Tile input = testing::makeTile<CFloat32>(resamplingReach(plan, 0, far, {0, 8000}), [&](int line, int sample) {
        const std::complex<float> z(phasor(ramp(line, sample)));
        return CFloat32{z.real(), z.imag()};
    });
    const Tile heights =
        testing::makeTile<float>(far, [](int i, int j) { return static_cast<float>((i * 311 + j * 173) % 8000); });
    const Tile out = testing::poisoned(far, SampleType::CFloat32, stream);
    resample(upload(input.view, stream).view, plan, 0, upload(heights.view, stream).as<float>(), out.as<CFloat32>(),
             stream);
    const Tile result = download(out.view, stream);
    testing::forPixels(far, [&](int i, int j) {
        const Position at = place(i, j, heights.as<float>().at(i, j));
        const double turns = ramp(at.line, at.sample) + 1234.56 + 84.00002 * at.sample - 84.00001 * j;
        CHECK_NEAR(std::arg(plain::sampleAt(result.view, i, j) * phasor(-turns)), 0, 1.5e-3);
    });
}

TEST(tops, aPixelWithAnInvalidTapIsInvalid) {
    Resampling plan = makePlan();
    plan.valid[100] = {};
    plan.valid[50] = {40, 250};
    const Tile result = run(plan, 0, {}, burst, stream);
    testing::forPixels(burst, [&](int i, int j) {
        const Position at = placeOf(i, j, 0);
        if (std::abs(at.line - std::round(at.line)) < 1e-9) return;
        bool valid = true;
        testing::forPixels(
            {static_cast<int>(std::floor(at.line)) - 3, static_cast<int>(std::floor(at.sample)) - 3, 8, 8},
            [&](int y, int x) { valid = valid && burst.contains(y, x) && plan.valid[y].holds(x); });
        const CFloat32 z = result.as<CFloat32>().at(i, j);
        CHECK(valid ? power(z) > 0 : z.re == 0 && z.im == 0);
    });
}

TEST(tops, anyRegionHasTheBitsOfTheWhole) {
    const Tile whole = run(makePlan(), -0.7, {}, burst, stream);
    for (const Region region : {Region{0, 0, 9, 300}, {63, 127, 70, 131}, {150, 7, 1, 1}}) {
        CHECK(testing::sameBits(run(makePlan(), -0.7, {}, region, stream).view, whole.view));
    }
}

/// Sentinel-1's pixels over 30 m posts, on hills whose slopes reach 30° and have no layover.
TEST(tops, interpolatedHeightsStayCloseToTheTerrainInAnyRegion) {
    PositionField field{{64, 128}, {3, 6}, {}};
    testing::forPixels(Region::of(field.nodes), [&](int i, int j) {
        field.values.push_back({{5 + 29.0 * i + 3.0 * j, 20 - 5.0 * i + 16.0 * j}, {0.008, 0.043}, {}});
    });
    const Tile hills = testing::makeTile<float>({0, 0, 100, 160}, [](int i, int j) {
        return static_cast<float>(500 + 70 * std::sin(0.11 * j + 0.05 * i) + 8 * std::sin(0.9 * j - 0.7 * i));
    });
    const Tile dem = upload(hills.view, stream);
    const auto heightsIn = [&](Region region) {
        const Tile out = testing::poisoned(region, SampleType::Float32, stream);
        interpolatedTerrainHeights(field, dem.as<float>(), {400, 600}, out.as<float>(), stream);
        return download(out.view, stream);
    };
    const auto terrainAt = [posts = hills.as<float>()](Position at) {
        const int i = static_cast<int>(at.line);
        const int j = static_cast<int>(at.sample);
        const auto along = [&](int row) {
            return std::lerp(double{posts.at(row, j)}, double{posts.at(row, j + 1)}, at.sample - j);
        };
        return std::lerp(along(i), along(i + 1), at.line - i);
    };
    const Tile whole = heightsIn({0, 0, 128, 640});
    double squares = 0;
    testing::forPixels(whole.view.region, [&](int i, int j) {
        double low = 400;
        double high = 600;
        while (high - low > 1e-4) {
            const double middle = (low + high) / 2;
            if (terrainAt(field.at(i, j, middle)) > middle) {
                low = middle;
            } else {
                high = middle;
            }
        }
        CHECK_NEAR(whole.as<float>().at(i, j), low, 2.5);
        squares += std::pow(whole.as<float>().at(i, j) - low, 2);
    });
    CHECK_NEAR(std::sqrt(squares / static_cast<double>(whole.view.region.pixels())), 0, 0.2);
    for (const Region region : {Region{3, 61, 70, 131}, {100, 639, 1, 1}})
        CHECK(testing::sameBits(heightsIn(region).view, whole.view));
}

TEST(tops, heightsMeetTheTerrainOnSlopesSteeperThanTheBeam) {
    // A pixel's range circle moves 0.05 posts a metre, over terrain that falls 40 m a post: iteration would diverge.
    PositionField field{{100, 100}, {2, 2}, {}};
    testing::forPixels({0, 0, 2, 2}, [&](int i, int j) {
        field.values.push_back({{10.0 * i, 20.0 * j}, {0, 0.05}, {}});
    });
    const Tile dem = upload(
        testing::makeTile<float>({0, 0, 12, 60}, [](int i, int j) { return static_cast<float>(2400 + 3 * i - 40 * j); })
            .view,
        stream);
    const Tile out = testing::poisoned({0, 0, 100, 100}, SampleType::Float32, stream);
    terrainHeights(field, dem.as<float>(), {40, 2433}, out.as<float>(), stream);
    const Tile heights = download(out.view, stream);
    testing::forPixels(heights.view.region, [&](int i, int j) {
        CHECK_NEAR(heights.as<float>().at(i, j), (2400 + 0.3 * i - 8 * j) / 3, 0.01);
    });
}

}  // namespace
}  // namespace burstlens
