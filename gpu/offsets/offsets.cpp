#include "gpu/offsets/offsets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <span>

#include "gpu/fourier/fft.h"
#include "gpu/offsets/formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {
namespace {

/// The window pixels of one batch. Each takes about 150 bytes of scratch.
constexpr std::int64_t cudaBatchPixels = 1 << 20;
constexpr std::int64_t cpuBatchPixels = 1 << 17;
/// The coefficients on each side of a place that its interpolation takes in.
constexpr int peakReach = 4;

template <class T>
struct OwnSquares {
    Buffer buffer;
    Squares<T> squares;

    OwnSquares(int lines, int side, Stream& stream)
        : buffer(std::int64_t{lines} * side * std::int64_t{sizeof(T)}, stream), squares{buffer.data<T>(), side} {}
};

struct Amplitudes {
    OwnSquares<float> values;
    std::vector<Position> centroids;
};

std::vector<Position> measureCentroids(Squares<CFloat32> windows, int count, Stream& stream) {
    const OwnSquares<NeighbourSums> columns(count, windows.side, stream);
    forEachPixel({0, 0, count, windows.side}, NeighbourSumsFormula{windows, columns.squares}, stream);
    const std::vector<NeighbourSums> sums = download<NeighbourSums>(columns.buffer, stream);
    std::vector<Position> centroids;
    for (std::size_t first = 0; first < sums.size(); first += windows.side) {
        std::complex<double> down;
        std::complex<double> across;
        for (const NeighbourSums& column : std::span(sums).subspan(first, windows.side)) {
            down += std::complex<double>(column.down.re, column.down.im);
            across += std::complex<double>(column.across.re, column.across.im);
        }
        const auto cycles = [](std::complex<double> sum) {
            return std::isfinite(std::abs(sum)) ? std::arg(sum) / (2 * std::numbers::pi) : 0.0;
        };
        centroids.push_back({cycles(down), cycles(across)});
    }
    return centroids;
}

Amplitudes oversampledAmplitudes(View<const CFloat32> windows, Stream& stream) {
    const int side = windows.region.samples;
    const int count = windows.region.lines / side;
    const OwnSquares<CFloat32> spectra(count * side, side, stream);
    forEachPixel(windows.region, GatherWindowsFormula{windows, spectra.squares}, stream);
    const Region fine{0, 0, 2 * count * side, 2 * side};
    Amplitudes amplitudes{{fine.lines, fine.samples, stream}, measureCentroids(spectra.squares, count, stream)};

    std::vector<SpectrumBin> centres;
    for (const Position centroid : amplitudes.centroids)
        centres.push_back({static_cast<int>(std::lround(centroid.line * side)),
                           static_cast<int>(std::lround(centroid.sample * side))});
    const Buffer centresThere = upload(centres, stream);
    const OwnSquares<CFloat32> padded(fine.lines, fine.samples, stream);
    fft(spectra.squares.values, {side, side}, count, FftDirection::Forward, stream);
    forEachPixel(fine, PadSpectrumFormula{spectra.squares, centresThere.data<SpectrumBin>(), padded.squares}, stream);
    fft(padded.squares.values, {2 * side, 2 * side}, count, FftDirection::Inverse, stream);
    forEachPixel(fine, FineAmplitudeFormula{windows, padded.squares, amplitudes.values.squares}, stream);
    return amplitudes;
}

Amplitudes amplitudesOf(ConstView windows, Stream& stream) {
    if (windows.type == SampleType::CFloat32) return oversampledAmplitudes(windows.as<CFloat32>(), stream);
    const Region region = windows.region;
    Amplitudes amplitudes{{region.lines, region.samples, stream}, std::vector<Position>(region.lines / region.samples)};
    copyPixels(windows, View<float>{amplitudes.values.squares.values, region, region.samples}, stream);
    return amplitudes;
}

Standardising standardisingOf(std::span<const AmplitudeSums> columns, double leastCount) {
    double count = 0;
    double sum = 0;
    for (const AmplitudeSums& column : columns) {
        count += column.count;
        sum += double{column.origin} * column.count + column.sum;
    }
    if (count < leastCount) return {};
    const double mean = sum / count;
    double squares = 0;
    for (const AmplitudeSums& column : columns) {
        const double step = column.origin - mean;
        squares += column.squares + step * (2 * double{column.sum} + step * column.count);
    }
    // Rounding alone leaves a level patch this much variance.
    const bool isLevel = !(squares / count > 1e-10 * mean * mean + 1e-36);
    return {static_cast<float>(mean), isLevel ? 0 : static_cast<float>(std::sqrt(count / squares))};
}

/// A window with less than `leastShare` of valid pixels within the margin becomes all zero.
OwnSquares<CFloat32> standardised(Squares<float> amplitudes, int count, int margin, double leastShare, Stream& stream) {
    const int side = amplitudes.side;
    const OwnSquares<AmplitudeSums> columns(count, side, stream);
    forEachPixel({0, 0, count, side}, AmplitudeSumsFormula{amplitudes, margin, columns.squares}, stream);
    const std::vector<AmplitudeSums> sums = download<AmplitudeSums>(columns.buffer, stream);
    std::vector<Standardising> windows;
    for (std::size_t first = 0; first < sums.size(); first += side)
        windows.push_back(
            standardisingOf(std::span(sums).subspan(first, side), leastShare * std::pow(side - 2 * margin, 2)));

    const Buffer windowsThere = upload(windows, stream);
    OwnSquares<CFloat32> out(count * side, side, stream);
    forEachPixel({0, 0, count * side, side},
                 StandardiseFormula{amplitudes, margin, windowsThere.data<Standardising>(), out.squares}, stream);
    return out;
}

/// Lanczos weights for the coefficients around a peak, at a distance from it. They sum to 1.
std::array<double, 2 * peakReach + 1> lanczosWeights(double distance) {
    const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); };
    std::array<double, 2 * peakReach + 1> weights{};
    for (int tap = -peakReach; tap <= peakReach; ++tap) {
        const double x = tap - distance;
        weights.at(tap + peakReach) = std::abs(x) < peakReach ? sinc(x) * sinc(x / peakReach) : 0;
    }
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= sum;
    return weights;
}

/// The offset is in the coefficients' own steps.
PatchOffset findPeak(std::span<const float> coefficients, int side) {
    const auto highest =
        static_cast<int>(std::max_element(coefficients.begin(), coefficients.end()) - coefficients.begin());
    const int row = highest / side;
    const int column = highest % side;
    if (std::min(row, column) < peakReach || std::max(row, column) >= side - peakReach) return {};

    const auto valueAt = [&](Position from) {
        const auto down = lanczosWeights(from.line);
        const auto across = lanczosWeights(from.sample);
        double value = 0;
        for (int i = -peakReach; i <= peakReach; ++i) {
            for (int j = -peakReach; j <= peakReach; ++j)
                value += down.at(i + peakReach) * across.at(j + peakReach) * coefficients[highest + i * side + j];
        }
        return value;
    };
    Position best;
    double peak = coefficients[highest];
    for (int halvings = 1; halvings <= 10; ++halvings) {
        const double step = std::ldexp(1.0, -halvings);
        const Position centre = best;
        for (const double down : {-step, 0.0, step}) {
            for (const double across : {-step, 0.0, step}) {
                const Position tried{centre.line + down, centre.sample + across};
                if (const double value = valueAt(tried); value > peak) std::tie(best, peak) = std::pair(tried, value);
            }
        }
    }
    const double middle = (side - 1) / 2.0;
    return {.offset = {row + best.line - middle, column + best.sample - middle},
            .correlation = std::clamp(peak, 0.0, 1.0)};
}

void correlateBatch(ConstView references, ConstView secondaries, Stream& stream, std::vector<PatchOffset>& offsets) {
    const int count = references.region.lines / references.region.samples;
    const Amplitudes first = amplitudesOf(references, stream);
    const Amplitudes second = amplitudesOf(secondaries, stream);
    const int side = first.values.squares.side;
    const OwnSquares<CFloat32> patches = standardised(first.values.squares, count, side / 4, 0.9, stream);
    const OwnSquares<CFloat32> windows = standardised(second.values.squares, count, 0, 0.2, stream);

    const OwnSquares<CFloat32> sumsDown(count * side, side, stream);
    forEachPixel({0, 0, count, side}, SumDownFormula{windows.squares, sumsDown.squares}, stream);
    fft(patches.squares.values, {side, side}, count, FftDirection::Forward, stream);
    fft(windows.squares.values, {side, side}, count, FftDirection::Forward, stream);
    forEachPixel({0, 0, count * side, side}, CrossSpectrumFormula{patches.squares, windows.squares}, stream);
    fft(windows.squares.values, {side, side}, count, FftDirection::Inverse, stream);
    const int places = side / 2 + 1;
    const OwnSquares<float> surfaces(count * places, places, stream);
    forEachPixel({0, 0, count, places}, CoefficientsFormula{windows.squares, sumsDown.squares, surfaces.squares},
                 stream);

    const std::vector<float> coefficients = download<float>(surfaces.buffer, stream);
    const double oversampling = 1.0 * side / references.region.samples;
    const std::size_t perWindow = coefficients.size() / count;
    for (int window = 0; window < count; ++window) {
        const PatchOffset peak = findPeak(std::span(coefficients).subspan(window * perWindow, perWindow), places);
        offsets.push_back({{peak.offset.line / oversampling, peak.offset.sample / oversampling},
                           peak.correlation,
                           second.centroids[window]});
    }
}

}  // namespace

std::vector<PatchOffset> correlatePatches(ConstView references, ConstView secondaries, Stream& stream) {
    const Region all = references.region;
    const int side = all.samples;
    require(side >= 32 && side <= 1024 && side % 4 == 0, "a window's side must be a multiple of 4 from 32 to 1,024");
    require(all == Region::of(all.size()) && all.lines % side == 0 && secondaries.region == all,
            "both views must be the same column of square windows");
    require(references.type == secondaries.type &&
                (references.type == SampleType::Float32 || references.type == SampleType::CFloat32),
            "the windows must be all Float32 or all CFloat32");

    const std::int64_t batchPixels = stream.device().isCuda() ? cudaBatchPixels : cpuBatchPixels;
    const int batchLines = side * static_cast<int>(std::max<std::int64_t>(1, batchPixels / side / side));
    std::vector<PatchOffset> offsets;
    for (int line = 0; line < all.lines; line += batchLines) {
        const Region batch = all.intersected({line, 0, batchLines, side});
        correlateBatch(references.part(batch).moved(-line, 0), secondaries.part(batch).moved(-line, 0), stream,
                       offsets);
    }
    return offsets;
}

void carryInComplex(View<const float> values, View<CFloat32> out, Stream& stream) {
    require(out.region.empty() || values.region.contains(out.region), "the input must cover the region of interest");
    forEachPixel(out.region, CarryFormula{values, out}, stream);
}

void takeCarried(View<const CFloat32> carried, View<float> out, Stream& stream) {
    require(out.region.empty() || carried.region.contains(out.region), "the input must cover the region of interest");
    forEachPixel(out.region, TakeCarriedFormula{carried, out}, stream);
}

}  // namespace burstlens
