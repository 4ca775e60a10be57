#include "app/geometry/orbit.h"

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <Eigen/QR>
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

GeoPoint pointUnder(const Vector& up, double height) {
    return {std::atan2(up.z(), std::hypot(up.x(), up.y())) / radiansPerDegree,
            std::atan2(up.y(), up.x()) / radiansPerDegree, height};
}

}  // namespace

struct Orbit::Motion {
    Vector position = Vector::Zero();
    Vector velocity = Vector::Zero();
    Vector acceleration = Vector::Zero();
};

Orbit::Orbit(const std::vector<StateVector>& vectors, Instant epoch) {
    require(vectors.size() >= 4, "an orbit needs at least four state vectors");
    require(std::ranges::adjacent_find(vectors, std::greater_equal(), &StateVector::time) == vectors.end(),
            "the state vectors are not in order of time");
    start_ = secondsBetween(epoch, vectors.front().time);
    stop_ = secondsBetween(epoch, vectors.back().time);

    // On precise orbits, degree 5 follows 150 s to 0.2 mm, and degree 6 follows 260 s.
    const Eigen::Index count = std::ssize(vectors);
    const auto degree = std::min(count - 1, static_cast<Eigen::Index>(std::min(5 + (stop_ - start_) / 175, 16.0)));
    Eigen::MatrixXd powers(count, degree + 1);
    Eigen::MatrixXd positions(count, 3);
    for (Eigen::Index row = 0; row < count; ++row) {
        const double time = 2 * (secondsBetween(epoch, vectors[row].time) - start_) / (stop_ - start_) - 1;
        for (Eigen::Index column = 0; column <= degree; ++column) powers(row, column) = std::pow(time, degree - column);
        positions.row(row) = Vector(vectors[row].position.data());
    }
    const Eigen::MatrixXd fit = powers.householderQr().solve(positions);
    for (Eigen::Index row = 0; row <= degree; ++row) coefficients_.push_back({fit(row, 0), fit(row, 1), fit(row, 2)});
    misfitMetres_ = (powers * fit - positions).rowwise().norm().maxCoeff();
}

Orbit::Motion Orbit::at(double time) const {
    const double perSecond = 2 / (stop_ - start_);
    const double scaled = (time - start_) * perSecond - 1;
    Motion motion;
    for (const Cartesian& coefficient : coefficients_) {
        motion.acceleration = motion.acceleration * scaled + 2 * motion.velocity;
        motion.velocity = motion.velocity * scaled + motion.position;
        motion.position = motion.position * scaled + Vector(coefficient.data());
    }
    return {motion.position, motion.velocity * perSecond, motion.acceleration * perSecond * perSecond};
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
        if (std::abs(excess) < 1e-5 && sine > 0) return pointUnder(vertical.up, height);
        look -= excess / (point.range * vertical.up.dot(cosine * right - sine * down));
    }
    throw Error("the orbit and the slant range do not meet the ground");
}

std::optional<RadarPoint> Orbit::toRadar(GeoPoint ground, double near) const {
    const Vector target = toCartesian(ground);
    double time = std::clamp(near, start_, stop_);
    for (int step = 0; step < mostNewtonSteps; ++step) {
        const Motion motion = at(time);
        const Vector sight = target - motion.position;
        const double change =
            sight.dot(motion.velocity) / (motion.velocity.squaredNorm() - sight.dot(motion.acceleration));
        if (std::abs(change) < 1e-8) return RadarPoint{time + change, sight.norm()};
        time = std::clamp(time + change, start_, stop_);
    }
    return std::nullopt;
}

Baseline Orbit::baselineTo(const Orbit& secondary, GeoPoint ground, double time, double secondaryTime) const {
    const Motion own = at(time);
    const Vector baseline = secondary.at(secondaryTime).position - own.position;
    const Vector sight = (toCartesian(ground) - own.position).normalized();
    return {baseline.dot(own.velocity.cross(sight).normalized()), baseline.dot(sight), baseline.norm()};
}

double Orbit::incidence(GeoPoint ground, double time) const {
    const Vector target = toCartesian(ground);
    return std::acos(verticalOf(target).up.dot((at(time).position - target).normalized()));
}

GeoPoint pointBetween(GeoPoint from, GeoPoint to, double share) {
    from.height = to.height = 0;
    return pointUnder(verticalOf((1 - share) * toCartesian(from) + share * toCartesian(to)).up, 0);
}

double distanceBetween(GeoPoint a, GeoPoint b) { return (toCartesian(a) - toCartesian(b)).norm(); }

double unwrapLongitude(double longitude, double near) { return near + std::remainder(longitude - near, 360.0); }

}  // namespace burstlens
