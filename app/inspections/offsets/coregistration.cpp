#include "app/inspections/offsets/coregistration.h"

#include <fmt/format.h>
#include <optional>
#include "app/inspections/json.h"

namespace burstlens::inspections {
namespace {

const insar::OffsetFit& requireFit(const std::optional<insar::OffsetFit>& fit) {
    require(fit.has_value(),
            "the two images do not correlate, so the secondary cannot be coregistered. See their offsets");
    return *fit;
}

}  // namespace

PairOffsets::PairOffsets(const Input& input, const OffsetSettings& settings, Context& context) {
    if (const std::optional<insar::Interferogram> pair = input.pair()) {
        reference = input.first();
        secondary = input.wholeSecondary ? *input.wholeSecondary : pair->secondarySlc();
    } else {
        const auto greyOf = [](const Picture& picture) {
            return Field{.raster = picture.grey(), .grid = picture.grid, .unit = picture.unit};
        };
        reference = greyOf(input.picture(0));
        secondary = greyOf(input.picture(1));
    }
    grid = insar::measurePatches(reference.raster, secondary.raster, settings.patch, context);
    fit = insar::fitOffsets(*grid, settings.threshold, settings.degree);
}

Position PairOffsets::atCentre() const {
    return requireFit(fit).at({(reference.size().lines - 1) / 2.0, (reference.size().samples - 1) / 2.0});
}

Field PairOffsets::resampled() const {
    return {insar::resampledByFit(secondary.raster, reference.size(), requireFit(fit)), reference.grid,
            secondary.quantity, secondary.unit};
}

std::string whyCoregistrationIsNeeded(const Input& input) { return input.wholeSecondary ? input.whyNoPair : ""; }

Input coregisterIfAsked(Input input, const CoregistrationStep& step, Context& context) {
    if (!step.isApplied) {
        if (input.wholeSecondary) throw InvalidArgument(whyCoregistrationIsNeeded(input));
        return input;
    }
    if (const std::string why = whyNoCoregistration(input); !why.empty()) throw Error(why);
    const PairOffsets offsets(input, step.offsets, context);
    const insar::Stack& given = *input.stack();
    const RadarChannel reference = RadarChannel::of({}, offsets.reference, {}, given.layout.segments.at(0).sampling);
    const RadarChannel secondary = RadarChannel::of({}, offsets.resampled(), {});
    const std::shared_ptr<insar::Stack> stack = insar::stackCoregistered({&reference, &secondary});
    for (std::size_t role = 0; role < input.chosen.size(); ++role)
        stack->dates[role].time = given.dates[input.chosen.at(role)].time;
    stack->appliedOffset = {offsets.atCentre(), offsets.fit.value().rmsPixels};
    return {.path = input.path, .data = stack, .line = input.line};
}

void addAppliedOffset(const insar::AppliedOffset& offset, io::Json& json) {
    json["coregistration"] = {{"offset_lines", offset.atCentre.line},
                              {"offset_samples", offset.atCentre.sample},
                              {"rms_pixels", offset.rmsPixels}};
}

void addAppliedOffset(const insar::AppliedOffset& offset, Summary& summary) {
    summary.facts.push_back(
        {"Coregistered by", fmt::format("{} lines and {} samples at the centre", signedText(offset.atCentre.line, 3),
                                        signedText(offset.atCentre.sample, 3))});
    summary.warnings.emplace_back("The pair was coregistered without orbits, so the flat-earth phase is still in it.");
}

}  // namespace burstlens::inspections
