#include "app/geometry/pair.h"

#include <cmath>

#include "app/engine/mosaic.h"
#include "app/geometry/resampled.h"

namespace burstlens {
namespace {

/// The plan that leaves a burst where it is.
std::shared_ptr<const Resampling> identityPlan(Size size, const Overlap& overlap, double lineInterval) {
    auto plan = std::make_shared<Resampling>();
    const double bottom = size.lines;
    const double right = size.samples;
    plan->field = {size, {2, 2}, {{{0, 0}}, {{0, right}}, {{bottom, 0}}, {{bottom, right}}}};
    plan->valid.assign(size.lines, {0, size.samples - 1});
    for (int sample = 0; sample < size.samples + DopplerRamp::step; sample += DopplerRamp::step) {
        const double rate = overlap.separationHz.at(sample / std::max(1.0, right - 1)) / overlap.cycleSeconds;
        const double a = rate * lineInterval * lineInterval / 2;
        plan->ramp.columns.push_back({a, -a * bottom, a * bottom * bottom / 4});
    }
    return plan;
}

}  // namespace

double AlongRange::at(double share) const {
    if (values.size() == 1) return values[0];
    const double position = share * static_cast<double>(values.size() - 1);
    const auto index = std::min(static_cast<std::size_t>(std::max(0.0, position)), values.size() - 2);
    return std::lerp(values[index], values[index + 1], position - static_cast<double>(index));
}

LineRange commonLines(const BurstPair& earlier, const BurstPair& later) {
    return {std::max(earlier.sceneLine + earlier.valid.first, later.sceneLine + later.valid.first),
            std::min(earlier.sceneLine + earlier.valid.end, later.sceneLine + later.valid.end)};
}

int Pair::seamAfter(std::size_t burst) const {
    const LineRange common = commonLines(bursts[burst], bursts[burst + 1]);
    return (common.first + common.end) / 2;
}

LineRange Pair::shownLines(std::size_t burst) const {
    const BurstPair& own = bursts[burst];
    const int end = own.sceneLine + own.reference->size().lines;
    return {burst == 0 ? own.sceneLine : std::max(own.sceneLine, seamAfter(burst - 1)),
            burst + 1 == bursts.size() ? end : std::min(end, seamAfter(burst))};
}

RasterPtr Pair::mosaic(const std::function<RasterPtr(const BurstPair&)>& rasterOf) const {
    std::vector<MosaicPiece> pieces;
    for (std::size_t index = 0; index < bursts.size(); ++index) {
        const LineRange shown = shownLines(index);
        const RasterPtr raster = rasterOf(bursts[index]);
        const int top = shown.first - bursts[index].sceneLine;
        if (shown.count() > 0)
            pieces.push_back({raster, raster->bounds().withLines(top, top + shown.count()), shown.first});
    }
    return makeMosaic(size, std::move(pieces));
}

std::string Pair::nameOf(const Overlap& overlap) const {
    return std::to_string(bursts[overlap.earlier].number) + '-' + std::to_string(bursts[overlap.earlier + 1].number);
}

Pair plainPair(const RasterPtr& reference, const RasterPtr& secondary) {
    const Size size = reference->size();
    return {size, {{1, reference, [secondary](double) { return secondary; }, 0, {0, size.lines}}}};
}

void allowShifts(Pair& pair) {
    std::vector<const Overlap*> nearest(pair.bursts.size());
    for (const Overlap& overlap : pair.overlaps) {
        if (overlap.cycleSeconds > 0) nearest[overlap.earlier] = nearest[overlap.earlier + 1] = &overlap;
    }
    if (std::find(nearest.begin(), nearest.end(), nullptr) != nearest.end()) return;
    for (std::size_t index = 0; index < pair.bursts.size(); ++index) {
        const RasterPtr secondary = pair.bursts[index].secondary(0);
        const auto plan = identityPlan(secondary->size(), *nearest[index], pair.lineInterval);
        pair.bursts[index].sampling.ramp = {plan, &plan->ramp};
        pair.bursts[index].secondary = [secondary, plan, key = uniqueKey()](double shift) {
            return shift == 0 ? secondary : resampled({key, secondary->size(), secondary, plan}, shift);
        };
    }
    pair.canShift = true;
}

}  // namespace burstlens
