#include <algorithm>
#include <array>
#include <cmath>

#include "gpu/display/histogram_formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/display/histogram_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {

/// Finds the levels of a piece of the line in vectors, and then counts them. NaN is counted after the last level.
/// Returns the sum of the positions.
std::int64_t countLine(const float* values, int count, HistogramScale scale, std::uint32_t* table) {
    constexpr int pieceSamples = 128;  // Their positions' sum fits 32 bits.
    std::array<std::uint32_t, pieceSamples> levels;
    std::int64_t total = 0;
    for (int first = 0; first < count; first += pieceSamples) {
        const int length = std::min(pieceSamples, count - first);
        std::uint32_t sum = 0;
        for (int i = 0; i < length; ++i) {
            const float value = values[first + i];
            const std::uint32_t position = scale.position(value);
            const int level = scale.level(position);
            levels[i] = std::isnan(value) ? scale.sumIndex() : level;
            sum += position;
        }
#pragma GCC unroll 4
        for (int i = 0; i < length; ++i) ++table[levels[i]];
        total += sum;
    }
    return total;
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {

HWY_EXPORT(countLine);

void countCpu(View<const float> values, HistogramScale scale, std::int64_t* counts, Stream& stream) {
    // Each part counts in a table of its own, which is worth clearing only for many more pixels than levels.
    constexpr std::int64_t pixelsPerLevel = 8;
    constexpr std::int64_t mostPixelsPerPart = std::int64_t{1} << 31;
    const Region region = values.region;
    const std::int64_t levels = scale.sumIndex() + 1;
    const std::int64_t worthwhile = region.pixels() / (pixelsPerLevel * levels + (1 << 16));
    const auto parts = static_cast<int>(
        std::max(std::min<std::int64_t>(worthwhile, threadLimit()), divideUp(region.pixels(), mostPixelsPerPart)));
    const Buffer tables = Buffer::onHost(parts * levels * std::int64_t{sizeof(std::uint32_t)});
    std::vector<std::int64_t> sums(parts);
    parallelFor(parts, [&](int part) {
        std::uint32_t* table = tables.data<std::uint32_t>() + part * levels;
        std::fill_n(table, levels, 0);
        for (int line = region.line + part; line < region.endLine(); line += parts) {
            stream.cancelToken().throwIfCancelled();
            sums[part] +=
                HWY_DYNAMIC_DISPATCH(countLine)(values.pointer(line, region.sample), region.samples, scale, table);
        }
    });
    for (int part = 0; part < parts; ++part) {
        const std::uint32_t* table = tables.data<std::uint32_t>() + part * levels;
        std::transform(counts, counts + scale.sumIndex(), table, counts, std::plus());
        counts[scale.sumIndex()] += sums[part];
    }
}

}  // namespace burstlens
#endif
