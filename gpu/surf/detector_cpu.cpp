#include <cstring>
#include <mutex>

#include "gpu/runtime/parallel.h"
#include "gpu/surf/detector_formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/surf/detector_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {

HWY_FLATTEN void respondAlongLine(const std::uint32_t* HWY_RESTRICT sums, const HessianFilter& HWY_RESTRICT filter,
                                  int count, float* HWY_RESTRICT out) {
    for (std::ptrdiff_t i = 0; i < count; ++i) out[i] = filter.response(sums + i);
}

/// Marks the responses that pass the threshold and their six nearest neighbours. Few do.
void markPeaks(const float* HWY_RESTRICT at, std::ptrdiff_t pitch, std::ptrdiff_t stride, float threshold, int count,
               std::uint8_t* HWY_RESTRICT marks) {
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        float most = threshold;
        for (const float other : {at[i - 1], at[i + 1], at[i - pitch], at[i + pitch], at[i - stride], at[i + stride]})
            most = other > most ? other : most;
        marks[i] = static_cast<std::uint8_t>((at[i] >= most) & (at[i] > threshold));
    }
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {

HWY_EXPORT(respondAlongLine);
HWY_EXPORT(markPeaks);

namespace {

/// A block's responses, and the sums under it, stay in the second-level cache.
constexpr Size searchBlock{64, 256};

template <class Sum>
void respondAlong(const Sum* sums, const HessianFilter& filter, int count, float* out) {
    if constexpr (sizeof(Sum) == 4) {
        HWY_DYNAMIC_DISPATCH(respondAlongLine)(sums, filter, count, out);
    } else {
        for (int i = 0; i < count; ++i) out[i] = filter.response(sums + i);
    }
}

template <class Sum>
std::vector<Keypoint> maximaIn(const OctaveSearch<Sum>& search, Region block) {
    const Region region = block.grown({1, 1});
    const Buffer responses = Buffer::onHost(search.intervals * region.pixels() * std::int64_t{sizeof(float)});
    const ResponseStack stack{{responses.data<float>(), region, region.samples}, region.pixels()};
    for (int interval = 0; interval < search.intervals; ++interval) {
        for (int row = region.line; row < region.endLine(); ++row)
            respondAlong(search.sums.at(row, region.sample), search.filters[interval], region.samples,
                         stack.pointer(interval, row, region.sample));
    }
    std::vector<Keypoint> found;
    std::vector<std::uint8_t> marks(block.samples + 1, 1);  // The last stays, and ends the search of a line.
    for (int interval = 1; interval < search.intervals - 1; ++interval) {
        for (int row = block.line; row < block.endLine(); ++row) {
            const float* first = stack.pointer(interval, row, block.sample);
            HWY_DYNAMIC_DISPATCH(markPeaks)
            (first, stack.first.pitch, stack.stride, search.threshold, block.samples, marks.data());
            const auto next = [&](int from) {
                return static_cast<int>(static_cast<std::uint8_t*>(std::memchr(&marks[from], 1, marks.size() - from)) -
                                        marks.data());
            };
            for (int i = next(0); i < block.samples; i = next(i + 1)) {
                if (Keypoint keypoint; search.isMaximum(stack, first + i) &&
                                       search.makeKeypoint(stack, interval, row, block.sample + i, keypoint))
                    found.push_back(keypoint);
            }
        }
    }
    return found;
}

}  // namespace

template <class Sum>
void integrateCpu(View<const float> in, GreyLevels levels, View<Sum> out, Stream& stream) {
    std::fill_n(out.data, out.region.samples, 0);
    parallelLines(in.region, [&](int line) {
        stream.cancelToken().throwIfCancelled();
        const float* values = in.pointer(line, in.region.sample);
        Sum* sums = out.pointer(line + 1, in.region.sample);
        const int count = in.region.samples;
        const GreyLevels local = levels;
        sums[0] = 0;
        for (int i = 0; i < count; ++i) sums[i + 1] = local(values[i]);
        Sum sum = 0;
        for (int i = 1; i <= count; ++i) sums[i] = sum += sums[i];
    });
    parallelBlocks(out.region, {out.region.lines, 1024}, [&](Region columns) {
        for (int line = columns.line + 1; line < columns.endLine(); ++line) {
            Sum* sums = out.pointer(line, columns.sample);
            std::transform(sums, sums + columns.samples, sums - out.pitch, sums, std::plus());
        }
    });
}

template <class Sum>
void respondCpu(SteppedSums<Sum> sums, const HessianFilter& filter, View<float> out, Stream& stream) {
    parallelLines(out.region, [&](int row) {
        stream.cancelToken().throwIfCancelled();
        respondAlong(sums.at(row, out.region.sample), filter, out.region.samples, out.pointer(row, out.region.sample));
    });
}

template <class Sum>
void findMaximaCpu(const std::vector<OctavePlan<Sum>>& plans, int limit, KeypointArray& out, Stream& stream) {
    std::vector<Keypoint> all;
    std::mutex mutex;
    for (const OctavePlan<Sum>& plan : plans) {
        // Two short of whole vectors, for the neighbours on both sides.
        parallelBlocks(plan.search.candidates, {searchBlock.lines - 2, searchBlock.samples - 2}, [&](Region block) {
            stream.cancelToken().throwIfCancelled();
            const std::vector<Keypoint> found = maximaIn(plan.search, block);
            const std::scoped_lock lock(mutex);
            all.insert(all.end(), found.begin(), found.end());
        });
    }
    keepStrongest(all, limit);
    out = KeypointArray::of(all, stream);
}

BURSTLENS_SURF_DETECTOR(Cpu, std::uint32_t)
BURSTLENS_SURF_DETECTOR(Cpu, std::uint64_t)

}  // namespace burstlens
#endif
