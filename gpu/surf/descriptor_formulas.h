#pragma once

#include "gpu/surf/detector_formulas.h"

namespace burstlens {

/// Bay's scale σ, which spaces the samples, for a keypoint's size.
BURSTLENS_SHARED float sampleSpacing(float size) { return 0.8F / surfSizePerScale * size; }

/// The orientation takes the samples within 6σ, and sums them in a sector that slides by 5°.
inline constexpr int orientationSide = 11;
inline constexpr int angleBins = 72;
inline constexpr int sectorBins = 12;

/// The descriptor takes 24 × 24 samples, in 4 × 4 cells of 9 × 9 that start 5 apart.
inline constexpr int patchSide = 24;
inline constexpr int cellSide = 9;
inline constexpr int cellPitch = 5;

struct SurfWeights {
    float orientation[orientationSide];  ///< A Gaussian of 2σ, along one axis.
    float sample[cellSide];              ///< Of 2.5σ about a cell's centre.
    float cell[4];                       ///< Of 1.5 cells about the keypoint.
};

struct Gradient {
    float x = 0;
    float y = 0;
};

/// Degrees in [0, 360), good to 0.001°. A library's atan2 differs between the devices, and this does not.
BURSTLENS_SHARED float degreesOf(float x, float y) {
    const float least = std::min(std::abs(x), std::abs(y));
    const float most = std::max(std::abs(x), std::abs(y));
    // Measured from 22.5°, the tangent stays under 0.42, where five terms of the series do.
    constexpr float middle = 0.41421356F;
    const float t = most > 0 ? (least - middle * most) / (most + middle * least) : -middle;
    const float u = t * t;
    float angle = 22.5F + 57.29578F * t * (1 - u * (1.0F / 3 - u * (0.2F - u * (1.0F / 7 - u * (1.0F / 9)))));
    angle = least > 0 && angle > 0 ? angle : 0;
    angle = std::abs(y) > std::abs(x) ? 90 - angle : angle;
    angle = x < 0 ? 180 - angle : angle;
    angle = y < 0 ? 360 - angle : angle;
    return angle < 360 ? angle : 0;
}

/// Haar responses around one keypoint.
template <class Sum>
struct HaarSampler {
    View<const Sum> sums;
    int line;
    int sample;
    float y;  ///< After the line and the sample. It keeps its digits anywhere in a large image.
    float x;
    float spacing;

    BURSTLENS_SHARED HaarSampler(View<const Sum> integral, const Keypoint& keypoint)
        : sums(integral),
          line(static_cast<int>(std::floor(keypoint.y))),
          sample(static_cast<int>(std::floor(keypoint.x))),
          y(static_cast<float>(keypoint.y - line)),
          x(static_cast<float>(keypoint.x - sample)),
          spacing(sampleSpacing(keypoint.size)) {}

    /// Half the side of a wavelet that is `sides` spacings wide.
    BURSTLENS_SHARED int half(float sides) const {
        return std::max(1, static_cast<int>(std::rint(sides / 2 * spacing)));
    }

    /// Of the square about the pixel corner, edge or centre that is nearest to (u, v) spacings from the keypoint. Where
    /// its middle cuts a row or column of pixels, that lies between the two halves, and the response is scaled back.
    /// Half pixels give most of what full interpolation would, from 12 sums and not 32.
    BURSTLENS_SHARED Gradient at(float u, float v, int reach) const {
        const int down = static_cast<int>(std::floor(2 * (y + v * spacing) + 1.5F));
        const int across = static_cast<int>(std::floor(2 * (x + u * spacing) + 1.5F));
        const int i = line + (down >> 1);
        const int j = sample + (across >> 1);
        const int gapY = down & 1;
        const int gapX = across & 1;
        if (!sums.region.contains({i - reach, j - reach, 2 * reach + gapY + 1, 2 * reach + gapX + 1})) return {};
        const Sum* upper = sums.pointer(i, j);
        const Sum* lower = upper + gapY * sums.pitch;
        const Sum* top = upper - reach * sums.pitch;
        const Sum* bottom = lower + reach * sums.pitch;
        const int right = reach + gapX;
        const Sum main = bottom[right] - top[-reach];
        const Sum anti = bottom[-reach] - top[right];
        const Sum alongX = main + anti - (bottom[0] - top[0]) - (bottom[gapX] - top[gapX]);
        const Sum alongY = main - anti - (upper[right] - upper[-reach]) - (lower[right] - lower[-reach]);
        const float further = static_cast<float>(reach) / static_cast<float>(reach + 1);
        const float wider = static_cast<float>(2 * reach) / static_cast<float>(2 * reach + 1);
        return {signedValue<Sum>(alongX) * (gapX != 0 ? further : 1) * (gapY != 0 ? wider : 1),
                signedValue<Sum>(alongY) * (gapY != 0 ? further : 1) * (gapX != 0 ? wider : 1)};
    }

    /// One of the orientation's samples, in integers, whose sums do not depend on their order. Returns its bin, or −1.
    BURSTLENS_SHARED int vote(int index, const SurfWeights& weights, int& alongX, int& alongY) const {
        const int v = index / orientationSide - orientationSide / 2;
        const int u = index % orientationSide - orientationSide / 2;
        if (u * u + v * v >= 36) return -1;
        const int reach = half(4);
        const Gradient g = at(static_cast<float>(u), static_cast<float>(v), reach);
        // A sample then stays under 2^24, and the sum of all under 2^31.
        const float weight = weights.orientation[index / orientationSide] *
                             weights.orientation[index % orientationSide] *
                             (128 / (static_cast<float>(reach) * static_cast<float>(reach)));
        alongX = static_cast<int>(g.x * weight);
        alongY = static_cast<int>(g.y * weight);
        return static_cast<int>(degreesOf(g.x, g.y)) / (360 / angleBins);
    }

    /// One of the descriptor's samples, in the axes of the keypoint, whose x is `axis`.
    BURSTLENS_SHARED Gradient patchSample(int row, int column, Gradient axis) const {
        const float v = static_cast<float>(row) - (patchSide - 1) / 2.0F;
        const float u = static_cast<float>(column) - (patchSide - 1) / 2.0F;
        const Gradient g = at(u * axis.x - v * axis.y, u * axis.y + v * axis.x, half(2));
        return {g.x * axis.x + g.y * axis.y, g.y * axis.x - g.x * axis.y};
    }
};

BURSTLENS_SHARED Gradient axisOf(float degrees) {
    const double radians = degrees * (3.14159265358979323846 / 180);
    return {static_cast<float>(std::cos(radians)), static_cast<float>(std::sin(radians))};
}

struct AngleVotes {
    int x[angleBins];
    int y[angleBins];

    BURSTLENS_SHARED Gradient sector(int first) const {
        int alongX = 0;
        int alongY = 0;
        for (int bin = first; bin < first + sectorBins; ++bin) {
            alongX += x[bin < angleBins ? bin : bin - angleBins];
            alongY += y[bin < angleBins ? bin : bin - angleBins];
        }
        return {static_cast<float>(alongX), static_cast<float>(alongY)};
    }
};

/// What a sample adds to its cell along one axis: the response and its magnitude, apart by the other response's sign.
/// The 64-value descriptor adds the two pairs.
BURSTLENS_SHARED void termsOf(float own, float other, float* terms) {
    terms[0] = other >= 0 ? own : 0;
    terms[1] = std::abs(terms[0]);
    terms[2] = own - terms[0];
    terms[3] = std::abs(terms[2]);
}

template <class Sum>
struct DescribeJob {
    View<const Sum> sums;
    Keypoint* keypoints;
    int count;
    bool orient;
    View<float> descriptors;
    SurfWeights weights;
};

template <class Sum>
void describeCpu(const DescribeJob<Sum>& job, Stream& stream);
template <class Sum>
void describeCuda(const DescribeJob<Sum>& job, Stream& stream);

}  // namespace burstlens
