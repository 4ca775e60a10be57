#include "gpu/image/image.h"

#include "gpu/image/formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {

void mix(const std::array<View<const float>, 3>& inputs, const Mix& how, View<float> out, Stream& stream) {
    const int count = inputs[2] ? 3 : inputs[1] ? 2 : 1;
    for (int i = 0; i < count; ++i)
        require(inputs.at(i).region.contains(out.region), "the input must cover the region of interest");
    if (count == 1) forEachPixel(out.region, MixFormula<1>{inputs, how, out}, stream);
    if (count == 2) forEachPixel(out.region, MixFormula<2>{inputs, how, out}, stream);
    if (count == 3) forEachPixel(out.region, MixFormula<3>{inputs, how, out}, stream);
}

void lookUp(View<const float> indices, const std::vector<float>& table, float otherwise, View<float> out,
            Stream& stream) {
    require(indices.region.contains(out.region), "the input must cover the region of interest");
    const Buffer buffer = upload(table, stream);
    forEachPixel(out.region,
                 LookUpFormula{indices, buffer.data<float>(), static_cast<float>(table.size()), otherwise, out},
                 stream);
}

void warp(View<const float> in, const Homography& toInput, Interpolation how, View<float> out, Stream& stream) {
    forEachPixel(out.region, WarpFormula{in, toInput, how, out}, stream);
}

void fillPolygon(const std::vector<Point>& corners, View<float> out, Stream& stream) {
    const Buffer buffer = upload(corners, stream);
    forEachPixel(out.region, PolygonFormula{buffer.data<Point>(), static_cast<int>(corners.size()), out}, stream);
}

namespace {}  // namespace

void addMoments(View<const float> values, Moments& total, Stream& stream) {
    if (values.region.empty()) return;
    std::vector<Moments> lines(values.region.lines);
    BURSTLENS_DISPATCH(stream, lineMoments, values, lines.data());
    for (const Moments& line : lines) total.add(line);
}

}  // namespace burstlens
