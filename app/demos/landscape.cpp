#include "app/demos/landscape.h"

#include <array>

#include "app/demos/noise.h"

#include <algorithm>
#include <cmath>

namespace burstlens::demos {
namespace {

/// What the hills do to a radar's picture.
struct Relief {
    double height = 0;  ///< From about −1 to 1.
    double light = 1;   ///< Slopes that face the radar are brighter.
};

/// Ridges are crossed waves. Each is a parabola's two arcs, whose slope is known and needs no sine.
Relief reliefAt(double south, double east) {
    struct Wave {
        double south;
        double east;
        double height;
    };
    constexpr std::array<Wave, 5> waves{
        {{0.045, 0.08, 0.55}, {-0.13, 0.11, 0.3}, {0.19, 0.27, 0.13}, {-0.21, 0.52, 0.055}, {0.83, 0.74, 0.024}}};
    Relief relief;
    for (const Wave& wave : waves) {
        const double turns = wave.south * south + wave.east * east + 0.6 * relief.height;
        const double along = 2 * (turns - static_cast<double>(cellOf(turns))) - 1;
        relief.height += wave.height * 4 * along * (1 - std::abs(along));
        relief.light += 0.5 * wave.height * wave.east * 8 * (1 - 2 * std::abs(along));
    }
    return relief;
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
    const Relief relief = reliefAt(south, east);
    const double phase = 0.5 * east - 0.12 * south + 4.5 * relief.height + 17 / (1 + fromTownSquared / 9);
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
    if (broad + 0.22 * ragged > 0.74) return ground(relief.light * (105 + 25 * ragged), 0.2, phase);
    const Plot field = plotAt(seed + 6, (0.96 * south - 0.28 * east) / 0.62, (0.96 * east + 0.28 * south) / 0.95, 0.04);
    if (field.onEdge) return ground(relief.light * 100, 0.55, phase);
    return ground(relief.light * (58 + 30 * field.brightness), 0.58 + 0.32 * field.stability, phase);
}

}  // namespace burstlens::demos
