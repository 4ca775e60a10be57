#include <numbers>

#include "gpu/fourier/fft.h"
#include "gpu/fourier/fft_twins.h"
#include "gpu/fourier/spectra_formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {
namespace {

/// Points that are transformed at once: what fits the CPU's second-level cache, and what fills a card.
constexpr std::int64_t cpuBatch = 1 << 17;
constexpr std::int64_t cudaBatch = 1 << 23;

/// Hann's, sampled at pixel centres, so that no pixel has weight 0 and a length of 1 has weight 1.
double hann(int index, int length) { return std::pow(std::sin(std::numbers::pi * (index + 0.5) / length), 2); }

int startOf(int index, int extent, int length) {
    const int count = divideUp(extent, length);
    return count > 1 ? static_cast<int>(std::int64_t{index} * (extent - length) / (count - 1)) : 0;
}

/// For segments [first, end) along one axis.
std::vector<Tap> tapsOf(int first, int end, int origin, int extent, int length, std::int64_t pointStride,
                        std::int64_t segmentStride) {
    std::vector<Tap> taps;
    for (int segment = first; segment < end; ++segment) {
        for (int i = 0; i < length; ++i)
            taps.push_back({origin + startOf(segment, extent, length) + i,
                            segment == first ? static_cast<float>(hann(i, length)) : taps[i].weight,
                            (segment - first) * segmentStride + i * pointStride});
    }
    return taps;
}

void transformSegments(CFloat32* points, Size size, int count, Stream& stream) {
    if constexpr (builtWithCuda) {
        const bool isFlat = size.lines == 1 || size.samples == 1;
        if (stream.device().isCuda() && isFlat &&
            transformRowsWithoutPlan(points, static_cast<int>(size.pixels()), count, stream))
            return;
    }
    fft(points, size, count, FftDirection::Forward, stream);
}

/// Sums in rounds on the device, so that one spectrum alone comes to the host.
template <class T>
std::vector<double> sumPower(const T* segments, int count, std::int64_t bins, Stream& stream) {
    const int parts = divideUp(count, SumPowerFormula<T>::group);
    const Buffer sums(parts * bins * std::int64_t{sizeof(double)}, stream);
    forEachPixel({0, 0, parts, static_cast<int>(bins)}, SumPowerFormula<T>{segments, count, bins, sums.data<double>()},
                 stream);
    return parts == 1 ? download<double>(sums, stream) : sumPower(sums.data<double>(), parts, bins, stream);
}

}  // namespace

Region Segments::rows(int first, int end) const {
    return region.withLines(region.line + startOf(first, region.lines, size.lines),
                            region.line + startOf(end - 1, region.lines, size.lines) + size.lines);
}

double Segments::windowEnergy() const {
    double down = 0;
    double across = 0;
    for (int i = 0; i < size.lines; ++i) down += std::pow(hann(i, size.lines), 2);
    for (int i = 0; i < size.samples; ++i) across += std::pow(hann(i, size.samples), 2);
    return down * across;
}

void addPower(const SpectrumInput& in, const Segments& segments, int first, int end, std::vector<double>& power,
              Stream& stream) {
    const Region region = segments.region;
    const Size size = segments.size;
    const std::int64_t bins = size.pixels();
    require(
        !Region::of(size).empty() && Region::of(region.size()).contains(Region::of(size)) && std::ssize(power) == bins,
        "the segments must fit the region, and the spectrum");
    require(in.samples.region.contains(segments.rows(first, end)) &&
                (!in.mask || in.mask.region.contains(segments.rows(first, end))),
            "the input must cover the segments");
    const auto atOnce = static_cast<int>(
        std::max<std::int64_t>(1, (stream.device().isCuda() ? cudaBatch : cpuBatch * threadLimit()) / bins));
    const int across = std::min(atOnce, segments.count().samples);
    const int down = std::min(atOnce / across, end - first);
    const Buffer points(std::int64_t{down} * across * bins * std::int64_t{sizeof(CFloat32)}, stream);
    for (int left = 0; left < segments.count().samples; left += across) {
        const int right = std::min(left + across, segments.count().samples);
        const Buffer columns =
            upload(tapsOf(left, right, region.sample, region.samples, size.samples, 1, bins), stream);
        for (int top = first; top < end; top += down) {
            const int bottom = std::min(top + down, end);
            const Buffer lines =
                upload(tapsOf(top, bottom, region.line, region.lines, size.lines, size.samples, (right - left) * bins),
                       stream);
            const auto gather = [&]<class T>(View<const T> typed) {
                forEachPixel({0, 0, (bottom - top) * size.lines, (right - left) * size.samples},
                             GatherSegmentsFormula<T>{typed, in.mask, in.mean, lines.data<Tap>(), columns.data<Tap>(),
                                                      points.data<CFloat32>()},
                             stream);
            };
            isComplex(in.samples.type) ? withComplex(in.samples, gather) : gather(in.samples.as<float>());
            const int count = (bottom - top) * (right - left);
            transformSegments(points.data<CFloat32>(), size, count, stream);
            const std::vector<double> sums = sumPower(points.data<CFloat32>(), count, bins, stream);
            std::ranges::transform(power, sums, power.begin(), std::plus());
        }
    }
}

}  // namespace burstlens
