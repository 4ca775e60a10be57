#pragma once

#include "gpu/fourier/ofdm.h"
#include "gpu/runtime/phasor.h"

namespace burstlens {

/// Rounds, and counts a value that does not fit. NaN counts too, and becomes the lowest value.
BURSTLENS_SHARED std::int16_t saturated(float value, int& clipped) {
    const float limited = value > -32768 ? (value < 32767 ? value : 32767) : -32768;
    clipped += value >= -32768.5F && value < 32767.5F ? 0 : 1;
    return static_cast<std::int16_t>(
        static_cast<int>((limited + 12582912.0F) - 12582912.0F));  // 1.5·2^23 has no fraction.
}

/// Takes the frequency offset out of one symbol.
struct Derotation {
    float first;
    float step;

    BURSTLENS_SHARED Derotation(const OfdmJob& job, std::int64_t body)
        : first(partOfTurn(job.turns + static_cast<double>(body) * job.turnsPerSample)),
          step(static_cast<float>(job.turnsPerSample)) {}

    BURSTLENS_SHARED CFloat32 operator()(CFloat32 z, int sample) const {
        const float turns = first + step * static_cast<float>(sample);
        return timesConjugate(z, unitPhasor(turns - ((turns + 12582912.0F) - 12582912.0F)));
    }
};

void ofdmCpu(const OfdmJob& job, bool modulates, Stream& stream);
void ofdmCuda(const OfdmJob& job, bool modulates, Stream& stream);

}  // namespace burstlens
