#pragma once

#include <cmath>

#include "gpu/runtime/buffer.h"
#include "gpu/runtime/samples.h"

namespace burstlens {

inline constexpr int goldsteinSide = 32;
inline constexpr int goldsteinStep = goldsteinSide / 2;
inline constexpr int goldsteinBins = goldsteinSide * goldsteinSide;

/// Some patches, one after the other. Patch (i, j) starts at pixel (16·i − 16, 16·j − 16). The formulas that work on
/// them take a patch's index as their line, and a place within it as their sample.
struct PatchBatch {
    Region patches;
    CFloat32* values;

    BURSTLENS_SHARED CFloat32& at(int patch, int bin) const { return values[patch * goldsteinBins + bin]; }
};

struct GatherPatchesFormula {
    View<const CFloat32> in;
    PatchBatch batch;

    BURSTLENS_SHARED void operator()(int patch, int bin) const {
        const int line = (batch.patches.line + patch / batch.patches.samples - 1) * goldsteinStep + bin / goldsteinSide;
        const int sample =
            (batch.patches.sample + patch % batch.patches.samples - 1) * goldsteinStep + bin % goldsteinSide;
        const CFloat32 z = in.region.contains(line, sample) ? in.at(line, sample) : CFloat32{};
        batch.at(patch, bin) = isValidPower(power(z)) ? z : CFloat32{};
    }
};

/// Also scales the spectrum for the inverse transform, which keeps its squares from overflowing.
struct PatchMagnitudeFormula {
    PatchBatch batch;
    View<float> magnitudes;

    BURSTLENS_SHARED void operator()(int patch, int bin) const {
        CFloat32& z = batch.at(patch, bin);
        z = {z.re / goldsteinBins, z.im / goldsteinBins};
        magnitudes.at(patch, bin) = std::sqrt(power(z));
    }
};

/// Smooths one column of a patch's magnitudes, and keeps its largest value.
struct SmoothColumnFormula {
    View<const float> magnitudes;
    View<float> smooth;
    View<float> peaks;

    BURSTLENS_SHARED float sumAcross(const float* bins, int row, int column) const {
        const float* line = bins + (row + goldsteinSide) % goldsteinSide * goldsteinSide;
        return line[(column + goldsteinSide - 1) % goldsteinSide] + line[column] + line[(column + 1) % goldsteinSide];
    }

    BURSTLENS_SHARED void operator()(int patch, int column) const {
        const float* bins = magnitudes.pointer(patch, 0);
        float above = sumAcross(bins, -1, column);
        float own = sumAcross(bins, 0, column);
        float peak = 0;
        for (int row = 0; row < goldsteinSide; ++row) {
            const float below = sumAcross(bins, row + 1, column);
            const float sum = above + own + below;
            smooth.at(patch, row * goldsteinSide + column) = sum;
            peak = sum > peak ? sum : peak;
            above = own;
            own = below;
        }
        peaks.at(patch, column) = peak;
    }
};

struct WeighColumnFormula {
    PatchBatch batch;
    View<const float> smooth;
    View<const float> peaks;
    float alpha;

    BURSTLENS_SHARED void operator()(int patch, int column) const {
        float peak = 0;
        for (int other = 0; other < goldsteinSide; ++other)
            peak = peaks.at(patch, other) > peak ? peaks.at(patch, other) : peak;
        if (peak == 0) return;
        for (int bin = column; bin < goldsteinBins; bin += goldsteinSide) {
            const float weight = std::pow(smooth.at(patch, bin) / peak, alpha);
            CFloat32& z = batch.at(patch, bin);
            z = {z.re * weight, z.im * weight};
        }
    }
};

/// Each pixel lies in the second half of one patch and in the first half of the next, along both axes.
struct AddPatchesFormula {
    View<const CFloat32> in;
    PatchBatch batch;
    View<CFloat32> out;

    static BURSTLENS_SHARED float weightAt(int index) {
        return 1 - std::abs(static_cast<float>(index) + 0.5F - goldsteinStep) / goldsteinStep;
    }

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const int row = line / goldsteinStep - batch.patches.line;
        const int column = sample / goldsteinStep - batch.patches.sample;
        CFloat32 sum{};
        for (int down = 0; down < 2; ++down) {
            for (int across = 0; across < 2; ++across) {
                const int y = line % goldsteinStep + (1 - down) * goldsteinStep;
                const int x = sample % goldsteinStep + (1 - across) * goldsteinStep;
                const CFloat32 z =
                    batch.at((row + down) * batch.patches.samples + column + across, y * goldsteinSide + x);
                const float weight = weightAt(y) * weightAt(x);
                sum = {sum.re + weight * z.re, sum.im + weight * z.im};
            }
        }
        out.at(line, sample) = isValidPower(power(in.at(line, sample))) ? sum : CFloat32{};
    }
};

}  // namespace burstlens
