#include "gpu/wavelet/wavelet.h"

#include <array>

#include "gpu/runtime/buffer.h"
#include "gpu/runtime/dispatch.h"
#include "gpu/wavelet/formulas.h"

namespace burstlens {
namespace {

Size lowSize(Size size) { return {divideUp(size.lines, 2), divideUp(size.samples, 2)}; }

/// Runs the levels in the order that the direction needs. The low bands between them are scratch.
template <class T>
void transformAll(View<T> image, int levels, T* storage, WaveletDirection direction, Stream& stream) {
    const std::vector<WaveletBand> bands = waveletBands(image.region.size(), levels);
    std::vector<Buffer> scratch;
    std::vector<WaveletLevel<T>> plan;
    View<T> input{image.data, Region::of(image.region.size()), image.pitch};
    for (int level = 1; level <= levels; ++level) {
        const Size size = lowSize(input.region.size());
        View<T> low = bands[0].in(storage);
        if (level < levels) {
            const Buffer& buffer = scratch.emplace_back(size.pixels() * std::int64_t{sizeof(T)}, stream);
            low = {buffer.data<T>(), Region::of(size), size.samples};
        }
        const WaveletBand* details = &bands[1 + 3 * (levels - level)];
        plan.push_back({input.region.size(),
                        input,
                        {low, details[0].in(storage), details[1].in(storage), details[2].in(storage)}});
        input = low;
    }
    if (direction == WaveletDirection::Inverse) std::reverse(plan.begin(), plan.end());
    for (const WaveletLevel<T>& level : plan) BURSTLENS_DISPATCH(stream, transform, level, direction);
}

/// Both directions share one description of a level. Each writes only its own side of it.
template <class T>
void forward(View<const T> image, int levels, T* storage, Stream& stream) {
    transformAll(View<T>{const_cast<T*>(image.data), image.region, image.pitch}, levels, storage,
                 WaveletDirection::Forward, stream);
}

}  // namespace

std::string WaveletBand::name() const {
    return std::array{"LL", "HL", "LH", "HH"}.at(static_cast<std::size_t>(kind)) + std::to_string(level);
}

std::vector<WaveletBand> waveletBands(Size size, int levels) {
    require(levels >= 1 && levels <= mostWaveletLevels, "a wavelet transform has 1 to 32 levels");
    require(size.lines >= 1 && size.samples >= 1, "a wavelet transform needs at least one pixel");
    std::vector<WaveletBand> bands;
    for (int level = 1; level <= levels; ++level) {
        const Size low = lowSize(size);
        const Size high{size.lines - low.lines, size.samples - low.samples};
        bands.insert(bands.begin(), {{BandKind::HL, level, {0, low.samples, low.lines, high.samples}},
                                     {BandKind::LH, level, {low.lines, 0, high.lines, low.samples}},
                                     {BandKind::HH, level, {low.lines, low.samples, high.lines, high.samples}}});
        size = low;
    }
    bands.insert(bands.begin(), {BandKind::LL, levels, Region::of(size)});
    for (std::size_t i = 1; i < bands.size(); ++i) bands[i].offset = bands[i - 1].offset + bands[i - 1].place.pixels();
    return bands;
}

void forwardWavelet(View<const std::int32_t> image, int levels, std::int32_t* storage, Stream& stream) {
    forward(image, levels, storage, stream);
}

void forwardWavelet(View<const float> image, int levels, float* storage, Stream& stream) {
    forward(image, levels, storage, stream);
}

void inverseWavelet(const std::int32_t* storage, int levels, View<std::int32_t> image, Stream& stream) {
    transformAll(image, levels, const_cast<std::int32_t*>(storage), WaveletDirection::Inverse, stream);
}

void inverseWavelet(const float* storage, int levels, View<float> image, Stream& stream) {
    transformAll(image, levels, const_cast<float*>(storage), WaveletDirection::Inverse, stream);
}

}  // namespace burstlens
