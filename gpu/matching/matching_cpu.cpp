#include <array>

#include "gpu/matching/twins.h"
#include "gpu/runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/matching/matching_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The queries lie across the lanes, so no sum crosses lanes, and the nearest two are kept without a branch.
void nearestOfBlock(View<const float> queries, View<const float> candidates, int first, int count, Nearest* out) {
    const hn::CappedTag<float, 16> d;
    const hn::RebindToSigned<decltype(d)> whole;
    const int lanes = static_cast<int>(hn::Lanes(d));
    const int length = queries.region.samples;
    constexpr int atOnce = 8;  // Independent sums, which hide the latency of each.
    std::vector<float> across(static_cast<std::size_t>(length) * lanes);
    for (int query = first; query < first + count; query += lanes) {
        const int used = std::min(lanes, first + count - query);
        for (int at = 0; at < length * used; ++at)
            across[at % length * lanes + at / length] = queries.at(query + at / length, at % length);
        auto best = hn::Set(d, Nearest().best);
        auto second = best;
        auto index = hn::Set(whole, -1);
        for (int candidate = 0; candidate < candidates.region.lines; candidate += atOnce) {
            const int valid = std::min(atOnce, candidates.region.lines - candidate);
            const float* rows[atOnce];
            hn::Vec<decltype(d)> sums[atOnce];
            for (int j = 0; j < atOnce; ++j) {
                rows[j] = candidates.pointer(candidate + std::min(j, valid - 1), 0);
                sums[j] = hn::Zero(d);
            }
            for (int k = 0; k < length; ++k) {
                const auto values = hn::LoadU(d, &across[static_cast<std::size_t>(k) * lanes]);
                for (int j = 0; j < atOnce; ++j) {
                    const auto apart = hn::Sub(values, hn::Set(d, rows[j][k]));
                    sums[j] = hn::MulAdd(apart, apart, sums[j]);
                }
            }
            for (int j = 0; j < atOnce; ++j) {
                if (j >= valid) continue;
                index =
                    hn::IfThenElse(hn::RebindMask(whole, hn::Lt(sums[j], best)), hn::Set(whole, candidate + j), index);
                second = hn::Min(second, hn::Max(best, sums[j]));
                best = hn::Min(best, sums[j]);
            }
        }
        std::array<std::int32_t, 16> indices{};
        std::array<float, 16> bests{};
        std::array<float, 16> seconds{};
        hn::StoreU(index, whole, indices.data());
        hn::StoreU(best, d, bests.data());
        hn::StoreU(second, d, seconds.data());
        for (int lane = 0; lane < used; ++lane) out[query + lane] = {indices[lane], bests[lane], seconds[lane]};
    }
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {

HWY_EXPORT(nearestOfBlock);

void nearestCpu(View<const float> queries, View<const float> candidates, Nearest* out, Stream& stream) {
    constexpr int block = 32;
    parallelFor(divideUp(queries.region.lines, block), [&](int part) {
        stream.cancelToken().throwIfCancelled();
        const int count = std::min(block, queries.region.lines - part * block);
        HWY_DYNAMIC_DISPATCH(nearestOfBlock)(queries, candidates, part * block, count, out);
    });
}

}  // namespace burstlens
#endif
