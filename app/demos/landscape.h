#pragma once

#include <cstdint>

namespace burstlens::demos {

/// What a radar sees of one spot of the demo's landscape, between two dates.
struct Ground {
    float amplitude = 0;  ///< The deviation of I and Q.
    float coherence = 0;
    float phase = 0;  ///< Of the interferogram, in radians.
};

/// Fields, forests, a river, a town that subsides, and a bay. Positions are in kilometres; the sights lie
/// within 20 × 20 km, and fields and forests go on beyond.
Ground groundAt(double south, double east, std::uint64_t seed);

/// 64 well-mixed bits from a seed and two coordinates. Any pixel can thus be simulated alone.
inline std::uint64_t randomBits(std::uint64_t seed, std::int64_t i, std::int64_t j) {
    std::uint64_t bits =
        seed * 0xD1342543DE82EF95 + (static_cast<std::uint64_t>(i) << 32) + static_cast<std::uint32_t>(j);
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31)) * 0x9E3779B97F4A7C15;
    return bits ^ (bits >> 32);
}

}  // namespace burstlens::demos
