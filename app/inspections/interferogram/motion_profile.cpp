#include "app/inspections/interferogram/motion_profile.h"

#include <fmt/format.h>

#include <numbers>

#include "app/engine/context.h"
#include "app/engine/grid.h"
#include "app/geometry/places.h"
#include "app/inspections/interferogram/cells.h"

namespace burstlens::inspections {
namespace {

/// A step of half a turn could go either way, and noise carries one that is near it over.
constexpr double largestStep = 2 * std::numbers::pi / 3;

constexpr int mostPointsAcross = 101;
constexpr double mostSteps = 1e6;

/// The points that are read at once, so that a slanting line does not need the whole rectangle around it.
constexpr std::size_t pointsPerRead = 128;

/// One point of the line, in cells.
struct Station {
    double distance = 0;
    Point cell;
    Point across;  ///< One metre, or one pixel, at a right angle to the line.
};

struct StationMean {
    std::complex<double> phasor;
    double coherence = 0;
    double unwrapped = 0;
};

/// The stations that lie in the scene, and the line's length.
std::pair<std::vector<Station>, double> placeStations(const InterferogramCells& cells, Point from, Point to) {
    const Grid grid = cells.grid();
    const PixelSpacing spacing =
        grid.spacing.value_or(PixelSpacing{1.0 * cells.looks.lines, 1.0 * cells.looks.samples});
    const Point step{(to.x - from.x) * spacing.sample, (to.y - from.y) * spacing.line};
    const double flatLength = std::max(1e-9, std::hypot(step.x, step.y));
    const Point across{-step.y / flatLength / spacing.sample, step.x / flatLength / spacing.line};

    const std::optional<GeoPoint> start = grid.locate && grid.find ? grid.locate(from.y, from.x) : std::nullopt;
    const std::optional<GeoPoint> end = start ? grid.locate(to.y, to.x) : std::nullopt;
    const auto distanceTo = [&](GeoPoint place) { return distanceBetween(pointBetween(*start, *start, 0), place); };

    const auto steps = static_cast<int>(
        std::ceil(std::clamp(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)), 1.0, mostSteps)));
    std::vector<Station> stations;
    for (int index = 0; index <= steps; ++index) {
        const double share = 1.0 * index / steps;
        Station station{share * flatLength, {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)}, across};
        if (end) {
            const GeoPoint place = pointBetween(*start, *end, share);
            const Position found = grid.find(place).value_or(Position{-1, -1});
            station = {distanceTo(place), {found.sample, found.line}, across};
        }
        if (cells.filtered->bounds().contains(pixelsAround({station.cell}))) stations.push_back(station);
    }
    return {stations, end ? distanceTo(pointBetween(*start, *end, 1)) : flatLength};
}

/// The cells across the line at a station, about one cell apart.
std::vector<Point> pointsAcross(const Station& station, double width) {
    const double cells = width * std::max(std::abs(station.across.x), std::abs(station.across.y));
    const int count = std::clamp(static_cast<int>(std::lround(cells)), 1, mostPointsAcross);
    std::vector<Point> points;
    for (int index = 0; index < count; ++index) {
        const double aside = width * ((index + 0.5) / count - 0.5);
        points.push_back({station.cell.x + aside * station.across.x, station.cell.y + aside * station.across.y});
    }
    return points;
}

std::vector<StationMean> readStations(const InterferogramCells& cells, std::span<const Station> stations, double width,
                                      Context& context) {
    std::vector<Point> all;
    for (const Station& station : stations) std::ranges::copy(pointsAcross(station, width), std::back_inserter(all));
    const Region region = pixelsAround(all).intersected(cells.filtered->bounds());
    if (region.empty()) return std::vector<StationMean>(stations.size());
    const auto read = [&](const RasterPtr& raster) {
        return raster ? download(raster->read(region, context).view, context.stream()) : Tile();
    };
    const Tile phasors = read(cells.filtered);
    const Tile coherence = read(cells.coherence);
    const Tile unwrapped = read(cells.unwrapped);

    std::vector<StationMean> means;
    for (const Station& station : stations) {
        StationMean& mean = means.emplace_back();
        int count = 0;
        double phases = 0;
        for (const Point& point : pointsAcross(station, width)) {
            const Region cell = pixelsAround({point});
            const CFloat32 z = region.contains(cell) ? phasors.as<CFloat32>().at(cell.line, cell.sample) : CFloat32{};
            if (!isValidPower(power(z))) continue;
            mean.phasor += std::complex<double>(z.re, z.im);
            mean.coherence += cells.coherence ? std::fmax(0, coherence.as<float>().at(cell.line, cell.sample)) : 1;
            if (cells.unwrapped) phases += unwrapped.as<float>().at(cell.line, cell.sample);
            ++count;
        }
        mean.coherence /= std::max(1, count);
        mean.unwrapped = phases / std::max(1, count);
    }
    return means;
}

void unwrapAlong(const std::vector<StationMean>& means, double threshold, double scale, MotionProfile& profile) {
    profile.values.assign(means.size(), noData);
    double phase = 0;
    for (; profile.unwrapped < means.size(); ++profile.unwrapped) {
        const StationMean& here = means[profile.unwrapped];
        const double step =
            profile.unwrapped > 0 ? std::arg(here.phasor * std::conj(means[profile.unwrapped - 1].phasor)) : 0;
        if (std::abs(step) > largestStep) profile.stop = MotionProfile::Stop::AmbiguousStep;
        if (here.coherence < threshold) profile.stop = MotionProfile::Stop::LowCoherence;
        if (here.phasor == 0.0) profile.stop = MotionProfile::Stop::NoData;
        if (profile.stop) return;
        phase += step;
        profile.values[profile.unwrapped] = scale * phase + 0.0;
    }
}

/// The file has counted the turns already, so what lies beyond a gap is known.
void readUnwrapped(const std::vector<StationMean>& means, double threshold, double scale, MotionProfile& profile) {
    std::optional<double> start;
    for (const StationMean& mean : means) {
        const bool isKnown = mean.phasor != 0.0 && mean.coherence >= threshold;
        if (isKnown && !start) start = mean.unwrapped;
        profile.values.push_back(isKnown ? scale * (mean.unwrapped - start.value()) + 0.0 : noData);
    }
    profile.unwrapped = start ? means.size() : 0;
    if (!start && !means.empty())
        profile.stop = means[0].phasor == 0.0 ? MotionProfile::Stop::NoData : MotionProfile::Stop::LowCoherence;
}

}  // namespace

bool MotionProfile::hasGaps() const {
    return std::ranges::any_of(std::span(values).first(unwrapped), [](double value) { return std::isnan(value); });
}

std::optional<std::array<std::size_t, 2>> MotionProfile::extremes() const {
    std::vector<std::size_t> known;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!std::isnan(values[index])) known.push_back(index);
    }
    if (known.size() < 2) return std::nullopt;
    const auto [least, most] = std::ranges::minmax(known, {}, [this](std::size_t index) { return values[index]; });
    return std::array{least, most};
}

std::optional<double> MotionProfile::peakToTrough() const {
    const auto at = extremes();
    return at ? std::optional(values[(*at)[1]] - values[(*at)[0]]) : std::nullopt;
}

std::string MotionProfile::whyStopped() const {
    if (distances.empty()) return "The line lies outside the scene, so there is no profile.";
    if (!stop) return {};
    const std::array causes{"the coherence is under the threshold", "there is no data",
                            "the phase steps by more than a third of a turn, which is ambiguous"};
    const char* cause = causes.at(static_cast<std::size_t>(*stop));
    if (unwrapped == 0) return fmt::format("There is no profile: at the line's start, {}.", cause);
    return fmt::format("The profile stops after {}, where {}.",
                       isInMetres ? fmt::format("{:.2f} km", distances[unwrapped] / 1000)
                                  : fmt::format("{:.0f} pixels", distances[unwrapped]),
                       cause);
}

MotionProfile profileMotion(const InterferogramCells& cells, const std::vector<Point>& line,
                            const InterferogramSettings& settings, Context& context) {
    const auto [stations, length] = placeStations(cells, cells.cellOf(line.at(0)), cells.cellOf(line.at(1)));
    MotionProfile profile{.isInMetres = cells.sceneGrid.spacing.has_value(),
                          .isInCentimetres = cells.centimetresPerRadian.has_value(),
                          .length = length};

    std::vector<StationMean> means;
    for (std::size_t first = 0; first < stations.size(); first += pointsPerRead) {
        const auto some = std::span(stations).subspan(first, std::min(pointsPerRead, stations.size() - first));
        std::ranges::copy(readStations(cells, some, profile.isInMetres ? settings.profileMetres : 0, context),
                          std::back_inserter(means));
    }
    for (const Station& station : stations) profile.distances.push_back(station.distance);
    const auto follow = cells.unwrapped ? readUnwrapped : unwrapAlong;
    follow(means, cells.coherence ? settings.threshold : 0, cells.centimetresPerRadian.value_or(1), profile);

    std::erase_if(means, [](const StationMean& mean) { return mean.phasor == 0.0; });
    if (!cells.coherence || means.empty()) return profile;
    profile.lowestCoherence = std::ranges::min(means, {}, &StationMean::coherence).coherence;

    return profile;
}

}  // namespace burstlens::inspections
