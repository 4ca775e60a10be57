#include <array>
#include <map>
#include <numeric>
#include <random>

#include "gpu/bench/device_array.h"
#include "gpu/bench/plain_surf.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

using plain::GreyImage;

struct Described {
    std::vector<Keypoint> keypoints;
    std::vector<float> descriptors;
};

/// The image as a part of a larger one, at `place`.
struct OnDevice {
    DeviceArray<float> pixels;
    IntegralImage integral;

    OnDevice(const GreyImage& image, const SurfOptions& options, Stream& stream, Size place = {}, Size whole = {})
        : pixels(image.values, Region::of(image.size).moved(place.lines, place.samples), stream),
          integral(pixels.view, whole == Size{} ? image.size : whole, {},
                   options.largestBox(whole == Size{} ? image.size : whole), stream) {}

    Described describe(KeypointArray found, int length, bool orient, Stream& stream) const {
        const DeviceArray out(std::vector<float>(static_cast<std::size_t>(found.count) * length, 7),
                              {0, 0, found.count, length}, stream);
        describeSurfKeypoints(integral, found, orient, out.view, stream);
        return {found.values(stream), out.values(stream)};
    }
};

Described run(const GreyImage& image, Stream& stream, const SurfOptions& options = {}, int length = 128) {
    const OnDevice on(image, options, stream);
    return on.describe(findSurfKeypoints(on.integral, options, {Region::of(image.size)}, stream), length, true, stream);
}

GreyImage bump(Size size, double x, double y, double sigma, double height) {
    GreyImage image{{}, size};
    testing::forPixels(Region::of(size), [&](int line, int sample) {
        image.values.push_back(static_cast<float>(
            0.5 + height * std::exp(-(std::pow(sample - x, 2) + std::pow(line - y, 2)) / (2 * sigma * sigma))));
    });
    return image;
}

TEST(surf, responsesMatchTheFormula) {
    const GreyImage image = GreyImage::blobs({451, 470}, 2);
    // The second has edges inside the middle pixel, and the third boxes that need 64 bits.
    for (const SurfOptions& options :
         {SurfOptions{}, SurfOptions{2, 3, 1.3F, 3, 1.5F, 2.7F, 1.7F, 0, 1}, SurfOptions{5, 5, 2.3F}}) {
        const OnDevice on(image, options, stream);
        for (int octave = 0; octave < options.octaves; ++octave) {
            for (int interval = 0; interval < options.intervals; ++interval) {
                const Region grid = options.grid(octave, image.size);
                CHECK(!grid.empty());
                const Tile out = testing::poisoned(grid, SampleType::Float32, stream);
                surfResponse(on.integral, options, octave, interval, out.as<float>(), stream);
                const Tile result = download(out.view, stream);
                for (const int row : {grid.line, grid.line + grid.lines / 3, grid.endLine() - 1}) {
                    for (const int column : {grid.sample, grid.sample + grid.samples / 2, grid.endSample() - 1}) {
                        const double truth = image.response(column * options.step(octave), row * options.step(octave),
                                                            options.scale(octave, interval), options);
                        CHECK_NEAR(result.as<float>().at(row, column), truth, 2e-5 * (1 + std::abs(truth)));
                    }
                }
            }
        }
    }
}

TEST(surf, keypointsAreTheFormulasMaximaStrongestFirst) {
    const GreyImage image = GreyImage::blobs({90, 110}, 3);
    const SurfOptions options{.octaves = 1};
    const Region grid = options.grid(0, image.size);
    CHECK(grid ==
          Region::of(image.size).grown({-13, -13}));  // The largest filter reaches 3 × 4.5 from a pixel's centre.
    std::map<std::array<int, 3>, double> responses;
    for (int i = 0; i < 4; ++i)
        testing::forPixels(grid, [&](int y, int x) { responses[{i, y, x}] = image.response(x, y, 1.5 + i, options); });
    std::map<double, std::array<int, 3>, std::greater<>> maxima;
    for (const auto& [place, response] : responses) {
        int below = 0;
        for (int at = 0; at < 27; ++at) {
            const auto other =
                responses.find({place[0] + at / 9 - 1, place[1] + at / 3 % 3 - 1, place[2] + at % 3 - 1});
            below += other != responses.end() && other->second < response ? 1 : 0;
        }
        if (below == 26 && response > 0.1) maxima[response] = place;
    }
    const std::vector<Keypoint> found = run(image, stream, options).keypoints;
    CHECK(found.size() == maxima.size() && found.size() > 5);
    auto keypoint = found.begin();
    for (const auto& [response, place] : maxima) {
        CHECK_NEAR(keypoint->response, response, 1e-4);
        CHECK(std::abs(keypoint->y - place[1]) <= 1 && std::abs(keypoint->x - place[2]) <= 1 &&
              std::abs(keypoint->size / 6 - 1.5 - place[0]) <= 1);
        ++keypoint;
    }
}

TEST(surf, aBlobIsFoundAtItsCentreWithItsSignAndScale) {
    std::vector<double> sizes;
    for (const auto& [x, sigma, height] :
         {std::tuple(150.3, 3.0, 0.4), std::tuple(150.5, 3.0, -0.4), std::tuple(149.2, 6.0, 0.4)}) {
        const Keypoint strongest = run(bump({300, 300}, x, 140.7, sigma, height), stream).keypoints.at(0);
        CHECK_NEAR(strongest.x, x, 0.05 * sigma);
        CHECK_NEAR(strongest.y, 140.7, 0.05 * sigma);
        CHECK(strongest.laplacian == (height > 0 ? -1 : 1));
        sizes.push_back(strongest.size);
    }
    CHECK_NEAR(sizes[2] / sizes[0], 2, 0.15);
}

TEST(surf, anglesAndDescriptorsAreCloseToTheirExactForms) {
    const GreyImage image = GreyImage::blobs({400, 400}, 4);
    for (const int length : {64, 128}) {
        const auto [keypoints, values] = run(image, stream, {}, length);
        int count = 0;
        int sameAngle = 0;
        for (std::size_t index = 0; index < keypoints.size() && count < 40; ++index) {
            const Keypoint& k = keypoints[index];
            if (std::max(std::abs(k.x - 200), std::abs(k.y - 200)) + descriptorHalo(k.size) > 200) continue;
            const std::vector<double> truth = image.descriptor(k, length == 128);
            const float* own = &values[index * length];
            CHECK_NEAR(std::inner_product(own, own + length, own, 0.0), 1, 1e-5);
            CHECK_NEAR(std::inner_product(truth.begin(), truth.end(), own, 0.0), 1, 0.04);
            CHECK(k.angle >= 0 && k.angle < 360);
            sameAngle += std::abs(std::remainder(image.angle(k) - k.angle, 360)) < 10 ? 1 : 0;
            ++count;
        }
        CHECK(count == 40 && sameAngle >= 32);
    }
}

TEST(surf, theAngleOfARampIsItsDirection) {
    for (const double degrees : {0.0, 30.0, 100.0, 200.0, 315.0}) {
        GreyImage ramp{{}, {64, 64}};
        testing::forPixels(Region::of(ramp.size), [&](int y, int x) {
            ramp.values.push_back(static_cast<float>(
                0.5 + ((x - 32) * std::cos(degrees / 57.29578) + (y - 32) * std::sin(degrees / 57.29578)) / 100));
        });
        const Described one =
            OnDevice(ramp, {}, stream).describe(KeypointArray::of({{31.3, 32.4, 15}}, stream), 64, true, stream);
        CHECK_NEAR(std::remainder(one.keypoints[0].angle - degrees, 360), 0, 0.05);
    }
}

TEST(surf, aPatchGivesTheSameBitsAnywhereAndOnEitherDevice) {
    const GreyImage patch = GreyImage::blobs({420, 420}, 5);
    const SurfOptions options{.octaves = 2};
    const Region inner{120, 120, 180, 180};
    const auto at = [&](const GreyImage& image, Size origin, Size place, Stream& on) {
        const OnDevice device(image, options, on, origin, {20000, 20000});
        Described found = device.describe(
            findSurfKeypoints(device.integral, options, {inner.moved(place.lines, place.samples)}, on), 128, true, on);
        for (Keypoint& k : found.keypoints) std::tie(k.x, k.y) = std::pair(k.x - place.samples, k.y - place.lines);
        return found;
    };
    const Described near = at(patch, {}, {}, stream);
    // After so much white, the sums have wrapped many times.
    GreyImage wide{std::vector<float>(std::size_t{420} * 20000, 1), {420, 20000}};
    testing::forPixels(Region::of(patch.size),
                       [&](int y, int x) { wide.values[y * 20000 + 19576 + x] = patch.values[y * 420 + x]; });
    const Described far = at(wide, {19504, 0}, {19504, 19576}, stream);
    CHECK(near.keypoints.size() > 30 && near.keypoints == far.keypoints && near.descriptors == far.descriptors);
    if (!stream.device().isCuda() || !testing::hasCpu()) return;
    Stream cpu(selectDevice("cpu"));
    const Described twin = at(patch, {}, {}, cpu);
    CHECK(twin.keypoints == near.keypoints);
    for (std::size_t index = 0; index < twin.descriptors.size(); ++index)
        CHECK_NEAR(near.descriptors[index], twin.descriptors[index], 1e-5);
}

TEST(surf, theThresholdTheLimitAndTheMaskOnlyFilter) {
    const GreyImage image = GreyImage::blobs({200, 260}, 6);
    const OnDevice on(image, {}, stream);
    const auto find = [&](float threshold, int limit, View<const float> mask = {}) {
        return findSurfKeypoints(on.integral, {}, {Region::of(image.size), threshold, limit, mask}, stream)
            .values(stream);
    };
    const std::vector<Keypoint> all = find(0, 1 << 20);
    CHECK(find(0, 10) == std::vector(all.begin(), all.begin() + 10) &&
          find(all.at(25).response, 99) == std::vector(all.begin(), all.begin() + 25));
    const Tile mask =
        upload(testing::makeTile<float>(Region::of(image.size), [](int, int x) { return x < 120 ? 3.0F : 0.0F; }).view,
               stream);
    std::vector<Keypoint> left = all;
    std::erase_if(left, [](const Keypoint& k) { return k.x > 119.5; });
    CHECK(left.size() > 20 && find(0, 1 << 20, mask.as<float>()) == left);
}

TEST(surf, moreMaximaThanExpectedAreAllFound) {
    GreyImage grid{{}, {400, 400}};
    std::mt19937 random(1);
    testing::forPixels(Region::of(grid.size),
                       [&](int, int) { grid.values.push_back(static_cast<float>(random() % 2)); });
    const SurfOptions options{3, 21, 0.5F};
    const OnDevice on(grid, options, stream);
    const auto count = [&](Region region) { return findSurfKeypoints(on.integral, options, {region}, stream).count; };
    int inStrips = 0;
    for (int line = 0; line < 400; line += 5) inStrips += count({line, 0, 5, 400});
    CHECK_NEAR(count(Region::of(grid.size)), inStrips, 0);
    CHECK(inStrips > grid.size.pixels() / 24 + 1024);
}

TEST(surf, tinyAndFlatImagesHaveNone) {
    for (const Size size : {Size{1, 1}, Size{1, 300}, Size{28, 28}, Size{200, 200}}) {
        const GreyImage flat{std::vector<float>(size.pixels(), 0.7F), size};
        const OnDevice on(flat, {}, stream);
        CHECK(findSurfKeypoints(on.integral, {}, {Region::of(size), 0}, stream).count == 0);
        CHECK(on.describe(KeypointArray::of({{0, 0, 12}}, stream), 64, true, stream).descriptors ==
              std::vector<float>(64));
    }
    CHECK_THROWS(InvalidArgument, SurfOptions{.intervals = 2}.check());
}

}  // namespace
}  // namespace burstlens
