#include "app/sar/orbit.h"

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <numbers>

#include "gpu/runtime/errors.h"

namespace burstlens {
namespace {

using Vector = Eigen::Vector3d;

constexpr double equatorRadius = 6378137.0;
constexpr double eccentricitySquared = 6.69437999014e-3;
constexpr double radiansPerDegree = std::numbers::pi / 180;
constexpr int mostNewtonSteps = 30;

double primeVerticalRadius(double sinLatitude) {
    return equatorRadius / std::sqrt(1 - eccentricitySquared * sinLatitude * sinLatitude);
}

Vector toCartesian(GeoPoint point) {
    const double latitude = point.latitude * radiansPerDegree;
    const double longitude = point.longitude * radiansPerDegree;
    const double radius = primeVerticalRadius(std::sin(latitude));
    const double fromAxis = (radius + point.height) * std::cos(latitude);
    return {fromAxis * std::cos(longitude), fromAxis * std::sin(longitude),
            (radius * (1 - eccentricitySquared) + point.height) * std::sin(latitude)};
}

struct Vertical {
    Vector up;
    double height;
};

/// The ellipsoid's normal through a point. Each round gains a factor of e², so five leave under a millimetre.
Vertical verticalOf(const Vector& point) {
    Vertical vertical{point.normalized(), 0};
    for (int round = 0; round < 5; ++round) {
        const double radius = primeVerticalRadius(vertical.up.z());
        const Vector fromAxis = point + Vector(0, 0, eccentricitySquared * radius * vertical.up.z());
        vertical = {fromAxis.normalized(), fromAxis.norm() - radius};
    }
    return vertical;
}

}  // namespace

struct Orbit::Motion {
    Vector position = Vector::Zero();
    Vector velocity = Vector::Zero();
    Vector acceleration = Vector::Zero();
};

Orbit::Orbit(const std::vector<StateVector>& vectors, Instant epoch) {
    require(vectors.size() >= 4, "an orbit needs at least four state vectors");
    for (const StateVector& vector : vectors) {
        times_.push_back(secondsBetween(epoch, vector.time));
        require(times_.size() == 1 || times_.back() > times_[times_.size() - 2],
                "the state vectors are not in order of time");
    }
    for (std::size_t first = 0; first + 4 <= vectors.size(); ++first) {
        // Divided differences with each node twice: between a node and itself, the difference is the velocity.
        Arc arc{};
        for (std::size_t i = 0; i < 8; ++i) {
            arc.nodes[i] = times_[first + i / 2];
            arc.differences[i] = vectors[first + i / 2].position;
        }
        for (std::size_t order = 1; order < 8; ++order) {
            for (std::size_t i = 7; i >= order; --i) {
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    double& value = arc.differences[i][axis];
                    value = order == 1 && i % 2 == 1
                                ? vectors[first + i / 2].velocity[axis]
                                : (value - arc.differences[i - 1][axis]) / (arc.nodes[i] - arc.nodes[i - order]);
                }
            }
        }
        arcs_.push_back(arc);
    }
}

Orbit::Motion Orbit::at(double time) const {
    const auto after = std::upper_bound(times_.begin(), times_.end(), time) - times_.begin();
    const Arc& arc = arcs_[std::clamp<std::ptrdiff_t>(after - 2, 0, std::ssize(arcs_) - 1)];
    Motion motion;
    for (std::size_t i = 8; i-- > 0;) {
        const double step = time - arc.nodes[i];
        motion.acceleration = motion.acceleration * step + 2 * motion.velocity;
        motion.velocity = motion.velocity * step + motion.position;
        motion.position = motion.position * step + Vector(arc.differences[i].data());
    }
    return motion;
}

double Orbit::speed(double time) const { return at(time).velocity.norm(); }

GeoPoint Orbit::toGround(RadarPoint point, double height) const {
    // The points at this range and zero Doppler form a circle. Newton's method finds the look angle on it.
    const Motion motion = at(point.time);
    const Vector along = motion.velocity.normalized();
    const Vector right = along.cross(motion.position).normalized();
    const Vector down = along.cross(right);
    double look = 0.6;
    for (int step = 0; step < mostNewtonSteps; ++step) {
        const double cosine = std::cos(look);
        const double sine = std::sin(look);
        const Vertical vertical = verticalOf(motion.position + point.range * (cosine * down + sine * right));
        const double excess = vertical.height - height;
        if (std::abs(excess) < 1e-5 && sine > 0) {
            const Vector& up = vertical.up;
            return {std::atan2(up.z(), std::hypot(up.x(), up.y())) / radiansPerDegree,
                    std::atan2(up.y(), up.x()) / radiansPerDegree, height};
        }
        look -= excess / (point.range * vertical.up.dot(cosine * right - sine * down));
    }
    throw Error("the orbit and the slant range do not meet the ground");
}

std::optional<RadarPoint> Orbit::toRadar(GeoPoint ground, double near) const {
    const Vector target = toCartesian(ground);
    double time = std::clamp(near, times_.front(), times_.back());
    for (int step = 0; step < mostNewtonSteps; ++step) {
        const Motion motion = at(time);
        const Vector sight = target - motion.position;
        const double change =
            sight.dot(motion.velocity) / (motion.velocity.squaredNorm() - sight.dot(motion.acceleration));
        if (std::abs(change) < 1e-8) return RadarPoint{time + change, sight.norm()};
        time = std::clamp(time + change, times_.front(), times_.back());
    }
    return std::nullopt;
}

Baseline Orbit::baselineTo(const Orbit& secondary, GeoPoint ground, double time, double secondaryTime) const {
    const Motion own = at(time);
    const Vector baseline = secondary.at(secondaryTime).position - own.position;
    const Vector sight = (toCartesian(ground) - own.position).normalized();
    return {baseline.dot(own.velocity.cross(sight).normalized()), baseline.dot(sight), baseline.norm()};
}

double distanceBetween(GeoPoint a, GeoPoint b) { return (toCartesian(a) - toCartesian(b)).norm(); }

double unwrapLongitude(double longitude, double near) { return near + std::remainder(longitude - near, 360.0); }

}  // namespace burstlens
