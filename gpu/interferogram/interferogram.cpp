#include "gpu/interferogram/interferogram.h"

#include "gpu/interferogram/formulas.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {
namespace {

void requireCover(Region input, Region output) {
    require(output.empty() || input.contains(output), "the input must cover the region of interest");
}

}  // namespace

namespace {

template <class Formula>
void sumLooksCpu(const Formula& formula, Stream& stream) {
    forEachPixelCpu(formula.out.region, formula, stream);
}

}  // namespace

void sumLooks(PairView pair, Size looks, View<LookSums> out, Stream& stream) {
    require(looks.lines >= 1 && looks.samples >= 1, "a cell needs at least one look");
    withComplex(pair.reference, [&]<class Reference>(View<const Reference> reference) {
        withComplex(pair.secondary, [&]<class Secondary>(View<const Secondary> secondary) {
            const SumLooksFormula<Reference, Secondary> formula{reference, secondary, looks, out};
            if (!out.region.empty()) BURSTLENS_DISPATCH(stream, sumLooks, formula);
        });
    });
}

void takeLookPart(View<const LookSums> sums, LookPart part, View<float> out, Stream& stream) {
    requireCover(sums.region, out.region);
    forEachPixel(out.region, LookPartFormula{sums, part, out}, stream);
}

void takeLookProducts(View<const LookSums> sums, View<CFloat32> out, Stream& stream) {
    requireCover(sums.region, out.region);
    forEachPixel(out.region, LookProductFormula{sums, out}, stream);
}

void takeComplexMeans(View<const Cell> cells, View<CFloat32> out, Stream& stream) {
    requireCover(cells.region, out.region);
    forEachPixel(out.region, ComplexMeanFormula{cells, out}, stream);
}

void unitPhasors(View<const float> phase, View<CFloat32> out, Stream& stream) {
    requireCover(phase.region, out.region);
    forEachPixel(out.region, UnitPhasorFormula{phase, out}, stream);
}

void takeCosine(View<const float> values, float scale, float offset, View<float> out, Stream& stream) {
    requireCover(values.region, out.region);
    forEachPixel(out.region, CosineFormula{values, scale, offset, out}, stream);
}

void joinParts(View<const float> x, View<const float> y, View<CFloat32> out, Stream& stream) {
    requireCover(x.region.intersected(y.region), out.region);
    forEachPixel(out.region, JoinPartsFormula{x, y, out}, stream);
}

void turnPhase(View<const CFloat32> in, PhaseTurn turn, View<CFloat32> out, Stream& stream, View<const float> mask) {
    requireCover(in.region, out.region);
    if (mask) requireCover(mask.region, out.region);
    forEachPixel(out.region, TurnPhaseFormula{in, turn, mask, out}, stream);
}

void markResidues(View<const float> phase, View<float> out, Stream& stream) {
    requireCover(phase.region, out.region);
    forEachPixel(out.region, ResidueFormula{phase, out}, stream);
}

void shadeRelief(View<const float> heights, Lighting lighting, View<float> out, Stream& stream) {
    requireCover(heights.region, out.region);
    forEachPixel(out.region, ShadeFormula{heights, lighting, out}, stream);
}

}  // namespace burstlens
