#pragma once

#include "gpu/fourier/fringes.h"
#include "gpu/runtime/phasor.h"

namespace burstlens {

/// A block is padded to twice its sides, so that a parabola finds the peak to a few hundredths of a bin.
inline constexpr Size fringeSpectrum{2 * fringeBlock.lines, 2 * fringeBlock.samples};

/// In turns a pixel.
struct Fringe {
    float down;
    float across;

    BURSTLENS_SHARED CFloat32 at(int line, int sample) const {
        const float turns = down * static_cast<float>(line) + across * static_cast<float>(sample);
        return unitPhasor(turns - ((turns + 12582912.0F) - 12582912.0F));  // 1.5·2^23 has no fraction.
    }
};

/// A pair of either complex type.
struct AnyPair {
    View<const CInt16> whole[2];
    View<const CFloat32> real[2];
    Region region;

    BURSTLENS_SHARED CFloat32 at(int image, int line, int sample) const {
        if (!region.contains(line, sample)) return {};
        return whole[image] ? toFloat(whole[image].at(line, sample)) : real[image].at(line, sample);
    }
};

/// The blocks of one batch, and where each one's data lies.
struct FringeBlocks {
    Region blocks;

    BURSTLENS_SHARED std::int64_t index(int row, int column) const {
        return std::int64_t{row - blocks.line} * blocks.samples + column - blocks.sample;
    }
};

/// Runs over the blocks' padded spectra, side by side.
struct GatherPhaseFormula {
    AnyPair pair;
    FringeBlocks batch;
    CFloat32* spectra;

    BURSTLENS_SHARED void operator()(int y, int x) const {
        constexpr Size padded = fringeSpectrum;
        constexpr Size block = fringeBlock;
        const int i = y % padded.lines;
        const int j = x % padded.samples;
        CFloat32 phase{};
        if (i < block.lines && j < block.samples) {
            // A block that the image's edge cuts looks further in, so that it has as many pixels as the others.
            const int line = std::min(y / padded.lines * block.lines, pair.region.endLine() - block.lines) + i;
            const int sample =
                std::min(x / padded.samples * block.samples, pair.region.endSample() - block.samples) + j;
            const CFloat32 m = pair.at(0, line, sample);
            const CFloat32 s = pair.at(1, line, sample);
            const float scale = 1 / (std::sqrt(power(m)) * std::sqrt(power(s)));
            const CFloat32 z = timesConjugate(m, s);
            if (isValidPower(power(m)) && isValidPower(power(s))) phase = {z.re * scale, z.im * scale};
        }
        spectra[(batch.index(y / padded.lines, x / padded.samples) * padded.lines + i) * padded.samples + j] = phase;
    }
};

struct ColumnPeak {
    float most;
    float sum;
    int line;
};

/// Runs over (block, column of its spectrum).
struct ColumnPeakFormula {
    const CFloat32* spectra;
    ColumnPeak* peaks;

    BURSTLENS_SHARED void operator()(int block, int column) const {
        constexpr Size padded = fringeSpectrum;
        ColumnPeak peak{};
        for (int line = 0; line < padded.lines; ++line) {
            const float p = power(spectra[(std::int64_t{block} * padded.lines + line) * padded.samples + column]);
            peak = {p > peak.most ? p : peak.most, peak.sum + p, p > peak.most ? line : peak.line};
        }
        peaks[std::int64_t{block} * padded.samples + column] = peak;
    }
};

/// Runs over (0, block).
struct FringeFormula {
    /// The highest of a block's noise bins is about 9 times their mean. Oversampling, as in Sentinel-1, gathers the
    /// noise near the middle of the spectrum, and doubles that.
    static constexpr float leastPeak = 30;

    const CFloat32* spectra;
    const ColumnPeak* peaks;
    Fringe* fringes;

    BURSTLENS_SHARED void operator()(int, int block) const {
        constexpr Size padded = fringeSpectrum;
        const ColumnPeak* columns = peaks + std::int64_t{block} * padded.samples;
        int column = 0;
        float sum = 0;
        for (int j = 0; j < padded.samples; ++j) {
            sum += columns[j].sum;
            column = columns[j].most > columns[column].most ? j : column;
        }
        const int line = columns[column].line;
        const auto level = [&](int i, int j) {
            return std::sqrt(
                power(spectra[(std::int64_t{block} * padded.lines + (line + i + padded.lines) % padded.lines) *
                                  padded.samples +
                              (column + j + padded.samples) % padded.samples]));
        };
        const auto frequency = [&](int bin, int bins, float before, float after) {
            const float curve = 2 * level(0, 0) - before - after;
            return (static_cast<float>(bin < bins / 2 ? bin : bin - bins) +
                    (curve > 0 ? (after - before) / (2 * curve) : 0)) /
                   static_cast<float>(bins);
        };
        const bool clear = columns[column].most > leastPeak * sum / static_cast<float>(padded.pixels());
        fringes[block] = clear ? Fringe{frequency(line, padded.lines, level(-1, 0), level(1, 0)),
                                        frequency(column, padded.samples, level(0, -1), level(0, 1))}
                               : Fringe{};
    }
};

/// The blocks are laid out apart, each in a cell with its own halo, so that one run of the coherence serves them all.
struct FringeCells {
    FringeBlocks batch;
    Size halo;
    const Fringe* fringes;

    constexpr Size cell() const { return {fringeBlock.lines + 2 * halo.lines, fringeBlock.samples + 2 * halo.samples}; }
};

struct SpreadFormula {
    AnyPair pair;
    FringeCells cells;
    View<CFloat32> reference;
    View<CFloat32> secondary;

    BURSTLENS_SHARED void operator()(int y, int x) const {
        const Size cell = cells.cell();
        const int row = y / cell.lines;
        const int column = x / cell.samples;
        const int i = y - row * cell.lines - cells.halo.lines;
        const int j = x - column * cell.samples - cells.halo.samples;
        const int line = row * fringeBlock.lines + i;
        const int sample = column * fringeBlock.samples + j;
        reference.at(y, x) = pair.at(0, line, sample);
        secondary.at(y, x) = times(pair.at(1, line, sample), cells.fringes[cells.batch.index(row, column)].at(i, j));
    }
};

struct CollectFormula {
    FringeCells cells;
    CoherenceOutputs spread;
    CoherenceOutputs out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const int row = line / fringeBlock.lines;
        const int column = sample / fringeBlock.samples;
        const int i = line % fringeBlock.lines;
        const int j = sample % fringeBlock.samples;
        const int y = row * cells.cell().lines + cells.halo.lines + i;
        const int x = column * cells.cell().samples + cells.halo.samples + j;
        if (out.magnitude) out.magnitude.at(line, sample) = spread.magnitude.at(y, x);
        if (out.complex)
            out.complex.at(line, sample) =
                times(spread.complex.at(y, x), cells.fringes[cells.batch.index(row, column)].at(i, j));
    }
};

}  // namespace burstlens
