#include "app/demos/image_demo.h"

#include <complex>
#include <numbers>
#include <random>

#include "app/engine/source.h"
#include "app/inspections/settings_table.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::demos {
namespace {

using Place = std::complex<double>;
using Colour = std::array<double, 3>;

constexpr Size demoSize{480, 640};
using std::numbers::pi;

/// From 0 to 1, the same for the same cell and purpose.
double chance(Place cell, int purpose) {
    auto bits = static_cast<std::uint64_t>(
        static_cast<std::int64_t>(cell.real() * 7919 + cell.imag() * 104729 + purpose * 1e9 + 1e12));
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15;
    return std::ldexp(static_cast<double>(bits >> 40), -24);
}

/// Covers the colour where `depth`, the distance inside an edge in pixels, is positive.
void cover(Colour& colour, const Colour& paint, double depth) {
    for (std::size_t channel = 0; channel < 3; ++channel)
        colour.at(channel) = std::lerp(colour.at(channel), paint.at(channel), std::clamp(depth + 0.5, 0.0, 1.0));
}

/// `at` counts from the centre, and `zoom` is how many pixels one of its units takes.
Colour colourAt(Place at, double zoom) {
    Colour colour{120 + at.real() / 8, 135, 150 - at.imag() / 6};
    for (const int side : {96, 48, 24}) {
        const Place cell(std::floor(at.real() / side), std::floor(at.imag() / side));
        const double radius = side * (0.12 + 0.18 * chance(cell, side));
        const Place apart = at - static_cast<double>(side) * (cell + Place(0.32 + 0.36 * chance(cell, side + 1),
                                                                           0.32 + 0.36 * chance(cell, side + 2)));
        const double reach = chance(cell, side + 3) < 0.6 ? std::sqrt(std::norm(apart))
                                                          : std::max(std::abs(apart.real()), std::abs(apart.imag()));
        if (reach < radius + 2 && chance(cell, side + 4) < 0.6)
            cover(colour, {255 * chance(cell, side + 5), 255 * chance(cell, side + 6), 255 * chance(cell, side + 7)},
                  zoom * (radius - reach));
    }
    // Stripes for each wavelet band: upright, level, and chequered.
    for (const int patch : {-1, 0, 1}) {
        const Place apart = at - Place(150.0 * patch, 150);
        const double depth = zoom * (40 - std::max(std::abs(apart.real()), std::abs(apart.imag())));
        if (depth < -1) continue;
        const double grey = 128 + 100 * (patch != 0 ? std::cos(0.8 * pi * apart.real()) : 1) *
                                      (patch != -1 ? std::cos(0.8 * pi * apart.imag()) : 1);
        cover(colour, {grey, grey, grey}, depth);
    }
    return colour;
}

Picture drawn(Place turn, const ImageDemoSettings& settings, unsigned seed) {
    const DemoHoles holes = settings.holes;
    const double noise = settings.noise;
    std::array<std::vector<float>, 4> planes;
    planes.fill(std::vector<float>(demoSize.pixels()));
    parallelLines(Region::of(demoSize), [&](int line) {
        std::mt19937 random(seed * demoSize.lines + line);
        std::normal_distribution<double> normal;
        for (int sample = 0; sample < demoSize.samples; ++sample) {
            const Place pixel(sample - (demoSize.samples - 1) / 2.0, line - (demoSize.lines - 1) / 2.0);
            const bool hole = holes != DemoHoles::None && std::norm(Place(std::remainder(pixel.real(), 128),
                                                                          std::remainder(pixel.imag(), 128))) < 600;
            const Colour colour = hole ? Colour{255, 0, 255} : colourAt(pixel / turn, std::abs(turn));
            const double grain = noise > 0 ? noise * normal(random) : 0;
            const std::size_t at = static_cast<std::size_t>(line) * demoSize.samples + sample;
            for (std::size_t channel = 0; channel < 3; ++channel)
                planes.at(channel)[at] =
                    static_cast<float>(std::round(std::clamp(colour.at(channel) + grain, 0.0, 255.0)));
            planes[3][at] = hole ? 0 : 255;
        }
    });
    Picture picture{.shown = {0, 1, 2}, .type = StoredType::UInt8, .range = Range{0, 255}};
    for (const char* name : {"red", "green", "blue"})
        picture.bands.push_back({name, hostRaster(std::move(planes.at(picture.bands.size())), demoSize)});
    if (holes == DemoHoles::Transparent) picture.alpha = hostRaster(std::move(planes[3]), demoSize);
    return picture;
}

}  // namespace

inspections::Parameters imageDemoParameters() {
    using S = ImageDemoSettings;
    inspections::SettingsTable<S> table;
    table.add(&S::rotationDegrees, {.name = "rotation",
                                    .label = "Rotation (°)",
                                    .help = "Of the second image, clockwise",
                                    .minimum = -180,
                                    .maximum = 180});
    table.add(&S::scale, {.name = "scale",
                          .label = "Scale",
                          .help = "Of the second image",
                          .minimum = 0.25,
                          .maximum = 4,
                          .decimals = 2});
    table.add(
        &S::noise,
        {.name = "noise", .label = "Noise", .help = "Its deviation in grey levels", .maximum = 60, .decimals = 1});
    table.addChoice(
        &S::holes, {.name = "holes", .label = "Holes", .help = "Magenta discs, which alpha marks as holes or does not"},
        {{"none", DemoHoles::None}, {"transparent", DemoHoles::Transparent}, {"painted", DemoHoles::Painted}});
    return table.defaults();
}

std::array<Picture, 2> imageDemo(const ImageDemoSettings& settings) {
    return {drawn(1, settings, 1), drawn(std::polar(settings.scale, settings.rotationDegrees * pi / 180), settings, 2)};
}

}  // namespace burstlens::demos
