#include "tests/support/lte_transmitter.h"

#include <map>
#include <numbers>
#include <random>

#include "app/radio/lte_signals.h"

namespace burstlens::testing {
namespace {

using Bits = std::vector<int>;
using Symbol = std::complex<double>;
/// The 72 central subcarriers of each symbol of a frame, as they arrive from all ports together.
using FrameGrid = std::vector<std::array<Symbol, 72>>;

/// TS 36.331: the bandwidth, the PHICH's configuration, the frame number's upper 8 bits, and 10 spare bits.
Bits mibPayload(const Transmission& sent, int frame) {
    const std::map<int, int> bandwidths{{6, 0}, {15, 1}, {25, 2}, {50, 3}, {75, 4}, {100, 5}};
    Bits bits;
    for (const auto& [value, width] : {std::pair(bandwidths.at(sent.blocks), 3), {2, 3}, {frame / 4, 8}, {0, 10}}) {
        for (int bit = width - 1; bit >= 0; --bit) bits.push_back(value >> bit & 1);
    }
    return bits;
}

/// TS 36.212, 5.3.1.1, with the generator D^16 + D^12 + D^5 + 1.
Bits attachCrc(Bits bits, const Transmission& sent) {
    Bits rest = bits;
    rest.resize(40);
    for (int i = 0; i < 24; ++i) {
        if (rest[i] == 0) continue;
        for (const int power : {16, 12, 5, 0}) rest[i + 16 - power] ^= 1;
    }
    for (int i = 0; i < 16; ++i) {
        const bool masked = sent.ports == 2 || (sent.ports == 4 && i % 2 == 1);
        bits.push_back(rest[24 + i] ^ static_cast<int>(masked));
    }
    if (sent.spoilsCrc) bits[30] ^= 1;
    return bits;
}

/// TS 36.212, 5.1.3.1 and 5.1.4.2: the three coded streams, each through the sub-block interleaver.
Bits codeAndInterleave(const Bits& bits) {
    const std::vector<Bits> delays{{0, 2, 3, 5, 6}, {0, 1, 2, 3, 6}, {0, 1, 2, 4, 6}};
    const Bits permutation{1, 17, 9, 25, 5, 21, 13, 29, 3, 19, 11, 27, 7, 23, 15, 31,
                           0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30};
    constexpr int dummy = -1;
    Bits buffer;
    for (const Bits& taps : delays) {
        Bits matrix(24, dummy);
        for (int k = 0; k < 40; ++k) {
            int sum = 0;
            for (const int delay : taps) sum += bits[(k + 40 - delay) % 40];
            matrix.push_back(sum % 2);
        }
        for (const int column : permutation) buffer.insert(buffer.end(), {matrix[column], matrix[32 + column]});
    }
    std::erase(buffer, dummy);
    return buffer;
}

/// TS 36.211, 7.2.
Bits scramblingBits(int seed, int count) {
    Bits x1(1600 + count + 31);
    Bits x2(x1.size());
    x1[0] = 1;
    for (int i = 0; i < 31; ++i) x2[i] = seed >> i & 1;
    for (int n = 0; n < 1600 + count; ++n) {
        x1[n + 31] = (x1[n + 3] + x1[n]) % 2;
        x2[n + 31] = (x2[n + 3] + x2[n + 2] + x2[n + 1] + x2[n]) % 2;
    }
    Bits bits(count);
    for (int n = 0; n < count; ++n) bits[n] = (x1[n + 1600] + x2[n + 1600]) % 2;
    return bits;
}

/// TS 36.211, 6.6.1 and 6.6.2: one frame's quarter of the symbols.
std::vector<Symbol> broadcastSymbols(const Transmission& sent, int frame) {
    const int total = sent.extendedPrefix ? 1728 : 1920;
    const Bits coded = codeAndInterleave(attachCrc(mibPayload(sent, frame), sent));
    const Bits scrambling = scramblingBits(sent.cellId, total);
    const auto level = [&](int i) { return (1 - 2 * (coded[i % 120] ^ scrambling[i])) / std::numbers::sqrt2; };
    std::vector<Symbol> symbols;
    for (int i = frame % 4 * total / 4; i < (frame % 4 + 1) * total / 4; i += 2)
        symbols.emplace_back(level(i), level(i + 1));
    return symbols;
}

/// Each port has a path and an echo of its own.
Symbol portChannel(int port, int k) {
    return std::polar(1.0, 0.4 + 1.9 * port) + std::polar(0.3, 2.0 * port - 0.02 * (port + 1) * radio::toneOf(k - 36));
}

/// TS 36.211, 6.3.4.3: what arrives on subcarrier k for symbol i.
Symbol precode(const std::vector<Symbol>& x, int i, int k, int ports) {
    if (ports == 1) return portChannel(0, k) * x[i];
    const int direct = ports == 4 && i % 4 >= 2 ? 1 : 0;
    const int crossed = ports == 4 ? direct + 2 : 1;
    const Symbol partner = i % 2 == 0 ? -std::conj(x[i + 1]) : std::conj(x[i - 1]);
    return (portChannel(direct, k) * x[i] + portChannel(crossed, k) * partner) / std::numbers::sqrt2;
}

/// TS 36.211, 6.6.4.
void addBroadcast(const Transmission& sent, int frame, FrameGrid& grid) {
    std::mt19937 random(frame);
    std::normal_distribution<double> noise;
    const std::vector<Symbol> symbols = broadcastSymbols(sent, frame);
    int i = 0;
    for (int l = 0; l < 4; ++l) {
        const bool hasReferences = l < 2 || (l == 3 && sent.extendedPrefix);
        for (int k = 0; k < 72; ++k) {
            if (hasReferences && k % 3 == sent.cellId % 3) continue;
            grid[grid.size() / 20 + l].at(k) =
                precode(symbols, i++, k, sent.ports) +
                std::sqrt(sent.broadcastNoise / 2) * Symbol{noise(random), noise(random)};
        }
    }
}

FrameGrid frameGrid(const Transmission& sent, int frame) {
    const radio::LteCell cell{.id = sent.cellId, .format = {128, sent.extendedPrefix}, .ports = sent.ports};
    const int symbols = cell.format.symbols();
    FrameGrid grid(std::size_t{10} * symbols);
    for (int line = 0; line < 10 * symbols; ++line) {
        for (int port = 0; port < sent.ports; ++port) {
            for (const radio::Pilot& pilot : cell.pilots(port, line / symbols, line % symbols))
                grid[line].at(pilot.subcarrier + 36) = portChannel(port, pilot.subcarrier + 36) * Symbol(pilot.value);
        }
    }
    for (const int subframe : {0, 5}) {
        const int last = subframe * symbols + symbols / 2 - 1;
        const radio::SyncSequence primary = radio::primarySync(sent.cellId % 3);
        const radio::SyncSequence secondary = radio::secondarySync(sent.cellId, subframe == 5);
        for (int n = 0; n < 62; ++n) {
            grid[last].at(n + 5) = portChannel(0, n + 5) * Symbol(primary.at(n));
            grid[last - 1].at(n + 5) = portChannel(0, n + 5) * Symbol(secondary.at(n));
        }
    }
    addBroadcast(sent, frame, grid);
    return grid;
}

/// TS 36.211, 6.12, at a time in seconds after the end of the prefix.
Symbol sumSubcarriers(const std::array<Symbol, 72>& elements, double seconds) {
    const double angle = 2 * std::numbers::pi * 15000 * seconds;
    const Symbol step = std::polar(1.0, angle);
    Symbol tone = std::polar(1.0, -36 * angle);
    Symbol sum;
    for (int k = 0; k < 72; ++k) {
        if (k == 36) tone *= step;
        sum += elements.at(k) * tone;
        tone *= step;
    }
    return sum;
}

}  // namespace

std::vector<std::complex<float>> transmit(const Transmission& sent) {
    constexpr double basicSeconds = 1 / 30.72e6;
    std::vector<std::complex<float>> samples(std::llround(sent.delaySeconds * sent.rateHz));
    const auto now = [&] { return static_cast<double>(samples.size()) / sent.rateHz; };
    double start = sent.delaySeconds;
    for (int frame = 0; frame < sent.frames; ++frame) {
        const FrameGrid grid = frameGrid(sent, (sent.firstFrame + frame) % 1024);
        for (std::size_t line = 0; line < grid.size(); ++line) {
            const int normalPrefix = line % 7 == 0 ? 160 : 144;
            const double body = start + (sent.extendedPrefix ? 512 : normalPrefix) * basicSeconds;
            start = body + 2048 * basicSeconds;
            while (now() < start)
                samples.emplace_back(sumSubcarriers(grid[line], now() - body) *
                                     std::polar(1.0, 2 * std::numbers::pi * sent.carrierHz * now()));
        }
    }
    // A receiver's own noise, some 60 dB below the signal.
    std::mt19937 random(1);
    std::normal_distribution<float> noise(0, 0.005F);
    for (std::complex<float>& sample : samples) sample += std::complex<float>{noise(random), noise(random)};
    return samples;
}

}  // namespace burstlens::testing
