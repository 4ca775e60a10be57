#include "gpu/esd/criteria_formulas.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {

void cellPhasors(OverlapView overlap, View<CFloat32> cells, Stream& stream) {
    for (const ConstView& view :
         {overlap.forward.reference, overlap.forward.secondary, overlap.backward.reference, overlap.backward.secondary})
        require(view.region.contains(cells.region.inPixels(isceLooks)), "all four rasters must cover the cells");
    withComplex(overlap.forward.reference, [&]<class Reference>(View<const Reference> reference) {
        withComplex(overlap.forward.secondary, [&]<class Secondary>(View<const Secondary> secondary) {
            forEachPixel(
                cells.region,
                CellPhasorFormula<Reference, Secondary>{{reference, overlap.backward.reference.as<Reference>()},
                                                        {secondary, overlap.backward.secondary.as<Secondary>()},
                                                        cells},
                stream);
        });
    });
}

void phaseConsistency(View<const CFloat32> cells, Size all, View<float> out, Stream& stream) {
    require(cells.region.contains(out.region.grown({isceReach, isceReach}).intersected(Region::of(all))),
            "the cells must cover the windows");
    forEachPixel(out.region, ConsistencyFormula{cells, Region::of(all).grown({-isceBorder, -isceBorder}), out}, stream);
}

void spreadCells(View<const CFloat32> cells, View<CFloat32> out, Stream& stream) {
    forEachPixel(out.region, SpreadCellsFormula{cells, out}, stream);
}

void binPhasors(View<const float> measure, View<const CFloat32> phasor, RangeBlocks blocks, PhasorSum* bins,
                Stream& stream) {
    const Region region = measure.region;
    require(phasor.region == region && region.sample >= 0 && region.endSample() <= blocks.samples,
            "the maps must have one region, within the range blocks");
    const BinFormula formula{measure, phasor, blocks.width(), bins};
    if (stream.device().isCuda()) return forEachPixel(region, formula, stream);
    parallelFor(blocks.count(), [&](int block) {
        const Region own = region.intersected({region.line, block * blocks.width(), region.lines, blocks.width()});
        for (int line = own.line; line < own.endLine(); ++line) {
            for (int sample = own.sample; sample < own.endSample(); ++sample) formula(line, sample);
        }
    });
}

}  // namespace burstlens
