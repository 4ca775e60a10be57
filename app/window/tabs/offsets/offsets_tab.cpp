#include "app/window/tabs/offsets/offsets_tab.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/offsets/findings.h"
#include "app/inspections/offsets/settings.h"
#include "app/window/tabs/plots.h"

namespace burstlens::window {
namespace {

using inspections::OffsetFindings;

constexpr QRgb keptPatchColour = 0xff4fd6ff;
constexpr QRgb droppedPatchColour = 0xffff9f43;
constexpr QRgb residualColour = 0xffff5cd6;

PlotContent correlationsPlot(const OffsetFindings& found, const inspections::Parameters& parameters) {
    const double threshold = parameters.as<inspections::OffsetSettings>().threshold;
    PlotContent content = histogramPlot(found.correlations(), QObject::tr("Correlation"), QObject::tr("Patches"),
                                        [threshold](double value) { return value >= threshold; });
    content.units = QObject::tr("patches, by correlation");
    content.threshold = {.orientation = Qt::Vertical, .at = threshold, .label = decimalText(threshold, 2)};
    return content;
}

/// The kept patches' offsets along one axis, against their place on it.
PlotContent offsetsAlong(const OffsetFindings& found, double Position::*axis, const QString& name) {
    PlotContent::Series patches{.style = PlotContent::Style::Dots};
    for (std::size_t index = 0; index < found.grid->patches.size(); ++index) {
        if (!found.isKept(index)) continue;
        patches.x.push_back(found.grid->patches[index].centre.*axis);
        patches.y.push_back(found.grid->patches[index].found.offset.*axis);
    }
    if (patches.x.empty()) return {.units = QObject::tr("no patch is kept")};
    return {.units = QObject::tr("px, by %1").arg(name.toLower()),
            .bottom = axisAround(name, {&patches.x}),
            .left = axisAround(QObject::tr("Offset (px)"), {&patches.y}, 0.3),
            .series = {patches}};
}

void addArrow(Marks& marks, QPointF from, QPointF by, QRgb colour) {
    const QPointF tip = from + by;
    const QPointF across(-by.y(), by.x());
    marks.lines.push_back({{from, tip}, colour});
    for (const double side : {-0.15, 0.15}) marks.lines.push_back({{tip, tip - 0.25 * by + side * across}, colour});
}

/// The factors that give the longest kept offset, and three times the RMS residual, the room between two patches.
struct ArrowScales {
    double room = 1;
    double offsets = 1;
    double residuals = 1;
};

ArrowScales scaleArrows(const OffsetFindings& found, Size scene) {
    const std::vector<insar::MeasuredPatch>& patches = found.grid->patches;
    const double room = 0.7 * std::sqrt(static_cast<double>(scene.pixels()) / static_cast<double>(patches.size()));
    double longest = 0.1;
    for (std::size_t index = 0; index < patches.size(); ++index) {
        if (found.isKept(index) || !found.fit)
            longest =
                std::max(longest, std::hypot(patches[index].found.offset.line, patches[index].found.offset.sample));
    }
    return {room, roundDragged(room / longest),
            roundDragged(room / std::max(0.1, found.fit ? 6 * found.fit->rmsPixels : 0))};
}

Marks patchMarks(const OffsetFindings& found, ArrowScales scales) {
    const auto arrowOf = [&](Position offset, double scale) {
        const QPointF by = scale * QPointF(offset.sample, offset.line);
        return by * std::min(1.0, 1.3 * scales.room / std::max(1e-9, std::hypot(by.x(), by.y())));
    };
    Marks marks;
    for (std::size_t index = 0; index < found.grid->patches.size(); ++index) {
        const insar::MeasuredPatch& patch = found.grid->patches[index];
        const QPointF centre(patch.centre.sample + 0.5, patch.centre.line + 0.5);
        const QRgb colour = found.isKept(index) ? keptPatchColour : droppedPatchColour;
        marks.dots.push_back({centre, colour});
        if (patch.found.correlation <= 0) continue;
        addArrow(marks, centre, arrowOf(patch.found.offset, scales.offsets), colour);
        if (!found.fit) continue;
        const Position fitted = found.fit->at(patch.centre);
        const Position residual{patch.found.offset.line - fitted.line, patch.found.offset.sample - fitted.sample};
        marks.lines.push_back({{centre, centre + arrowOf(residual, scales.residuals)}, residualColour});
    }
    return marks;
}

}  // namespace

OffsetsTab::OffsetsTab(const TabParts& parts)
    : Tab(parts, tr("Offset at the centre"), {"threshold", "patch", "degree"}) {
    connect(addPlot<OffsetFindings>("correlations", tr("Correlations"), correlationsPlot), &Plot::thresholdDragged,
            this, [this](double at) {
                const double threshold = std::round(100 * std::clamp(at, 0.0, 1.0)) / 100;
                document().edit<inspections::OffsetSettings>(
                    [threshold](auto& settings) { settings.threshold = threshold; });
            });
    addPlot<OffsetFindings>("line-offsets", tr("Offset in lines"), [](const OffsetFindings& found) {
        return offsetsAlong(found, &Position::line, tr("Line"));
    });
    addPlot<OffsetFindings>("sample-offsets", tr("Offset in samples"), [](const OffsetFindings& found) {
        return offsetsAlong(found, &Position::sample, tr("Sample"));
    });
}

std::optional<Distribution> OffsetsTab::distribution(const inspections::Parameter& parameter) const {
    if (parameter.name != "threshold") return std::nullopt;
    const auto* found = findings<OffsetFindings>();
    if (found == nullptr) return Distribution();
    const inspections::Curve counts = found->correlations();
    return Distribution{.x = counts.x, .heights = counts.y, .kept = tr("%1 kept").arg(found->keptCount())};
}

void OffsetsTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<OffsetFindings>();
    answer.facts = {{tr("Patches kept"), tr("%1 of %2").arg(found.keptCount()).arg(found.grid->patches.size())}};
    if (!found.atCentre || !found.fit) {
        answer.number = tr("None");
        answer.verdict = {Verdict::Fail, tr("The images do not correlate")};
        return;
    }
    answer.value = std::hypot(found.atCentre->line, found.atCentre->sample);
    answer.number = decimalText(*answer.value, 2);
    answer.aside = tr("px");
    answer.verdict = {Verdict::Pass, tr("The patches agree to %1 px").arg(numberText(found.fit->rmsPixels, 2))};
    answer.facts.insert(answer.facts.begin(), {tr("In samples"), signedDecimalText(found.atCentre->sample, 3)});
    answer.facts.insert(answer.facts.begin(), {tr("In lines"), signedDecimalText(found.atCentre->line, 3)});
    if (!document().data()->input.pair()) return;
    answer.remedy = {tr("Coregister, and show the coherence"), [this] {
                         document().setInspection(inspections::coherenceInspection());
                         document().setParameter(inspections::coregisterFlag, true);
                     }};
}

Annotations annotatePatches(const Annotated& subject) {
    const auto* found = subject.findings<OffsetFindings>();
    if (found == nullptr || found->grid->patches.empty() || subject.layer.id != "reference") return {};
    const ArrowScales scales = scaleArrows(*found, subject.layer.size());
    Annotations annotations{
        .marks = [findings = *found, scales](const QRectF&) { return patchMarks(findings, scales); }};
    const auto addEntry = [&](QRgb colour, const QString& text) {
        annotations.legend.parts << TagPart{.kind = TagPart::Kind::Dot, .colour = colour, .startsGroup = true}
                                 << TagPart{.text = text};
    };
    addEntry(keptPatchColour, QObject::tr("Kept offset, magnified %1×").arg(numberText(scales.offsets, 2)));
    addEntry(droppedPatchColour, QObject::tr("Left out"));
    if (found->fit)
        addEntry(residualColour, QObject::tr("Residual, magnified %1×").arg(numberText(scales.residuals, 2)));
    return annotations;
}

std::optional<Answer::Remedy> offerCoregistration(Document& document) {
    if (!inspections::whyNoOffsets(document.data()->input).empty() ||
        !document.parameters().isDefault(inspections::coregisterFlag))
        return std::nullopt;
    return Answer::Remedy{QObject::tr("Coregister"),
                          [&document] { document.setParameter(inspections::coregisterFlag, true); }};
}

}  // namespace burstlens::window
