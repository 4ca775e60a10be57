#include "gpu/fourier/fft.h"
#include "gpu/fourier/fringe_formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {
namespace {

/// Blocks in one batch. Each takes about 150 KB of scratch.
constexpr int cudaBlocks = 1024;
constexpr int cpuBlocksPerThread = 16;

void doBatch(const AnyPair& pair, Region blocks, Window window, CoherenceOutputs out, Stream& stream) {
    const auto count = static_cast<int>(blocks.pixels());
    const Buffer spectra(count * fringeSpectrum.pixels() * std::int64_t{sizeof(CFloat32)}, stream);
    const Buffer peaks(std::int64_t{count} * fringeSpectrum.samples * std::int64_t{sizeof(ColumnPeak)}, stream);
    const Buffer fringes(count * std::int64_t{sizeof(Fringe)}, stream);
    forEachPixel(blocks.inPixels(fringeSpectrum), GatherPhaseFormula{pair, {blocks}, spectra.data<CFloat32>()}, stream);
    fft(spectra.data<CFloat32>(), fringeSpectrum, count, FftDirection::Forward, stream);
    forEachPixel({0, 0, count, fringeSpectrum.samples},
                 ColumnPeakFormula{spectra.data<CFloat32>(), peaks.data<ColumnPeak>()}, stream);
    forEachPixel({0, 0, 1, count},
                 FringeFormula{spectra.data<CFloat32>(), peaks.data<ColumnPeak>(), fringes.data<Fringe>()}, stream);

    const FringeCells cells{{blocks}, haloOf(window), fringes.data<Fringe>()};
    const Region apart = blocks.inPixels(cells.cell());
    const Tile reference = Tile::allocate(apart, SampleType::CFloat32, stream);
    const Tile secondary = Tile::allocate(apart, SampleType::CFloat32, stream);
    forEachPixel(apart, SpreadFormula{pair, cells, reference.as<CFloat32>(), secondary.as<CFloat32>()}, stream);
    const Tile magnitude =
        out.magnitude ? Tile::allocate(apart, SampleType::Float32, stream) : Tile::empty(SampleType::Float32);
    const Tile complex =
        out.complex ? Tile::allocate(apart, SampleType::CFloat32, stream) : Tile::empty(SampleType::CFloat32);
    const CoherenceOutputs spread{magnitude.as<float>(), complex.as<CFloat32>()};
    coherence({reference.view, secondary.view}, window, spread, stream);
    forEachPixel(blocks.inPixels(fringeBlock).intersected(out.region()), CollectFormula{cells, spread, out}, stream);
}

}  // namespace

Region fringeSupport(Region region, Window window) {
    const Size halo = haloOf(window);
    return region.inBlocks(fringeBlock)
        .inPixels(fringeBlock)
        .grown({std::max(halo.lines, fringeBlock.lines), std::max(halo.samples, fringeBlock.samples)});
}

void coherenceWithoutFringes(PairView views, Window window, CoherenceOutputs out, Stream& stream) {
    checkWindow(window);
    if (out.region().empty()) return;
    AnyPair pair{.region = views.reference.region.intersected(views.secondary.region)};
    for (const int image : {0, 1}) {
        const ConstView view = image == 0 ? views.reference : views.secondary;
        if (view.type == SampleType::CInt16)
            pair.whole[image] = view.as<CInt16>();
        else
            pair.real[image] = view.as<CFloat32>();
    }
    const Region all = out.region().inBlocks(fringeBlock);
    const int atOnce = stream.device().isCuda() ? cudaBlocks : cpuBlocksPerThread * threadLimit();
    const int across = std::min(atOnce, all.samples);
    const int down = atOnce / across;
    for (int row = all.line; row < all.endLine(); row += down) {
        for (int column = all.sample; column < all.endSample(); column += across)
            doBatch(pair, all.intersected({row, column, down, across}), window, out, stream);
    }
}

}  // namespace burstlens
