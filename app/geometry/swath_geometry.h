#pragma once

#include "app/engine/grid.h"
#include "app/geometry/burst_layout.h"
#include "gpu/geocode/geocode.h"

namespace burstlens {

/// One swath of a frame. Its positions are the frame's.
///
/// An even position is what a pixel's would be if no burst and no swath had been moved to a whole line or sample. It
/// follows from time and range alone, so it is smooth over the whole frame.
class SwathGeometry {
public:
    /// `origin` is the frame's first swath.
    SwathGeometry(PlacedSwath swath, const PlacedSwath& origin);

    const PlacedSwath& placed() const { return swath_; }
    const PlacedBurst& burstAt(double line) const { return swath_.layout.bursts[burstIndexAt(line)]; }

    /// A pixel's position in the burst that shows it.
    Position inBurst(Position pixel) const;

    Position toEven(Position pixel) const;
    Position fromEven(Position even) const;

    /// As one of its bursts sees a place. NaN for ground that the orbit does not pass.
    Position evenPositionOf(GeoPoint ground, std::size_t burst) const;

    /// Of the product's geolocation grid.
    double gridHeight(Position even) const;
    Range gridRange() const { return gridRange_; }
    std::vector<double> gridLines() const;

    /// What geocoding needs to know of its bursts, in a scene of that many lines.
    std::vector<BurstLines> burstLines(int sceneLines) const;
    double sampleRounding() const { return sampleRounding_; }

private:
    struct GridRow {
        double line;     ///< An even one.
        Profile height;  ///< Over even samples.
    };

    std::size_t burstIndexAt(double line) const;
    Position evenPositionIn(std::size_t burst, Position own) const;
    void addGridRows(std::size_t burst);

    PlacedSwath swath_;
    std::vector<int> seams_;
    std::vector<double> lineRoundings_;
    double sampleRounding_;
    std::vector<GridRow> rows_;
    Range gridRange_{1e9F, -1e9F};
};

}  // namespace burstlens
