#include "app/window/tabs/esd/esd_tab.h"

#include <QObject>
#include <QPolygonF>
#include <QString>
#include <algorithm>
#include <cmath>
#include <vector>

#include "app/engine/grid.h"
#include "app/inspections/esd/diagnosis.h"
#include "app/inspections/esd/findings.h"
#include "app/inspections/esd/settings.h"
#include "app/inspections/input.h"
#include "app/window/tabs/esd/esd_plots.h"
#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"
#include "widgets/picture/outlines.h"
#include "widgets/plot/plot.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

QRectF rectOf(Region region) { return QRect(region.sample, region.line, region.samples, region.lines); }

Verdict esdVerdict(const inspections::EsdFindings& found) {
    const inspections::Diagnosis& judged = found.judged();
    const std::optional<bool> meets = judged.meetsTolerance();
    const QString tolerance = QObject::tr("±%1 line").arg(inspections::toleranceLines);
    if (!judged.combined.shift) return {Verdict::Undecided, QObject::tr("Undecided: no pixel is kept")};
    if (!meets) return {Verdict::Undecided, QObject::tr("Undecided at %1").arg(tolerance)};
    if (*meets) return {Verdict::Pass, QObject::tr("Passes: within %1").arg(tolerance)};
    const bool isSmall = std::abs(*judged.combined.shift) <= inspections::toleranceLines;
    return {Verdict::Fail,
            isSmall ? QObject::tr("Fails: an overlap is beyond it") : QObject::tr("Fails: beyond %1").arg(tolerance)};
}

QString shiftText(const inspections::Shift& shift) {
    return shift.shift ? signedDecimalText(*shift.shift, decimalsForError(shift.estimate.sigmaLines().value_or(0)))
                       : QObject::tr("No estimate");
}

QString groundText(double metres) {
    if (metres >= 1) return numberText(metres, 2) + " m";
    return metres >= 0.01 ? numberText(100 * metres, 2) + " cm" : decimalText(1000 * metres, 1) + " mm";
}

/// The shift that was applied, each swath's in a frame, or else its length on the ground.
QStringList leadingFact(const inspections::EsdFindings& found, const std::optional<PixelSpacing>& spacing) {
    if (found.after && found.applied) return {QObject::tr("Applied"), typeset(toQt(found.applied->text()))};
    QStringList names;
    QStringList shifts;
    for (const inspections::EsdFindings& swath : found.swaths) {
        names << toQt(swath.layout.swaths[0].name);
        shifts << shiftText(swath.before.combined);
    }
    if (!names.isEmpty()) return {names.join(", "), shifts.join(", ")};
    const std::optional<double>& shift = found.judged().combined.shift;
    return {QObject::tr("On the ground"),
            spacing && shift ? groundText(std::abs(*shift) * spacing->line) : QObject::tr("Not known")};
}

QString constantText(const inspections::Diagnosis& diagnosis) {
    if (!diagnosis.constantFits) return QObject::tr("Too few to tell");
    return *diagnosis.constantFits ? QObject::tr("Yes") : QObject::tr("No");
}

Distribution::Sweep sweepOf(const inspections::EsdFindings& found, const inspections::Curve& errors) {
    const inspections::Curve shifts = found.shiftByThreshold();
    Distribution::Sweep sweep{.x = shifts.x, .y = shifts.y, .bandX = errors.x};
    for (std::size_t index = 0; index < errors.x.size(); ++index) {
        sweep.bandLow.push_back(errors.y[index] - 2 * errors.sigma[index]);
        sweep.bandHigh.push_back(errors.y[index] + 2 * errors.sigma[index]);
    }
    // The axis holds the curve until few pixels are left, whatever the threshold, so that it stands still under a drag.
    const std::vector<SweepPoint>& points = found.before.sweep;
    const auto few =
        std::ranges::find_if(points, [&](const SweepPoint& point) { return point.pixels <= points[0].pixels / 50; });
    const std::vector<double> steady(shifts.y.begin(), shifts.y.begin() + (few - points.begin()));
    const PlotContent::Axis axis = axisAround({}, {&steady}, 1e-9);
    const double room =
        std::max(axis.high - axis.low < 1 ? 0.6 * (axis.high - axis.low) : 0, inspections::toleranceLines / 4);
    sweep.low = (axis.high - axis.low < 1 ? axis.low : shifts.y[0]) - room;
    sweep.high = (axis.high - axis.low < 1 ? axis.high : shifts.y[0]) + room;
    return sweep;
}

}  // namespace

EsdTab::EsdTab(const TabParts& parts)
    : Tab(parts, tr("Azimuth shift"), {"threshold", "window", "criterion", "region", "exclude"}),
      table_(new TableView("esd-table", tr("Seams"), {"seam_step_rad", "seam_step_after_rad", "pixels"})) {
    using Findings = inspections::EsdFindings;
    markOnPicture(addPlot<Findings>("esd-overlaps", tr("Shift per overlap"), overlapsPlot), [this](double index) {
        const SegmentLayout& layout = findings<Findings>()->layout;
        return QPolygonF(rectOf(
            layout.placeOf(layout.overlaps.at(std::min<std::size_t>(qRound(index), layout.overlaps.size() - 1)))));
    });
    markOnPicture(addPlot<Findings>("esd-range", tr("Along range"), alongRangePlot), [this](double sample) {
        return QPolygonF(QRectF(sample, 0, 0, findings<Findings>()->layout.size.lines));
    });
    addCard(tr("Seams"), table_);
    addPlot<Findings>("esd-phase", tr("Double difference"), doubleDifferencePlot);
    connect(addPlot<Findings>("esd-sweep", tr("Shift by threshold"), sweepPlot), &Plot::thresholdDragged, this,
            [this](double at) {
                document().edit<inspections::EsdSettings>([at](inspections::EsdSettings& settings) {
                    settings.selection.threshold = std::clamp(at, 0.0, 1.0);
                });
            });
}

void EsdTab::refreshOthers() {
    table_->setTable(resultTable());
    table_->setEnabled(document().resultIsCurrent());
    const auto* found = findings<inspections::EsdFindings>();
    if (found == nullptr || errorsAreOf_.lock() != found->before.sums) sweepErrors_ = {};
    if (found == nullptr || found->sweepErrors.x.empty()) return;
    sweepErrors_ = found->sweepErrors;
    errorsAreOf_ = found->before.sums;
}

std::optional<Distribution> EsdTab::distribution(const inspections::Parameter& parameter) const {
    if (parameter.name != "threshold") return std::nullopt;
    Distribution shown{.barsTitle = tr("Pixels kept"), .sweep = Distribution::Sweep()};
    if (const auto* found = findings<inspections::EsdFindings>();
        found != nullptr && found->before.combined.estimate.validPixels > 0) {
        const ShiftEstimate& estimate = found->before.combined.estimate;
        const inspections::Curve pixels = found->pixelsByThreshold();
        shown.x = pixels.x;
        shown.heights = pixels.y;
        shown.kept = tr("%1 kept").arg(
            percentText(static_cast<double>(estimate.pixels) / static_cast<double>(estimate.validPixels)));
        shown.sweep = sweepOf(*found, sweepErrors_);
    }
    shown.sweep->title = tr("Shift in lines, ±2σ");
    return shown;
}

void EsdTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::EsdFindings>();
    const inspections::Shift& judged = found.judged().combined;
    if (document().data()->products.front().isAnotherProcessors())
        answer.quantity = tr("Shift that its processor left");
    if (found.after) answer.quantity = tr("Shift that is left");
    answer.value = judged.shift;
    answer.number = shiftText(judged);
    if (const auto sigma = judged.estimate.sigmaLines(); judged.shift)
        answer.aside = sigma ? tr("± %1 line").arg(decimalText(*sigma, decimalsForError(*sigma))) : tr("line");
    answer.verdict = esdVerdict(found);

    const inspections::Input& input = document().data()->input;
    answer.facts.push_back(leadingFact(found, input.stack()->grid.spacing));
    answer.facts.push_back({tr("One constant fits all overlaps"), constantText(found.before)});
    if (!found.before.constantFits) answer.facts.back()[0] = tr("Overlaps agree");

    if (!inspections::whyNotShiftable(input).empty()) return;
    const bool offersVarying = !found.applyAsked && found.drifts();
    const auto toggle = [this, applies = !found.applyAsked, offersVarying] {
        document().edit<inspections::EsdSettings>([=](inspections::EsdSettings& settings) {
            settings.appliesShift = applies;
            if (offersVarying) settings.model = inspections::ShiftModel::Varying;
            if (!applies) settings.model = inspections::ShiftModel::Swath;
        });
    };
    answer.remedy = {found.applyAsked ? tr("Take the shift back") : tr("Apply the shift"), toggle,
                     !found.applyAsked && answer.verdict->kind == Verdict::Fail};
    if (offersVarying) answer.remedy->text = tr("Apply a shift that varies along track");
    if (!found.applyAsked && !judged.shift) answer.remedy->act = nullptr;
}

Annotations annotateOverlaps(const Annotated& subject) {
    const SegmentLayout& layout = subject.task.data->input.stack()->layout;
    const auto* found = subject.findings<inspections::EsdFindings>();

    const bool showsBursts = subject.layer.id == "phase";

    Annotations annotations;
    for (std::size_t index = 0; index < layout.overlaps.size(); ++index) {
        const Overlap& overlap = layout.overlaps[index];
        const SwathColumns columns = layout.columnsOf(overlap.earlier);
        const Region place{overlap.sceneLines.first, columns.firstShown, overlap.sceneLines.count(),
                           columns.endShown - columns.firstShown};
        const bool isKnown = found != nullptr && found->judged().overlaps.size() == layout.overlaps.size();
        const double seam = isKnown ? found->judged().overlaps[index].estimate.phase.value_or(qQNaN()) : qQNaN();
        if (!showsBursts) {
            annotations.outlines.push_back({rectOf(place), QObject::tr("Bursts %1").arg(overlapName(layout, overlap)),
                                            std::isnan(seam) ? "" : signedDecimalText(seam, 2) + " rad",
                                            SceneOutline::Style::Band});
        } else if (!std::isnan(seam)) {
            const int join = layout.seamAfter(overlap.earlier);
            annotations.outlines.push_back({rectOf(place.withLines(join, join)), QObject::tr("Step"),
                                            decimalText(qRadiansToDegrees(seam), 0) + "°", SceneOutline::Style::Join});
        }
    }
    for (std::size_t index = 0; index < layout.segments.size() && showsBursts; ++index)
        annotations.outlines.push_back(
            {.place = rectOf(layout.shownRegion(index)),
             .label = (layout.isFrame() ? QObject::tr("%1 burst %2").arg(toQt(layout.columnsOf(index).name))
                                        : QObject::tr("Burst %1"))
                          .arg(layout.segments[index].number),
             .style = SceneOutline::Style::Strip});
    return annotations;
}

}  // namespace burstlens::window
