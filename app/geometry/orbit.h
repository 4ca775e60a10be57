#pragma once

#include <array>
#include <vector>

#include "app/engine/grid.h"
#include "app/geometry/instant.h"

namespace burstlens {

/// Earth-fixed, in metres or metres a second.
using Cartesian = std::array<double, 3>;

struct StateVector {
    Instant time;
    Cartesian position{};
};

/// Where a ground point is imaged: at zero Doppler, in seconds from the orbit's epoch, and its slant range in metres.
struct RadarPoint {
    double time = 0;
    double range = 0;
};

/// The secondary's position minus the reference's, each where it sees the point.
struct Baseline {
    double perpendicular = 0;  ///< Positive if the secondary has the larger look angle.
    double parallel = 0;       ///< Positive towards the ground.
    double length = 0;
};

/// A satellite's path, and the zero-Doppler geometry of a radar on it that looks right. Times are seconds from `epoch`.
///
/// The path is one polynomial, fitted to the positions, and the velocity is its derivative. Listed velocities are not
/// used: in Downlink annotation they are up to 23 mm/s off, which interpolation turns into 0.1 line.
class Orbit {
public:
    Orbit() = default;
    /// Throws InvalidArgument unless there are four or more vectors, in order of time.
    Orbit(const std::vector<StateVector>& vectors, Instant epoch);

    bool covers(double from, double to) const { return from >= start_ && to <= stop_; }
    /// Whether there were enough state vectors to follow the path to a millimetre.
    bool hasEnoughVectors() const { return coefficients_.size() >= 6; }
    /// The largest distance from a state vector to the path. Times rounded to a microsecond explain up to 7 mm.
    double misfitMetres() const { return misfitMetres_; }
    double speed(double time) const;

    /// Throws Error if the range does not reach that height.
    GeoPoint toGround(RadarPoint point, double height) const;
    /// None if the state vectors do not pass the point. `near` is where the search starts.
    std::optional<RadarPoint> toRadar(GeoPoint ground, double near) const;

    Baseline baselineTo(const Orbit& secondary, GeoPoint ground, double time, double secondaryTime) const;

    /// The angle in radians between the ellipsoid's normal at a point and its line of sight at that time.
    double incidence(GeoPoint ground, double time) const;

private:
    struct Motion;

    Motion at(double time) const;

    double start_ = 0;
    double stop_ = 0;
    /// Highest power first, in a time that runs from −1 at the start to 1 at the stop.
    std::vector<Cartesian> coefficients_;
    double misfitMetres_ = 0;
};

/// Along a straight line.
double distanceBetween(GeoPoint a, GeoPoint b);

/// The point of the surface that lies over a share of the straight line between two others.
GeoPoint pointBetween(GeoPoint from, GeoPoint to, double share);

/// The same longitude, within 180° of `near`.
double unwrapLongitude(double longitude, double near);

}  // namespace burstlens
