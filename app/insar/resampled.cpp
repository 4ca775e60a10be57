#include "app/insar/resampled.h"

#include <algorithm>

#include "app/engine/key.h"
#include "app/engine/stage.h"

namespace burstlens::insar {
namespace {

/// The plan that leaves a burst where it is.
std::shared_ptr<const Resampling> identityPlan(Size size, const DopplerRamp& ramp) {
    auto plan = std::make_shared<Resampling>();
    const double bottom = size.lines;
    const double right = size.samples;
    plan->field = {size, {2, 2}, {{{0, 0}}, {{0, right}}, {{bottom, 0}}, {{bottom, right}}}};
    plan->valid.assign(size.lines, {0, size.samples - 1});
    plan->ramp = ramp;
    return plan;
}

/// The plan with a shift that grows by `perLine` from its line 0.
std::shared_ptr<const Resampling> withGrowingShift(const std::shared_ptr<const Resampling>& plan, double perLine) {
    if (perLine == 0) return plan;
    auto grown = std::make_shared<Resampling>(*plan);
    PositionField& field = grown->field;
    for (int index = 0; index < std::ssize(field.values); ++index) {
        const int row = index / field.nodes.samples;
        field.values[index].flat.line += perLine * row * field.step.lines;
    }
    return grown;
}

DopplerRamp rampImpliedBy(const Overlap& overlap, Size burst, double lineInterval) {
    const double lines = burst.lines;
    DopplerRamp ramp;
    for (int sample = 0; sample < burst.samples + DopplerRamp::step; sample += DopplerRamp::step) {
        const double rate = overlap.separationHz.at(sample / std::max(1.0, burst.samples - 1.0)) / overlap.cycleSeconds;
        const double a = rate * lineInterval * lineInterval / 2;
        ramp.columns.push_back({a, -a * lines, a * lines * lines / 4});
    }
    return ramp;
}

}  // namespace

AlignedSegment resampled(const BurstResampling& burst) {
    return [burst, key = makeKey("resampling", burst)](AzimuthShift shift) {
        const auto plan = withGrowingShift(burst.plan, shift.perLine);
        const double shiftLines = shift.lines;
        const auto needs = [plan, shiftLines, heights = burst.heightRange](Region region) {
            return resamplingReach(*plan, shiftLines, region, heights);
        };
        std::vector<StageInput> inputs{{burst.secondary, needs}};
        if (burst.heights) inputs.push_back(StageInput::around(burst.heights));
        const auto compute = [plan, shiftLines](std::span<const Tile> in, AnyView out, Stream& stream) {
            const View<float> heights = in.size() > 1 ? in[1].as<float>() : View<float>();
            resample(in[0].view, *plan, shiftLines, heights, out.as<CFloat32>(), stream);
        };
        return makeStage({.name = makeKey(key, shift),
                          .size = burst.size,
                          .type = SampleType::CFloat32,
                          .inputs = inputs,
                          .compute = compute,
                          .seams = std::vector<int>()});
    };
}

AlignedSegment shiftable(const RasterPtr& samples, const Sampling& sampling) {
    return [samples, ramp = sampling.ramp](AzimuthShift shift) {
        if (shift == AzimuthShift() || !ramp) return samples;
        return resampled({samples->size(), samples, identityPlan(samples->size(), *ramp)})(shift);
    };
}

bool deriveRamps(SegmentLayout& layout) {
    std::vector<const Overlap*> nearest(layout.segments.size());
    for (const Overlap& overlap : layout.overlaps) {
        if (overlap.cycleSeconds > 0) nearest[overlap.earlier] = nearest[overlap.earlier + 1] = &overlap;
    }
    if (std::ranges::count(nearest, nullptr) > 0) return false;
    for (std::size_t index = 0; index < nearest.size(); ++index) {
        Placement& burst = layout.segments[index];
        burst.sampling.ramp = std::make_shared<DopplerRamp>(
            rampImpliedBy(*nearest[index], {burst.lines, layout.size.samples}, layout.lineInterval));
        burst.sampling.rampSample = 0;
    }
    return true;
}

}  // namespace burstlens::insar
