#pragma once

#include <cstdint>

namespace burstlens::demos {

/// What a radar sees of one spot of the demo's landscape, between two dates.
struct Ground {
    float amplitude = 0;  ///< The deviation of I and Q.
    float coherence = 0;
    float phase = 0;  ///< Of the interferogram, in radians.
};

/// Hills with fields and forests, a river, a town that subsides, and a bay. Positions are in kilometres; the sights lie
/// within 20 × 20 km, and fields and forests go on beyond.
Ground groundAt(double south, double east, std::uint64_t seed);

}  // namespace burstlens::demos
