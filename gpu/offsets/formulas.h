#pragma once

#include <cmath>

#include "gpu/runtime/samples.h"
#include "gpu/runtime/view.h"

namespace burstlens {

/// Square arrays, one after the other. The formulas count their lines through all of them.
template <class T>
struct Squares {
    T* values;
    int side;

    BURSTLENS_SHARED T& at(int line, int sample) const { return values[std::int64_t{line} * side + sample]; }
    BURSTLENS_SHARED T& at(int square, int row, int column) const { return at(square * side + row, column); }
};

struct GatherWindowsFormula {
    View<const CFloat32> windows;
    Squares<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const CFloat32 z = windows.at(line, sample);
        out.at(line, sample) = isValidPower(power(z)) ? z : CFloat32{};
    }
};

/// The sums of each sample times the conjugate of its neighbour, whose angles are the centre of the spectrum.
struct NeighbourSums {
    CFloat32 down;
    CFloat32 across;
};

struct NeighbourSumsFormula {
    Squares<CFloat32> windows;
    Squares<NeighbourSums> columns;  ///< A line for each window.

    BURSTLENS_SHARED void operator()(int window, int column) const {
        NeighbourSums sums{};
        for (int row = 1; row < windows.side && column > 0; ++row) {
            const CFloat32 z = windows.at(window, row, column);
            const CFloat32 down = timesConjugate(z, windows.at(window, row - 1, column));
            const CFloat32 across = timesConjugate(z, windows.at(window, row, column - 1));
            sums = {{sums.down.re + down.re, sums.down.im + down.im},
                    {sums.across.re + across.re, sums.across.im + across.im}};
        }
        columns.at(window, column) = sums;
    }
};

struct SpectrumBin {
    int row;
    int column;
};

/// Moves a spectrum's centre to bin 0 of one that is twice as large, so that the zeros go into its gap.
struct PadSpectrumFormula {
    Squares<CFloat32> spectra;
    const SpectrumBin* centres;
    Squares<CFloat32> padded;

    /// Negative for a bin that stays zero.
    BURSTLENS_SHARED int sourceOf(int bin, int centre) const {
        const int frequency = bin < spectra.side ? bin : bin - padded.side;
        if (frequency < -spectra.side / 2 || frequency >= spectra.side / 2) return -1;
        return (frequency + centre + spectra.side) % spectra.side;
    }

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const int window = line / padded.side;
        const int row = sourceOf(line % padded.side, centres[window].row);
        const int column = sourceOf(sample, centres[window].column);
        const CFloat32 z = row >= 0 && column >= 0 ? spectra.at(window, row, column) : CFloat32{};
        const auto bins = static_cast<float>(spectra.side * spectra.side);
        padded.at(line, sample) = {z.re / bins, z.im / bins};
    }
};

struct FineAmplitudeFormula {
    View<const CFloat32> windows;
    Squares<CFloat32> oversampled;
    Squares<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const bool isValid = isValidPower(power(windows.at(line / 2, sample / 2)));
        out.at(line, sample) = isValid ? std::sqrt(power(oversampled.at(line, sample))) : noData;
    }
};

/// Of the valid amplitudes, less a value that is near them, which keeps the digits of the squares.
struct AmplitudeSums {
    float origin;
    float sum;
    float squares;
    float count;
};

struct AmplitudeSumsFormula {
    Squares<float> amplitudes;
    int margin;                      ///< Is left out on every side.
    Squares<AmplitudeSums> columns;  ///< A line for each window.

    BURSTLENS_SHARED void operator()(int window, int column) const {
        const int end = amplitudes.side - margin;
        AmplitudeSums sums{};
        for (int row = margin; row < end && column >= margin && column < end; ++row) {
            const float value = amplitudes.at(window, row, column);
            if (!(std::abs(value) < 1e15F)) continue;
            if (sums.count == 0) sums.origin = value;
            sums.sum += value - sums.origin;
            sums.squares += (value - sums.origin) * (value - sums.origin);
            sums.count += 1;
        }
        columns.at(window, column) = sums;
    }
};

/// What gives a window a mean of 0 and a variance of 1. The scale is 0 for one that cannot be used.
struct Standardising {
    float mean;
    float scale;
};

/// No-data and the margin become 0.
struct StandardiseFormula {
    Squares<float> amplitudes;
    int margin;
    const Standardising* windows;
    Squares<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const int row = line % out.side;
        const int end = out.side - margin;
        const float value = amplitudes.at(line, sample);
        const Standardising how = windows[line / out.side];
        const bool counts = row >= margin && row < end && sample >= margin && sample < end && std::abs(value) < 1e15F;
        out.at(line, sample) = {counts ? (value - how.mean) * how.scale : 0.0F, 0.0F};
    }
};

/// The sum and the sum of squares over half a window's lines, from each line on that the patch can start at. Column by
/// column, the two are the parts of one complex number.
struct SumDownFormula {
    Squares<CFloat32> standardised;
    Squares<CFloat32> sums;

    BURSTLENS_SHARED void operator()(int window, int column) const {
        const int patch = sums.side / 2;
        CFloat32 sum{};
        for (int row = 0; row < sums.side; ++row) {
            const float entering = standardised.at(window, row, column).re;
            const float leaving = row >= patch ? standardised.at(window, row - patch, column).re : 0.0F;
            sum = {sum.re + (entering - leaving), sum.im + (entering * entering - leaving * leaving)};
            if (row >= patch - 1) sums.at(window, row - patch + 1, column) = sum;
        }
    }
};

struct CrossSpectrumFormula {
    Squares<CFloat32> reference;
    Squares<CFloat32> secondary;  ///< Takes the product.

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const CFloat32 z = timesConjugate(secondary.at(line, sample), reference.at(line, sample));
        const auto bins = static_cast<float>(secondary.side * secondary.side);
        secondary.at(line, sample) = {z.re / bins, z.im / bins};
    }
};

/// One line of the correlation coefficients, by the place at which the patch starts in the secondary's window.
struct CoefficientsFormula {
    Squares<CFloat32> products;  ///< By cyclic lag.
    Squares<CFloat32> sumsDown;
    Squares<float> out;  ///< Its side is the patch's, and one more.

    BURSTLENS_SHARED void operator()(int window, int row) const {
        const int side = products.side;
        const int patch = side / 2;
        const auto pixels = static_cast<float>(patch * patch);
        CFloat32 sum{};
        for (int column = 0; column < side; ++column) {
            const CFloat32 entering = sumsDown.at(window, row, column);
            const CFloat32 leaving = column >= patch ? sumsDown.at(window, row, column - patch) : CFloat32{};
            sum = {sum.re + (entering.re - leaving.re), sum.im + (entering.im - leaving.im)};
            const int start = column - patch + 1;
            if (start < 0) continue;
            const float variance = sum.im / pixels - (sum.re / pixels) * (sum.re / pixels);
            const float product =
                products.at(window, (row - patch / 2 + side) % side, (start - patch / 2 + side) % side).re;
            // Ground that is this much flatter than the rest of its window is mostly no-data.
            out.at(window, row, start) = variance > 1e-3F ? product / pixels / std::sqrt(variance) : 0.0F;
        }
    }
};

struct CarryFormula {
    View<const float> values;
    View<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float value = values.at(line, sample);
        out.at(line, sample) = {value, 1.0F};
    }
};

struct TakeCarriedFormula {
    View<const CFloat32> carried;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const CFloat32 z = carried.at(line, sample);
        out.at(line, sample) = z.im > 0.5F && isValidPower(power(z)) ? z.re / z.im : noData;
    }
};

}  // namespace burstlens
