#include "app/inspections/wavelet/opponent_colours.h"

#include "app/engine/image_stages.h"

namespace burstlens::inspections {
namespace {

using ColourRotation = std::array<std::array<float, 3>, 3>;

constexpr ColourRotation opponentsOfPrimaries{{{0.57735027F, 0.57735027F, 0.57735027F},
                                               {0.70710678F, 0, -0.70710678F},
                                               {0.40824829F, -0.81649658F, 0.40824829F}}};

Decomposition rotateColours(const Decomposition& before, bool isBack) {
    if (before.filter != WaveletFilter::Lossy97 || before.valid.size() != 3 || before.form.shown.size() != 3)
        return before;
    Decomposition after = before;
    for (std::size_t plane = 0; plane < 3; ++plane) {
        Mix mix;
        for (std::size_t from = 0; from < 3; ++from)
            mix.weights.at(from) =
                isBack ? opponentsOfPrimaries.at(from).at(plane) : opponentsOfPrimaries.at(plane).at(from);
        if (!before.images.empty()) after.images[plane] = mixed(before.images, mix);
        const auto& planes = before.planes;
        for (std::size_t band = 0; band < before.bands.size(); ++band) {
            if (planes[0][band])
                after.planes[plane][band] = mixed({planes[0][band], planes[1][band], planes[2][band]}, mix);
        }
    }
    return after;
}

}  // namespace

Decomposition toOpponentColours(const Decomposition& primaries) { return rotateColours(primaries, /*isBack=*/false); }
Decomposition toPrimaries(const Decomposition& opponents) { return rotateColours(opponents, /*isBack=*/true); }

}  // namespace burstlens::inspections
