#pragma once

#include <cmath>

#include "gpu/blur/blur.h"

namespace burstlens {

template <class P>
struct PackFormula {
    static constexpr int count = std::extent_v<decltype(P::channel)>;

    View<const float> in[count];
    float lowest;
    float marker;  ///< For the holes of a type without alpha.
    View<P> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        P pixel{};
        bool hole = false;
        for (int i = 0; i < count; ++i) {
            const float value = in[i].at(line, sample);
            hole = hole || std::isnan(value);
            if (i < 3) pixel.channel[i] = static_cast<int>((std::isnan(value) ? marker : value) - lowest);
            if (i == 3) pixel.channel[i] = !hole && value > 0 ? 1 : 0;
        }
        out.at(line, sample) = pixel;
    }
};

template <class P>
struct UnpackFormula {
    View<const P> in;
    int channel;
    View<const float> original;
    float lowest;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float value = static_cast<float>(in.at(line, sample).channel[channel]) + lowest;
        out.at(line, sample) = std::isnan(original.at(line, sample)) ? original.at(line, sample) : value;
    }
};

}  // namespace burstlens
