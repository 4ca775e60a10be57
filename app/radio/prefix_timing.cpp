#include "app/radio/prefix_timing.h"

#include <numbers>

namespace burstlens::radio {
namespace {

/// In standard deviations of what noise gives at one offset.
constexpr double leastPrefixSignificance = 6;
constexpr double leastLikeness = 0.15;

struct Sums {
    std::complex<double> product;
    double energy = 0;
    double squares = 0;
    double count = 0;

    void add(const Sums& other, double sign = 1) {
        product += sign * other.product;
        energy += sign * other.energy;
        squares += sign * other.squares;
        count += sign * other.count;
    }
};

}  // namespace

std::optional<PrefixTiming> findPrefixes(std::span<const Iq> samples, OfdmFormat format) {
    const int slot = format.subframeSamples() / 2;
    // Running sums over two slots, of the whole recording folded into one.
    std::vector<Sums> sums(2 * slot + 1);
    for (std::size_t n = 0, at = 0; n + format.fftSize < samples.size();
         ++n, at = at + 1 < static_cast<std::size_t>(slot) ? at + 1 : 0) {
        const std::complex<double> early = samples[n];
        const std::complex<double> late = samples[n + format.fftSize];
        const std::complex<double> product(late.real() * early.real() + late.imag() * early.imag(),
                                           late.imag() * early.real() - late.real() * early.imag());
        sums[at + 1].add({product, (std::norm(early) + std::norm(late)) / 2, std::norm(product), 1});
    }
    std::copy_n(sums.begin() + 1, slot, sums.begin() + 1 + slot);
    for (std::size_t at = 1; at < sums.size(); ++at) sums[at].add(sums[at - 1]);

    Sums best{0, 1};
    int bestOffset = 0;
    for (int offset = 0; offset < (format.extendedPrefix ? slot / 6 : slot); ++offset) {
        Sums inside;
        for (int symbol = 0; symbol < format.symbols() / 2; ++symbol) {
            inside.add(sums[offset + format.body(symbol)]);
            inside.add(sums[offset + format.body(symbol) - format.prefix(symbol)], -1);
        }
        if (inside.energy > 0 && std::abs(inside.product) / inside.energy > std::abs(best.product) / best.energy)
            std::tie(best, bestOffset) = std::pair(inside, offset);
    }
    // A steady tone is alike everywhere, so what counts is how far the prefixes stand out from the rest.
    Sums rest = sums[slot];
    rest.add(best, -1);
    const double contrast = std::abs(best.product - rest.product * best.count / std::max(1.0, rest.count));
    if (!(contrast > leastPrefixSignificance * std::sqrt(best.squares) && contrast > leastLikeness * best.energy))
        return std::nullopt;
    return PrefixTiming{bestOffset, std::arg(best.product) / (2 * std::numbers::pi), contrast / best.energy};
}

}  // namespace burstlens::radio
