#include "gpu/bench/speckle.h"

#include <complex>
#include <random>

#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

void store(const Tile& tile, int line, int sample, std::complex<float> z) {
    if (tile.view.type == SampleType::CFloat32) {
        tile.as<CFloat32>().at(line, sample) = {z.real(), z.imag()};
    } else {
        tile.as<CInt16>().at(line, sample) = {static_cast<std::int16_t>(std::lround(z.real())),
                                              static_cast<std::int16_t>(std::lround(z.imag()))};
    }
}

}  // namespace

PairTiles makeSpeckle(const Speckle& recipe) {
    const Region region = Region::of(recipe.size);
    PairTiles pair{Tile::onHost(region, recipe.referenceType), Tile::onHost(region, recipe.secondaryType)};
    const std::complex<float> common(std::polar(recipe.coherence, -recipe.phase));
    const auto own = static_cast<float>(std::sqrt(1 - recipe.coherence * recipe.coherence));
    parallelLines(region, [&](int line) {
        std::mt19937_64 random((std::uint64_t{recipe.seed} << 32) + line);
        std::normal_distribution<float> normal(0, 100);
        for (int sample = 0; sample < region.samples; ++sample) {
            const std::complex<float> ground{normal(random), normal(random)};
            const std::complex<float> change{normal(random), normal(random)};
            store(pair.reference, line, sample, ground);
            store(pair.secondary, line, sample, common * ground + own * change);
        }
    });
    return pair;
}

PairTiles upload(const PairTiles& pair, Stream& stream) {
    return {upload(pair.reference.view, stream), upload(pair.secondary.view, stream)};
}

}  // namespace burstlens
