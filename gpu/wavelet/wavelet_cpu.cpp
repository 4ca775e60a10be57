#include <vector>

#include "gpu/runtime/parallel.h"
#include "gpu/wavelet/formulas.h"

namespace burstlens {
namespace {

/// With its halo a tile stays in the second-level cache, while all lifting steps run over it.
constexpr Size tileSize{64, 512};

/// A tile with its halo. Each line holds its even samples and then its odd ones, so that every lifting step is a loop
/// over neighbouring memory, which the compiler vectorises.
template <class T, bool Forward>
class LiftedTile {
public:
    using Filter = Lifting<T>;
    static constexpr int halo = Filter::steps;

    LiftedTile(const WaveletLevel<T>& level, Region own, std::vector<T>& scratch)
        : level_(level),
          size_(level.image.region.size()),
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
            if (Forward) liftAcross(row);
            store(row);
        }
    }

private:
    T* half(int row, int odd) const { return values_ + (std::ptrdiff_t{2} * row + odd) * pairs_; }

    /// Where the even or the odd samples of a line start: two apart in the image, and side by side in a band.
    template <bool Coefficient>
    T* start(int line, int odd) const {
        return Coefficient ? level_.bands[2 * (line % 2) + odd].pointer(line / 2, 0) : level_.image.pointer(line, odd);
    }

    void load(int row) const {
        constexpr std::ptrdiff_t step = Forward ? 2 : 1;
        const int line = mirrored(own_.line - halo + row, size_.lines);
        const int first = (own_.sample - halo) / 2;
        for (int odd = 0; odd < 2; ++odd) {
            T* to = half(row, odd);
            if (odd >= size_.samples) return void(std::fill_n(to, pairs_, T{}));
            const T* from = start<!Forward>(line, odd);
            const int begin = std::max(0, -first);
            const int end = std::clamp((size_.samples + 1 - odd) / 2 - first, begin, pairs_);
            const auto edge = [&](int k) { to[k] = from[step * (mirrored(2 * (first + k) + odd, size_.samples) / 2)]; };
            for (int k = 0; k < begin; ++k) edge(k);
            for (int k = begin; k < end; ++k) to[k] = from[step * (first + k)];
            for (int k = end; k < pairs_; ++k) edge(k);
        }
    }

    void store(int row) const {
        constexpr std::ptrdiff_t step = Forward ? 1 : 2;
        for (int odd = 0; odd < 2; ++odd) {
            T* to = start<Forward>(own_.line - halo + row, odd) + step * (own_.sample / 2);
            const T* from = half(row, odd) + halo / 2;
            const int count = (own_.samples + 1 - odd) / 2;
            for (int k = 0; k < count; ++k) to[step * k] = from[k];
        }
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
                step % 2 == 0 ? liftRun(step, odd, even, even + 1, pairs_ - 1)
                              : liftRun(step, even + 1, odd, odd + 1, pairs_ - 1);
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

    const WaveletLevel<T>& level_;
    Size size_;
    Region own_;
    int lines_;
    int pairs_;
    T* values_ = nullptr;
};

template <class T>
void transform(const WaveletLevel<T>& level, WaveletDirection direction, Stream& stream) {
    parallelBlocks(level.image.region, tileSize, [&](Region own) {
        stream.cancelToken().throwIfCancelled();
        thread_local std::vector<T> scratch;
        direction == WaveletDirection::Forward ? LiftedTile<T, true>(level, own, scratch).run()
                                               : LiftedTile<T, false>(level, own, scratch).run();
    });
}

}  // namespace

void transformCpu(const WaveletLevel<std::int32_t>& level, WaveletDirection direction, Stream& stream) {
    transform(level, direction, stream);
}

void transformCpu(const WaveletLevel<float>& level, WaveletDirection direction, Stream& stream) {
    transform(level, direction, stream);
}

}  // namespace burstlens
