#include "gpu/interferogram/goldstein.h"

#include "gpu/fourier/fft.h"
#include "gpu/interferogram/goldstein_formulas.h"
#include "gpu/interferogram/interferogram.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {
namespace {

/// The pixels of one batch. Each takes 65 bytes of scratch.
constexpr Size cudaBatch{512, 1024};
constexpr Size cpuBatch{256, 512};
/// A whole batch has 33 × 65 patches, which is three of these.
constexpr int cudaPatchStep = 715;

void filterBatch(View<const CFloat32> in, float alpha, Region region, View<CFloat32> out, Stream& stream) {
    const Region steps = region.inBlocks({goldsteinStep, goldsteinStep});
    const Region patches{steps.line, steps.sample, steps.lines + 1, steps.samples + 1};
    const Region bins{0, 0, static_cast<int>(patches.pixels()), goldsteinBins};
    const Region columns{0, 0, bins.lines, goldsteinSide};
    // cuFFT makes a plan for each number of patches, which takes longer than a batch. So a card transforms a few unused
    // ones.
    const int transformed = stream.device().isCuda() ? roundUp(bins.lines, cudaPatchStep) : bins.lines;
    constexpr std::int64_t patchBytes = goldsteinBins * sizeof(CFloat32);
    const Buffer values(transformed * patchBytes, stream);
    zeroBytes(values.data() + bins.lines * patchBytes, (transformed - bins.lines) * patchBytes, stream);
    const Tile magnitudes = Tile::allocate(bins, SampleType::Float32, stream);
    const Tile smooth = Tile::allocate(bins, SampleType::Float32, stream);
    const Tile peaks = Tile::allocate(columns, SampleType::Float32, stream);
    const PatchBatch batch{patches, values.data<CFloat32>()};

    forEachPixel(bins, GatherPatchesFormula{in, batch}, stream);
    fft(batch.values, {goldsteinSide, goldsteinSide}, transformed, FftDirection::Forward, stream);
    forEachPixel(bins, PatchMagnitudeFormula{batch, magnitudes.as<float>()}, stream);
    forEachPixel(columns, SmoothColumnFormula{magnitudes.as<float>(), smooth.as<float>(), peaks.as<float>()}, stream);
    forEachPixel(columns, WeighColumnFormula{batch, smooth.as<float>(), peaks.as<float>(), alpha}, stream);
    fft(batch.values, {goldsteinSide, goldsteinSide}, transformed, FftDirection::Inverse, stream);
    forEachPixel(region, AddPatchesFormula{in, batch, out}, stream);
}

}  // namespace

Region goldsteinSupport(Region region) {
    constexpr Size step{goldsteinStep, goldsteinStep};
    return region.inBlocks(step).inPixels(step).grown(step);
}

void goldstein(View<const CFloat32> in, float alpha, View<CFloat32> out, Stream& stream) {
    require(alpha >= 0 && alpha <= 1, "the filter's strength must be from 0 to 1");
    if (out.region.empty()) return;
    require(in.region.contains(out.region) && out.region.line >= 0 && out.region.sample >= 0,
            "the input must cover the region of interest");
    if (alpha == 0) return copyPixels(in, out, stream);

    const Size batch = stream.device().isCuda() ? cudaBatch : cpuBatch;
    const Region batches = out.region.inBlocks(batch);
    for (int row = batches.line; row < batches.endLine(); ++row) {
        for (int column = batches.sample; column < batches.endSample(); ++column)
            filterBatch(in, alpha, Region{row, column, 1, 1}.inPixels(batch).intersected(out.region), out, stream);
    }
}

}  // namespace burstlens
