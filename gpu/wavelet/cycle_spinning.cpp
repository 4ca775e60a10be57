#include "gpu/wavelet/cycle_spinning.h"

#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"
#include "gpu/wavelet/cycle_spinning_formulas.h"

namespace burstlens {
namespace {

constexpr int shiftedCopies = 8;
/// In coefficients of the coarsest level: the 9/7 reaches 4 on the way there, and 3 on the way back.
constexpr int spinningReach = 7;
/// Wider regions go in pieces, which bounds the scratch. A card needs wide ones to be kept busy.
constexpr int widestCpuPiece = 2048;
constexpr int widestCudaPiece = 16384;

/// The part of a shifted copy whose own transform gives `pixels` the bits that the whole copy's would.
Region copyWindow(Region pixels, int shift, int levels, Size image) {
    const Size cell{1 << levels, 1 << levels};
    const Region around =
        pixels.moved(shift, shift).inBlocks(cell).grown({spinningReach, spinningReach}).inPixels(cell);
    return around.intersected(Region::of({image.lines + shift, image.samples + shift}));
}

/// Shrinks the details of one shifted copy, and adds its share to `out`, which lies in the copy's own coordinates.
template <class T>
void shrinkCopy(View<float> copy, const std::vector<Shrinkage>& each, bool isFirst, View<float> out, Stream& stream) {
    const auto levels = static_cast<int>(each.size() / 3);
    std::vector<Tile> bands;
    std::vector<WaveletLevel<T, float>> plan;
    View<float> image = copy;
    for (int index = 0; index < levels; ++index) {
        WaveletLevel<T, float> level{.size = image.region.size(), .image = image, .output = {.shrinksDetails = true}};
        for (int kind = 0; kind < 4; ++kind) {
            const Region part = bandPart(image.region, static_cast<BandKind>(kind));
            level.bands[kind] =
                bands.emplace_back(Tile::allocate(part, SampleType::Float32, stream)).template as<float>();
            if (kind == 0) continue;
            Shrinkage& how = level.output.details[kind - 1] = each[3 * (levels - 1 - index) + kind];
            how.rounds = how.rounds || std::is_integral_v<T>;
        }
        BURSTLENS_DISPATCH(stream, transform, level, WaveletDirection::Forward);
        image = plan.emplace_back(level).bands[0];
    }
    Shrinkage coarsest = each[0];
    coarsest.rounds = coarsest.rounds || std::is_integral_v<T>;
    shrink(image, coarsest, image, stream);

    constexpr Size pair{2, 2};
    plan[0].image = out;
    plan[0].wanted = out.region.inBlocks(pair).inPixels(pair).intersected(copy.region);
    plan[0].output = {.pixelWeight = 1.0F / shiftedCopies, .addsPixels = !isFirst};
    for (auto level = plan.rbegin(); level != plan.rend(); ++level)
        BURSTLENS_DISPATCH(stream, transform, *level, WaveletDirection::Inverse);
}

/// All copies are parts of one, which is mirrored beyond the image's top and left edges.
template <class T>
void spinPiece(View<const float> in, Size image, const std::vector<Shrinkage>& each, Region piece, View<float> out,
               Stream& stream) {
    const auto levels = static_cast<int>(each.size() / 3);
    const Region support = spinningSupport(piece, levels, image);
    const int above = support.line == 0 ? shiftedCopies - 1 : 0;
    const int before = support.sample == 0 ? shiftedCopies - 1 : 0;
    const Tile extended =
        Tile::allocate({support.line - above, support.sample - before, support.lines + above, support.samples + before},
                       SampleType::Float32, stream);
    forEachPixel(extended.view.region, MirroredCopyFormula{in, support, extended.as<float>()}, stream);
    for (int shift = 0; shift < shiftedCopies; ++shift) {
        const Region window = copyWindow(piece, shift, levels, image).moved(-shift, -shift);
        const auto inWindow = [&](AnyView view) { return view.moved(-window.line, -window.sample).as<float>(); };
        shrinkCopy<T>(inWindow(extended.view.part(window)), each, shift == 0, inWindow(AnyView(out).part(piece)),
                      stream);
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
    const int widestPiece = stream.device().isCuda() ? widestCudaPiece : widestCpuPiece;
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
