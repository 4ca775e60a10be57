#include "app/demos/beach.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/demos/noise.h"

namespace burstlens::demos {
namespace {

/// Each size has a grid of cells with one pebble at most, turned against the other grids.
constexpr std::array cellSides{11.0, 17.0, 26.0, 37.0, 50.0, 66.0, 88.0, 124.0};
constexpr std::array filledShares{0.5, 0.6, 0.65, 0.65, 0.6, 0.55, 0.5, 0.42};
constexpr std::array<Beach::Colour, 8> stones{{{62, 68, 78},
                                               {104, 118, 134},
                                               {232, 228, 218},
                                               {182, 112, 82},
                                               {198, 164, 126},
                                               {158, 156, 152},
                                               {74, 82, 94},
                                               {134, 142, 150}}};
constexpr double stripePeriod = 2.5;

/// Covers the colour where `depth`, the distance inside an edge in pixels, is positive.
void cover(Beach::Colour& colour, const Beach::Colour& paint, double depth) {
    const double share = std::clamp(depth + 0.5, 0.0, 1.0);
    for (std::size_t channel = 0; channel < colour.size(); ++channel)
        colour[channel] += share * (paint[channel] - colour[channel]);
}

Beach::Colour lit(Beach::Colour colour, double light) {
    for (double& channel : colour) channel *= light;
    return colour;
}

/// The distance inside a rectangle about the origin.
double depthInBox(Beach::Place at, double halfWidth, double halfHeight) {
    return std::min(halfWidth - std::abs(at.real()), halfHeight - std::abs(at.imag()));
}

Beach::Place gridTurn(std::size_t size) {
    static const auto turns = [] {
        std::array<Beach::Place, cellSides.size()> all;
        for (std::size_t index = 0; index < all.size(); ++index)
            all.at(index) = std::polar(1.0, 0.3 + 0.61 * static_cast<double>(index));
        return all;
    }();
    return turns[size];
}

}  // namespace

const Beach::Pebble& Beach::pebbleAt(Place at, std::size_t size) {
    const double side = cellSides[size];
    const Place inGrid = at * gridTurn(size) / side;
    const std::int64_t column = cellOf(inGrid.real());
    const std::int64_t row = cellOf(inGrid.imag());
    const Place cell(static_cast<double>(column), static_cast<double>(row));
    Pebble& pebble = last_[size];
    if (pebble.cell == cell) return pebble;

    const auto chance = [&](std::uint64_t purpose) { return uniform(16 * size + purpose, row, column); };
    const double length = 0.22 + 0.16 * chance(0);
    const double play = 1 - 2.6 * length;  // Its shadow stays in the cell too.
    pebble = {.cell = cell,
              .exists = chance(1) < filledShares[size],
              .centre = (cell + Place(0.5 + play * (chance(2) - 0.5), 0.5 + play * (chance(3) - 0.5))) * side /
                        gridTurn(size),
              .turn = std::polar(1.0, std::numbers::pi * chance(4)),
              .length = side * length,
              .width = side * length * (0.66 + 0.26 * chance(5)),
              .colour = lit(stones.at(static_cast<std::size_t>(chance(6) * stones.size())), 0.9 + 0.2 * chance(7)),
              .vein = 4 * chance(8) - 0.5};
    return pebble;
}

void Beach::addPebble(const Pebble& pebble, Place at, Colour& colour) const {
    const Place apart = at - pebble.centre;
    if (!pebble.exists || std::norm(apart) > 1.7 * pebble.length * pebble.length) return;
    // The pebble is the unit disc in these coordinates, and blunter at one end.
    const auto own = [&](Place offset) {
        const Place turned = offset * pebble.turn;
        const double along = turned.real() / pebble.length;
        return Place(along, turned.imag() / (pebble.width * (1 + 0.12 * along)));
    };
    const double shadow =
        std::clamp((1.14 - std::sqrt(std::norm(own(apart - Place(0.09, 0.12) * pebble.width)))) / 0.3, 0.0, 1.0);
    colour = lit(colour, 1 - 0.5 * shadow * shadow * (3 - 2 * shadow));

    const Place inside = own(apart);
    const double depth = zoom_ * pebble.width * (1 - std::sqrt(std::norm(inside)));
    if (depth < -0.5) return;
    Colour stone = pebble.colour;
    const double fromVein =
        std::abs(inside.real() + 0.5 * inside.imag() + 0.12 * inside.imag() * inside.imag() - pebble.vein);
    if (pebble.vein < 0.6) cover(stone, {226, 222, 214}, 0.5 * zoom_ * pebble.length * (0.03 - fromVein));
    const double dome = std::sqrt(std::max(0.0, 1 - std::norm(inside)));
    const double towardsLight = -(0.6 * apart.real() + 0.8 * apart.imag()) / pebble.length;
    const double mottle = hills(200, at.imag() / 4, at.real() / 4) - 0.5;
    cover(colour, lit(stone, 0.68 + 0.32 * dome + 0.2 * towardsLight + 0.05 * mottle), depth);
}

void Beach::addCard(Place at, Colour& colour) const {
    const Place onCard = at - Place(0, 150);
    colour = lit(colour, 1 - 0.45 * std::clamp(depthInBox(onCard - Place(2, 3), 134, 38) / 8, 0.0, 1.0));
    const double depth = zoom_ * depthInBox(onCard, 130, 34);
    if (depth < -0.5) return;

    Colour card{244, 242, 236};
    const Place onArrow = onCard + Place(96, 0);
    const double head = std::min(0.7 * (onArrow.imag() + 26 - 1.3 * std::abs(onArrow.real())), -onArrow.imag());
    cover(card, {208, 44, 36}, zoom_ * std::max(head, depthInBox(onArrow - Place(0, 10), 7, 16)));
    // Stripes for each wavelet band: upright, level, and chequered.
    for (const int patch : {0, 1, 2}) {
        const Place onPatch = onCard - Place(62.0 * patch - 30, 0);
        const Place phase = onPatch * (2 * std::numbers::pi / stripePeriod);
        const double grey =
            128 + 100 * (patch != 1 ? std::cos(phase.real()) : 1) * (patch != 0 ? std::cos(phase.imag()) : 1);
        cover(card, {grey, grey, grey}, zoom_ * depthInBox(onPatch, 26, 26));
    }
    cover(colour, card, depth);
}

Beach::Colour Beach::colourAt(Place at) {
    const double grain = hills(201, at.imag() / 1.6, at.real() / 1.6) - 0.5;
    const double dampness = hills(202, at.imag() / 70, at.real() / 70) - 0.5;
    Colour colour = lit({208, 192, 162}, 1 + 0.06 * grain + 0.1 * dampness);
    for (std::size_t size = 0; size < sizes; ++size) addPebble(pebbleAt(at, size), at, colour);
    addCard(at, colour);
    return colour;
}

}  // namespace burstlens::demos
