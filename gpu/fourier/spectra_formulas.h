#pragma once

#include <cmath>

#include "gpu/fourier/spectra.h"

namespace burstlens {

/// Where one line, or one column, of the segments comes from and goes to.
struct Tap {
    int source;
    float weight;
    std::int64_t target;
};

BURSTLENS_SHARED CFloat32 validOrZero(float value, float mean) {
    return {std::abs(value) <= 3.4028235e38F ? value - mean : 0, 0};
}
BURSTLENS_SHARED CFloat32 validOrZero(CInt16 z, float) { return toFloat(z); }
BURSTLENS_SHARED CFloat32 validOrZero(CFloat32 z, float) { return isValidPower(power(z)) ? z : CFloat32{}; }

template <class T>
struct GatherSegmentsFormula {
    View<const T> in;
    View<const float> mask;
    float mean;
    const Tap* lines;
    const Tap* columns;
    CFloat32* out;

    BURSTLENS_SHARED void operator()(int row, int column) const {
        const Tap y = lines[row];
        const Tap x = columns[column];
        const CFloat32 z = validOrZero(in.at(y.source, x.source), mean);
        const float weight = !mask || mask.at(y.source, x.source) > 0 ? y.weight * x.weight : 0;
        out[y.target + x.target] = {z.re * weight, z.im * weight};
    }
};

/// Powers are in double, because their range is the samples' squared.
BURSTLENS_SHARED double powerInDouble(CFloat32 z) { return double{z.re} * z.re + double{z.im} * z.im; }
BURSTLENS_SHARED double powerInDouble(double power) { return power; }

/// Sums a group of segments for each bin. They hold spectra, or the powers that an earlier round has summed.
template <class T>
struct SumPowerFormula {
    static constexpr int group = 32;

    const T* spectra;
    int segments;
    std::int64_t bins;
    double* sums;

    BURSTLENS_SHARED void operator()(int part, int bin) const {
        double sum = 0;
        for (int segment = part * group; segment < segments && segment < (part + 1) * group; ++segment)
            sum += powerInDouble(spectra[segment * bins + bin]);
        sums[part * bins + bin] = sum;
    }
};

}  // namespace burstlens
