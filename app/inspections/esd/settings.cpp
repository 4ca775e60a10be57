#include "app/inspections/esd/settings.h"

#include <fmt/format.h>

#include <cmath>

#include "app/inspections/input.h"
#include "app/inspections/raster_export.h"
#include "gpu/esd/estimate.h"

namespace burstlens::inspections {
namespace {

double usualThreshold(const EsdSelection& selection) {
    if (selection.criterion == Criterion::Isce2) return 0.85;
    return selection.criterion == Criterion::Snap ? 0.3 : 0.6;
}

}  // namespace

int EsdSelection::thresholdStep() const { return static_cast<int>(std::lround(threshold * thresholdSteps)); }

std::string EsdSelection::toolSetting() const {
    if (criterion == Criterion::Isce2)
        return fmt::format(R"(<property name="ESD coherence threshold">{}</property>)", exactText(threshold));
    // SNAP takes (0, 1], so the least step stands for 0.
    if (criterion == Criterion::Snap) return "-PcohThreshold=" + exactText(std::max(threshold, 0.001));
    return {};
}

std::string nameOf(Criterion criterion) {
    return std::array{"coherence", "isce2", "snap"}.at(static_cast<std::size_t>(criterion));
}

namespace {

/// Its flags start with `prefix`.
SettingsTable<EsdSelection> selectionTable(const std::string& prefix) {
    using S = EsdSelection;
    SettingsTable<S> table;
    table.addChoice(&S::criterion,
                    {.name = "criterion",
                     .label = "Select pixels by",
                     .help = "The measure that selects ESD's pixels: ours, or that of ISCE2 or SNAP"},
                    {{"coherence", Criterion::Coherence}, {"isce2", Criterion::Isce2}, {"snap", Criterion::Snap}});
    table
        .add(&S::window, {.name = "window",
                          .label = "Window",
                          .help = "Lines x samples of the coherence that selects ESD's pixels",
                          .minimum = 1,
                          .maximum = largestWindow,
                          .unit = "px"})
        .idle([prefix](const S& selection) {
            return selection.criterion == Criterion::Coherence
                       ? ""
                       : fmt::format("with --{}criterion {}", prefix, nameOf(selection.criterion));
        });
    table
        .add(&S::threshold,
             {.name = "threshold",
              .label = "Coherence threshold",
              .help = "Least measure of a pixel that ESD keeps, in steps of 0.001; 0.85 for isce2 and 0.3 for snap",
              .maximum = 1,
              .decimals = 3,
              .rounds = true})
        .implied(usualThreshold);
    table.add(&S::region, regionParameter("The part of the scene whose pixels ESD may keep"));
    Parameter excluded = regionParameter("A part of the scene that ESD leaves out, such as ground that has moved");
    excluded.name = "exclude";
    excluded.label = "Leave out";
    excluded.emptyMeans = "Nothing";
    table.add(&S::excluded, excluded);
    for (Parameter& parameter : table.parameters()) {
        parameter.link = "esd-" + parameter.name;
        // Beside another inspection's own parameters, the label has to say whose this is.
        if (!prefix.empty()) parameter.label = "ESD " + parameter.name;
        parameter.name.insert(0, prefix);
    }
    return table;
}

template <class Settings>
void addApplying(SettingsTable<Settings>& table, bool Settings::*isApplied) {
    table.add(isApplied, {.name = "apply-esd",
                          .label = "Apply the ESD shift",
                          .help = "Resample the secondary with the ESD shift",
                          .link = "apply-esd",
                          .whyUnavailable = whyNotShiftable});
    table
        .addChoice(&Settings::model,
                   {.name = "esd-shift",
                    .label = "Shift to apply",
                    .help = "Each swath's own shift, the one pooled over all, or one that varies along track",
                    .link = "esd-shift"},
                   {{"swath", ShiftModel::Swath}, {"pooled", ShiftModel::Pooled}, {"varying", ShiftModel::Varying}})
        .unused([isApplied](const Settings& settings, const Input&) {
            return settings.*isApplied ? "" : "without --apply-esd";
        });
}

}  // namespace

SettingsTable<EsdStep> esdStepTable() {
    SettingsTable<EsdStep> table;
    addApplying(table, &EsdStep::isApplied);
    const std::size_t firstOfSelection = table.parameters().size();
    table.include(&EsdStep::selection, selectionTable("esd-"));
    for (Parameter& parameter : std::span(table.parameters()).subspan(firstOfSelection)) {
        parameter.inForm = false;
        parameter.member.whyUnused = [](const void* step, const Input&) {
            return SettingsTable<EsdStep>::cast(step).isApplied ? "" : "without --apply-esd";
        };
    }
    return table;
}

Parameters esdParameters() {
    using S = EsdSettings;
    SettingsTable<S> table;
    table.include(&S::selection, selectionTable({}));
    addApplying(table, &S::appliesShift);
    table.add(&S::geocodes, geocodeParameter());
    return table.defaults();
}

std::string whyNoOverlaps(const Input& input) {
    if (!input.pair()) return input.whyNoPair;
    const SegmentLayout& layout = input.stack()->layout;
    if (!layout.overlaps.empty()) return {};
    if (layout.hasBursts())
        return input.path + ": ESD needs two or more consecutive bursts that overlap, and this choice has none";
    return input.path +
           ": ESD needs the overlaps of TOPS bursts, and these images have no bursts. Give two Sentinel-1 SLC "
           "products, or a burst list";
}

std::string whyNotShiftable(const Input& input) {
    if (std::string why = whyNoOverlaps(input); !why.empty()) return why;
    return input.stack()->canShift ? ""
                                   : input.path + ": applying a shift needs whole bursts that each overlap a neighbour";
}

}  // namespace burstlens::inspections
