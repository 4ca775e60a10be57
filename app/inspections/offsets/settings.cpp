#include "app/inspections/offsets/settings.h"

#include <span>
#include "app/inspections/input.h"

namespace burstlens::inspections {
namespace {

/// Its flags start with `prefix`.
SettingsTable<OffsetSettings> offsetTable(const std::string& prefix) {
    using S = OffsetSettings;
    SettingsTable<S> table;
    table.add(&S::threshold, {.name = "threshold",
                              .label = "Correlation threshold",
                              .help = "Least correlation of a patch that is kept",
                              .maximum = 1,
                              .decimals = 2});
    table.add(&S::patch, {.name = "patch",
                          .label = "Patch",
                          .help = "The side of the patches that are correlated",
                          .minimum = 16,
                          .maximum = 512,
                          .slider = {.most = 256},
                          .unit = "px"});
    table.add(&S::degree, {.name = "degree",
                           .label = "Degree of the fit",
                           .help = "Of the offsets' polynomial: 0 is a shift, 1 also stretches, and 2 also bends",
                           .maximum = 2});
    for (Parameter& parameter : table.parameters()) {
        parameter.link = "offset-" + parameter.name;
        parameter.name.insert(0, prefix);
        parameter.inForm = prefix.empty();
    }
    return table;
}

}  // namespace

Parameters offsetParameters() { return offsetTable({}).defaults(); }

SettingsTable<CoregistrationStep> coregistrationTable() {
    SettingsTable<CoregistrationStep> table;
    table.add(&CoregistrationStep::isApplied,
              {.name = coregisterFlag,
               .label = "Coregister first",
               .help = "Measure the offsets of a pair without orbits, and resample the secondary",
               .link = coregisterFlag,
               .whyUnavailable = whyNoCoregistration});
    table.include(&CoregistrationStep::offsets, offsetTable("offset-"));
    for (Parameter& parameter : std::span(table.parameters()).subspan(1)) {
        parameter.member.whyUnused = [](const void* step, const Input&) {
            return SettingsTable<CoregistrationStep>::cast(step).isApplied ? "" : "without --coregister";
        };
    }
    return table;
}

std::string whyNoOffsets(const Input& input) {
    if (input.imageCount() == 0) return input.whyNoPair;
    if (input.imageCount() == 1) return input.path + ": this is one image, and offsets need a second";
    if (input.pair() && input.stack()->layout.hasBursts())
        return input.path + ": bursts are coregistered from their orbits, and ESD measures the shift that is left";
    return {};
}

std::string whyNoCoregistration(const Input& input) { return input.pair() ? whyNoOffsets(input) : input.whyNoPair; }

}  // namespace burstlens::inspections
