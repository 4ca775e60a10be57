#include "app/insar/amplitude_offset.h"

#include <complex>
#include <numbers>

#include "gpu/fourier/fft.h"

namespace burstlens::insar {
namespace {

using Complex = std::complex<float>;
using ComplexPatch = std::vector<Complex>;

constexpr Size largestPatch{96, 128};
constexpr Size smallestPatch{16, 32};
/// Taking the amplitude doubles the bandwidth. Without this, the aliases would pull the peak to whole pixels.
constexpr int oversampling = 2;
/// Noise reaches about 4 deviations somewhere among the offsets that are searched.
constexpr double leastPeakInDeviations = 8;
/// Below this many cycles a pixel, the amplitude is fields and towns rather than speckle. Their broad peak would bury
/// the sharp one, so they are weighted down.
constexpr double textureBand = 0.15;
constexpr double turn = 2 * std::numbers::pi;

Size fine(Size size) { return {oversampling * size.lines, oversampling * size.samples}; }

/// Index `bin` of an FFT of `count`, as a signed frequency or lag.
int signedBin(int bin, int count) { return bin < count / 2 ? bin : bin - count; }

void transform(ComplexPatch& image, Size size, FftDirection direction) {
    fftOnHost(reinterpret_cast<CFloat32*>(image.data()), size, direction);
}

/// Multiplies by exp(−2πj·(chirp·line²/2 + lineRate·line + sampleRate·sample)).
void takeOut(ComplexPatch& image, Size size, double chirp, Position rate) {
    ComplexPatch across(size.samples);
    for (int j = 0; j < size.samples; ++j) across[j] = std::polar(1.0, -turn * rate.sample * j);
    for (int i = 0; i < size.lines; ++i) {
        const Complex down(std::polar(1.0, -turn * (chirp * i / 2 + rate.line) * i));
        for (int j = 0; j < size.samples; ++j) image[i * size.samples + j] *= down * across[j];
    }
}

/// The centre of the spectrum in cycles a pixel, from the phase between neighbours.
Position centroidOf(const ComplexPatch& image, Size size) {
    std::complex<double> down;
    std::complex<double> across;
    for (std::size_t at = size.samples; at < image.size(); ++at) {
        down += image[at] * std::conj(image[at - size.samples]);
        across += image[at] * std::conj(image[at - 1]);
    }
    return {std::arg(down) / turn, std::arg(across) / turn};
}

/// The spectrum of the oversampled amplitude, with zero mean and unit energy.
ComplexPatch amplitudeSpectrum(ComplexPatch image, Size size, double chirp) {
    takeOut(image, size, chirp, {});
    takeOut(image, size, 0, centroidOf(image, size));
    transform(image, size, FftDirection::Forward);
    const Size large = fine(size);
    ComplexPatch padded(large.pixels());
    for (int i = 0; i < size.lines; ++i) {
        const int row = (signedBin(i, size.lines) + large.lines) % large.lines;
        for (int j = 0; j < size.samples; ++j) {
            padded[row * large.samples + (signedBin(j, size.samples) + large.samples) % large.samples] =
                image[i * size.samples + j];
        }
    }
    transform(padded, large, FftDirection::Inverse);
    double sum = 0;
    double squares = 0;
    for (Complex& z : padded) {
        const double energy = double{z.real()} * z.real() + double{z.imag()} * z.imag();
        z = static_cast<float>(std::sqrt(energy));
        sum += z.real();
        squares += energy;
    }
    const double mean = sum / static_cast<double>(padded.size());
    const double scale = 1 / std::sqrt(std::max(squares - sum * mean, 1e-300));
    // Both patches are cut at the same place, and their edges would pull the peak to zero. A taper removes them.
    const auto taper = [](int at, int count) {
        return std::min(1.0, std::min(at + 0.5, count - at - 0.5) / (2 * oversampling));
    };
    for (int i = 0; i < large.lines; ++i) {
        for (int j = 0; j < large.samples; ++j) {
            Complex& z = padded[i * large.samples + j];
            z = static_cast<float>((z.real() - mean) * scale * taper(i, large.lines) * taper(j, large.samples));
        }
    }
    transform(padded, large, FftDirection::Forward);
    return padded;
}

/// The slope and the curvature of a correlation along each axis, at a lag in fine pixels.
struct Shape {
    Position slope;
    Position curvature;
};

Shape shapeAt(const Complex* spectrum, Size size, Position lag) {
    std::vector<std::complex<double>> across(size.samples);
    for (int j = 0; j < size.samples; ++j)
        across[j] = std::polar(1.0, turn * signedBin(j, size.samples) / size.samples * lag.sample);
    Shape shape;
    for (int i = 0; i < size.lines; ++i) {
        const double u = turn * signedBin(i, size.lines) / size.lines;
        const std::complex<double> down = std::polar(1.0, u * lag.line);
        for (int j = 0; j < size.samples; ++j) {
            const double v = turn * signedBin(j, size.samples) / size.samples;
            const std::complex<double> term = std::complex<double>(spectrum[i * size.samples + j]) * down * across[j];
            shape.slope = {shape.slope.line - u * term.imag(), shape.slope.sample - v * term.imag()};
            shape.curvature = {shape.curvature.line - u * u * term.real(),
                               shape.curvature.sample - v * v * term.real()};
        }
    }
    return shape;
}

/// The best whole lag within a quarter of the patch, if it stands out.
std::optional<Position> wholePeak(ComplexPatch correlation, Size size) {
    transform(correlation, size, FftDirection::Inverse);
    Position best;
    float peak = 0;
    double squares = 0;
    for (int i = 0; i < size.lines; ++i) {
        for (int j = 0; j < size.samples; ++j) {
            const float value = correlation[i * size.samples + j].real();
            const Position lag{1.0 * signedBin(i, size.lines), 1.0 * signedBin(j, size.samples)};
            squares += double{value} * value;
            if (value <= peak || 4 * std::abs(lag.line) > size.lines || 4 * std::abs(lag.sample) > size.samples)
                continue;
            peak = value;
            best = lag;
        }
    }
    const bool standsOut = peak > leastPeakInDeviations * std::sqrt(squares / static_cast<double>(size.pixels()));
    return standsOut ? std::optional(best) : std::nullopt;
}

const Complex* spectrumOf(const PatchCorrelation& patch) {
    return reinterpret_cast<const Complex*>(patch.spectrum.data());
}

}  // namespace

std::vector<Region> correlationPatches(Region strip, int most) {
    const Size size{std::min(largestPatch.lines, strip.lines / 16 * 16),
                    std::clamp(strip.samples / most / 32 * 32, smallestPatch.samples, largestPatch.samples)};
    if (size.lines < smallestPatch.lines || strip.samples < size.samples) return {};
    const int count = std::min(most, strip.samples / size.samples);
    std::vector<Region> patches(count);
    for (int index = 0; index < count; ++index) {
        const auto centre = static_cast<int>((index + 0.5) * strip.samples / count);
        patches[index] = {strip.line + (strip.lines - size.lines) / 2,
                          strip.sample + std::max(0, centre - size.samples / 2), size.lines, size.samples};
    }
    return patches;
}

std::optional<PatchCorrelation> correlate(PairView patch, double chirp) {
    const Region region = patch.reference.region;
    std::array<ComplexPatch, 2> images;
    std::int64_t invalid = 0;
    for (std::size_t date = 0; date < images.size(); ++date) {
        withComplex(date == 0 ? patch.reference : patch.secondary, [&](auto view) {
            for (int line = region.line; line < region.endLine(); ++line) {
                for (int sample = region.sample; sample < region.endSample(); ++sample) {
                    const CFloat32 z = toFloat(view.at(line, sample));
                    const bool valid = isValidPower(power(z));
                    invalid += valid ? 0 : 1;
                    images.at(date).push_back(valid ? Complex(z.re, z.im) : Complex());
                }
            }
        });
    }
    if (invalid > region.pixels() / 50) return std::nullopt;
    const ComplexPatch reference = amplitudeSpectrum(images[0], region.size(), chirp);
    const ComplexPatch secondary = amplitudeSpectrum(images[1], region.size(), chirp);
    const Size large = fine(region.size());
    PatchCorrelation correlation{region.size(), std::vector<CFloat32>(reference.size())};
    for (std::size_t at = 0; at < reference.size(); ++at) {
        const int row = static_cast<int>(at) / large.samples;
        const double u = 1.0 * signedBin(row, large.lines) / region.lines;
        const double v = 1.0 * signedBin(static_cast<int>(at) % large.samples, large.samples) / region.samples;
        const auto weight = static_cast<float>(std::min(1.0, (u * u + v * v) / (textureBand * textureBand)));
        const Complex own = weight * weight * secondary[at];
        correlation.spectrum[at] =
            timesConjugate({own.real(), own.imag()}, {reference[at].real(), reference[at].imag()});
    }
    return correlation;
}

std::optional<AmplitudeOffset> findOffset(std::span<const PatchCorrelation> patches) {
    if (patches.empty()) return std::nullopt;
    const Size size = fine(patches[0].size);
    ComplexPatch total(size.pixels());
    for (const PatchCorrelation& patch : patches) {
        require(patch.size == patches[0].size, "the patches must have one size");
        std::transform(total.begin(), total.end(), spectrumOf(patch), total.begin(), std::plus());
    }
    auto lag = wholePeak(total, size);
    if (!lag) return std::nullopt;
    Shape shape;
    for (int step = 0; step < 6; ++step) {
        shape = shapeAt(total.data(), size, *lag);
        if (!(shape.curvature.line < 0 && shape.curvature.sample < 0)) return std::nullopt;
        lag->line -= std::clamp(shape.slope.line / shape.curvature.line, -0.5, 0.5);
        lag->sample -= std::clamp(shape.slope.sample / shape.curvature.sample, -0.5, 0.5);
    }
    AmplitudeOffset result{{lag->line / oversampling, lag->sample / oversampling}, {}};
    if (patches.size() < 3) return result;
    // At the peak the patches' slopes cancel. How far each is from zero shows how much it disagrees.
    Position squares;
    for (const PatchCorrelation& patch : patches) {
        const Position slope = shapeAt(spectrumOf(patch), size, *lag).slope;
        squares = {squares.line + slope.line * slope.line, squares.sample + slope.sample * slope.sample};
    }
    const auto count = static_cast<double>(patches.size());
    const auto sigma = [&](double sum, double curvature) {
        return std::sqrt(sum * count / (count - 1)) / -curvature / oversampling;
    };
    result.sigma = {sigma(squares.line, shape.curvature.line), sigma(squares.sample, shape.curvature.sample)};
    return result;
}

}  // namespace burstlens::insar
