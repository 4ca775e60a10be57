#include <array>

#include "gpu/image/formulas.h"
#include "gpu/runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/image/moments_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Goes over the line in pieces that stay in the first-level cache: once in floats, and once for the sums in double.
Moments lineMoments(const float* values, int count) {
    constexpr int pieceSamples = 1024;
    constexpr int chains = 4;  // Independent sums hide the latency of an addition.
    const hn::CappedTag<float, 16> floats;
    const hn::CappedTag<double, 8> doubles;
    const hn::Rebind<float, decltype(doubles)> narrow;
    const auto lanes = static_cast<int>(hn::Lanes(floats));
    const auto wideLanes = static_cast<int>(hn::Lanes(doubles));
    const auto infinity = hn::Set(floats, std::numeric_limits<float>::infinity());
    Moments total;
    alignas(64) std::array<float, pieceSamples> piece;
    for (int first = 0; first < count; first += pieceSamples) {
        const int length = std::min(pieceSamples, count - first);
        const int padded = roundUp(length, chains * 16);
        const float* from = values + first;
        if (padded != length) {
            std::fill(std::copy_n(from, length, piece.data()), piece.data() + padded, noData);
            from = piece.data();
        }
        auto least = infinity;
        auto most = hn::Neg(infinity);
        for (int i = 0; i < padded; i += lanes) {
            const auto value = hn::LoadU(floats, from + i);
            const auto isValid = hn::Lt(hn::Abs(value), infinity);
            total.count += static_cast<std::int64_t>(hn::CountTrue(floats, isValid));
            total.zeros += static_cast<std::int64_t>(hn::CountTrue(floats, hn::Eq(value, hn::Zero(floats))));
            least = hn::Min(least, hn::IfThenElse(isValid, value, infinity));
            most = hn::Max(most, hn::IfThenElse(isValid, value, hn::Neg(infinity)));
            hn::Store(hn::IfThenElseZero(isValid, value), floats, piece.data() + i);
        }
        const auto addChain = [&](int at, auto& sum, auto& squares) HWY_ATTR {
            const auto value = hn::PromoteTo(doubles, hn::LoadU(narrow, piece.data() + at));
            sum = hn::Add(sum, value);
            squares = hn::MulAdd(value, value, squares);
        };
        hn::Vec<decltype(doubles)> sums[chains];
        hn::Vec<decltype(doubles)> squares[chains];
        for (int chain = 0; chain < chains; ++chain) sums[chain] = squares[chain] = hn::Zero(doubles);
        for (int i = 0; i < padded; i += chains * wideLanes) {
            for (int chain = 0; chain < chains; ++chain) addChain(i + chain * wideLanes, sums[chain], squares[chain]);
        }
        for (int chain = 1; chain < chains; ++chain) {
            sums[0] = hn::Add(sums[0], sums[chain]);
            squares[0] = hn::Add(squares[0], squares[chain]);
        }
        total.add({.sum = hn::GetLane(hn::SumOfLanes(doubles, sums[0])),
                   .squares = hn::GetLane(hn::SumOfLanes(doubles, squares[0])),
                   .least = hn::GetLane(hn::MinOfLanes(floats, least)),
                   .most = hn::GetLane(hn::MaxOfLanes(floats, most))});
    }
    return total;
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {

HWY_EXPORT(lineMoments);

void lineMomentsCpu(View<const float> values, Moments* lines, Stream& stream) {
    const Region region = values.region;
    parallelLines(region, [&](int line) {
        stream.cancelToken().throwIfCancelled();
        lines[line - region.line] =
            HWY_DYNAMIC_DISPATCH(lineMoments)(values.pointer(line, region.sample), region.samples);
    });
}

}  // namespace burstlens
#endif
