#pragma once

#include "gpu/image/image.h"

namespace burstlens {

BURSTLENS_SHARED bool isFinite(float value) { return std::abs(value) <= 3.4028235e38F; }

template <int Inputs>
struct MixFormula {
    std::array<View<const float>, 3> inputs;
    Mix how;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        float sum = how.offset;
        for (int i = 0; i < Inputs; ++i) sum += how.weights[i] * inputs[i].at(line, sample);
        // Adding 1.5·2^23 leaves no bits for a fraction. Unlike rint, it vectorises on every CPU.
        const float whole = std::abs(sum) < 4194304.0F ? (sum + 12582912.0F) - 12582912.0F : sum;
        const float limited = std::min(std::max(how.rounds ? whole : sum, how.limits.low), how.limits.high);
        const float step = std::max(1.0F, 1.2e-7F * std::abs(limited));  // Above 2^24, adding 1 changes no float.
        const float apart = how.reservesFill && limited == how.fill ? (limited < how.limits.high ? step : -step) : 0.0F;
        out.at(line, sample) = isFinite(sum) ? limited + apart : how.fill;
    }
};

struct LookUpFormula {
    View<const float> indices;
    const float* table;
    float count;
    float otherwise;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float index = indices.at(line, sample);
        out.at(line, sample) = index >= 0 && index < count ? table[static_cast<int>(index)] : otherwise;
    }
};

struct WarpFormula {
    View<const float> in;
    Homography toInput;
    Interpolation how;
    View<float> out;

    BURSTLENS_SHARED float valueAt(Point p) const {
        const Region r = in.region;
        if (!(p.x >= r.sample - 0.5 && p.x < r.endSample() - 0.5 && p.y >= r.line - 0.5 && p.y < r.endLine() - 0.5))
            return noData;
        if (how == Interpolation::Nearest)
            return in.at(static_cast<int>(std::floor(p.y + 0.5)), static_cast<int>(std::floor(p.x + 0.5)));
        const int top = std::max(r.line, static_cast<int>(p.y));
        const int left = std::max(r.sample, static_cast<int>(p.x));
        const auto down = static_cast<float>(p.y - top);
        const auto across = static_cast<float>(p.x - left);
        // A neighbour without weight is not read, so that its no-data does not spread.
        const int bottom = std::min(r.endLine() - 1, top + (down > 0 ? 1 : 0));
        const int right = std::min(r.endSample() - 1, left + (across > 0 ? 1 : 0));
        const float upper = in.at(top, left) + across * (in.at(top, right) - in.at(top, left));
        const float lower = in.at(bottom, left) + across * (in.at(bottom, right) - in.at(bottom, left));
        return upper + down * (lower - upper);
    }

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        out.at(line, sample) = valueAt(transformed(toInput, {static_cast<double>(sample), static_cast<double>(line)}));
    }
};

struct PolygonFormula {
    const Point* corners;
    int count;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        out.at(line, sample) = isInside(corners, count, line, sample) ? 1.0F : 0.0F;
    }
};

/// `lines` is on the host, with an entry for each line.
void lineMomentsCpu(View<const float> values, Moments* lines, Stream& stream);
void lineMomentsCuda(View<const float> values, Moments* lines, Stream& stream);

}  // namespace burstlens
