#include "app/geometry/swath.h"

#include <cmath>

namespace burstlens {
const RangePolynomial& nearestRecord(const std::vector<RangePolynomial>& records, double time) {
    require(!records.empty(), "a burst needs its FM rate and Doppler centroid");
    return *std::min_element(records.begin(), records.end(), [&](const auto& a, const auto& b) {
        return std::abs(a.time - time) < std::abs(b.time - time);
    });
}

double RangePolynomial::at(double delay) const {
    double value = 0;
    for (auto term = coefficients.rbegin(); term != coefficients.rend(); ++term)
        value = value * (delay - origin) + *term;
    return value;
}

double Profile::at(double place) const {
    const auto after = static_cast<std::size_t>(std::upper_bound(places.begin(), places.end(), place) - places.begin());
    if (after == 0 || after == places.size()) return after == 0 ? values.front() : values.back();
    const double share = (place - places[after - 1]) / (places[after] - places[after - 1]);
    return values[after - 1] + share * (values[after] - values[after - 1]);
}

Burst::Burst(SwathPtr swath, std::size_t index)
    : swath_(std::move(swath)),
      index_(index),
      fmRate_(&nearestRecord(swath_->fmRates, radarPoint(centre()).time)),
      centroid_(&nearestRecord(swath_->dopplerCentroids, radarPoint(centre()).time)),
      steeringDopplerRate_(2 * swath_->orbit.speed(radarPoint(centre()).time) * swath_->steeringRate /
                           swath_->wavelength) {}

Region Burst::stored() const {
    return {static_cast<int>(index_) * swath_->linesPerBurst, 0, swath_->linesPerBurst, swath_->size.samples};
}

LineRange Burst::validLines() const {
    const std::vector<ValidSpan>& valid = annotation().valid;
    const auto holdsAny = [](const ValidSpan& span) { return span.first >= 0; };
    const auto first = static_cast<int>(std::find_if(valid.begin(), valid.end(), holdsAny) - valid.begin());
    const auto end = static_cast<int>(valid.rend() - std::find_if(valid.rbegin(), valid.rend(), holdsAny));
    // A burst with no valid line meets its neighbours where it would have.
    return end > first ? LineRange{first, end} : LineRange{0, size().lines};
}

Instant Burst::start() const {
    return swath_->epoch + std::chrono::nanoseconds(std::llround(annotation().start * 1e9));
}

RadarPoint Burst::radarPoint(Position pixel) const {
    return {annotation().start + pixel.line * swath_->lineInterval, delayOf(pixel.sample) * lightSpeed / 2};
}

Position Burst::pixelOf(RadarPoint point) const {
    return {(point.time - annotation().start) / swath_->lineInterval,
            (2 * point.range / lightSpeed - swath_->nearDelay) * swath_->rangeSamplingRate};
}

std::optional<Position> Burst::toPixel(GeoPoint ground) const {
    const auto point = swath_->orbit.toRadar(ground, radarPoint(centre()).time);
    return point ? std::optional(pixelOf(*point)) : std::nullopt;
}

double Burst::dopplerRate(double sample) const {
    const double ka = fmRate_->at(delayOf(sample));
    return ka * steeringDopplerRate_ / (ka - steeringDopplerRate_);
}

bool Burst::hasOwnDopplerRecords() const {
    const double middle = radarPoint(centre()).time;
    const double half = centre().line * swath_->lineInterval;
    return std::abs(fmRate_->time - middle) <= half && std::abs(centroid_->time - middle) <= half;
}

DopplerRamp Burst::ramp() const {
    // φ/2π = kt·η²/2 + fc·η, with η = line·Δt + η0.
    const auto lag = [&](double sample) { return centroid_->at(delayOf(sample)) / fmRate_->at(delayOf(sample)); };
    const double interval = swath_->lineInterval;
    DopplerRamp ramp;
    for (int sample = 0; sample < size().samples + DopplerRamp::step; sample += DopplerRamp::step) {
        const double kt = dopplerRate(sample);
        const double fc = centroid_->at(delayOf(sample));
        const double eta0 = -centre().line * interval + lag(sample) - lag(0);
        ramp.columns.push_back(
            {kt * interval * interval / 2, (kt * eta0 + fc) * interval, (kt * eta0 / 2 + fc) * eta0});
    }
    return ramp;
}

std::vector<Burst> burstsOf(const std::vector<SwathPtr>& slices) {
    std::vector<Burst> bursts;
    for (const SwathPtr& slice : slices) {
        for (std::size_t index = 0; index < slice->bursts.size(); ++index) bursts.emplace_back(slice, index);
    }
    std::stable_sort(bursts.begin(), bursts.end(),
                     [](const Burst& a, const Burst& b) { return a.start() < b.start(); });
    const auto same = [](const Burst& a, const Burst& b) { return linesBetween(a, b) < a.size().lines / 4; };
    bursts.erase(std::unique(bursts.begin(), bursts.end(), same), bursts.end());
    return bursts;
}

int linesBetween(const Burst& earlier, const Burst& later) {
    return static_cast<int>(std::lround(secondsBetween(earlier.start(), later.start()) / earlier.swath().lineInterval));
}

int overlapLines(const Burst& earlier, const Burst& later) {
    return std::max(0, earlier.validLines().end - linesBetween(earlier, later) - later.validLines().first);
}

double spectralSeparationHz(const Burst& earlier, const Burst& later, double delay) {
    const auto rate = [&](const Burst& burst) {
        return burst.dopplerRate(burst.pixelOf({0, delay * lightSpeed / 2}).sample);
    };
    return (rate(earlier) + rate(later)) / 2 * secondsBetween(earlier.start(), later.start());
}

}  // namespace burstlens
