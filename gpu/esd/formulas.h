#pragma once

#include <cmath>

#include "gpu/coherence/formulas.h"
#include "gpu/esd/esd.h"

namespace burstlens {

BURSTLENS_SHARED int coherenceBin(float coherence) {
    return coherence < 1.0F ? std::min(static_cast<int>(coherence * thresholdSteps), thresholdSteps - 1)
                            : thresholdSteps;
}

/// Scaled by its larger part first, so that squaring neither overflows nor underflows. `z` is not zero.
BURSTLENS_SHARED CFloat32 nearUnit(CFloat32 z) {
    const float scale = 1.0F / std::max(std::abs(z.re), std::abs(z.im));
    return {z.re * scale, z.im * scale};
}

/// d/|d| from the two looks' products m s*, which are not zero at a valid pixel.
BURSTLENS_SHARED CFloat32 doubleDifference(CFloat32 forward, CFloat32 backward) {
    const CFloat32 d = timesConjugate(nearUnit(forward), nearUnit(backward));
    const float scale = inverseRoot(power(d));
    return {d.re * scale, d.im * scale};
}

/// Rounds half away from zero, so that swapping the pair negates every sum.
BURSTLENS_SHARED int toFixedPoint(float part) {
    return static_cast<int>(part * phasorUnit + std::copysign(0.5F, part));
}

struct BinTotalFormula {
    const PhasorSum* bins;
    const double* radiansPerLine;
    int blocks;
    BinTotal* totals;

    BURSTLENS_SHARED void operator()(int overlap, int bin) const {
        BinTotal total;
        BURSTLENS_UNROLL
        for (int own = 0; own < RangeBlocks::most; ++own) {
            const int block = overlap * blocks + own;
            const PhasorSum sum = own < blocks ? bins[block * coherenceBins + bin] : PhasorSum();
            total.sum += sum;
            total.weightedRate += own < blocks ? static_cast<double>(sum.pixels) * radiansPerLine[block] : 0;
        }
        totals[overlap * coherenceBins + bin] = total;
    }
};

struct KeptMaskFormula {
    View<const float> coherence;
    int thresholdStep;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float c = coherence.at(line, sample);
        const bool kept = c < 1.0F && coherenceBin(c) >= thresholdStep;
        out.at(line, sample) = c >= 0.0F ? static_cast<float>(kept) : noData;
    }
};

void esdCpu(OverlapView overlap, Window window, Region region, RangeBlocks blocks, EsdOutputs out, Stream& stream);
void esdCuda(OverlapView overlap, Window window, Region region, RangeBlocks blocks, EsdOutputs out, Stream& stream);

}  // namespace burstlens
