#include "app/window/tabs/keypoints/keypoints_tab.h"

#include <fmt/format.h>

#include <QWidget>
#include <algorithm>
#include <cmath>
#include <vector>

#include "app/inspections/keypoints/detector.h"
#include "app/inspections/keypoints/findings.h"
#include "app/inspections/keypoints/settings.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/keypoints/keypoint_marks.h"
#include "app/window/tabs/plots.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"
#include "widgets/picture/view_transform.h"
#include "widgets/plot/plot.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

constexpr int patchPixels = 108;

/// The response of the weakest keypoint that the limit keeps, if it has cut any.
std::optional<double> limitOf(const inspections::Detection& detection) {
    if (!detection.limited || detection.count == 0) return std::nullopt;
    return detection.all->keypoints[detection.count - 1].response;
}

PlotContent octavesPlot(const inspections::KeypointFindings& found) {
    if (found.countByOctave.empty()) return {};
    PlotContent content{.bottom = {.label = QObject::tr("Octave"), .low = -0.6},
                        .left = {.label = QObject::tr("Keypoints")},
                        .series = {{.style = PlotContent::Style::Columns}}};
    PlotContent::Series& columns = content.series[0];
    // SIFT's first octave is −1.
    for (int octave = std::min(0, found.countByOctave.begin()->first); octave <= found.countByOctave.rbegin()->first;
         ++octave) {
        const double count =
            found.countByOctave.contains(octave) ? static_cast<double>(found.countByOctave.at(octave)) : 0;
        columns.x.push_back(static_cast<double>(columns.x.size()));
        columns.y.push_back(count);
        columns.labels << decimalText(count, 0);
        content.categories << QObject::tr("Octave %1").arg(decimalText(octave, 0));
    }
    content.bottom.high = columns.x.back() + 0.6;
    content.left.high = 1.25 * std::ranges::max(columns.y);
    return content;
}

PlotContent responsesPlot(const inspections::KeypointFindings& found, const inspections::Parameters& parameters) {
    const inspections::Curve& counts = found.responses;
    if (counts.x.empty()) return {};
    const double threshold = parameters.as<inspections::KeypointSettings>().detector.threshold();
    const double weakest = limitOf(found.detection).value_or(threshold);
    PlotContent content = histogramPlot(counts, QObject::tr("Response"), QObject::tr("Maxima"),
                                        [weakest](double response) { return response >= weakest; });
    content.units = QObject::tr("maxima");
    content.bottom = {.label = content.bottom.label,
                      .low = std::min(counts.x.front(), threshold > 0 ? threshold : 1) / 2,
                      .high = std::max(counts.x.back(), threshold) * 2,
                      .logarithmic = true};
    if (found.detection.limited)
        content.marks = {{.orientation = Qt::Vertical, .at = weakest, .label = QObject::tr("Limit")}};
    content.threshold = {
        .orientation = Qt::Vertical, .at = std::max(threshold, content.bottom.low), .label = numberText(threshold)};
    return content;
}

std::optional<PlotContent> descriptorPlot(const inspections::KeypointFindings& found) {
    if (found.detection.count == 0) return PlotContent();
    if (!found.picked) return std::nullopt;  // The last one stays until this one is described.
    PlotContent::Series bars{.style = PlotContent::Style::Columns};
    for (const auto value : found.picked->descriptors) {
        bars.x.push_back(static_cast<double>(bars.x.size()));
        bars.y.push_back(value);
    }
    return PlotContent{.units = QObject::tr("%1 values").arg(bars.x.size()),
                       .bottom = axisAround(QObject::tr("Index"), {&bars.x}, 0.01),
                       .left = axisAround(QObject::tr("Value"), {&bars.y}),
                       .series = {bars}};
}

FactList::Rows describeKeypoint(const Keypoint& keypoint) {
    QString octave = decimalText(keypoint.octave, 0);
    if (keypoint.laplacian != 0) octave += keypoint.laplacian > 0 ? QObject::tr(", dark") : QObject::tr(", bright");
    return {{QObject::tr("x, y"), toQt(fmt::format("{:.1f}, {:.1f}", keypoint.x, keypoint.y))},
            {QObject::tr("Size"), decimalText(keypoint.size, 1) + " px"},
            {QObject::tr("Angle"), decimalText(keypoint.angle, 0) + "°"},
            {QObject::tr("Response"), numberText(keypoint.response)},
            {QObject::tr("Octave"), octave}};
}

}  // namespace

KeypointsTab::KeypointsTab(const TabParts& parts)
    : Tab(parts, tr("Keypoints"),
          {"threshold", "sift-threshold", "orb-threshold", "detector", "octaves", "intervals", "upright"}),
      patch_(new PatchView(
          "patch",
          tr("What the descriptor covers, with the keypoint's direction to the right. Click a keypoint to select it"))),
      facts_(new FactList) {
    using Findings = inspections::KeypointFindings;
    patch_->setFixedSize(patchPixels, patchPixels);
    QWidget* body = lineUp(Qt::Horizontal, {patch_, facts_}, 1, 12);
    body->setObjectName("keypoint");
    body->setContentsMargins(4, 0, 6, 0);

    addPlot<Findings>("octaves-plot", tr("Keypoints per octave"), octavesPlot);
    selected_ = addCard(tr("Selected keypoint"), body, 0.3);
    addPlot<Findings>("descriptor", tr("Its descriptor"), descriptorPlot);
    connect(addPlot<Findings>("responses", tr("Responses"), responsesPlot), &Plot::thresholdDragged, this,
            [this](double at) { setThreshold(roundDragged(at)); });
}

/// Each detector has a threshold of its own, with its own limits.
void KeypointsTab::setThreshold(double threshold) {
    const inspections::Parameters& parameters = document().parameters();
    inspections::KeypointSettings changed = parameters.as<inspections::KeypointSettings>();
    changed.detector.threshold() = threshold;
    for (const auto& [name, value] : parameters.differences(changed)) {
        const inspections::Parameter& limits = parameters.declaration(name);
        document().setParameter(name, std::clamp(threshold, limits.minimum, limits.maximum));
    }
}

std::optional<Distribution> KeypointsTab::distribution(const inspections::Parameter& parameter) const {
    if (!parameter.name.ends_with("threshold")) return std::nullopt;
    const auto* found = findings<inspections::KeypointFindings>();
    if (found == nullptr) return Distribution();
    Distribution shown{.x = found->responses.x,
                       .heights = found->responses.y,
                       .kept = tr("%1 kept").arg(decimalText(static_cast<double>(found->detection.count), 0))};
    if (const auto limit = limitOf(found->detection)) shown.marks = {{*limit, tr("Limit")}};
    return shown;
}

void KeypointsTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::KeypointFindings>();
    const auto count = static_cast<double>(found.detection.count);
    answer.value = count;
    answer.number = decimalText(count, 0);
    answer.verdict = found.detection.limited ? Verdict{Verdict::Warning, tr("The limit cut the weakest")}
                                             : Verdict{Verdict::Pass, tr("None cut by the limit")};
    if (count == 0) answer.verdict = {Verdict::Warning, tr("None above the threshold")};
    const auto dark = static_cast<double>(found.darkCount.value_or(0));
    const auto blobs = [&](double number) {
        return found.darkCount || count == 0 ? decimalText(number, 0) : tr("Not known");
    };
    answer.facts = {{tr("Dark blobs"), blobs(dark)},
                    {tr("Bright blobs"), blobs(count - dark)},
                    {tr("Per megapixel"), numberText(1e6 * count / static_cast<double>(found.size.pixels()))}};
}

void KeypointsTab::refreshOthers() {
    const auto* found = findings<inspections::KeypointFindings>();
    if (found == nullptr || found->detection.count == 0) {
        patch_->clear();
        facts_->setRows({});
        selected_->setUnits({});
    } else if (found->picked) {
        patch_->setPatch(found->patch);
        facts_->setRows(describeKeypoint(found->picked->keypoints[0]));
        selected_->setUnits(tr("%1 of %2")
                                .arg(decimalText(static_cast<double>(found->pickedIndex + 1), 0),
                                     decimalText(static_cast<double>(found->detection.count), 0)));
    }
}

void KeypointsTab::clicked(QPointF scenePoint) {
    const auto* found = findings<inspections::KeypointFindings>();
    if (found == nullptr || picture().shownLayer().id != "keypoints") return;
    ViewTransform view = picture().view().transform();
    if (const auto spacing = picture().shownLayer().grid.spacing; spacing && picture().projection().sheet() != nullptr)
        view = {.zoom = view.zoom * spacing->sample / picture().projection().sheet()->pixelMetres(),
                .aspect = groundAspect(spacing)};
    std::optional<int> nearest;
    double least = qInf();
    for (std::size_t index = 0; index < found->detection.count; ++index) {
        const Keypoint& keypoint = found->detection.all->keypoints[index];
        const QPointF apart = view.toWidget(centreOf(keypoint)) - view.toWidget(scenePoint);
        const double squared = QPointF::dotProduct(apart, apart);
        const double reach = std::max(clickReach, view.zoom * keypoint.size / 2);
        if (squared >= least || squared > reach * reach) continue;
        nearest = static_cast<int>(index);
        least = squared;
    }
    if (nearest)
        document().edit<inspections::KeypointSettings>(
            [&](inspections::KeypointSettings& settings) { settings.pick = *nearest; });
}

}  // namespace burstlens::window
