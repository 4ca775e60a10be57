#include "gpu/display/palettes.h"

#include <cmath>
#include <numbers>
#include <vector>

namespace burstlens {
namespace {

struct Oklab {
    double lightness;
    double a;
    double b;
};

Oklab polar(double lightness, double chroma, double hueDegrees) {
    const double hue = hueDegrees * std::numbers::pi / 180;
    return {lightness, chroma * std::cos(hue), chroma * std::sin(hue)};
}

Argb encodeSrgb(double linear) {
    const double v = std::clamp(linear, 0.0, 1.0);
    return static_cast<Argb>(std::lround(255 * (v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055)));
}

/// The matrices define Oklab (Ottosson, 2020).
Argb toArgb(Oklab c) {
    const double l = std::pow(c.lightness + 0.3963377774 * c.a + 0.2158037573 * c.b, 3);
    const double m = std::pow(c.lightness - 0.1055613458 * c.a - 0.0638541728 * c.b, 3);
    const double s = std::pow(c.lightness - 0.0894841775 * c.a - 1.2914855480 * c.b, 3);
    return 0xFF000000U | encodeSrgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s) << 16 |
           encodeSrgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s) << 8 |
           encodeSrgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s);
}

/// 256 colours at equal distances along `path`, a curve from 0 to 1.
template <class Path>
Palette along(Path path) {
    constexpr int points = 2048;
    std::vector<double> distance(points + 1);
    for (int i = 1; i <= points; ++i) {
        const Oklab from = path((i - 1.0) / points);
        const Oklab to = path(1.0 * i / points);
        distance[i] = distance[i - 1] + std::hypot(to.lightness - from.lightness, to.a - from.a, to.b - from.b);
    }
    Palette palette{};
    for (std::size_t i = 0; i < palette.size(); ++i) {
        const double wanted = distance.back() * (static_cast<double>(i) + 0.5) / static_cast<double>(palette.size());
        const auto point = std::lower_bound(distance.begin(), distance.end(), wanted) - distance.begin();
        palette[i] = toArgb(path(static_cast<double>(point) / points));
    }
    return palette;
}

Palette plainGrey() {
    Palette palette{};
    for (Argb level = 0; level < palette.size(); ++level) palette[level] = 0xFF000000U | level * 0x010101U;
    return palette;
}

}  // namespace

const Palette& paletteOf(ColourMap map) {
    static const std::array palettes{
        along([](double t) { return polar(0.27 + 0.66 * t, 0.09 + 0.36 * std::pow(t - 0.44, 2), 305 - 203 * t); }),
        along([](double t) { return polar(0.13 + 0.84 * t, 0.04 + 0.56 * t * (1 - t) + 0.04 * t, 280 + 185 * t); }),
        along([](double t) { return polar(0.1 + 0.9 * t, 0, 0); }),
        along([](double t) { return polar(0.74, 0.125, 360 * t - 30); }),
        along([](double t) {
            const double far = std::abs(2 * t - 1);
            return polar(0.97 - 0.55 * far, 0.15 * far, t < 0.5 ? 258 : 28);
        }),
        plainGrey(),
    };
    return palettes.at(static_cast<std::size_t>(map));
}

}  // namespace burstlens
