#include "app/insar/effective_looks.h"

#include <cmath>
#include <optional>

namespace burstlens::insar {
namespace {

/// Speckle is unrelated at this distance. What is measured there is the estimate's own bias, and is taken off.
constexpr int farLag = 2 * SpeckleCorrelation::lags;
constexpr int fewestSamples = 32;

/// |ρ| along one line. Each line stands alone, because a TOPS ramp turns ρ from one to the next.
template <class T>
std::optional<double> correlationOf(View<const T> image, int line, Size lag) {
    double re = 0;
    double im = 0;
    double energy = 0;
    int count = 0;
    for (int sample = image.region.sample; sample + farLag < image.region.endSample(); ++sample) {
        const CFloat32 a = toFloat(image.at(line, sample));
        const CFloat32 b = toFloat(image.at(line + lag.lines, sample + lag.samples));
        if (!isValidPower(power(a)) || !isValidPower(power(b))) continue;
        re += timesConjugate(a, b).re;
        im += timesConjugate(a, b).im;
        energy += (double{power(a)} + power(b)) / 2;
        ++count;
    }
    return count >= fewestSamples ? std::optional(std::hypot(re, im) / energy) : std::nullopt;
}

double meanProduct(PairView patch, Size lag) {
    double sum = 0;
    int lines = 0;
    for (int line = patch.reference.region.line; line + farLag < patch.reference.region.endLine(); ++line) {
        std::optional<double> reference;
        std::optional<double> secondary;
        withComplex(patch.reference, [&](auto image) { reference = correlationOf(image, line, lag); });
        withComplex(patch.secondary, [&](auto image) { secondary = correlationOf(image, line, lag); });
        if (!reference || !secondary) continue;
        sum += *reference * *secondary;
        ++lines;
    }
    return lines > 0 ? sum / lines : 0;
}

std::array<double, SpeckleCorrelation::lags> alongAxis(PairView patch, Size step) {
    const auto at = [&](int lag) { return meanProduct(patch, {lag * step.lines, lag * step.samples}); };
    const double floor = at(farLag);
    std::array<double, SpeckleCorrelation::lags> products{};
    for (int lag = 1; lag <= SpeckleCorrelation::lags && floor < 1; ++lag) {
        products.at(lag - 1) = std::clamp((at(lag) - floor) / (1 - floor), 0.0, 1.0);
    }
    return products;
}

/// w² over the sum of the correlations between all pairs of a run of w pixels.
double looksAlong(int width, const std::array<double, SpeckleCorrelation::lags>& products) {
    double sum = width;
    for (int lag = 1; lag < width && lag <= SpeckleCorrelation::lags; ++lag)
        sum += 2.0 * (width - lag) * products.at(lag - 1);
    return width * width / sum;
}

}  // namespace

SpeckleCorrelation SpeckleCorrelation::measure(PairView patch) {
    return {alongAxis(patch, {1, 0}), alongAxis(patch, {0, 1})};
}

double SpeckleCorrelation::effectiveLooks(Window window) const {
    return looksAlong(window.lines, down) * looksAlong(window.samples, across);
}

double expectedCoherence(double truth, double looks) {
    const double squared = truth * truth;
    // Where the series would take long, its first-order form is as good.
    if (looks * squared > 200 * (1 - squared))
        return truth + std::pow(1 - squared, 2) / (4 * std::max(1.0, looks - 1) * truth);
    // Γ(L)Γ(3/2)/Γ(L + ½) · ₃F₂(3/2, L, L; L + ½, 1; γ²) · (1 − γ²)^L
    double term = noiseCoherence(looks) * std::pow(1 - squared, looks);
    double sum = 0;
    for (int k = 0; term > 1e-12 * sum; ++k) {
        sum += term;
        term *= (1.5 + k) * (looks + k) * (looks + k) / ((looks + 0.5 + k) * (1.0 + k) * (1.0 + k)) * squared;
    }
    return sum;
}

}  // namespace burstlens::insar
