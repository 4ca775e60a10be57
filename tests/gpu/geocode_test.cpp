#include "gpu/geocode/geocode.h"

#include <complex>
#include <numbers>
#include <optional>
#include <random>

#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

using testing::forPixels;
using testing::makeTile;

constexpr Range groundHeights{-100, 900};

/// A map that is turned against the radar image, in which higher ground lies at nearer range.
struct TurnedMap {
    Size size;
    Position centre;  ///< The radar position of the map's middle, at height 0.
    double linesPerPixel = 1;
    double angle = 0.21;

    Position radarOf(double line, double sample, double height) const {
        const double down = (line - size.lines / 2.0) * linesPerPixel;
        const double across = (sample - size.samples / 2.0) * linesPerPixel;
        return {centre.line + std::cos(angle) * down + std::sin(angle) * across + 1e-3 * height,
                centre.sample + 3.4 * (std::cos(angle) * across - std::sin(angle) * down) - 0.02 * height +
                    2e-6 * height * height};
    }

    /// In map pixels: how far a radar offset is from the middle of a map pixel, along the axis on which it is farther.
    double distanceOf(Position offset) const {
        const double across = offset.sample / 3.4;
        return std::max(std::abs(std::cos(angle) * offset.line - std::sin(angle) * across),
                        std::abs(std::sin(angle) * offset.line + std::cos(angle) * across)) /
               linesPerPixel;
    }

    PositionField field() const {
        constexpr Size step{7, 12};
        PositionField field{step, {divideUp(size.lines, step.lines) + 1, divideUp(size.samples, step.samples) + 1}, {}};
        forPixels(Region::of(field.nodes), [&](int row, int column) {
            field.values.push_back({radarOf(row * step.lines, column * step.samples, 0), {1e-3, -0.02}, {0, 2e-6}});
        });
        return field;
    }
};

float hillAt(int line, int sample) { return 400 + 480 * std::sin(0.11F * line) * std::cos(0.07F * sample); }

/// Speckle with a few pixels of no-data.
template <class T>
Tile speckle(Size size) {
    std::mt19937 random(size.lines);
    std::uniform_int_distribution<short> part(-300, 500);
    return makeTile<T>(Region::of(size), [&](int, int) {
        const bool missing = random() % 23 == 0;
        const CInt16 z = missing ? CInt16{0, 0} : CInt16{part(random), part(random)};
        if constexpr (std::is_same_v<T, CInt16>) return z;
        if constexpr (std::is_same_v<T, CFloat32>) return toFloat(z);
        if constexpr (std::is_same_v<T, float>) return missing ? noData : static_cast<float>(z.re);
    });
}

std::optional<std::complex<double>> sampleAt(const Tile& radar, int line, int sample) {
    if (radar.view.type == SampleType::Float32) {
        const float value = radar.as<float>().at(line, sample);
        if (std::isnan(value)) return std::nullopt;
        return value;
    }
    const CFloat32 z = radar.view.type == SampleType::CInt16 ? toFloat(radar.as<CInt16>().at(line, sample))
                                                             : radar.as<CFloat32>().at(line, sample);
    if (z.re == 0 && z.im == 0) return std::nullopt;
    return std::complex<double>(z.re, z.im);
}

double plainAverage(const std::vector<std::optional<std::complex<double>>>& samples, Quantity quantity) {
    std::complex<double> sum;
    double power = 0;
    double count = 0;
    for (const auto& sample : samples) {
        if (!sample) continue;
        sum += *sample;
        power += std::norm(*sample);
        ++count;
    }
    if (count == 0) return noData;
    if (quantity == Quantity::Phase) return std::arg(sum);
    if (quantity == Quantity::Amplitude) return std::sqrt(power / count);
    if (quantity == Quantity::Decibels) return 10 * std::log10(power / count);
    return sum.real() / count;
}

/// The definition, in double. There is no answer where a position is so near an edge that float may decide otherwise.
std::optional<double> plainGeocode(const Tile& radar, Quantity quantity, const TurnedMap& map, const Geocoding& plan,
                                   Position centre) {
    constexpr double doubt = 1e-3;
    const auto nearHalf = [](double value) { return std::abs(value - std::floor(value) - 0.5) < doubt; };
    Region burst{0, 0, 0, plan.samples};
    double offset = 0;
    for (const BurstLines& lines : plan.bursts) {
        burst = burst.withLines(burst.endLine(), lines.end);
        offset = lines.offset;
        if (nearHalf(centre.line + offset) || nearHalf(centre.sample)) return std::nullopt;
        if (centre.line + offset < lines.end - 0.5) break;
    }
    centre.line += offset;
    const Region nearest{static_cast<int>(std::lround(centre.line)), static_cast<int>(std::lround(centre.sample)), 1,
                         1};
    if (!plan.image().contains(nearest)) return noData;

    std::vector<std::optional<std::complex<double>>> under;
    bool doubtful = false;
    const int reach = static_cast<int>(map.linesPerPixel) + 2;
    forPixels(nearest.grown({reach, 4 * reach}).intersected(burst), [&](int line, int sample) {
        const double distance = map.distanceOf({line - centre.line, sample - centre.sample});
        doubtful |= std::abs(distance - 0.5) * map.linesPerPixel < doubt;
        if (distance < 0.5) under.push_back(sampleAt(radar, line, sample));
    });
    if (doubtful) return std::nullopt;
    if (under.empty()) under.push_back(sampleAt(radar, std::max(nearest.line, burst.line), nearest.sample));
    return plainAverage(under, quantity);
}

/// Gives the operator no more of the radar image than it asks for.
Tile geocodeRegion(const Tile& radar, Quantity quantity, const Geocoding& plan, Region region, Stream& stream) {
    const Region reach = geocodingReach(plan, region);
    const Tile part = reach.empty() ? Tile::empty(radar.view.type) : upload(radar.view.part(reach), stream);
    const Tile heights = upload(makeTile<float>(region, hillAt).view, stream);
    const Tile out = testing::poisoned(region, SampleType::Float32, stream);
    geocode(part.view, quantity, plan, heights.as<float>(), out.as<float>(), stream);
    return download(out.view, stream);
}

/// Returns how many pixels with data were compared.
int compareWithPlain(const Tile& radar, Quantity quantity, const TurnedMap& map, const Geocoding& plan,
                     Stream& stream) {
    const Tile out = geocodeRegion(radar, quantity, plan, Region::of(map.size), stream);
    int compared = 0;
    forPixels(Region::of(map.size), [&](int line, int sample) {
        const auto expected = plainGeocode(radar, quantity, map, plan, map.radarOf(line, sample, hillAt(line, sample)));
        if (!expected) return;
        const double actual = out.as<float>().at(line, sample);
        CHECK(std::isnan(actual) == std::isnan(*expected));
        if (std::isnan(actual)) return;
        const double error = actual - *expected;
        CHECK_NEAR(quantity == Quantity::Phase ? std::remainder(error, 2 * std::numbers::pi) : error, 0, 2e-3);
        ++compared;
    });
    return compared;
}

Geocoding threeBursts(const TurnedMap& map) {
    return {
        .field = map.field(), .heights = groundHeights, .bursts = {{40, 0}, {77, 0.4F}, {120, -0.1F}}, .samples = 300};
}

TEST(geocode, matchesThePlainFormulaAtEveryZoom) {
    const Size size{120, 300};
    const std::vector<std::pair<Tile, Quantity>> inputs{{speckle<float>(size), Quantity::Value},
                                                        {speckle<CInt16>(size), Quantity::Amplitude},
                                                        {speckle<CInt16>(size), Quantity::Decibels},
                                                        {speckle<CFloat32>(size), Quantity::Phase}};
    for (const TurnedMap& map : {TurnedMap{{90, 70}, {41, 150}, 0.13}, TurnedMap{{150, 131}, {60, 150}, 1},
                                 TurnedMap{{33, 29}, {60, 150}, 5.3, 2.9}, TurnedMap{{70, 60}, {60.3, 150.1}, 2, 0}}) {
        for (const auto& [radar, quantity] : inputs)
            CHECK(compareWithPlain(radar, quantity, map, threeBursts(map), stream) > 250);
    }
}

TEST(geocode, takesEverySizeFromOnePixel) {
    for (const Size image : {Size{1, 1}, Size{1, 9}, Size{5, 1}, Size{3, 4}}) {
        const Tile radar =
            makeTile<float>(Region::of(image), [](int line, int sample) { return 1.0F + line + sample; });
        for (const Size size : {Size{1, 1}, Size{1, 13}, Size{8, 1}, Size{7, 12}}) {
            // The map's first pixel lies on the image's first.
            TurnedMap map{size, {}, 0.7};
            const Position first = map.radarOf(0, 0, hillAt(0, 0));
            map.centre = {0.1 - first.line, 0.2 - first.sample};
            const Geocoding plan{map.field(), groundHeights, {{image.lines, 0}}, image.samples};
            CHECK(compareWithPlain(radar, Quantity::Value, map, plan, stream) >= 1);
        }
    }
}

TEST(geocode, neverAveragesAcrossAJoin) {
    const TurnedMap map{{40, 30}, {60, 150}, 4};
    const Tile radar =
        makeTile<float>({0, 0, 120, 300}, [](int line, int) { return line >= 40 && line < 77 ? 8.0F : 2.0F; });
    const Tile out = geocodeRegion(radar, Quantity::Value, threeBursts(map), Region::of(map.size), stream);
    int inMiddleBurst = 0;
    forPixels(out.view.region, [&](int line, int sample) {
        const float value = out.as<float>().at(line, sample);
        CHECK(std::isnan(value) || value == 2 || value == 8);
        inMiddleBurst += value == 8 ? 1 : 0;
    });
    CHECK(inMiddleBurst > 150);
}

TEST(geocode, regionsHaveTheBitsOfTheWhole) {
    const Tile radar = speckle<CFloat32>({120, 300});
    for (const double linesPerPixel : {0.3, 1.0, 3.1}) {
        const TurnedMap map{{83, 101}, {60, 150}, linesPerPixel};
        const Geocoding plan = threeBursts(map);
        const Tile whole = geocodeRegion(radar, Quantity::Phase, plan, Region::of(map.size), stream);
        for (const Region part : {Region{0, 0, 1, 101}, Region{30, 0, 19, 101}, Region{41, 47, 1, 1},
                                  Region{5, 59, 78, 3}, Region{82, 100, 1, 1}})
            CHECK(testing::sameBits(geocodeRegion(radar, Quantity::Phase, plan, part, stream).view, whole.view));
    }
}

TEST(geocode, unsolvedNodesGiveNoDataAndBadPlansAreRefused) {
    const TurnedMap map{{28, 36}, {60, 150}, 1};
    const Tile radar = makeTile<float>({0, 0, 120, 300}, [](int, int) { return 1.0F; });
    Geocoding plan = threeBursts(map);
    plan.field.values[0].flat = {noData, noData};
    const Tile out = geocodeRegion(radar, Quantity::Value, plan, Region::of(map.size), stream);
    forPixels(out.view.region, [&](int line, int sample) {
        CHECK(std::isnan(out.as<float>().at(line, sample)) == (line < 7 && sample < 12));
    });
    CHECK(geocodingReach(plan, {0, 0, 7, 12}).empty());
    CHECK_THROWS(InvalidArgument, geocodingReach(plan, {0, 0, 29, 36}));
    const Tile onDevice = upload(out.view, stream);
    CHECK_THROWS(InvalidArgument,
                 geocode(onDevice.view, Quantity::Value, plan, onDevice.as<float>(), onDevice.as<float>(), stream));
    plan.bursts.clear();
    CHECK_THROWS(InvalidArgument, geocodingReach(plan, {0, 0, 1, 1}));
}

TEST(geocode, heightsLieOnThePosts) {
    // The posts are a plane, so that their bilinear surface is known. The map runs past them, where it is level.
    const auto plane = [](double line, double sample) {
        return 10 + 3 * std::clamp(line, 0.0, 59.0) + 3.5 * std::clamp(sample, 0.0, 199.0);
    };
    const TurnedMap map{{90, 75}, {30, 100}, 1};
    const HeightModel model{
        map.field(),
        makeTile<float>({0, 0, 60, 200}, [&](int line, int sample) { return static_cast<float>(plane(line, sample)); }),
        groundHeights};
    const auto heightsOf = [&](Region region) {
        const Tile out = testing::poisoned(region, SampleType::Float32, stream);
        mapHeights(model, out.as<float>(), stream);
        return download(out.view, stream);
    };
    const Tile whole = heightsOf(Region::of(map.size));
    forPixels(whole.view.region, [&](int line, int sample) {
        const double height = whole.as<float>().at(line, sample);
        const Position place = map.radarOf(line, sample, height);
        CHECK_NEAR(height, plane(place.line, place.sample), 0.05);
    });
    for (const Region part : {Region{0, 0, 1, 1}, Region{89, 74, 1, 1}, Region{40, 0, 9, 75}, Region{3, 30, 80, 2}})
        CHECK(testing::sameBits(heightsOf(part).view, whole.view));
}

}  // namespace
}  // namespace burstlens
