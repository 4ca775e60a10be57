#include "gpu/display/display.h"

#include "gpu/display/formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {
namespace {

Axis axisOf(double edge, double perPixel, int factor, int firstCell, int cells) {
    return {edge / factor - firstCell, perPixel / factor, firstCell, cells, perPixel < factor};
}

ScreenChannel onScreen(const Channel& channel, Viewport viewport) {
    const Region cells = channel.cells.region;
    return {channel, axisOf(viewport.line, viewport.linesPerPixel, channel.factor.lines, cells.line, cells.lines),
            axisOf(viewport.sample, viewport.samplesPerPixel, channel.factor.samples, cells.sample, cells.samples)};
}

template <class T>
void extractTyped(View<const T> in, Quantity quantity, View<float> out, View<const float> mask, Stream& stream) {
    forEachPixel(out.region, ExtractFormula<T>{in, quantity, out, mask}, stream);
}

}  // namespace

void extract(ConstView in, Quantity quantity, View<float> out, Stream& stream, View<const float> mask) {
    require(in.region.contains(out.region) && (!mask || mask.region.contains(out.region)),
            "the input must cover the region of interest");
    if (in.type == SampleType::Float32 && quantity == Quantity::Value && mask)
        return forEachPixel(out.region, MaskedValueFormula{in.as<float>(), out, mask}, stream);
    if (in.type == SampleType::Float32 && quantity == Quantity::Amplitude && !mask)
        return forEachPixel(out.region, MagnitudeFormula{in.as<float>(), out}, stream);
    withSamples(in, [&](auto typed) { extractTyped(typed, quantity, out, mask, stream); });
}

void toCFloat32(ConstView in, View<CFloat32> out, Stream& stream) {
    require(in.region.contains(out.region), "the input must cover the region of interest");
    if (in.type == SampleType::CFloat32) return copyPixels(in, out, stream);
    forEachPixel(out.region, WidenFormula{in.as<CInt16>(), out}, stream);
}

void reduce(ConstView in, Quantity quantity, Size factor, View<Cell> cells, Stream& stream) {
    require(factor.lines >= 1 && factor.samples >= 1, "a block must hold at least one pixel");
    const Region inside = in.region.intersected(cells.region.inPixels(factor));
    if (!inside.empty()) BURSTLENS_DISPATCH(stream, reduce, in.part(inside), quantity, factor, cells);
}

void paint(const Paint& style, Viewport viewport, View<Argb> out, Stream& stream) {
    require(viewport.linesPerPixel > 0 && viewport.samplesPerPixel > 0, "the viewport's scale must be positive");
    const PaintFormula formula{
        {onScreen(style.colour, viewport), onScreen(style.brightness, viewport), onScreen(style.mask, viewport),
         onScreen(style.green, viewport), onScreen(style.blue, viewport), onScreen(style.alpha, viewport)},
        style.palette,
        style.backdrop,
        style.maskColour,
        out};
    if (!out.region.empty()) BURSTLENS_DISPATCH(stream, paint, formula);
}

}  // namespace burstlens
