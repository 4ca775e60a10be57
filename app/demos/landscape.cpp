#include "app/demos/landscape.h"

#include <algorithm>
#include <cmath>

namespace burstlens::demos {
namespace {

std::int64_t cellOf(double position) {
    const auto whole = static_cast<std::int64_t>(position);
    return position < static_cast<double>(whole) ? whole - 1 : whole;
}

double uniform(std::uint64_t seed, std::int64_t i, std::int64_t j) {
    return static_cast<double>(randomBits(seed, i, j) >> 40) / (1 << 24);
}

/// Smooth noise from 0 to 1, with features one unit wide.
double hills(std::uint64_t seed, double y, double x) {
    const std::int64_t i = cellOf(y);
    const std::int64_t j = cellOf(x);
    const auto ease = [](double from, double to, double t) { return from + (to - from) * t * t * (3 - 2 * t); };
    const double across = x - static_cast<double>(j);
    return ease(ease(uniform(seed, i, j), uniform(seed, i, j + 1), across),
                ease(uniform(seed, i + 1, j), uniform(seed, i + 1, j + 1), across), y - static_cast<double>(i));
}

/// A grid of plots, turned against the image.
struct Plot {
    double brightness;
    double stability;
    bool onEdge;
};

Plot plotAt(std::uint64_t seed, double along, double across, double edge) {
    const std::int64_t row = cellOf(along);
    across += uniform(seed, row, 0);
    const std::int64_t column = cellOf(across);
    return {uniform(seed + 1, row, column), uniform(seed + 2, row, column),
            std::min(along - static_cast<double>(row), across - static_cast<double>(column)) < edge};
}

Ground ground(double amplitude, double coherence, double phase) {
    return {static_cast<float>(amplitude), static_cast<float>(coherence), static_cast<float>(phase)};
}

}  // namespace

Ground groundAt(double south, double east, std::uint64_t seed) {
    seed *= 16;
    const double fromTownSquared = (south - 8.2) * (south - 8.2) + (east - 7.5) * (east - 7.5);
    const double phase = 0.55 * east - 0.12 * south + 16 / (1 + fromTownSquared / 9);
    const double ragged = hills(seed, south / 0.6, east / 0.6) - 0.5;
    const double broad = hills(seed + 1, south / 2.8, east / 2.8);

    const double river = 3.5 + 0.62 * south + 2.2 * hills(seed + 2, south / 1.9, 0);
    const double fromBaySquared = (south - 22) * (south - 22) + (east - 21) * (east - 21);
    if (std::abs(east - river) < 0.1 + 0.009 * std::min(south, 20.0) || fromBaySquared < 44 + 26 * broad + 6 * ragged) {
        return ground(14, 0, phase);
    }
    if (fromTownSquared < 7.5 + 4 * ragged) {
        const Plot block =
            plotAt(seed + 3, (0.94 * south + 0.34 * east) / 0.26, (0.94 * east - 0.34 * south) / 0.34, 0.16);
        return block.onEdge ? ground(45, 0.7, phase)
                            : ground(170 + 170 * block.brightness, 0.88 + 0.09 * block.stability, phase);
    }
    if (broad + 0.22 * ragged > 0.68) return ground(115 + 25 * ragged, 0.2, phase);
    const Plot field = plotAt(seed + 6, (0.96 * south - 0.28 * east) / 0.62, (0.96 * east + 0.28 * south) / 0.95, 0.04);
    return field.onEdge ? ground(120, 0.45, phase)
                        : ground(40 + 55 * field.brightness, 0.5 + 0.36 * field.stability, phase);
}

}  // namespace burstlens::demos
