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

namespace {

void addLineMoments(const float* values, int count, Moments& total) {
    // Independent sums, which the compiler keeps in vectors.
    constexpr int lanes = 16;
    std::array<int, lanes> counts{};
    std::array<int, lanes> zeros{};
    std::array<double, lanes> sums{};
    std::array<double, lanes> squares{};
    std::array<float, lanes> least{};
    std::array<float, lanes> most{};
    least.fill(Moments().least);
    most.fill(Moments().most);
    for (int first = 0; first < count; first += lanes) {
        const float* run = values + first;
        for (int i = 0; i < std::min(lanes, count - first); ++i) {
            const bool valid = isFinite(run[i]);
            const double value = valid ? run[i] : 0.0F;
            counts[i] += valid ? 1 : 0;
            zeros[i] += run[i] == 0 ? 1 : 0;
            sums[i] += value;
            squares[i] += value * value;
            least[i] = std::min(least[i], valid ? run[i] : least[i]);
            most[i] = std::max(most[i], valid ? run[i] : most[i]);
        }
    }
    for (int i = 0; i < lanes; ++i) total.add({counts[i], zeros[i], sums[i], squares[i], least[i], most[i]});
}

}  // namespace

void lineMomentsCpu(View<const float> values, Moments* lines, Stream& stream) {
    const Region region = values.region;
    parallelLines(region, [&](int line) {
        stream.cancelToken().throwIfCancelled();
        addLineMoments(values.pointer(line, region.sample), region.samples, lines[line - region.line]);
    });
}

void addMoments(View<const float> values, Moments& total, Stream& stream) {
    if (values.region.empty()) return;
    std::vector<Moments> lines(values.region.lines);
    BURSTLENS_DISPATCH(stream, lineMoments, values, lines.data());
    for (const Moments& line : lines) total.add(line);
}

}  // namespace burstlens
