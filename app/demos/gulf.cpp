#include "app/demos/gulf.h"

#include "app/demos/noise.h"
#include "app/engine/source.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::demos {

namespace {

constexpr GeoPoint gulfCentre{32.45, -39.93};
constexpr Size gulfPosts{1200, 1500};
constexpr double degreesPerPost = 0.0006;
constexpr double kmPerPostDown = 110.9 * degreesPerPost;
constexpr double kmPerPostAcross = 93.9 * degreesPerPost;
constexpr double gulfNorth = gulfCentre.latitude + degreesPerPost * gulfPosts.lines / 2;
constexpr double gulfWest = gulfCentre.longitude - degreesPerPost * gulfPosts.samples / 2;

/// Kilometres from the centre.
struct Offset {
    double south;
    double east;

    static Offset of(Position post) {
        return {(post.line - gulfPosts.lines / 2.0) * kmPerPostDown,
                (post.sample - gulfPosts.samples / 2.0) * kmPerPostAcross};
    }

    // The fault runs to the east-north-east.
    double alongFault() const { return 0.88 * east - 0.475 * south; }
    double acrossFault() const { return 0.88 * south + 0.475 * east; }
};

/// Ridges upon ridges, from 0 to about 1.
double ridgesAt(Offset at) {
    double sum = 0;
    double weight = 0.55;
    double wavelength = 9;
    for (std::uint64_t octave = 0; octave < 5; ++octave) {
        // Each is turned against the last, which hides the noise's own grid.
        at = {0.8 * at.south + 0.6 * at.east + 3.1, 0.8 * at.east - 0.6 * at.south + 1.7};
        sum += weight * (1 - std::abs(2 * hills(40 + octave, at.south / wavelength, at.east / wavelength) - 1));
        weight *= 0.42;
        wavelength /= 2.1;
    }
    return sum;
}

/// The land rises from a sea in the south-east.
double gulfHeightAt(Offset at) {
    const double inland = 21 - at.acrossFault() + 7 * hills(7, at.south / 8, at.east / 8) - 3.5;
    const double ridges = ridgesAt(at);
    const double rise = std::clamp((inland + 9 * (ridges - 0.65)) / 22, 0.0, 1.0);
    return std::sqrt(rise) * rise * (60 + 900 * ridges);
}

double bell(double along, double across) { return std::exp(-along * along - across * across); }

TerrainPtr makeGulfTerrain() {
    auto terrain = std::make_shared<Terrain>();
    terrain->posts = Tile::onHost(Region::of(gulfPosts), SampleType::Float32);
    std::vector<float> heights(gulfPosts.pixels());
    const View<float> posts = terrain->posts.as<float>();
    parallelLines(posts.region, [&](int line) {
        for (int sample = 0; sample < gulfPosts.samples; ++sample)
            heights[line * gulfPosts.samples + sample] = posts.at(line, sample) =
                static_cast<float>(gulfHeightAt(Offset::of({1.0 * line, 1.0 * sample})));
    });
    terrain->range = {0, std::ranges::max(heights)};
    terrain->raster = hostRaster(std::move(heights), gulfPosts);
    terrain->placesOf = [](const std::vector<GeoPoint>& points) {
        std::vector<Position> places;
        for (const GeoPoint& point : points)
            places.push_back({(gulfNorth - point.latitude) / degreesPerPost - 0.5,
                              (point.longitude - gulfWest) / degreesPerPost - 0.5});
        return places;
    };
    return terrain;
}

}  // namespace

TerrainPtr gulfTerrain() {
    static const TerrainPtr terrain = makeGulfTerrain();
    return terrain;
}

Field gulfDem() {
    // This coordinate system says that the heights are above the ellipsoid.
    return {.raster = gulfTerrain()->raster,
            .grid = {.kind = MapGrid{.transform = {gulfWest, degreesPerPost, 0, gulfNorth, 0, -degreesPerPost},
                                     .crs = "EPSG:4979"}},
            .unit = "m"};
}

GulfGround gulfGroundAt(Position post, double height) {
    if (height < 0.5) return {.amplitude = 16};
    const Offset at = Offset::of(post);
    const double along = at.alongFault();
    const double across = at.acrossFault();
    // The hanging wall sinks, more steeply towards the fault, and the footwall rises a little.
    const double sinking =
        bell(along / 11.5, across / (across < 0 ? 4.6 : 7.5)) - 0.13 * bell(along / 10, (across + 12) / 5);

    const double cover = hills(11, at.south / 1.7, at.east / 1.7) + 0.35 * hills(12, at.south / 0.4, at.east / 0.4);
    const double town = bell((at.south - 9) / 1.3, (at.east + 12) / 1.8);
    GulfGround ground{
        .amplitude = 70 + 40 * cover + 260 * town,
        .coherence = std::max(0.96 - 0.2 * cover, town),
        .sinking = sinking,
        .delay = 1.4 + 1.5 * hills(13, at.south / 14, at.east / 14) * (1 - bell(along / 14, across / 40))};
    // A landslide has laid a slope bare.
    if (bell((at.south + 8) / 0.9, (at.east - 9) / 0.5) + 0.2 * cover > 0.55) {
        ground.coherence = 0;
        ground.amplitudeChange = 0.45;
    }
    ground.coherence = std::min(ground.coherence, 0.97);
    return ground;
}

}  // namespace burstlens::demos
