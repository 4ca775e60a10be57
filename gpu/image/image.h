#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gpu/display/quantity.h"
#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

/// Small operators on real images, in which NaN is no-data.
namespace burstlens {

/// offset + Σ weight·input, for up to three inputs.
struct Mix {
    std::array<float, 3> weights{1, 0, 0};
    float offset = 0;
    /// What a pixel becomes if an input is not finite there.
    float fill = noData;
    bool rounds = false;
    Range limits{-std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};
    /// Moves a result that equals `fill` by 1, or to the next float, so that it is not taken for no-data.
    bool reservesFill = false;
};

/// Inputs without data are left out.
void mix(const std::array<View<const float>, 3>& inputs, const Mix& how, View<float> out, Stream& stream);

/// table[index], or `otherwise` for an index that it does not have, and for no-data.
void lookUp(View<const float> indices, const std::vector<float>& table, float otherwise, View<float> out,
            Stream& stream);

/// A 3 × 3 matrix by rows, on (x, y, 1) with whole numbers at pixel centres.
using Homography = std::array<double, 9>;

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

/// Not finite for a point at or beyond the horizon.
BURSTLENS_SHARED Point transformed(const Homography& h, Point p) {
    const double w = h[6] * p.x + h[7] * p.y + h[8];
    const double scale = w > 0 ? 1 / w : double{noData};
    return {(h[0] * p.x + h[1] * p.y + h[2]) * scale, (h[3] * p.x + h[4] * p.y + h[5]) * scale};
}

enum class Interpolation { Nearest, Bilinear };

/// Each pixel takes the input at the place that `toInput` gives it. Outside the input view it is no-data.
void warp(View<const float> in, const Homography& toInput, Interpolation how, View<float> out, Stream& stream);

/// Whether a pixel's centre is inside a polygon, by the even-odd rule.
BURSTLENS_SHARED bool isInside(const Point* corners, int count, int line, int sample) {
    bool inside = false;
    for (int i = 0; i < count; ++i) {
        const Point a = corners[i];
        const Point b = corners[i + 1 < count ? i + 1 : 0];
        if ((a.y > line) == (b.y > line)) continue;
        const double leftOfEdge = (b.x - a.x) * (line - a.y) - (sample - a.x) * (b.y - a.y);
        inside = inside != (b.y > a.y ? leftOfEdge > 0 : leftOfEdge < 0);
    }
    return inside;
}

/// 1 inside the polygon, and else 0.
void fillPolygon(const std::vector<Point>& corners, View<float> out, Stream& stream);

/// Of the finite values.
struct Moments {
    std::int64_t count = 0;
    std::int64_t zeros = 0;
    double sum = 0;
    double squares = 0;
    float least = std::numeric_limits<float>::infinity();
    float most = -std::numeric_limits<float>::infinity();

    BURSTLENS_SHARED void add(const Moments& other) {
        count += other.count;
        zeros += other.zeros;
        sum += other.sum;
        squares += other.squares;
        least = std::min(least, other.least);
        most = std::max(most, other.most);
    }
    /// These three are 0 without a value.
    double mean() const { return count > 0 ? sum / static_cast<double>(count) : 0; }
    double rms() const { return count > 0 ? std::sqrt(squares / static_cast<double>(count)) : 0; }
    double largestMagnitude() const { return count > 0 ? std::max(std::abs(least), std::abs(most)) : 0; }
};

/// Adds the view line by line, so that strips of whole lines give the bits that one piece gives.
void addMoments(View<const float> values, Moments& total, Stream& stream);

}  // namespace burstlens
