#include <vector>

#include "gpu/runtime/parallel.h"
#include "gpu/wavelet/formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/wavelet/wavelet_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {

/// A tile with its halo. Each line holds its even samples and then its odd ones, so that every lifting step is a loop
/// over neighbouring memory, which the compiler vectorises.
template <class T, class Stored, bool Forward>
class LiftedTile {
public:
    using Filter = Lifting<T>;
    static constexpr int halo = Filter::steps;

    LiftedTile(const WaveletLevel<T, Stored>& level, Region own, std::vector<T>& scratch)
        : level_(level),
          size_(level.size),
          own_(own),
          lines_(roundUp(own.lines, 2) + 2 * halo),
          pairs_(divideUp(own.samples, 2) + halo) {
        scratch.resize(std::max(scratch.size(), std::size_t{2} * lines_ * pairs_));
        values_ = scratch.data();
    }

    void run() {
        for (int row = 0; row < lines_; ++row) {
            load(row);
            if (!Forward) liftAcross(row);
        }
        liftDown();
        for (int row = halo; row < halo + own_.lines; ++row) {
            if (Forward) {
                liftAcross(row);
                storeCoefficients(row);
            } else {
                storePixels(row);
            }
        }
    }

private:
    T* half(int row, int odd) const { return values_ + (std::ptrdiff_t{2} * row + odd) * pairs_; }

    const View<Stored>& band(int line, int odd) const { return level_.bands[2 * (line % 2) + odd]; }

    Stored valueAt(int line, int sample) const {
        return Forward ? level_.image.at(line, sample) : band(line, sample % 2).at(line / 2, sample / 2);
    }

    void load(int row) const {
        const int line = mirrored(own_.line - halo + row, size_.lines);
        const int first = (own_.sample - halo) / 2;
        T* HWY_RESTRICT even = half(row, 0);
        T* HWY_RESTRICT odd = half(row, 1);
        // The pairs from `begin` to `end` need no mirroring.
        const int begin = std::max(0, -first);
        const int end = std::clamp(size_.samples / 2 - first, begin, pairs_);
        const auto loadEdge = [&](int k) {
            even[k] = static_cast<T>(valueAt(line, mirrored(2 * (first + k), size_.samples)));
            odd[k] = static_cast<T>(valueAt(line, mirrored(2 * (first + k) + 1, size_.samples)));
        };
        for (int k = 0; k < begin; ++k) loadEdge(k);
        for (int k = end; k < pairs_; ++k) loadEdge(k);
        if (begin == end) return;
        constexpr std::ptrdiff_t step = Forward ? 2 : 1;
        const int pair = first + begin;
        const Stored* evenFrom = Forward ? level_.image.pointer(line, 2 * pair) : band(line, 0).pointer(line / 2, pair);
        const Stored* oddFrom = Forward ? evenFrom + 1 : band(line, 1).pointer(line / 2, pair);
        for (int k = 0; k < end - begin; ++k) {
            even[begin + k] = static_cast<T>(evenFrom[step * k]);
            odd[begin + k] = static_cast<T>(oddFrom[step * k]);
        }
    }

    void storeCoefficients(int row) const {
        const int line = own_.line - halo + row;
        for (int odd = 0; odd < 2; ++odd) {
            const View<Stored>& to = band(line, odd);
            const Region part = to.region.intersected({line / 2, own_.sample / 2, 1, divideUp(own_.samples, 2)});
            if (part.empty()) continue;
            const T* from = half(row, odd) + halo / 2 + (part.sample - own_.sample / 2);
            Stored* stored = to.pointer(part.line, part.sample);
            std::transform(from, from + part.samples, stored, [](T value) { return static_cast<Stored>(value); });
            if constexpr (std::is_same_v<Stored, float>) {
                const int index = 2 * (line % 2) + odd;
                if (!level_.output.shrinksDetails || index == 0) continue;
                const Shrinkage how = level_.output.details[index - 1];
                for (int k = 0; k < part.samples; ++k) stored[k] = shrinkValue(stored[k], how);
            }
        }
    }

    void storePixels(int row) const {
        const Region part = level_.image.region.intersected({own_.line - halo + row, own_.sample, 1, own_.samples});
        if (part.empty()) return;
        const int skipped = part.sample - own_.sample;
        // The part may start at an odd sample.
        const T* first = half(row, skipped % 2) + halo / 2 + skipped / 2;
        const T* second = half(row, 1 - skipped % 2) + halo / 2 + (skipped + 1) / 2;
        Stored* HWY_RESTRICT to = level_.image.pointer(part.line, part.sample);
        const LevelOutput output = level_.output;
        const auto store = [output](T value, Stored& stored) HWY_ATTR {
            if constexpr (std::is_same_v<Stored, float>) {
                stored = output.pixel(static_cast<float>(value), stored);
            } else {
                stored = value;
            }
        };
        for (std::ptrdiff_t k = 0; k < part.samples / 2; ++k) {
            store(first[k], to[2 * k]);
            store(second[k], to[2 * k + 1]);
        }
        if (part.samples % 2 == 1) store(first[part.samples / 2], to[part.samples - 1]);
    }

    static void liftRun(int step, T* values, const T* before, const T* after, int count) {
        for (int k = 0; k < count; ++k)
            values[k] = Filter::template lift<Forward>(step, values[k], before[k] + after[k]);
    }
    static void scaleRun(T* values, int count, bool high) {
        for (int k = 0; k < count; ++k) values[k] = Filter::template scale<Forward>(values[k], high);
    }

    /// The steps in their order, with the scaling after them or, in the inverse, before.
    template <class Lift, class Scale>
    static void inOrder(Lift lift, Scale scale) {
        if (!Forward) scale();
        for (int round = 0; round < Filter::steps; ++round) lift(Forward ? round : Filter::steps - 1 - round);
        if (Forward) scale();
    }

    void liftAcross(int row) const {
        if (size_.samples == 1) return;
        T* even = half(row, 0);
        T* odd = half(row, 1);
        inOrder(
            [&](int step) {
                if (step % 2 == 0) {
                    liftRun(step, odd, even, even + 1, pairs_ - 1);
                } else {
                    liftRun(step, even + 1, odd, odd + 1, pairs_ - 1);
                }
            },
            [&] {
                scaleRun(even, pairs_, false);
                scaleRun(odd, pairs_, true);
            });
    }

    void liftDown() const {
        if (size_.lines == 1) return;
        inOrder(
            [&](int step) {
                for (int row = 1 + step % 2; row < lines_ - 1; row += 2)
                    liftRun(step, half(row, 0), half(row - 1, 0), half(row + 1, 0), 2 * pairs_);
            },
            [&] {
                for (int row = 0; row < lines_; ++row) scaleRun(half(row, 0), 2 * pairs_, row % 2 == 1);
            });
    }

    const WaveletLevel<T, Stored>& level_;
    Size size_;
    Region own_;
    int lines_;
    int pairs_;
    T* values_ = nullptr;
};

template <class T, class Stored>
void transformTile(const WaveletLevel<T, Stored>& level, WaveletDirection direction, Region own) {
    thread_local std::vector<T> scratch;
    if (direction == WaveletDirection::Forward) {
        LiftedTile<T, Stored, true>(level, own, scratch).run();
    } else {
        LiftedTile<T, Stored, false>(level, own, scratch).run();
    }
}

// Highway exports functions, and not templates.
void transformIntegerTile(const WaveletLevel<std::int32_t>& level, WaveletDirection direction, Region own) {
    transformTile(level, direction, own);
}
void transformFloatTile(const WaveletLevel<float>& level, WaveletDirection direction, Region own) {
    transformTile(level, direction, own);
}
void transformLosslessFloatTile(const LosslessFloatLevel& level, WaveletDirection direction, Region own) {
    transformTile(level, direction, own);
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {
namespace {

HWY_EXPORT(transformIntegerTile);
HWY_EXPORT(transformFloatTile);
HWY_EXPORT(transformLosslessFloatTile);

/// With its halo a tile stays in the second-level cache, while all lifting steps run over it.
constexpr Size tileSize{64, 1024};

template <class Level, class TransformTile>
void transformInTiles(const Level& level, WaveletDirection direction, Stream& stream, TransformTile transformTile) {
    parallelBlocks(level.wanted, tileSize, [&](Region own) {
        stream.cancelToken().throwIfCancelled();
        transformTile(level, direction, own);
    });
}

}  // namespace

void transformCpu(const WaveletLevel<std::int32_t>& level, WaveletDirection direction, Stream& stream) {
    transformInTiles(level, direction, stream, HWY_DYNAMIC_DISPATCH(transformIntegerTile));
}

void transformCpu(const WaveletLevel<float>& level, WaveletDirection direction, Stream& stream) {
    transformInTiles(level, direction, stream, HWY_DYNAMIC_DISPATCH(transformFloatTile));
}

void transformCpu(const LosslessFloatLevel& level, WaveletDirection direction, Stream& stream) {
    transformInTiles(level, direction, stream, HWY_DYNAMIC_DISPATCH(transformLosslessFloatTile));
}

}  // namespace burstlens
#endif
