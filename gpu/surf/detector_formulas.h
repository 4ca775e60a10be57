#pragma once

#include <type_traits>

#include "gpu/surf/surf.h"

/// Both twins are compiled without fused multiply-adds, so that they find the same maxima, bit for bit.
namespace burstlens {

inline constexpr float whiteLevel = 65535;

struct GreyLevels {
    float low;
    float levelsPerUnit;
    float fill;

    BURSTLENS_SHARED std::uint32_t operator()(float value) const {
        const float level = ((std::abs(value) <= 3.4028235e38F ? value : fill) - low) * levelsPerUnit + 0.5F;
        return static_cast<int>(level > 0 ? (level < whiteLevel ? level : whiteLevel) : 0);
    }
};

template <class Sum>
BURSTLENS_SHARED float signedValue(Sum sum) {
    return static_cast<float>(static_cast<std::make_signed_t<Sum>>(sum));
}

/// The three filters of one scale. An edge that cuts a pixel blends the two whole edges beside it, so each filter
/// is a weighted sum of whole boxes about the sample. A box is four offsets into the sums: its corners at the lower
/// right, lower left, upper right and upper left.
struct HessianFilter {
    int lobes[2][8][4];  ///< Of Dxx and Dyy.
    float lobeWeights[8];
    /// Of Dxy, down and across: its inner edge, the next, its outer edge, the next.
    int squares[4][4][4];
    float squareWeights[3];
    float crossWeight;

    /// `at` points to a sample's place in the sums, or stands for several such pointers.
    template <class Pointer>
    BURSTLENS_SHARED auto second(Pointer at, int axis) const {
        decltype(signedValue(at[0])) total{};
        BURSTLENS_UNROLL
        for (int box = 0; box < 8; ++box) {
            const int* corner = lobes[axis][box];
            total =
                total + lobeWeights[box] * signedValue(at[corner[0]] - at[corner[1]] - at[corner[2]] + at[corner[3]]);
        }
        return total;
    }

    /// The four squares' signs leave every corner with a plus. Differences between edges are taken in integers, where
    /// the wrapping cancels: the squares between the whole edges, and the one pixel more at each edge.
    template <class Pointer>
    BURSTLENS_SHARED auto cross(Pointer at) const {
        using Sum = decltype(at[0] + at[0]);
        Sum bands[4][3];
        BURSTLENS_UNROLL
        for (int i = 0; i < 4; ++i) {
            Sum edge[4];
            BURSTLENS_UNROLL
            for (int j = 0; j < 4; ++j) {
                const int* corner = squares[i][j];
                edge[j] = at[corner[0]] + at[corner[1]] + at[corner[2]] + at[corner[3]];
            }
            bands[i][0] = edge[2] - edge[0];
            bands[i][1] = edge[1] - edge[0];
            bands[i][2] = edge[3] - edge[2];
        }
        decltype(signedValue(at[0])) total{};
        BURSTLENS_UNROLL
        for (int j = 0; j < 3; ++j) {
            total = total + squareWeights[j] * (signedValue(bands[2][j] - bands[0][j]) +
                                                squareWeights[1] * signedValue(bands[1][j] - bands[0][j]) +
                                                squareWeights[2] * signedValue(bands[3][j] - bands[2][j]));
        }
        return total;
    }

    template <class Pointer>
    BURSTLENS_SHARED auto response(Pointer at) const {
        const auto dxy = cross(at);
        return second(at, 0) * second(at, 1) - crossWeight * dxy * dxy;
    }
};

/// The sums with the columns of each line sorted by their remainder in an octave's step. Neighbouring samples then
/// read neighbouring memory at any step.
template <class Sum>
struct SteppedSums {
    View<const Sum> view;  ///< Its samples count steps. A line holds `step` runs of them.
    int step = 1;

    BURSTLENS_SHARED const Sum* at(int row, int column) const { return view.pointer(row * step, column); }
};

template <class Sum>
struct SortColumnsFormula {
    View<const Sum> in;
    int step;
    View<Sum> out;

    BURSTLENS_SHARED void operator()(int line, int column) const {
        for (int phase = 0; phase < step; ++phase) {
            const int sample = column * step + phase;
            const bool inside = sample >= in.region.sample && sample < in.region.endSample();
            out.pointer(line, column)[phase * out.region.samples] = inside ? in.at(line, sample) : 0;
        }
    }
};

/// The responses of an octave's intervals, one after the other.
struct ResponseStack {
    View<float> first;
    std::int64_t stride = 0;

    BURSTLENS_SHARED float* pointer(int interval, int row, int column) const {
        return first.pointer(row, column) + interval * stride;
    }
};

/// All that turns an octave's responses into keypoints.
template <class Sum>
struct OctaveSearch {
    SteppedSums<Sum> sums;
    const HessianFilter* filters;  ///< One for each interval, on the device.
    int intervals;
    int octave;
    float firstScale;
    float scaleStep;
    Region candidates;  ///< In steps. The grid holds their neighbours.
    float threshold;
    View<const float> mask;

    /// Of equal neighbours the first wins, so that a blob that lies between two samples is found once.
    BURSTLENS_SHARED bool isMaximum(const ResponseStack& stack, const float* at) const {
        for (int i = 0; i < 27; ++i) {
            const int place = (i + 9) % 27;  // Its own interval first, which rules out most.
            const float other =
                at[(place / 9 - 1) * stack.stride + (place / 3 % 3 - 1) * stack.first.pitch + place % 3 - 1];
            if (place < 13 ? other >= *at : other > *at) return false;
        }
        return true;
    }

    /// The peak of the quadratic through the neighbours, in steps along x, y and scale. Where that lies beyond them, as
    /// on a slanting ridge, each axis gets its own parabola.
    BURSTLENS_SHARED void refine(const ResponseStack& stack, const float* at, float (&offset)[3]) const {
        const std::int64_t along[3]{1, stack.first.pitch, stack.stride};
        float slope[3];
        float curve[3];
        float mixed[3];  // Of the two other axes.
        for (int i = 0; i < 3; ++i) {
            const std::int64_t u = along[(i + 1) % 3];
            const std::int64_t v = along[(i + 2) % 3];
            slope[i] = (at[along[i]] - at[-along[i]]) / (2 * *at);
            curve[i] = ((at[along[i]] - *at) + (at[-along[i]] - *at)) / *at;
            mixed[i] = ((at[u + v] - at[u - v]) - (at[v - u] - at[-u - v])) / (4 * *at);
        }
        float determinant = 0;
        for (int i = 0; i < 3; ++i) {
            const int j = (i + 1) % 3;
            const int k = (i + 2) % 3;
            const float ii = curve[j] * curve[k] - mixed[i] * mixed[i];
            const float ij = mixed[i] * mixed[j] - mixed[k] * curve[k];
            const float ik = mixed[i] * mixed[k] - mixed[j] * curve[j];
            offset[i] = -(ii * slope[i] + ij * slope[j] + ik * slope[k]);
            determinant = curve[i] * ii + mixed[k] * ij + mixed[j] * ik;
        }
        bool near = true;
        for (float& part : offset) near = std::abs(part /= determinant) <= 1 && near;
        for (int i = 0; i < 3 && !near; ++i) offset[i] = -slope[i] / curve[i];
    }

    BURSTLENS_SHARED bool isInMask(int line, int sample, float x, float y, float scale) const {
        const auto share = [scale](int pixel, float centre) {
            const float from = std::max(static_cast<float>(pixel) - 0.5F, centre - scale / 2);
            return std::max(0.0F, std::min(static_cast<float>(pixel) + 0.5F, centre + scale / 2) - from);
        };
        const int reach = static_cast<int>(scale / 2) + 2;
        float balance = 0;
        for (int i = static_cast<int>(y) - reach; i <= static_cast<int>(y) + reach; ++i) {
            for (int j = static_cast<int>(x) - reach; j <= static_cast<int>(x) + reach; ++j) {
                const bool inside = mask.region.contains(line + i, sample + j) && mask.at(line + i, sample + j) > 0;
                balance += (inside ? 1.0F : -1.0F) * share(i, y) * share(j, x);
            }
        }
        return balance >= 0;
    }

    /// For a maximum. False if the mask drops it.
    BURSTLENS_SHARED bool makeKeypoint(const ResponseStack& stack, int interval, int row, int column,
                                       Keypoint& out) const {
        const float* at = stack.pointer(interval, row, column);
        float offset[3];
        refine(stack, at, offset);
        // In 4096ths of a pixel, which a double adds exactly to any position.
        const float x = std::rint(offset[0] * static_cast<float>(4096 * sums.step)) / 4096;
        const float y = std::rint(offset[1] * static_cast<float>(4096 * sums.step)) / 4096;
        const float scale = firstScale + (static_cast<float>(interval) + offset[2]) * scaleStep;
        if (mask && !isInMask(row * sums.step, column * sums.step, x, y, scale)) return false;
        // Dxx and Dyy have one sign wherever the response is positive.
        const bool dark = filters[interval].second(sums.at(row, column), 0) > 0;
        out = {column * sums.step + static_cast<double>(x),
               row * sums.step + static_cast<double>(y),
               surfSizePerScale * scale,
               0,
               *at,
               static_cast<std::int16_t>(octave),
               static_cast<std::int16_t>(dark ? 1 : -1)};
        return true;
    }
};

/// An octave's search, with what it points to.
template <class Sum>
struct OctavePlan {
    OctaveSearch<Sum> search;
    std::vector<HessianFilter> filters;
    Buffer sortedSums;
    Buffer deviceFilters;
};

#define BURSTLENS_SURF_TWINS(Device)                                                                           \
    template <class Sum>                                                                                       \
    void integrate##Device(View<const float> in, GreyLevels levels, View<Sum> out, Stream& stream);            \
    template <class Sum>                                                                                       \
    void respond##Device(SteppedSums<Sum> sums, const HessianFilter& filter, View<float> out, Stream& stream); \
    template <class Sum>                                                                                       \
    void findMaxima##Device(const std::vector<OctavePlan<Sum>>& plans, int limit, KeypointArray& out, Stream& stream);

BURSTLENS_SURF_TWINS(Cpu)
BURSTLENS_SURF_TWINS(Cuda)

/// Instantiates one device's detector.
#define BURSTLENS_SURF_DETECTOR(Device, Sum)                                                     \
    template void integrate##Device(View<const float>, GreyLevels, View<Sum>, Stream&);          \
    template void respond##Device(SteppedSums<Sum>, const HessianFilter&, View<float>, Stream&); \
    template void findMaxima##Device(const std::vector<OctavePlan<Sum>>&, int, KeypointArray&, Stream&);

}  // namespace burstlens
