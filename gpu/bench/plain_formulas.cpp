#include "gpu/bench/plain_formulas.h"

namespace burstlens::plain {
namespace {

Complex productAt(PairView pair, int line, int sample) {
    return sampleAt(pair.reference, line, sample) * std::conj(sampleAt(pair.secondary, line, sample));
}

}  // namespace

Complex sampleAt(ConstView view, int line, int sample) {
    Complex z;
    if (!view.region.contains(line, sample)) return z;
    withComplex(view, [&](auto typed) { z = Complex(typed.at(line, sample).re, typed.at(line, sample).im); });
    return std::isfinite(z.real()) && std::isfinite(z.imag()) ? z : Complex();
}

std::optional<Complex> coherenceAt(PairView pair, Window window, int line, int sample) {
    if (productAt(pair, line, sample) == Complex()) return std::nullopt;
    Complex product;
    double referencePower = 0;
    double secondaryPower = 0;
    const int top = line - (window.lines - 1) / 2;
    const int left = sample - (window.samples - 1) / 2;
    for (int i = top; i < top + window.lines; ++i) {
        for (int j = left; j < left + window.samples; ++j) {
            const Complex m = sampleAt(pair.reference, i, j);
            const Complex s = sampleAt(pair.secondary, i, j);
            if (m == Complex() || s == Complex()) continue;
            product += m * std::conj(s);
            referencePower += std::norm(m);
            secondaryPower += std::norm(s);
        }
    }
    return product / std::sqrt(referencePower * secondaryPower);
}

std::optional<EsdPixel> esdAt(OverlapView overlap, Window window, int line, int sample) {
    const auto forward = coherenceAt(overlap.forward, window, line, sample);
    const auto backward = coherenceAt(overlap.backward, window, line, sample);
    if (!forward || !backward) return std::nullopt;
    const Complex d = productAt(overlap.forward, line, sample) * std::conj(productAt(overlap.backward, line, sample));
    return EsdPixel{(std::abs(*forward) + std::abs(*backward)) / 2, d / std::abs(d)};
}

std::vector<std::complex<double>> dft(const std::vector<std::complex<double>>& x, int sign) {
    const std::size_t size = x.size();
    std::vector<std::complex<double>> roots(size);
    std::vector<std::complex<double>> sums(size);
    for (std::size_t n = 0; n < size; ++n)
        roots[n] = std::polar(1.0, sign * 2 * std::acos(-1.0) * static_cast<double>(n) / static_cast<double>(size));
    for (std::size_t k = 0; k < size; ++k) {
        for (std::size_t n = 0, at = 0; n < size; ++n, at += at + k < size ? k : k - size) sums[k] += x[n] * roots[at];
    }
    return sums;
}

}  // namespace burstlens::plain
