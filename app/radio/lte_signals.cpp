#include "app/radio/lte_signals.h"

#include <bit>
#include <numbers>

namespace burstlens::radio {
namespace {

constexpr int widestBlocks = 110;

/// ±1 from a shift register of five bits that starts at 0, 0, 0, 0, 1. Bit i of `taps` feeds x(n + i) back.
std::array<float, 31> maximalSequence(unsigned taps) {
    std::array<float, 31> values{};
    unsigned state = 0b10000;
    for (float& value : values) {
        value = (state & 1) != 0 ? -1 : 1;
        state = state >> 1 | (std::popcount(state & taps) & 1) << 4;
    }
    return values;
}

bool carriesPilots(int port, int symbolInSlot, OfdmFormat format) {
    return port < 2 ? symbolInSlot == 0 || symbolInSlot == format.symbols() / 2 - 3 : symbolInSlot == 1;
}

float qamStep(int side) { return std::sqrt(6.0F / static_cast<float>(side * side - 1)); }

}  // namespace

std::vector<float> goldSequence(std::uint32_t seed, int count) {
    constexpr int skipped = 1600;
    std::vector<float> values;
    std::uint32_t first = 1;
    for (int n = 0; n < skipped + count; ++n) {
        if (n >= skipped) values.push_back(((first ^ seed) & 1) != 0 ? -1 : 1);
        first = first >> 1 | ((first ^ first >> 3) & 1) << 30;
        seed = seed >> 1 | ((seed ^ seed >> 1 ^ seed >> 2 ^ seed >> 3) & 1) << 30;
    }
    return values;
}

SyncSequence primarySync(int sector) {
    SyncSequence values;
    for (int n = 0; n < syncCarriers; ++n) {
        const int m = n < 31 ? n : n + 1;
        values.at(n) = std::polar(1.0, -std::numbers::pi * std::array{25, 29, 34}.at(sector) * m * (m + 1) / 63);
    }
    return values;
}

SyncSequence secondarySync(int cellId, bool secondHalf) {
    static const auto s = maximalSequence(0b00101);
    static const auto c = maximalSequence(0b01001);
    static const auto z = maximalSequence(0b10111);
    const int group = cellId / 3;
    const int q = (group + group / 30 * (group / 30 + 1) / 2) / 30;
    const int m = group + q * (q + 1) / 2;
    int even = m % 31;
    int odd = (even + m / 31 + 1) % 31;
    if (secondHalf) std::swap(even, odd);
    SyncSequence values;
    for (std::size_t n = 0; n < 31; ++n) {
        values.at(2 * n) = s.at((n + even) % 31) * c.at((n + cellId % 3) % 31);
        values.at(2 * n + 1) = s.at((n + odd) % 31) * c.at((n + cellId % 3 + 3) % 31) * z.at((n + even % 8) % 31);
    }
    return values;
}

std::vector<Pilot> LteCell::pilots(int port, int subframe, int symbol) const {
    const int perSlot = format.symbols() / 2;
    const int slot = 2 * subframe + symbol / perSlot;
    const int inSlot = symbol % perSlot;
    if (!carriesPilots(port, inSlot, format)) return {};
    const int stagger = 3 * (port + (port < 2 ? (inSlot > 0 ? 1 : 0) : slot));
    const std::vector<float> signs =
        goldSequence(1024 * (7 * (slot + 1) + inSlot + 1) * (2 * id + 1) + 2 * id + (format.extendedPrefix ? 0 : 1),
                     4 * widestBlocks);
    std::vector<Pilot> all;
    for (int m = -blocks; m < blocks; ++m) {
        const auto at = static_cast<std::size_t>(m + widestBlocks) * 2;
        all.push_back({6 * m + (stagger + id) % 6, Iq(signs[at], signs[at + 1]) / std::numbers::sqrt2_v<float>});
    }
    return all;
}

ElementRole LteCell::roleOf(int subframe, int symbol, int subcarrier) const {
    const int perSlot = format.symbols() / 2;
    const int inSlot = symbol % perSlot;
    const bool central = subcarrier >= -36 && subcarrier < 36;
    if (central && subframe % 5 == 0 && (symbol == perSlot - 1 || symbol == perSlot - 2)) return ElementRole::Sync;
    // The broadcast channel leaves room for four ports, however many there are.
    const bool broadcast = central && subframe == 0 && symbol >= perSlot && inSlot < 4;
    const int assumed = broadcast ? 4 : ports;
    const int place = subcarrier + 6 * widestBlocks - id % 6;
    const bool pilotSymbol = carriesPilots(0, inSlot, format) || (assumed == 4 && carriesPilots(2, inSlot, format));
    if (pilotSymbol && (assumed == 1 ? place % 6 == (inSlot > 0 ? 3 : 0) : place % 3 == 0))
        return ElementRole::Reference;
    return broadcast ? ElementRole::Broadcast : ElementRole::Data;
}

std::vector<int> bandwidthsOf(int fftSize) {
    std::vector<int> all(lteBandwidths.begin(), lteBandwidths.end());
    std::erase_if(all, [&](int blocks) { return 12 * blocks >= fftSize; });
    return all;
}

Iq qamPoint(int side, int column, int row) {
    const float middle = static_cast<float>(side - 1) / 2;
    return qamStep(side) * Iq(static_cast<float>(column) - middle, static_cast<float>(row) - middle);
}

Iq nearestQamPoint(int side, Iq z) {
    const auto index = [&](float value) {
        return static_cast<int>(
            std::clamp(value / qamStep(side) + static_cast<float>(side) / 2, 0.0F, static_cast<float>(side - 1)));
    };
    return qamPoint(side, index(z.real()), index(z.imag()));
}

}  // namespace burstlens::radio
