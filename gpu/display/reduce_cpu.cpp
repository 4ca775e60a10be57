#include <array>

#include "gpu/display/formulas.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

/// Columns are summed down first, in planes that stay in the first-level cache and that the compiler vectorises.
constexpr int columnsAtOnce = 1024;

template <Quantity Kind, class T>
void reduceColumns(View<const T> in, Region block, Size factor, View<Cell> cells) {
    std::array<float, columnsAtOnce> x{};
    std::array<float, columnsAtOnce> y{};
    std::array<float, columnsAtOnce> count{};
    for (int line = block.line; line < block.endLine(); ++line) {
        const T* samples = in.pointer(line, block.sample);
        for (int i = 0; i < block.samples; ++i) {
            const Cell cell = cellOf(samples[i], Kind);
            x[i] += cell.x;
            if constexpr (Kind == Quantity::Phase || std::is_same_v<T, Cell>) y[i] += cell.y;
            count[i] += cell.count;
        }
    }
    Cell* cell = cells.pointer(block.line / factor.lines, block.sample / factor.samples);
    int end = factor.samples - block.sample % factor.samples;
    for (int i = 0; i < block.samples; ++cell, end += factor.samples) {
        Cell sum = *cell;
        for (; i < std::min(end, block.samples); ++i) add(sum, {x[i], y[i], count[i]});
        *cell = sum;
    }
}

template <class T>
void reduceTyped(View<const T> in, Quantity quantity, Size factor, View<Cell> cells, Stream& stream) {
    auto* sum = reduceColumns<Quantity::Amplitude, T>;
    if (quantity == Quantity::Value) sum = reduceColumns<Quantity::Value, T>;
    if (quantity == Quantity::Phase) sum = reduceColumns<Quantity::Phase, T>;
    const Region touched = in.region.inBlocks(factor);
    parallelLines(touched, [&](int cellLine) {
        stream.cancelToken().throwIfCancelled();
        const Region band = touched.withLines(cellLine, cellLine + 1).inPixels(factor).intersected(in.region);
        for (int left = band.sample; left < band.endSample(); left += columnsAtOnce) {
            sum(in, band.intersected({band.line, left, band.lines, columnsAtOnce}), factor, cells);
        }
    });
}

}  // namespace

void reduceCpu(ConstView in, Quantity quantity, Size factor, View<Cell> cells, Stream& stream) {
    withSamples(in, [&](auto typed) { reduceTyped(typed, quantity, factor, cells, stream); });
}

}  // namespace burstlens
