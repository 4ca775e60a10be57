#pragma once

#include <string>
#include <vector>

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

/// The two transforms of JPEG 2000 (ITU-T T.800, annex F). The sample type chooses the filter: the lossless 5/3 for
/// integers, and the 9/7 for floats.
namespace burstlens {

/// HL is high-pass along the lines.
enum class BandKind { LL, HL, LH, HH };

struct WaveletBand {
    BandKind kind = BandKind::LL;
    int level = 1;  ///< 1 is the finest.
    /// Where it lies in the nested mosaic, which has the image's size and LL at the top left. It may be empty.
    Region place;
    /// Of its first coefficient in storage, where its lines follow each other without a gap.
    std::int64_t offset = 0;

    /// "HL2".
    std::string name() const;

    template <class T>
    View<T> in(T* storage) const {
        return {storage + offset, Region::of(place.size()), place.samples};
    }
};

inline constexpr int mostWaveletLevels = 32;

/// In the order of storage: the last LL, and then HL, LH and HH from the coarsest level to the finest. Together they
/// have one coefficient for each pixel.
std::vector<WaveletBand> waveletBands(Size size, int levels);

/// Columns first, and then lines. Edges mirror about the end sample, and a length of 1 passes through.
/// `storage` is on the stream's device. Integers must stay within ±2^24, which leaves room for their growth.
void forwardWavelet(View<const std::int32_t> image, int levels, std::int32_t* storage, Stream& stream);
void forwardWavelet(View<const float> image, int levels, float* storage, Stream& stream);

void inverseWavelet(const std::int32_t* storage, int levels, View<std::int32_t> image, Stream& stream);
void inverseWavelet(const float* storage, int levels, View<float> image, Stream& stream);

}  // namespace burstlens
