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

/// These two work on whole words with no branch, which the CPU's compiler vectorises.
template <bool HasAlpha>
struct PackRgba8Formula {
    View<const float> colours[3];
    View<const float> alpha;
    View<std::uint32_t> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        int alphaByte = 1 << 24;
        if constexpr (HasAlpha) alphaByte = alpha.at(line, sample) > 0 ? alphaByte : 0;
        int word = 0;
        for (int colour = 0; colour < 3; ++colour) {
            const float value = colours[colour].at(line, sample);
            alphaByte = value >= 0 ? alphaByte : 0;
            word |= static_cast<int>(value > 0 ? value : 0.0F) << (8 * colour);
        }
        out.at(line, sample) = word | alphaByte;
    }
};

struct UnpackRgba8Formula {
    View<const std::uint32_t> in;
    int shift;
    View<const float> original;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const auto value = static_cast<float>(static_cast<int>(in.at(line, sample) >> shift & 255));
        const float before = original.at(line, sample);
        out.at(line, sample) = std::isnan(before) ? before : value;
    }
};

}  // namespace burstlens
