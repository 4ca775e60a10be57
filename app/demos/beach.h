#pragma once

#include <array>
#include <complex>

namespace burstlens::demos {

/// Pebbles on sand, lit from the top left, with a card that has an arrow and three patches of fine stripes. The card
/// lies within 640 × 480 units about the origin, and the beach goes on beyond. One object serves one thread.
class Beach {
public:
    using Place = std::complex<double>;
    using Colour = std::array<double, 3>;

    /// `zoom` is how many pixels one unit takes, and with it how sharp the edges are.
    explicit Beach(double zoom) : zoom_(zoom) {}

    /// In grey levels, which may lie beyond 0 to 255.
    Colour colourAt(Place at);

private:
    struct Pebble {
        Place cell{1e9, 1e9};
        bool exists = false;
        Place centre;
        Place turn;         ///< From the beach's axes to its own.
        double length = 0;  ///< These two are half its axes.
        double width = 0;
        Colour colour{};
        double vein = 0;  ///< Where a white vein crosses it, as a share of its length. It has none beyond ±1.
    };

    static constexpr std::size_t sizes = 8;

    /// The one pebble of a size that may lie there.
    const Pebble& pebbleAt(Place at, std::size_t size);
    void addPebble(const Pebble& pebble, Place at, Colour& colour) const;
    void addCard(Place at, Colour& colour) const;

    double zoom_;
    std::array<Pebble, sizes> last_;  ///< Neighbouring pixels mostly meet the same ones.
};

}  // namespace burstlens::demos
