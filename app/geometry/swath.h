#pragma once

#include <memory>

#include "app/geometry/orbit.h"
#include "app/geometry/segment_layout.h"
#include "gpu/tops/tops.h"

namespace burstlens {

inline constexpr double lightSpeed = 299792458.0;

/// A polynomial in the two-way delay after `origin`, constant first, that holds around `time`.
struct RangePolynomial {
    double time = 0;
    double origin = 0;
    std::vector<double> coefficients;

    double at(double delay) const;
};

/// A function given at rising places. It is linear between them, and level beyond.
struct Profile {
    std::vector<double> places;
    std::vector<double> values;

    double at(double place) const;
};

/// A point of the product's geolocation grid.
struct GridPoint {
    double time = 0;
    double delay = 0;
    int line = 0;  ///< Among the stacked bursts.
    int sample = 0;
    GeoPoint ground;
};

struct BurstAnnotation {
    double start = 0;              ///< The time of line 0.
    std::vector<ValidSpan> valid;  ///< For each line.
    std::optional<int> id;         ///< ESA's relative burst number. Older products have none.
};

/// The annotation of one swath and polarisation of one product. Times are seconds from `epoch`, and delays are
/// two-way, in seconds.
struct Swath {
    std::string name;
    std::string polarisation;
    Instant epoch;
    Size size;  ///< As stored, with the bursts stacked.
    int linesPerBurst = 0;
    double lineInterval = 0;
    double nearDelay = 0;
    double rangeSamplingRate = 0;
    double wavelength = 0;
    double steeringRate = 0;  ///< In radians a second.
    PixelSpacing spacing;
    Orbit orbit;
    std::string orbitSource;
    /// The orbit is the satellite's own navigation, which is metres off, and not one determined on the ground.
    bool orbitIsDownlinked = false;
    std::vector<BurstAnnotation> bursts;
    std::vector<RangePolynomial> fmRates;
    std::vector<RangePolynomial> dopplerCentroids;
    Profile terrainHeight;  ///< Over time: a coarse average above the ellipsoid.
    std::vector<GridPoint> grid;
};

using SwathPtr = std::shared_ptr<const Swath>;

/// One burst with its geometry and its Doppler ramp. Lines count from its own first.
class Burst {
public:
    Burst(SwathPtr swath, std::size_t index);

    const Swath& swath() const { return *swath_; }
    std::size_t index() const { return index_; }
    const BurstAnnotation& annotation() const { return swath_->bursts[index_]; }
    /// Its lines among the swath's stacked bursts.
    Region stored() const;
    Size size() const { return stored().size(); }
    LineRange validLines() const;
    Position centre() const { return {size().lines / 2.0, size().samples / 2.0}; }
    Instant start() const;

    double delayOf(double sample) const { return swath_->nearDelay + sample / swath_->rangeSamplingRate; }
    RadarPoint radarPoint(Position pixel) const;
    Position pixelOf(RadarPoint point) const;
    GeoPoint toGround(Position pixel, double height) const { return swath_->orbit.toGround(radarPoint(pixel), height); }
    std::optional<Position> toPixel(GeoPoint ground) const;
    double annotatedHeight(double line) const { return swath_->terrainHeight.at(radarPoint({line, 0}).time); }

    /// kt, the rate in Hz/s at which Doppler rises through the burst.
    double dopplerRate(double sample) const;
    double centroidHz(double sample) const { return centroid_->at(delayOf(sample)); }
    DopplerRamp ramp() const;
    /// Whether its FM rate and its Doppler centroid were both annotated for a time within it.
    bool hasOwnDopplerRecords() const;

private:
    SwathPtr swath_;
    std::size_t index_;
    const RangePolynomial* fmRate_;
    const RangePolynomial* centroid_;
    double steeringDopplerRate_;
};

/// The record that was annotated nearest to a time. There is at least one.
const RangePolynomial& nearestRecord(const std::vector<RangePolynomial>& records, double time);

/// The bursts of one date's slices of a swath, in order of time. A burst that two slices hold stands once.
std::vector<Burst> burstsOf(const std::vector<SwathPtr>& slices);

/// The lines from one burst's first to another's, rounded.
int linesBetween(const Burst& earlier, const Burst& later);
/// The number of lines that are valid in both.
int overlapLines(const Burst& earlier, const Burst& later);
/// Δf, at a two-way delay.
double spectralSeparationHz(const Burst& earlier, const Burst& later, double delay);

}  // namespace burstlens
