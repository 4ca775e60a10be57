#pragma once

#include "gpu/esd/criteria.h"
#include "gpu/esd/formulas.h"

namespace burstlens {

template <class Reference, class Secondary>
struct CellPhasorFormula {
    View<const Reference> reference[2];
    View<const Secondary> secondary[2];
    View<CFloat32> cells;

    BURSTLENS_SHARED void operator()(int row, int column) const {
        // In double, because d is a product of four amplitudes.
        double re = 0;
        double im = 0;
        for (int line = row * isceLooks.lines; line < (row + 1) * isceLooks.lines; ++line) {
            for (int sample = column * isceLooks.samples; sample < (column + 1) * isceLooks.samples; ++sample) {
                const Terms f = termsOf(toFloat(reference[0].at(line, sample)), toFloat(secondary[0].at(line, sample)));
                const Terms b = termsOf(toFloat(reference[1].at(line, sample)), toFloat(secondary[1].at(line, sample)));
                re += double{f.re} * b.re + double{f.im} * b.im;
                im += double{f.im} * b.re - double{f.re} * b.im;
            }
        }
        const double length = std::sqrt(re * re + im * im);
        cells.at(row, column) =
            length > 0 ? CFloat32{static_cast<float>(re / length), static_cast<float>(im / length)} : CFloat32{};
    }
};

struct ConsistencyFormula {
    View<const CFloat32> cells;
    Region inner;
    View<float> out;

    BURSTLENS_SHARED void operator()(int row, int column) const {
        constexpr int side = 2 * isceReach + 1;
        out.at(row, column) = noData;
        if (!inner.contains(row, column) || power(cells.at(row, column)) == 0) return;
        CFloat32 sum{};
        for (int at = 0; at < side * side; ++at) {
            const CFloat32 z = cells.at(row + at / side - isceReach, column + at % side - isceReach);
            sum = {sum.re + (power(z) > 0 ? z.re : 1), sum.im + z.im};
        }
        out.at(row, column) = std::sqrt(power(sum)) / (side * side);
    }
};

struct SpreadCellsFormula {
    View<const CFloat32> cells;
    View<CFloat32> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const int row = line / isceLooks.lines;
        const int column = sample / isceLooks.samples;
        out.at(line, sample) = cells.region.contains(row, column) ? cells.at(row, column) : CFloat32{};
    }
};

/// On the CPU, one thread has a range block to itself.
struct BinFormula {
    View<const float> measure;
    View<const CFloat32> phasor;
    int blockWidth;
    PhasorSum* bins;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float c = measure.at(line, sample);
        const CFloat32 d = phasor.at(line, sample);
        if (!(c >= 0) || power(d) == 0) return;
        PhasorSum& sum = bins[sample / blockWidth * coherenceBins + coherenceBin(c)];
#ifdef __CUDA_ARCH__
        const auto add = [](std::int64_t& total, std::int64_t part) {
            atomicAdd(reinterpret_cast<unsigned long long*>(&total), static_cast<unsigned long long>(part));
        };
        add(sum.re, toFixedPoint(d.re));
        add(sum.im, toFixedPoint(d.im));
        add(sum.pixels, 1);
#else
        sum += {toFixedPoint(d.re), toFixedPoint(d.im), 1};
#endif
    }
};

}  // namespace burstlens
