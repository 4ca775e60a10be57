#include "gpu/offsets/offsets.h"

#include <array>
#include <complex>
#include <numbers>
#include <random>

#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

constexpr int windowSide = 64;

/// Speckle as a sum of plane waves, which is known between its pixels too.
class Waves {
public:
    /// The spectrum fills `width` of the band around `centre`, in cycles a pixel.
    Waves(unsigned seed, Position centre, double width) {
        std::mt19937 random(seed);
        std::uniform_real_distribution<double> even(-0.5, 0.5);
        for (std::array<double, 3>& wave : waves_)
            wave = {centre.line + width * even(random), centre.sample + width * even(random), even(random)};
    }

    std::complex<double> at(double line, double sample) const {
        std::complex<double> sum;
        for (const auto& [down, across, phase] : waves_)
            sum += std::polar(1.0, 2 * std::numbers::pi * (down * line + across * sample + phase));
        return sum;
    }

    /// One window for each offset of the ground.
    Tile windows(const std::vector<Position>& offsets) const {
        return testing::makeTile<CFloat32>(
            {0, 0, windowSide * static_cast<int>(offsets.size()), windowSide}, [&](int line, int sample) {
                const Position offset = offsets[line / windowSide];
                const std::complex<double> z = at(line % windowSide - offset.line, sample - offset.sample);
                return CFloat32{static_cast<float>(z.real()), static_cast<float>(z.imag())};
            });
    }

private:
    std::array<std::array<double, 3>, 600> waves_{};
};

std::vector<PatchOffset> correlateTiles(const Tile& references, const Tile& secondaries, Stream& stream) {
    return correlatePatches(upload(references.view, stream).view, upload(secondaries.view, stream).view, stream);
}

Tile realPartOf(const Tile& tile) {
    return testing::makeTile<float>(tile.view.region,
                                    [&](int line, int sample) { return tile.as<CFloat32>().at(line, sample).re; });
}

const std::vector<Position>& knownOffsets() {
    static const std::vector<Position> offsets{{0, 0}, {0.25, -0.4}, {-3.5, 7.13}, {11.8, -0.07}};
    return offsets;
}

TEST(offsets, complexPatchesGiveFractionsAtAnyDopplerCentroid) {
    for (const Position centre : {Position{0, 0}, Position{0.4, -0.15}}) {
        const Waves ground(1, centre, 0.8);
        const auto found =
            correlateTiles(ground.windows(std::vector<Position>(4)), ground.windows(knownOffsets()), stream);
        for (std::size_t index = 0; index < knownOffsets().size(); ++index) {
            CHECK_NEAR(found.at(index).offset.line, knownOffsets()[index].line, 0.02);
            CHECK_NEAR(found[index].offset.sample, knownOffsets()[index].sample, 0.02);
            CHECK(found[index].correlation > 0.9 && found[index].correlation <= 1);
            CHECK_NEAR(found[index].centroid.line, centre.line, 0.06);
        }
    }
}

TEST(offsets, realPatchesGiveFractions) {
    const Waves ground(2, {}, 0.5);
    const auto found = correlateTiles(realPartOf(ground.windows(std::vector<Position>(4))),
                                      realPartOf(ground.windows(knownOffsets())), stream);
    for (std::size_t index = 0; index < knownOffsets().size(); ++index) {
        CHECK_NEAR(found.at(index).offset.line, knownOffsets()[index].line, 0.03);
        CHECK_NEAR(found[index].offset.sample, knownOffsets()[index].sample, 0.03);
    }
}

TEST(offsets, otherGroundAndNoDataDoNotCorrelate) {
    const Tile ground = Waves(3, {}, 0.8).windows({{}});
    CHECK(correlateTiles(ground, Waves(4, {}, 0.8).windows({{}}), stream).at(0).correlation < 0.2);
    const Tile blank = testing::makeTile<CFloat32>(ground.view.region, [](int, int) { return CFloat32{}; });
    CHECK(correlateTiles(ground, blank, stream).at(0).correlation == 0);
    CHECK(correlateTiles(blank, ground, stream).at(0).correlation == 0);
}

}  // namespace
}  // namespace burstlens
