#include <array>
#include <numeric>

#include "gpu/runtime/parallel.h"
#include "gpu/surf/descriptor_formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/surf/descriptor_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {

template <class Sum>
float orientationOf(const HaarSampler<Sum>& sampler, const SurfWeights& weights) {
    AngleVotes votes{};
    for (int index = 0; index < orientationSide * orientationSide; ++index) {
        int x = 0;
        int y = 0;
        if (const int bin = sampler.vote(index, weights, x, y); bin >= 0) {
            votes.x[bin] += x;
            votes.y[bin] += y;
        }
    }
    Gradient best;
    for (int bin = 0; bin < angleBins; ++bin) {
        const Gradient sum = votes.sector(bin);
        if (sum.x * sum.x + sum.y * sum.y > best.x * best.x + best.y * best.y) best = sum;
    }
    return degreesOf(best.x, best.y);
}

/// The weights are separable, so the samples are summed down each row of cells first, with a line's samples across
/// the lanes.
template <class Sum>
void describe(const HaarSampler<Sum>& sampler, Gradient axis, const SurfWeights& weights, int length, float* out) {
    float columns[4][8][patchSide] = {};
    for (int row = 0; row < patchSide; ++row) {
        Gradient samples[patchSide];
        for (int column = 0; column < patchSide; ++column) samples[column] = sampler.patchSample(row, column, axis);
        for (int cell = 0; cell < 4; ++cell) {
            const int place = row - cell * cellPitch;
            if (place < 0 || place >= cellSide) continue;
            const float weight = weights.sample[place] * weights.cell[cell];
            for (int column = 0; column < patchSide; ++column) {
                float terms[8];
                termsOf(samples[column].x * weight, samples[column].y, terms);
                termsOf(samples[column].y * weight, samples[column].x, terms + 4);
                for (int k = 0; k < 8; ++k) columns[cell][k][column] += terms[k];
            }
        }
    }
    std::fill_n(out, length, 0.0F);
    for (int at = 0; at < 128; ++at) {
        const int across = at / 8 % 4;
        const float* column = &columns[at / 32][at % 8][across * cellPitch];
        out[length == 128 ? at : at / 4 * 2 + at % 2] +=
            weights.cell[across] * std::inner_product(column, column + cellSide, weights.sample, 0.0F);
    }
    const float squares = std::inner_product(out, out + length, out, 0.0F);
    const float scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
    for (int at = 0; at < length; ++at) out[at] *= scale;
}

template <class Sum>
void describeOne(const DescribeJob<Sum>& job, int index) {
    Keypoint& keypoint = job.keypoints[index];
    const HaarSampler<Sum> sampler(job.sums, keypoint);
    if (job.orient) keypoint.angle = orientationOf(sampler, job.weights);
    if (job.descriptors)
        describe(sampler, axisOf(keypoint.angle), job.weights, job.descriptors.region.samples,
                 job.descriptors.pointer(index, 0));
}

HWY_FLATTEN void describeNarrow(const DescribeJob<std::uint32_t>& job, int index) { describeOne(job, index); }
HWY_FLATTEN void describeWide(const DescribeJob<std::uint64_t>& job, int index) { describeOne(job, index); }

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {

HWY_EXPORT(describeNarrow);
HWY_EXPORT(describeWide);

template <class Sum>
void describeCpu(const DescribeJob<Sum>& job, Stream& stream) {
    // In the order of the image, so that neighbours find each other's sums in the cache.
    std::vector<int> order(job.count);
    std::iota(order.begin(), order.end(), 0);
    const auto place = [&](int index) {
        return std::pair(static_cast<int>(job.keypoints[index].y) / 128, job.keypoints[index].x);
    };
    std::sort(order.begin(), order.end(), [&](int a, int b) { return place(a) < place(b); });
    constexpr int batch = 128;
    parallelFor(divideUp(job.count, batch), [&](int part) {
        stream.cancelToken().throwIfCancelled();
        for (int at = part * batch; at < std::min(job.count, (part + 1) * batch); ++at) {
            if constexpr (sizeof(Sum) == 4) {
                HWY_DYNAMIC_DISPATCH(describeNarrow)(job, order[at]);
            } else {
                HWY_DYNAMIC_DISPATCH(describeWide)(job, order[at]);
            }
        }
    });
}

template void describeCpu(const DescribeJob<std::uint32_t>&, Stream&);
template void describeCpu(const DescribeJob<std::uint64_t>&, Stream&);

}  // namespace burstlens
#endif
