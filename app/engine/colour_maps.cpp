#include "app/engine/colour_maps.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

namespace burstlens {
namespace {

constexpr int paletteSize = std::tuple_size_v<Palette>;

Palette paletteFromBgr(const cv::Mat3b& colours) {
    Palette palette{};
    for (int level = 0; level < paletteSize; ++level) {
        const cv::Vec3b& bgr = colours(level);
        palette.at(level) = 0xFF000000U | Argb{bgr[2]} << 16 | Argb{bgr[1]} << 8 | Argb{bgr[0]};
    }
    return palette;
}

cv::Mat1b greyLevels() {
    cv::Mat1b levels(paletteSize, 1);
    std::iota(levels.begin(), levels.end(), 0);
    return levels;
}

Palette plainPalette() {
    cv::Mat3b colours;
    cv::cvtColor(greyLevels(), colours, cv::COLOR_GRAY2BGR);
    return paletteFromBgr(colours);
}

Palette openCvPalette(cv::ColormapTypes map) {
    cv::Mat3b colours;
    cv::applyColorMap(greyLevels(), colours, map);
    return paletteFromBgr(colours);
}

/// Samples a path through CIELAB, whose parameter runs from 0 to 1. OpenCV's conversion is not used, because its first
/// call builds tables for about a tenth of a second, which would delay the first frame.
Palette sampleLabPath(cv::Vec3d (*path)(double)) {
    const cv::Vec3d whiteD65(0.95047, 1, 1.08883);
    const cv::Matx33d xyzToLinearBgr(0.0557, -0.2040, 1.0570, -0.9689, 1.8758, 0.0415, 3.2406, -1.5372, -0.4986);
    const auto expand = [](double f) { return f > 6.0 / 29 ? f * f * f : (f - 4.0 / 29) * 108 / 841; };
    const auto encodeSrgb = [](double v) { return v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055; };

    cv::Mat3b colours(paletteSize, 1);
    for (int level = 0; level < paletteSize; ++level) {
        const cv::Vec3d lab = path(level / (paletteSize - 1.0));
        const double f = (lab[0] + 16) / 116;
        const cv::Vec3d xyz = whiteD65.mul({expand(f + lab[1] / 500), expand(f), expand(f - lab[2] / 200)});
        const cv::Vec3d linear = xyzToLinearBgr * xyz;
        for (int channel = 0; channel < 3; ++channel)
            colours(level)[channel] = cv::saturate_cast<uchar>(255 * encodeSrgb(linear[channel]));
    }
    return paletteFromBgr(colours);
}

/// Follows Moreland, "Diverging Color Maps for Scientific Visualization" (2009). Each half is a straight line from a
/// neutral grey to a saturated end in Msh, the polar form of CIELAB. Angles are in radians.
cv::Vec3d coolwarmLab(double position) {
    constexpr double middleMagnitude = 88;
    constexpr double endMagnitude = 80;
    constexpr double endSaturation = 1.08;
    const double endHue = position < 0.5 ? -1.1 : 0.5;

    // The hue turns away from purple towards the middle, which makes up for the colour that fades there.
    const double spin = endSaturation * std::sqrt(middleMagnitude * middleMagnitude - endMagnitude * endMagnitude) /
                        (endMagnitude * std::sin(endSaturation));
    const double middleHue = endHue > -std::numbers::pi / 3 ? endHue + spin : endHue - spin;

    const double outward = std::abs(2 * position - 1);
    const double magnitude = std::lerp(middleMagnitude, endMagnitude, outward);
    const double saturation = endSaturation * outward;
    const double hue = std::lerp(middleHue, endHue, outward);
    const double chroma = magnitude * std::sin(saturation);
    return {magnitude * std::cos(saturation), chroma * std::cos(hue), chroma * std::sin(hue)};
}

cv::Vec3d greyLab(double position) { return {100 * position, 0, 0}; }

struct NamedColourMap {
    ColourMap map;
    std::string_view name;
    std::string_view formerName;  ///< Older workspaces hold this name.
};

constexpr std::array<NamedColourMap, 11> namedColourMaps{{
    {.map = ColourMap::Viridis, .name = "viridis", .formerName = "ocean"},
    {.map = ColourMap::Cividis, .name = "cividis"},
    {.map = ColourMap::Inferno, .name = "inferno", .formerName = "ember"},
    {.map = ColourMap::Magma, .name = "magma"},
    {.map = ColourMap::Plasma, .name = "plasma"},
    {.map = ColourMap::Turbo, .name = "turbo"},
    {.map = ColourMap::Twilight, .name = "twilight", .formerName = "wheel"},
    {.map = ColourMap::Hsv, .name = "hsv"},
    {.map = ColourMap::Coolwarm, .name = "coolwarm", .formerName = "balance"},
    {.map = ColourMap::Grey, .name = "grey"},
    {.map = ColourMap::Plain, .name = "photo"},
}};

}  // namespace

inline namespace standard_colours {

const Palette& paletteOf(ColourMap map) {
    static const std::map<ColourMap, Palette> palettes{
        {ColourMap::Viridis, openCvPalette(cv::COLORMAP_VIRIDIS)},
        {ColourMap::Cividis, openCvPalette(cv::COLORMAP_CIVIDIS)},
        {ColourMap::Inferno, openCvPalette(cv::COLORMAP_INFERNO)},
        {ColourMap::Turbo, openCvPalette(cv::COLORMAP_TURBO)},
        {ColourMap::Twilight, openCvPalette(cv::COLORMAP_TWILIGHT)},
        {ColourMap::Magma, openCvPalette(cv::COLORMAP_MAGMA)},
        {ColourMap::Plasma, openCvPalette(cv::COLORMAP_PLASMA)},
        {ColourMap::Hsv, openCvPalette(cv::COLORMAP_HSV)},
        {ColourMap::Coolwarm, sampleLabPath(coolwarmLab)},
        {ColourMap::Grey, sampleLabPath(greyLab)},
        {ColourMap::Plain, plainPalette()},
    };
    return palettes.at(map);
}

std::string colourMapName(ColourMap map) {
    return std::string(std::ranges::find(namedColourMaps, map, &NamedColourMap::map)->name);
}

std::vector<std::string> colourMapNames() {
    std::vector<std::string> names;
    names.reserve(namedColourMaps.size());
    for (const NamedColourMap& entry : namedColourMaps) names.emplace_back(entry.name);
    return names;
}

std::optional<ColourMap> findColourMap(std::string_view name) {
    if (name.empty()) return std::nullopt;
    for (const NamedColourMap& entry : namedColourMaps) {
        if (name == entry.name || name == entry.formerName) return entry.map;
    }
    return std::nullopt;
}

}  // namespace standard_colours
}  // namespace burstlens
