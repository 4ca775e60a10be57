#include "gpu/bench/plain_images.h"

#include <cmath>

namespace burstlens::plain {
namespace {

/// Transforms `count` values that lie `step` apart, and leaves the low band before the high one.
void transformRun(double* first, std::ptrdiff_t step, int count, bool lossless) {
    if (count == 1) return;
    std::vector<double> x(count);
    for (int i = 0; i < count; ++i) x[i] = first[i * step];
    const auto lift = [&](int parity, auto change) {
        for (int i = parity; i < count; i += 2)
            x[i] += change(x[i == 0 ? 1 : i - 1] + x[i == count - 1 ? count - 2 : i + 1]);
    };
    if (lossless) {
        lift(1, [](double sum) { return -std::floor(sum / 2); });
        lift(0, [](double sum) { return std::floor((sum + 2) / 4); });
    } else {
        int parity = 0;
        for (const double weight : {-1.586134342059924, -0.052980118572961, 0.882911075530934, 0.443506852043971}) {
            lift(parity ^= 1, [&](double sum) { return weight * sum; });
        }
    }
    const double k = lossless ? 1 : 1.230174104914001;
    for (int i = 0; i < count; ++i)
        first[(i % 2 * divideUp(count, 2) + i / 2) * step] = i % 2 == 0 ? x[i] / k : x[i] * k;
}

}  // namespace

std::vector<double> waveletMosaic(std::vector<double> image, Size size, int levels, bool lossless) {
    for (Size part = size; levels > 0; --levels, part = {divideUp(part.lines, 2), divideUp(part.samples, 2)}) {
        for (int sample = 0; sample < part.samples; ++sample)
            transformRun(&image[sample], size.samples, part.lines, lossless);
        for (std::size_t line = 0; line < static_cast<std::size_t>(part.lines); ++line)
            transformRun(&image[line * size.samples], 1, part.samples, lossless);
    }
    return image;
}

std::vector<double> blurChannel(const std::vector<double>& values, const std::vector<bool>& solid, Size size,
                                const std::vector<double>& weights, bool wrap, bool rounds) {
    const int halo = static_cast<int>(weights.size()) / 2;
    std::vector<double> image = values;
    for (const Size direction : {Size{0, 1}, Size{1, 0}}) {
        const std::vector<double> before = image;
        for (int at = 0; at < size.pixels(); ++at) {
            double sum = 0;
            double weight = 0;
            for (int tap = -halo; tap <= halo; ++tap) {
                const int line = at / size.samples + tap * direction.lines;
                int sample = at % size.samples + tap * direction.samples;
                if (wrap) sample = (sample + halo * size.samples) % size.samples;
                if (!Region::of(size).contains(line, sample) || !solid[line * size.samples + sample]) continue;
                sum += weights[tap + halo] * before[line * size.samples + sample];
                weight += weights[tap + halo];
            }
            image[at] = weight == 0 ? 0 : rounds ? std::round(sum / weight) : sum / weight;
        }
    }
    return image;
}

std::vector<double> binomialWeights(int radius) {
    std::vector<double> row{1};
    for (int n = 0; n < 2 * radius; ++n) {
        row.push_back(0);
        for (std::size_t k = row.size() - 1; k > 0; --k) row[k] += row[k - 1];
    }
    return row;
}

}  // namespace burstlens::plain
