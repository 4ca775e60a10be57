#pragma once

#include <array>
#include <vector>

#include "app/engine/georeference.h"
#include "app/sar/instant.h"

namespace burstlens {

/// Earth-fixed, in metres or metres a second.
using Cartesian = std::array<double, 3>;

struct StateVector {
    Instant time;
    Cartesian position{};
    Cartesian velocity{};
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

/// A satellite's path by four-point Hermite interpolation, and the zero-Doppler geometry of a radar on it that
/// looks right. Times are seconds from `epoch`.
class Orbit {
public:
    Orbit() = default;
    /// Throws InvalidArgument unless there are four or more vectors, in order of time.
    Orbit(const std::vector<StateVector>& vectors, Instant epoch);

    bool covers(double from, double to) const { return from >= times_.front() && to <= times_.back(); }
    double speed(double time) const;

    /// Throws Error if the range does not reach that height.
    GeoPoint toGround(RadarPoint point, double height) const;
    /// None if the state vectors do not pass the point. `near` is where the search starts.
    std::optional<RadarPoint> toRadar(GeoPoint ground, double near) const;

    Baseline baselineTo(const Orbit& secondary, GeoPoint ground, double time, double secondaryTime) const;

private:
    struct Motion;
    /// A polynomial through four vectors, in Newton's form.
    struct Arc {
        std::array<double, 8> nodes;
        std::array<Cartesian, 8> differences;
    };

    Motion at(double time) const;

    std::vector<double> times_;
    std::vector<Arc> arcs_;
};

/// Along a straight line.
double distanceBetween(GeoPoint a, GeoPoint b);

/// The same longitude, within 180° of `near`.
double unwrapLongitude(double longitude, double near);

}  // namespace burstlens
