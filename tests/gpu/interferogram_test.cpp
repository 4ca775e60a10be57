#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

#include "gpu/bench/device_array.h"
#include "gpu/interferogram/goldstein.h"
#include "gpu/interferogram/interferogram.h"
#include "tests/gpu/harness.h"

namespace burstlens {

namespace {

using Phasor = std::complex<double>;

Phasor phasorOf(CFloat32 z) { return {z.re, z.im}; }

/// Curved fringes under noise, with a hole of no-data.
Tile noisyFringes(Region region, unsigned seed) {
    std::mt19937 random(seed);
    std::normal_distribution<float> noise(0, 0.6F);
    Tile fringes = Tile::onHost(region, SampleType::CFloat32);
    for (int line = region.line; line < region.endLine(); ++line) {
        for (int sample = region.sample; sample < region.endSample(); ++sample) {
            const auto phase = static_cast<float>(0.4 * sample + 0.004 * line * line);
            const bool isHole = Region{20, 30, 6, 9}.contains(line, sample);
            fringes.as<CFloat32>().at(line, sample) =
                isHole ? CFloat32{} : CFloat32{std::cos(phase) + noise(random), std::sin(phase) + noise(random)};
        }
    }
    return fringes;
}

using Patch = std::array<std::array<Phasor, 32>, 32>;

/// Along the lines, and transposed, so that two calls make the transform of both axes.
Patch transformLines(const Patch& in, double sign) {
    Patch out{};
    for (int index = 0; index < 32 * 32 * 32; ++index) {
        const int line = index / 1024;
        const int bin = index / 32 % 32;
        out[bin][line] += in[line][index % 32] * std::polar(1.0, sign * 2 * std::numbers::pi * bin * (index % 32) / 32);
    }
    return out;
}

Patch plainlyFiltered(const Patch& patch, double alpha) {
    Patch spectrum = transformLines(transformLines(patch, -1), -1);
    std::array<double, 1024> smooth{};
    for (int index = 0; index < 1024 * 9; ++index)
        smooth[index / 9] +=
            std::abs(spectrum[(index / 9 / 32 + 31 + index % 3) % 32][(index / 9 + 31 + index / 3 % 3) % 32]);
    const double peak = std::ranges::max(smooth);
    for (int index = 0; index < 1024; ++index)
        spectrum[index / 32][index % 32] *= std::pow(smooth[index] / peak, alpha) / 1024;
    return transformLines(transformLines(spectrum, 1), 1);
}

std::vector<Phasor> plainGoldstein(View<CFloat32> in, double alpha) {
    const Region whole = in.region;
    std::vector<Phasor> sums(whole.pixels());
    const auto weight = [](int index) { return 1 - std::abs(index - 15.5) / 16; };
    for (int top = -16; top < whole.lines; top += 16) {
        for (int left = -16; left < whole.samples; left += 16) {
            const auto holds = [&](int index) { return whole.contains(top + index / 32, left + index % 32); };
            Patch patch{};
            for (int index = 0; index < 1024; ++index)
                patch[index / 32][index % 32] = holds(index) ? phasorOf(in.at(top + index / 32, left + index % 32)) : 0;
            patch = plainlyFiltered(patch, alpha);
            for (int index = 0; index < 1024; ++index) {
                if (holds(index))
                    sums[(top + index / 32) * whole.samples + left + index % 32] +=
                        weight(index / 32) * weight(index % 32) * patch[index / 32][index % 32];
            }
        }
    }
    return sums;
}

TEST(interferogram, theFilterMatchesItsFormulaInAnyPart) {
    const Region whole{0, 0, 53, 70};
    const Tile fringes = noisyFringes(whole, 1);
    const Tile in = upload(fringes.view, stream);
    for (const double alpha : {0.0, 0.5, 1.0}) {
        const std::vector<Phasor> plain = plainGoldstein(fringes.as<CFloat32>(), alpha);
        for (const Region part : {whole, Region{17, 33, 20, 9}}) {
            const Tile out = testing::poisoned(part, SampleType::CFloat32, stream);
            goldstein(in.part(goldsteinSupport(part).intersected(whole)).as<CFloat32>(), static_cast<float>(alpha),
                      out.as<CFloat32>(), stream);
            const Tile got = download(out.view, stream);
            for (int index = 0; index < part.pixels(); ++index) {
                const int line = part.line + index / part.samples;
                const int sample = part.sample + index % part.samples;
                const bool isHole = phasorOf(fringes.as<CFloat32>().at(line, sample)) == 0.0;
                CHECK_NEAR(std::abs(phasorOf(got.as<CFloat32>().at(line, sample)) -
                                    (isHole ? 0 : plain[line * whole.samples + sample])),
                           0, 1e-4);
            }
        }
    }
}

TEST(interferogram, looksAreSumsOverThePixelsThatBothDatesHave) {
    const Region whole{0, 0, 41, 67};
    const Size looks{4, 7};
    const Tile first = noisyFringes(whole, 2);
    const Tile second = noisyFringes(whole, 3);
    const Region cells = whole.inBlocks(looks);
    const Tile sums = testing::poisoned(cells, SampleType::LookSums, stream);
    sumLooks({upload(first.view, stream).view, upload(second.view, stream).view}, looks, sums.as<LookSums>(), stream);
    const auto partOf = [&](LookPart part) {
        const Tile out = testing::poisoned(cells, SampleType::Float32, stream);
        takeLookPart(sums.as<LookSums>(), part, out.as<float>(), stream);
        return download(out.view, stream);
    };
    const Tile coherences = partOf(LookPart::Coherence);
    const Tile changes = partOf(LookPart::Change);
    const Tile products = testing::poisoned(cells, SampleType::CFloat32, stream);
    takeLookProducts(sums.as<LookSums>(), products.as<CFloat32>(), stream);
    const Tile productsOnHost = download(products.view, stream);

    for (int cell = 0; cell < cells.pixels(); ++cell) {
        const int line = cell / cells.samples;
        const int sample = cell % cells.samples;
        const Region block = Region{line, sample, 1, 1}.inPixels(looks).intersected(whole);
        Phasor product;
        std::array<double, 2> powers{};
        for (int index = 0; index < block.pixels(); ++index) {
            const Phasor m = phasorOf(
                first.as<CFloat32>().at(block.line + index / block.samples, block.sample + index % block.samples));
            const Phasor s = phasorOf(
                second.as<CFloat32>().at(block.line + index / block.samples, block.sample + index % block.samples));
            product += m * std::conj(s);
            powers = {powers[0] + std::norm(m), powers[1] + std::norm(s)};
        }
        CHECK_NEAR(std::abs(phasorOf(productsOnHost.as<CFloat32>().at(line, sample)) - product), 0, 1e-4);
        CHECK_NEAR(coherences.as<float>().at(line, sample), std::abs(product) / std::sqrt(powers[0] * powers[1]), 1e-5);
        CHECK_NEAR(changes.as<float>().at(line, sample), 10 * std::log10(powers[1] / powers[0]), 1e-4);
    }
}

TEST(interferogram, aVortexIsOneResidue) {
    const Region whole{0, 0, 9, 9};
    std::vector<float> phases;
    for (int index = 0; index < 81; ++index)
        phases.push_back(static_cast<float>(std::atan2(std::floor(index / 9.0) - 3.5, index % 9 - 5.5)));
    phases[0] = NAN;
    const Tile out = testing::poisoned(whole, SampleType::Float32, stream);
    markResidues(DeviceArray(phases, whole, stream).view, out.as<float>(), stream);
    const Tile marks = download(out.view, stream);
    for (int index = 0; index < 81; ++index) {
        const float mark = marks.as<float>().at(index / 9, index % 9);
        const bool hasLoop = index > 0 && index / 9 < 8 && index % 9 < 8;
        CHECK(hasLoop ? mark == (index == 3 * 9 + 5 ? 1.0F : 0.0F) : std::isnan(mark));
    }
}

}  // namespace

}  // namespace burstlens
