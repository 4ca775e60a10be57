#include "app/inspections/esd/esd_inspection.h"

#include <numbers>

#include "app/engine/strips.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/raster_export.h"
#include "app/inspections/typed_inspection.h"

namespace burstlens::inspections {
namespace {

constexpr int phaseBins = 72;

/// The maps of a pair's overlaps, with ESD's shift applied if the settings ask for it.
struct OverlapMaps {
    const EsdSelection& selection;
    std::optional<Correction> correction;
    insar::Interferogram pair;

    OverlapMaps(const insar::Interferogram& of, const EsdSettings& settings, Context& context)
        : selection(settings.selection),
          correction(correctIfAsked(of, {settings.appliesShift, settings.model, selection}, context)),
          pair(correction ? correction->pair : of) {}

    Field operator[](OverlapMap which) const {
        return overlapMosaic(pair, Selector::of(selection), selection.thresholdStep(), which);
    }
};

/// The shift at the middle of each overlap. Empty if the pair has none.
std::vector<double> shiftsAtOverlaps(const insar::Interferogram& pair) {
    std::vector<double> shifts;
    const SegmentLayout& layout = pair.layout();
    for (const Overlap& overlap : layout.overlaps) {
        if (!pair.shifts.empty())
            shifts.push_back(pair.shifts[overlap.earlier].at(layout.seamAfter(overlap.earlier) -
                                                             layout.segments[overlap.earlier].sceneLine));
    }
    return shifts;
}

/// `corrected` is the pair with the shifts that it has, or would get.
EsdFindings findIn(const insar::Interferogram& pair, const insar::Interferogram& corrected, const EsdSettings& settings,
                   Context& context) {
    const SegmentLayout& layout = pair.layout();
    EsdFindings findings{.layout = layout,
                         .selection = settings.selection,
                         .before = diagnose(pair, settings.selection, context),
                         .applyAsked = settings.appliesShift,
                         .plannedShifts = shiftsAtOverlaps(corrected)};
    if (settings.appliesShift && !corrected.shifts.empty())
        findings.after = diagnose(corrected, settings.selection, context);
    if (pair.stack->truth) findings.trueShiftLines = pair.stack->truth->shiftLines;

    if (!layout.isFrame()) {
        const SwathColumns columns = layout.columnsOf(0);
        const RangeBlocks blocks{columns.samples};
        for (int block = 0; block < blocks.count(); ++block)
            findings.alongRange.emplace_back(columns.sceneSample + blocks.centre(block),
                                             findings.before.atBlock(block, settings.selection.thresholdStep()));
        return findings;
    }

    for (std::size_t index = 0; index < layout.swaths.size(); ++index) {
        const insar::Interferogram swath = pair.ofSwath(index);
        if (swath.layout().overlaps.empty()) continue;
        const SwathColumns& columns = layout.swaths[index];
        const auto isShown = [&](const auto& block) {
            return block.first >= columns.firstShown && block.first < columns.endShown;
        };
        findings.swaths.push_back(findIn(swath, corrected.ofSwath(index), settings, context));
        std::ranges::copy_if(findings.swaths.back().alongRange, std::back_inserter(findings.alongRange), isShown);
    }
    return findings;
}

class EsdInspection : public TypedInspection<insar::Interferogram, EsdSettings, EsdFindings> {
public:
    EsdInspection()
        : TypedInspection({.name = "esd",
                           .title = "ESD",
                           .help = "Azimuth misregistration from the overlaps of TOPS bursts",
                           .outputHelp = "A CSV of the shifts, or a GeoTIFF of the overlaps' maps",
                           .outputExtensions = {".csv", ".tif", ".tiff"}},
                          esdParameters()) {}

    std::string refusal(const Input& input) const override { return whyNoOverlaps(input); }

private:
    std::vector<Layer> makeLayers(const insar::Interferogram& pair, const EsdSettings& settings,
                                  Context& context) const override {
        const OverlapMaps maps(pair, settings, context);
        const EsdSelection& selection = settings.selection;
        const Field values = maps[OverlapMap::Coherence];
        Layer difference = phaseLayer("difference", "Double difference", maps[OverlapMap::Phasor]);
        // A seam is small beside a whole turn, and a diverging map shows at once that it is 0.
        difference.colourMap = ColourMap::Coolwarm;
        difference.colour.range = Range{-1.2F, 1.2F};
        difference.measurand = {.id = "double-difference", .name = "Double difference", .isCyclic = true};
        difference.mask = {values.raster, Quantity::Value, Range{static_cast<float>(selection.threshold), 1}};
        Layer kept = coherenceLayer("kept", "Kept pixels", maps[OverlapMap::Kept]);
        kept.unit = "share";
        kept.measurand = {};
        const bool isOurs = selection.criterion == Criterion::Coherence;
        Layer measure = coherenceLayer(
            "coherence", isOurs ? "Overlap coherence" : "Measure of " + upperCase(nameOf(selection.criterion)), values);
        if (!isOurs) measure.measurand.name = measure.title;
        for (Layer* layer : {&difference, &kept, &measure}) {
            layer->backdrop = true;
            layer->brightness = {pair.stack->slc(pair.referenceDate).raster, Quantity::Decibels};
        }
        const Field gamma = coherenceMosaic(maps.pair, {.window = selection.window}, CoherencePart::Complex);
        return {difference, phaseLayer("phase", "Interferogram phase", gamma), kept, measure};
    }

    EsdFindings find(const insar::Interferogram& pair, const EsdSettings& settings, Context& context) const override {
        const Correction correction = settings.appliesShift
                                          ? OverlapMaps(pair, settings, context).correction.value()
                                          : planCorrection(pair, settings.selection, ShiftModel::Swath, context);
        EsdFindings findings = findIn(pair, correction.pair, settings, context);
        if (settings.appliesShift) findings.applied = correction.applied;
        return findings;
    }

    bool findDetails(const insar::Interferogram& pair, const EsdSettings& settings, Context& context,
                     EsdFindings& findings) const override {
        constexpr float pi = std::numbers::pi_v<float>;
        const Field phase = OverlapMaps(pair, settings, context)[OverlapMap::KeptPhase];
        Curve histogram{
            .y = histogramOf(phase.raster, {-pi, pi}, 100 * phaseBins, context, "Phase histogram")->shares(phaseBins)};
        for (int bin = 0; bin < phaseBins; ++bin)
            histogram.x.push_back(std::numbers::pi * ((2 * bin + 1.0) / phaseBins - 1));
        findings.phaseHistogram = histogram;
        findings.sweepErrors = findings.before.errorsByThreshold();
        return true;
    }

    void writeFile(const insar::Interferogram& pair, const EsdSettings& settings, const Output& output,
                   Context& context) const override {
        if (output.file.extension() == ".csv") {
            output.file.write(summarise(find(pair, settings, context)).table.csv(output.record));
            return;
        }
        const OverlapMaps maps(pair, settings, context);
        RasterExport content{.bands = {{"double-difference", maps[OverlapMap::Phasor]},
                                       {"kept", maps[OverlapMap::Kept]},
                                       {"coherence", maps[OverlapMap::Coherence]}},
                             .geocode = settings.geocodes};
        if (!maps.pair.shifts.empty()) content.notes = maps.correction.value().applied.notes();
        exportRasters(content, output, context);
    }
};

}  // namespace

const Inspection& esdInspection() {
    static const EsdInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
