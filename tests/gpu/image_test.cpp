#include "gpu/image/image.h"

#include <random>
#include <span>

#include "gpu/bench/device_array.h"
#include "gpu/matching/matching.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

template <class Make>
Tile made(Region region, Stream& stream, Make make) {
    const Tile out = testing::poisoned(region, SampleType::Float32, stream);
    make(out.as<float>());
    return download(out.view, stream);
}

TEST(image, nearestDescriptorsMatchAPlainSearch) {
    std::mt19937 random(1);
    for (const auto& [queries, candidates, length] :
         {std::tuple(1, 1, 32), std::tuple(70, 333, 128), std::tuple(131, 9, 256)}) {
        // Few different values, so that there are ties.
        const auto some = [&, own = length](int count) {
            std::vector<float> values(static_cast<std::size_t>(count) * own);
            for (float& value : values) value = static_cast<float>(random() % 2);
            return values;
        };
        const std::vector<float> a = some(queries);
        const std::vector<float> b = some(candidates);
        const std::vector<Nearest> nearest =
            nearestDescriptors(DeviceArray(a, {0, 0, queries, length}, stream).view,
                               DeviceArray(b, {0, 0, candidates, length}, stream).view, stream);
        for (int i = 0; i < queries; ++i) {
            std::vector<std::pair<double, int>> distances{{INFINITY, -1}};
            for (int j = 0; j < candidates; ++j) {
                distances.emplace_back(0, j);
                for (int k = 0; k < length; ++k)
                    distances.back().first += std::pow(a[i * length + k] - b[j * length + k], 2);
            }
            std::sort(distances.begin(), distances.end());
            CHECK(nearest[i].index == distances[0].second && nearest[i].best == distances[0].first &&
                  nearest[i].second == distances[1].first);
        }
    }
}

TEST(image, aWarpOfAPlaneIsThePlane) {
    const Tile plane = upload(
        testing::makeTile<float>({5, 7, 60, 80}, [](int y, int x) { return static_cast<float>(2 * x - 3 * y); }).view,
        stream);
    const Homography h{0.9, 0.2, 3, -0.1, 1.1, 8, 1e-3, 0, 1};
    const Tile out = made({0, 0, 70, 100}, stream,
                          [&](View<float> view) { warp(plane.as<float>(), h, Interpolation::Bilinear, view, stream); });
    testing::forPixels(out.view.region, [&](int y, int x) {
        const double u = (0.9 * x + 0.2 * y + 3) / (1e-3 * x + 1);
        const double v = (-0.1 * x + 1.1 * y + 8) / (1e-3 * x + 1);
        if (u >= 7 && u <= 86 && v >= 5 && v <= 64) CHECK_NEAR(out.as<float>().at(y, x), 2 * u - 3 * v, 1e-3);
        if (u < 6.4 || u > 86.6 || v < 4.4 || v > 64.6) CHECK(std::isnan(out.as<float>().at(y, x)));
    });
}

TEST(image, aPolygonHoldsThePixelsWhoseCentresItHolds) {
    const Tile out = made({0, 0, 30, 30}, stream, [&](View<float> view) {
        fillPolygon({{1.5, 2.5}, {22, 2.5}, {1.5, 23}}, view, stream);
    });
    testing::forPixels(out.view.region, [&](int y, int x) {
        CHECK(out.as<float>().at(y, x) == (x >= 2 && y >= 3 && x + y <= 24 ? 1 : 0));
    });
}

TEST(image, aMixRoundsLimitsAndFills) {
    const DeviceArray<float> in({0.2F, 1.3F, 2.6F, 900, noData, INFINITY}, {0, 0, 1, 6}, stream);
    const Tile out = made(in.view.region, stream, [&](View<float> view) {
        mix({in.view, in.view}, {{3, -1}, 0, 0, true, {0, 255}, true}, view, stream);
    });
    CHECK(std::ranges::equal(std::span(out.as<float>().data, 6), std::array{1, 3, 5, 255, 0, 0}));
}

TEST(image, momentsSkipNoDataAndDoNotDependOnStrips) {
    const auto value = [](int y, int x) {
        return (x + y) % 7 == 0 ? noData : static_cast<float>(x % 13 - 4) * 1e3F / static_cast<float>(y + 1);
    };
    const Tile tile = upload(testing::makeTile<float>({0, 0, 41, 1003}, value).view, stream);
    Moments truth;
    testing::forPixels(tile.view.region, [&](int y, int x) {
        if (const float v = value(y, x); !std::isnan(v))
            truth.add({1, v == 0 ? 1 : 0, v, std::pow(double{v}, 2), v, v});
    });
    Moments whole;
    Moments strips;
    addMoments(tile.as<float>(), whole, stream);
    for (const Region strip : {Region{0, 0, 17, 1003}, Region{17, 0, 24, 1003}})
        addMoments(tile.part(strip).as<float>(), strips, stream);
    CHECK(whole.count == truth.count && whole.zeros == truth.zeros && whole.least == -4000 && whole.most == 8000);
    CHECK_NEAR(whole.sum / truth.sum, 1, 1e-12);
    CHECK_NEAR(whole.squares / truth.squares, 1, 1e-12);
    CHECK(strips.sum == whole.sum && strips.squares == whole.squares);
}

}  // namespace
}  // namespace burstlens
