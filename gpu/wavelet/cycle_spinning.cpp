#include "gpu/wavelet/cycle_spinning.h"

#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"
#include "gpu/wavelet/cycle_spinning_formulas.h"

namespace burstlens {
namespace {

constexpr int shiftedCopies = 8;
/// In coefficients of the coarsest level: the 9/7 reaches 4 on the way there, and 3 on the way back.
constexpr int spinningReach = 7;
/// Wider regions go in pieces, which bounds the scratch.
constexpr int widestPiece = 2048;

/// The part of a shifted copy whose own transform gives `pixels` the bits that the whole copy's would.
Region copyWindow(Region pixels, int shift, int levels, Size image) {
    const Size cell{1 << levels, 1 << levels};
    const Region around =
        pixels.moved(shift, shift).inBlocks(cell).grown({spinningReach, spinningReach}).inPixels(cell);
    return around.intersected(Region::of({image.lines + shift, image.samples + shift}));
}

template <class T>
void spinPiece(View<const float> in, Size image, const std::vector<Shrinkage>& each, Region piece, View<float> out,
               Stream& stream) {
    const auto levels = static_cast<int>(each.size() / 3);
    for (int shift = 0; shift < shiftedCopies; ++shift) {
        const Region window = copyWindow(piece, shift, levels, image);
        const Buffer pixels(window.pixels() * std::int64_t{sizeof(T)}, stream);
        const Buffer storage(pixels.bytes(), stream);
        const View<T> copy{pixels.data<T>(), window, window.samples};
        forEachPixel(window, MirroredShiftFormula<T>{in, shift, image, copy}, stream);
        forwardWavelet(View<const T>(copy), levels, storage.data<T>(), stream);
        const std::vector<WaveletBand> bands = waveletBands(window.size(), levels);
        for (std::size_t index = 0; index < bands.size(); ++index) {
            const View<T> band = bands[index].in(storage.data<T>());
            Shrinkage how = each[index];
            how.rounds = how.rounds || std::is_integral_v<T>;
            forEachPixel(band.region, ShrinkInPlaceFormula<T>{band, how}, stream);
        }
        inverseWavelet(storage.data<T>(), levels, copy, stream);
        forEachPixel(piece, AddCopyFormula<T>{copy, shift, 1.0F / shiftedCopies, out}, stream);
    }
}

}  // namespace

Region spinningSupport(Region pixels, int levels, Size image) {
    require(levels >= 1 && levels <= mostSpunLevels, "shifted copies are shrunk on 1 to 16 levels");
    const int margin = (spinningReach + 1) << levels;
    return pixels.grown({margin, margin}).intersected(Region::of(image));
}

void shrinkShiftedCopies(View<const float> in, Size image, WaveletFilter filter, const std::vector<Shrinkage>& each,
                         View<float> out, Stream& stream) {
    require(each.size() % 3 == 1, "each band needs its shrinkage");
    require(Region::of(image).contains(out.region), "the region of interest must lie in the image");
    require(in.region.contains(spinningSupport(out.region, static_cast<int>(each.size() / 3), image)),
            "the input must cover the support");
    for (int left = out.region.sample; left < out.region.endSample(); left += widestPiece) {
        const Region piece = out.region.intersected({out.region.line, left, out.region.lines, widestPiece});
        if (filter == WaveletFilter::Lossless53) {
            spinPiece<std::int32_t>(in, image, each, piece, out, stream);
        } else {
            spinPiece<float>(in, image, each, piece, out, stream);
        }
    }
}

}  // namespace burstlens
