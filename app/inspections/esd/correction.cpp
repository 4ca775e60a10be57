#include "app/inspections/esd/correction.h"

#include <fmt/format.h>

#include "app/engine/context.h"
#include "app/insar/stack.h"
#include "app/inspections/esd/diagnosis.h"
#include "app/inspections/json.h"

namespace burstlens::inspections {
namespace {

/// An overlap's shift, at the scene's line in its middle.
struct ShiftKnot {
    double line;
    double shift;
};

/// The overlaps that are known well enough to be followed. Following a worse one would make a seam from its noise.
std::vector<ShiftKnot> knotsOf(const SegmentLayout& swath, const Diagnosis& diagnosis) {
    std::vector<ShiftKnot> knots;
    for (std::size_t index = 0; index < swath.overlaps.size(); ++index) {
        const Shift& overlap = diagnosis.overlaps[index];
        if (overlap.isMeasured() && overlap.estimate.sigmaLines().value() <= toleranceLines)
            knots.push_back({1.0 * swath.seamAfter(swath.overlaps[index].earlier), overlap.shift.value()});
    }
    return knots;
}

/// Straight between the knots before and after a burst. Beyond the first and the last, it goes on at the slope between
/// those two. There are two knots or more.
insar::AzimuthShift shiftThrough(const std::vector<ShiftKnot>& knots, const Placement& burst) {
    const auto after = std::ranges::upper_bound(knots, burst.sceneLine + burst.lines / 2.0, {}, &ShiftKnot::line);
    const bool isBetween = after != knots.begin() && after != knots.end();
    const ShiftKnot from = isBetween ? *(after - 1) : knots.front();
    const ShiftKnot to = isBetween ? *after : knots.back();
    const double perLine = (to.shift - from.shift) / (to.line - from.line);
    return {.lines = from.shift + perLine * (burst.sceneLine - from.line), .perLine = perLine};
}

class CorrectionPlanner {
public:
    CorrectionPlanner(const insar::Interferogram& pair, const EsdSelection& selection, ShiftModel model,
                      Context& context)
        : pair_(pair),
          selection_(selection),
          context_(context),
          pooled_(diagnose(pair, selection, context)),
          correction_{.pair = pair, .applied = {.shiftLines = pooled_.combined.shift, .model = model}} {}

    Correction plan() {
        AppliedEsd& applied = correction_.applied;
        if (!applied.shiftLines || applied.model == ShiftModel::Pooled) {
            applied.warnings = pooled_.warnings;
            if (applied.shiftLines)
                correction_.pair.shifts.assign(pair_.layout().segments.size(), {*applied.shiftLines});
        } else if (pair_.layout().isFrame()) {
            for (std::size_t swath = 0; swath < pair_.layout().swaths.size(); ++swath)
                addSwathOfFrame(pair_.ofSwath(swath));
        } else {
            addSwath(pair_.layout(), pooled_);
        }
        return correction_;
    }

private:
    void warn(const SegmentLayout& swath, const std::string& warning) {
        correction_.applied.warnings.push_back(pair_.layout().isFrame() ? swath.columnsOf(0).name + ": " + warning
                                                                        : warning);
    }

    void addConstant(const SegmentLayout& swath, double shift) {
        correction_.pair.shifts.insert(correction_.pair.shifts.end(), swath.segments.size(), {shift});
        correction_.applied.swaths.emplace_back(swath.columnsOf(0).name, shift);
    }

    void addSwathOfFrame(const insar::Interferogram& swath) {
        if (!swath.layout().overlaps.empty()) {
            const Diagnosis own = diagnose(swath, selection_, context_);
            if (own.combined.isMeasured()) return addSwath(swath.layout(), own);
        }
        warn(swath.layout(), "It has no shift of its own, and takes the pooled one.");
        addConstant(swath.layout(), pooled_.combined.shift.value());
    }

    void addSwath(const SegmentLayout& swath, const Diagnosis& own) {
        const std::vector<ShiftKnot> knots = knotsOf(swath, own);
        const bool wantsVarying = correction_.applied.model == ShiftModel::Varying;
        const bool varies = wantsVarying && knots.size() >= 2;
        for (const std::string& warning : own.warnings) {
            if (!varies || warning != own.misfitWarning) warn(swath, warning);
        }
        if (wantsVarying && !varies)
            warn(swath,
                 "A varying shift needs two overlaps that are known to 0.001 line, so a constant one is applied.");
        if (!varies) return addConstant(swath, own.combined.shift.value());

        if (knots.size() < swath.overlaps.size())
            warn(swath,
                 fmt::format("The varying shift passes over {} of the overlaps, which are not known to 0.001 line.",
                             swath.overlaps.size() - knots.size()));
        if (own.constantFits == false && !own.drifts)
            warn(swath,
                 "The overlaps do not change smoothly. If the ground has moved along track, the varying shift hides "
                 "that.");
        for (const Placement& burst : swath.segments) correction_.pair.shifts.push_back(shiftThrough(knots, burst));
        correction_.applied.swaths.emplace_back(swath.columnsOf(0).name, own.combined.shift.value());
    }

    const insar::Interferogram& pair_;
    const EsdSelection& selection_;
    Context& context_;
    Diagnosis pooled_;
    Correction correction_;
};

}  // namespace

std::string AppliedEsd::text() const {
    if (!shiftLines) return "none";
    if (isUniform()) return signedText(*shiftLines, 5) + " line";
    std::vector<std::string> shifts;
    for (const auto& [name, shift] : swaths)
        shifts.push_back(signedText(shift, 5) + (swaths.size() > 1 ? " in " + name : ""));
    return (model == ShiftModel::Varying ? "varying about " : "") + joined(shifts);
}

std::vector<Fact> AppliedEsd::notes() const {
    std::vector<Fact> facts{{"applied-shift-lines", exactText(shiftLines.value_or(0))}};
    if (!isUniform()) facts.push_back({"applied-shifts", text()});
    return facts;
}

void AppliedEsd::addTo(io::Json& json) const {
    json["applied_shift_lines"] = orNull(shiftLines);
    if (isUniform()) return;
    for (const auto& [name, shift] : swaths)
        json["applied_shifts"].push_back({{"swath", name}, {"shift_lines", shift}});
}

void AppliedEsd::addTo(Summary& summary) const {
    summary.facts.push_back({"ESD shift applied", text()});
    summary.warnings.insert(summary.warnings.end(), warnings.begin(), warnings.end());
    if (!shiftLines) summary.warnings.emplace_back("No ESD shift was applied.");
}

Correction planCorrection(const insar::Interferogram& pair, const EsdSelection& selection, ShiftModel model,
                          Context& context) {
    return CorrectionPlanner(pair, selection, model, context).plan();
}

std::optional<Correction> correctIfAsked(const insar::Interferogram& pair, const EsdStep& step, Context& context) {
    if (!step.isApplied) return std::nullopt;
    if (const std::string why = whyNotShiftable({.path = "--apply-esd", .data = pair.stack}); !why.empty())
        throw Error(why);
    return planCorrection(pair, step.selection, step.model, context);
}

}  // namespace burstlens::inspections
