#include "gpu/esd/esd.h"

#include "gpu/esd/formulas.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {

void esd(OverlapView overlap, Window window, Region region, RangeBlocks blocks, EsdOutputs out, Stream& stream) {
    checkWindow(window);
    if (region.empty()) return;
    const auto& [forward, backward] = overlap;
    for (const ConstView& view : {forward.reference, forward.secondary, backward.reference, backward.secondary}) {
        require(isComplex(view.type), "ESD needs complex samples");
        require(view.region.contains(region), "all four rasters must cover the region of interest");
    }
    require(forward.reference.type == backward.reference.type && forward.secondary.type == backward.secondary.type,
            "the two looks of a date must have the same sample type");
    require(region.sample >= 0 && region.endSample() <= blocks.samples, "the range blocks must cover the region");
    require((!out.coherence || out.coherence.region.contains(region)) &&
                (!out.phasor || out.phasor.region.contains(region)),
            "the output maps must cover the region of interest");
    BURSTLENS_DISPATCH(stream, esd, overlap, window, region, blocks, out);
}

void sumRangeBlocks(const PhasorSum* bins, const double* radiansPerLine, int overlaps, RangeBlocks blocks,
                    BinTotal* totals, Stream& stream) {
    forEachPixel({0, 0, overlaps, coherenceBins}, BinTotalFormula{bins, radiansPerLine, blocks.count(), totals},
                 stream);
}

void keptMask(View<const float> coherence, int thresholdStep, View<float> out, Stream& stream) {
    require(coherence.region.contains(out.region), "the coherence must cover the region of interest");
    forEachPixel(out.region, KeptMaskFormula{coherence, thresholdStep, out}, stream);
}

}  // namespace burstlens
