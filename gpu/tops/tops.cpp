#include "gpu/tops/tops.h"

#include <array>
#include <numbers>

#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"
#include "gpu/tops/formulas.h"
#include "gpu/tops/terrain.h"
#include "gpu/tops/terrain_formulas.h"

namespace burstlens {
namespace {

/// Keeps the gain within 1 % over the middle half of the band. At a half-pixel offset, the coherence lost is 0.002
/// in IW1's range band, the widest, and under 0.0001 in azimuth.
constexpr double kaiserBeta = 4;

SincWeights sincAt(double fraction) {
    std::array<double, sincTaps> weights{};
    double sum = 0;
    for (int tap = 0; tap < sincTaps; ++tap) {
        const double x = tap - tapsBefore - fraction;
        const double edge = std::max(0.0, 1 - std::pow(2 * x / sincTaps, 2));
        const double sinc = x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
        weights.at(tap) = sinc * std::cyl_bessel_i(0, kaiserBeta * std::sqrt(edge));
        sum += weights.at(tap);
    }
    SincWeights result{};
    for (int tap = 0; tap < sincTaps; ++tap) result.tap[tap] = static_cast<float>(weights.at(tap) / sum);
    return result;
}

void check(const PositionField& field) {
    require(field.nodes.lines >= 2 && field.nodes.samples >= 2 && field.step.lines >= 1 && field.step.samples >= 1 &&
                field.nodes.pixels() == std::ssize(field.values),
            "a position field needs a value at each of at least 2 x 2 nodes");
}

void check(const PositionField& field, View<const float> dem) {
    check(field);
    require(dem.region.lines >= 2 && dem.region.samples >= 2, "the terrain needs at least 2 x 2 heights");
}

/// A ramp in the memory of a stream's device.
class DeviceRamp {
public:
    DeviceRamp(const DopplerRamp& ramp, Stream& stream)
        : columns_(upload(ramp.columns, stream)), count_(static_cast<int>(ramp.columns.size())) {
        require(count_ >= 2, "a Doppler ramp needs at least two columns");
    }
    RampView view() const { return {columns_.data<RampColumn>(), count_}; }

private:
    Buffer columns_;
    int count_;
};

template <class T>
void derampTyped(View<const T> in, RampView ramp, const ValidSpan* valid, View<CFloat32> out, Stream& stream) {
    const DerampFormula<T> formula{in, ramp, valid, out};
    if (!out.region.empty()) BURSTLENS_DISPATCH(stream, deramp, formula);
}

}  // namespace

const std::vector<SincWeights>& sincTable() {
    static const std::vector<SincWeights> table = [] {
        std::vector<SincWeights> weights(sincFractions);
        for (int step = 0; step < sincFractions; ++step) weights[step] = sincAt(1.0 * step / sincFractions);
        return weights;
    }();
    return table;
}

Position PositionField::at(double line, double sample, double height) const {
    return atHeight(FieldView(*this, values.data()).node(line, sample), height);
}

Region PositionField::reach(Region region, Range heights) const {
    check(*this);
    // A bilinear map has its extremes at the nodes and at the region's edges.
    const auto stops = [](int first, int last, int spacing) {
        std::vector<int> places{first, last};
        for (int place = roundUp(first, spacing); place < last; place += spacing) places.push_back(place);
        return places;
    };
    constexpr double far = 1 << 29;
    Position least{far, far};
    Position most{-far, -far};
    const std::vector<int> samples = stops(region.sample, region.endSample() - 1, step.samples);
    for (const int line : stops(region.line, region.endLine() - 1, step.lines)) {
        for (const int sample : samples) {
            for (const float height : {heights.low, (heights.low + heights.high) / 2, heights.high}) {
                const Position p = at(line, sample, height);
                least = {std::min(least.line, p.line), std::min(least.sample, p.sample)};
                most = {std::max(most.line, p.line), std::max(most.sample, p.sample)};
            }
        }
    }
    const auto whole = [&](double position) { return static_cast<int>(std::floor(std::clamp(position, -far, far))); };
    return {whole(least.line), whole(least.sample), whole(most.line) - whole(least.line) + 1,
            whole(most.sample) - whole(least.sample) + 1};
}

void deramp(ConstView burst, const DopplerRamp& ramp, View<CFloat32> out, Stream& stream) {
    require(burst.region.contains(out.region), "the burst must cover the region of interest");
    const DeviceRamp onDevice(ramp, stream);
    withComplex(burst, [&](auto typed) { derampTyped(typed, onDevice.view(), nullptr, out, stream); });
}

Region resamplingReach(const Resampling& plan, double shiftLines, Region region, Range heights) {
    const int margin = sincTaps / 2 + 1;
    return plan.field.reach(region, heights)
        .moved(static_cast<int>(std::lround(shiftLines)), 0)
        .grown({margin + 1, margin});
}

void resample(ConstView secondary, const Resampling& plan, double shiftLines, View<const float> heights,
              View<CFloat32> out, Stream& stream) {
    check(plan.field);
    require(secondary.region.line >= 0 && secondary.region.endLine() <= std::ssize(plan.valid),
            "each line of the secondary needs its valid span");
    require(!heights || heights.region.contains(out.region), "the heights must cover the region of interest");
    if (out.region.empty()) return;
    const DeviceRamp ramp(plan.ramp, stream);
    const Buffer valid = upload(plan.valid, stream);
    const Buffer nodes = upload(plan.field.values, stream);
    const Buffer weights = upload(sincTable(), stream);

    const Tile baseband = Tile::allocate(secondary.region, SampleType::CFloat32, stream);
    withComplex(secondary, [&](auto typed) {
        derampTyped(typed, ramp.view(), valid.data<ValidSpan>(), baseband.as<CFloat32>(), stream);
    });
    const ResampleFormula formula{baseband.as<CFloat32>(),
                                  {plan.field, nodes.data<FieldNode>()},
                                  ramp.view(),
                                  weights.data<SincWeights>(),
                                  heights,
                                  shiftLines,
                                  plan.pathTurns,
                                  plan.turnsPerSecondarySample,
                                  plan.turnsPerReferenceSample,
                                  out,
                                  {plan.field.step.samples}};
    BURSTLENS_DISPATCH(stream, interpolate, formula);
}

void terrainHeights(const PositionField& field, View<const float> dem, Range heights, View<float> out, Stream& stream) {
    check(field, dem);
    const Buffer nodes = upload(field.values, stream);
    forEachPixel(out.region, TerrainFormula{{{field, nodes.data<FieldNode>()}, dem, heights}, out}, stream);
}

void interpolatedTerrainHeights(const PositionField& field, View<const float> dem, Range heights, View<float> out,
                                Stream& stream) {
    check(field, dem);
    if (out.region.empty()) return;
    const Buffer nodes = upload(field.values, stream);
    const TerrainSolver solver{{field, nodes.data<FieldNode>()}, dem, heights};
    const RunLayout layout{field.step.samples};
    const Region runs = layout.runsUnder(out.region);
    const int firstRow = RunLayout::floorDivide(runs.line, AnchorFormula::lineStep);
    const int lastRow = RunLayout::floorDivide(runs.endLine() - 1, AnchorFormula::lineStep) + 1;
    const Tile anchors =
        Tile::allocate({firstRow, runs.sample, lastRow + 1 - firstRow, runs.samples + 1}, SampleType::Float32, stream);
    forEachPixel(anchors.view.region, AnchorFormula{solver, layout, anchors.as<float>()}, stream);
    const InterpolatedTerrainFormula formula{solver, anchors.as<float>(), out, layout};
    BURSTLENS_DISPATCH(stream, interpolateTerrain, formula);
}

}  // namespace burstlens
