#include "gpu/bench/plain_surf.h"

#include <complex>
#include <numbers>
#include <numeric>
#include <random>

namespace burstlens::plain {
namespace {

using Vector = std::complex<double>;

constexpr double degree = std::numbers::pi / 180;

double gaussian(double squaredDistance, double sigma) { return std::exp(-squaredDistance / (2 * sigma * sigma)); }

Vector haar(const GreyImage& image, Vector at, double half) {
    const double x = at.real();
    const double y = at.imag();
    return {image.box(x + half / 2, y, half / 2, half) - image.box(x - half / 2, y, half / 2, half),
            image.box(x, y + half / 2, half, half / 2) - image.box(x, y - half / 2, half, half / 2)};
}

}  // namespace

GreyImage GreyImage::blobs(Size size, unsigned seed) {
    std::mt19937 random(seed);
    const auto uniform = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
    GreyImage image{std::vector<float>(size.pixels(), 0.5F), size};
    for (std::int64_t blob = 0; blob < size.pixels() / 200; ++blob) {
        const double x = uniform() * size.samples;
        const double y = uniform() * size.lines;
        const double radius = 4 / std::sqrt(0.005 + 0.995 * uniform());
        const double height = 0.5 * (uniform() - 0.5);
        const int reach = static_cast<int>(radius) + 1;
        const Region region =
            Region{static_cast<int>(y), static_cast<int>(x), 1, 1}.grown({reach, reach}).intersected(Region::of(size));
        for (int line = region.line; line < region.endLine(); ++line) {
            for (int sample = region.sample; sample < region.endSample(); ++sample) {
                const double inside = std::max(0.0, 1 - std::norm(Vector(sample - x, line - y)) / (radius * radius));
                image.values[std::int64_t{line} * size.samples + sample] +=
                    static_cast<float>(height * inside * inside);
            }
        }
    }
    for (float& value : image.values) value = std::round(255 * std::clamp(value, 0.0F, 1.0F)) / 255;
    return image;
}

double GreyImage::box(double x, double y, double a, double b) const {
    const auto share = [](int pixel, double centre, double half) {
        return std::max(0.0, std::min(pixel + 0.5, centre + half) - std::max(pixel - 0.5, centre - half));
    };
    double sum = 0;
    for (int line = std::max(0, static_cast<int>(y - b)); line < std::min<double>(size.lines, y + b + 1); ++line) {
        for (int sample = std::max(0, static_cast<int>(x - a)); sample < std::min<double>(size.samples, x + a + 1);
             ++sample)
            sum += share(line, y, b) * share(sample, x, a) * values[std::int64_t{line} * size.samples + sample];
    }
    return sum;
}

double GreyImage::response(int x, int y, double s, const SurfOptions& o) const {
    const double dyy = (box(x, y, o.l2 * s / 2, (1 + o.l1) * s) - (1 + o.l1) * box(x, y, o.l2 * s / 2, s)) / (s * s);
    const double dxx = (box(x, y, (1 + o.l1) * s, o.l2 * s / 2) - (1 + o.l1) * box(x, y, s, o.l2 * s / 2)) / (s * s);
    const double off = (o.l3 + o.l4) * s / 2;
    double dxy = 0;
    for (const int u : {-1, 1}) {
        for (const int v : {-1, 1}) dxy += u * v * box(x + u * off, y + v * off, o.l3 * s / 2, o.l3 * s / 2) / (s * s);
    }
    return dxx * dyy - o.edgeScale * std::pow((2 + 2 * o.l1) * o.l2 / (4 * o.l3 * o.l3) * dxy, 2);
}

double GreyImage::angle(const Keypoint& keypoint) const {
    const double sigma = 0.8 * keypoint.size / 6;
    std::vector<Vector> votes;
    for (int v = -6; v <= 6; ++v) {
        for (int u = -6; u <= 6; ++u) {
            if (u * u + v * v < 36)
                votes.push_back(gaussian(u * u + v * v, 2) *
                                haar(*this, Vector(keypoint.x, keypoint.y) + sigma * Vector(u, v), 2 * sigma));
        }
    }
    Vector best;
    for (int middle = 0; middle < 360; ++middle) {
        Vector sum;
        for (const Vector vote : votes)
            sum += std::abs(std::remainder(std::arg(vote) / degree - middle, 360)) < 30 ? vote : 0;
        if (std::abs(sum) > std::abs(best)) best = sum;
    }
    return std::arg(best) / degree;
}

std::vector<double> GreyImage::descriptor(const Keypoint& keypoint, bool extended) const {
    const double sigma = 0.8 * keypoint.size / 6;
    const Vector turn = std::polar(1.0, keypoint.angle * degree);
    std::vector<double> all;
    for (int cell = 0; cell < 16; ++cell) {
        const int row = cell / 4;
        const Vector centre(cell % 4 - 1.5, row - 1.5);
        std::vector<double> sums(extended ? 8 : 4);
        for (int v = -4; v <= 4; ++v) {
            for (int u = -4; u <= 4; ++u) {
                const Vector at = Vector(keypoint.x, keypoint.y) + sigma * turn * (5.0 * centre + Vector(u, v));
                const Vector g =
                    haar(*this, at, sigma) / turn * gaussian(u * u + v * v, 2.5) * gaussian(std::norm(centre), 1.5);
                for (const auto& [first, own, other] :
                     {std::tuple(0, g.real(), g.imag()), std::tuple(extended ? 4 : 2, g.imag(), g.real())}) {
                    const int place = first + (extended && other < 0 ? 2 : 0);
                    sums[place] += own;
                    sums[place + 1] += std::abs(own);
                }
            }
        }
        all.insert(all.end(), sums.begin(), sums.end());
    }
    const double length = std::sqrt(std::inner_product(all.begin(), all.end(), all.begin(), 0.0));
    for (double& value : all) value /= length;
    return all;
}

}  // namespace burstlens::plain
