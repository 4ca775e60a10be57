#include "app/demos/image_demo.h"

#include <complex>
#include <numbers>
#include <random>

#include "app/demos/beach.h"
#include "app/engine/source.h"
#include "app/inspections/settings_table.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::demos {
namespace {

using Place = Beach::Place;
using Colour = Beach::Colour;
using std::numbers::pi;

/// The picture's width in the beach's units.
constexpr double beachWidth = 640;

Picture drawn(Place turn, const ImageDemoSettings& settings, unsigned seed) {
    const Size demoSize{settings.width * 3 / 4, settings.width};
    const double pixelsPerUnit = settings.width / beachWidth;
    const Place toBeach = 1.0 / turn;
    const DemoHoles holes = settings.holes;
    const double noise = settings.noise;
    std::array<std::vector<float>, 4> planes;
    planes.fill(std::vector<float>(demoSize.pixels()));
    parallelLines(Region::of(demoSize), [&](int line) {
        std::mt19937 random(seed * demoSize.lines + line);
        std::normal_distribution<double> normal;
        Beach beach(std::abs(turn) * pixelsPerUnit);
        for (int sample = 0; sample < demoSize.samples; ++sample) {
            const Place pixel =
                Place(sample - (demoSize.samples - 1) / 2.0, line - (demoSize.lines - 1) / 2.0) / pixelsPerUnit;
            const bool hole = holes != DemoHoles::None && std::norm(Place(std::remainder(pixel.real(), 128),
                                                                          std::remainder(pixel.imag(), 128))) < 600;
            const Colour colour = hole ? Colour{255, 0, 255} : beach.colourAt(pixel * toBeach);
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
                                    .label = "Rotation",
                                    .help = "Of the second image, clockwise",
                                    .minimum = -180,
                                    .maximum = 180,
                                    .unit = "°"});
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
    table.add(&S::width, {.name = "width",
                          .label = "Width",
                          .help = "Of the images, in pixels. They show the same scene at any width",
                          .minimum = 64,
                          .maximum = 4096,
                          .rounds = true,
                          .unit = "px"});
    return table.defaults();
}

std::array<Picture, 2> imageDemo(const ImageDemoSettings& settings) {
    return {drawn(1, settings, 1), drawn(std::polar(settings.scale, settings.rotationDegrees * pi / 180), settings, 2)};
}

}  // namespace burstlens::demos
