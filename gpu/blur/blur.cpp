#include "gpu/blur/blur.h"

#include "gpu/blur/formulas.h"
#include "gpu/runtime/dispatch.h"

namespace burstlens {

int BlurOptions::halo() const {
    require(sigma || (radius >= 1 && radius <= largestBlurRadius), "the blur's radius must be from 1 to 6");
    require(!sigma || (*sigma > 0 && *sigma <= largestBlurSigma), "the blur's sigma must be above 0 and at most 100");
    return sigma ? static_cast<int>(std::ceil(4 * *sigma)) : radius;
}

std::vector<float> blurWeights(const BlurOptions& options) {
    const int halo = options.halo();
    std::vector<float> weights(2 * halo + 1);
    for (int tap = 0; tap <= 2 * halo; ++tap) {
        if (options.sigma) {
            // 20 bits at the centre, and under 1 in all, so that no sum of floats overflows.
            const double whole =
                std::round(std::ldexp(std::exp(-0.5 * std::pow((tap - halo) / *options.sigma, 2)), 20));
            weights[tap] = static_cast<float>(std::ldexp(whole, -gaussianWeightBits));
        } else {
            weights[tap] = binomialWeight(halo, tap);
        }
    }
    return weights;
}

template <class P>
void blur(View<const P> in, const BlurOptions& options, View<P> out, Stream& stream) {
    options.halo();
    if (out.region.empty()) return;
    require(in.region.contains(out.region), "the input must cover the region of interest");
    const BlurInput<P> input{in, options.wrap, options.noData.value_or(noData)};
    if constexpr (std::is_same_v<P, Rgba8>) {
        if (!options.sigma) {
            BURSTLENS_DISPATCH(stream, binomialBlur, input, options.radius, out);
            return;
        }
    }
    BURSTLENS_DISPATCH(stream, blur, input, options, out);
}

#define INSTANTIATE(P) template void blur(View<const P>, const BlurOptions&, View<P>, Stream&);
BURSTLENS_BLUR_TYPES(INSTANTIATE)

}  // namespace burstlens
