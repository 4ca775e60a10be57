#include "app/window/tabs/keypoints/match_tab.h"

#include <QObject>
#include <QString>
#include <algorithm>
#include <cmath>

#include "app/inspections/keypoints/findings.h"
#include "app/inspections/keypoints/settings.h"
#include "app/window/tabs/keypoints/keypoint_marks.h"
#include "app/window/tabs/plots.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"
#include "widgets/plot/plot.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

/// Counts whose values are kept below a limit.
PlotContent plotWithLimit(const inspections::Curve& counts, double limit, const QString& bottom, const QString& left,
                          const QString& units) {
    PlotContent content = histogramPlot(counts, bottom, left, [limit](double value) { return value < limit; });
    content.units = units;
    content.threshold = {.orientation = Qt::Vertical, .at = limit, .label = numberText(limit, 2)};
    return content;
}

PlotContent ratiosPlot(const inspections::MatchFindings& found, const inspections::Parameters& parameters) {
    return plotWithLimit(found.ratios, parameters.as<inspections::MatchSettings>().ratio,
                         QObject::tr("Nearest over second-nearest distance"), QObject::tr("Keypoints"),
                         QObject::tr("keypoints, by Lowe's ratio"));
}

PlotContent missesPlot(const inspections::MatchFindings& found, const inspections::Parameters& parameters) {
    return plotWithLimit(found.misses, parameters.as<inspections::MatchSettings>().tolerance,
                         QObject::tr("Distance from the homography (px)"), QObject::tr("Matches"),
                         QObject::tr("matches, by px from the homography"));
}

/// Room for a place of five digits each way. The patches take the rest of the card.
constexpr int matchFactsWidth = 136;

FactList::Rows describeMatch(const inspections::PickedMatch& picked) {
    const auto& [first, second] = picked.keypoints;
    const auto place = [](const Keypoint& keypoint) {
        return QString("%1, %2").arg(qRound(keypoint.x)).arg(qRound(keypoint.y));
    };
    return {
        {QObject::tr("First"), place(first)},
        {QObject::tr("Second"), place(second)},
        {QObject::tr("Ratio"), decimalText(picked.match.ratio, 2)},
        {QObject::tr("Error"), picked.errorPixels ? numberText(*picked.errorPixels, 2) + " px" : QObject::tr("None")}};
}

}  // namespace

MatchTab::MatchTab(const TabParts& parts)
    : Tab(parts, tr("Inliers"),
          {"inliers-only", "ratio", "tolerance", "detector", "threshold", "sift-threshold", "orb-threshold"}),
      patches_{new PatchView(
                   "first-patch",
                   tr("The match in the first image, with its direction to the right. Click a match to select it")),
               new PatchView(
                   "second-patch",
                   tr("The match in the second image, with its direction to the right. Click a match to select it"))},
      facts_(new FactList) {
    QWidget* body = lineUp(Qt::Horizontal, {patches_[0], patches_[1], facts_}, -1, 8);
    body->setObjectName("match");
    body->setContentsMargins(4, 0, 6, 0);
    facts_->setFixedWidth(matchFactsWidth);
    selected_ = addCard(tr("Selected match"), body, 1.2);
    connect(addPlot<inspections::MatchFindings>("ratios", tr("Ratios"), ratiosPlot), &Plot::thresholdDragged, this,
            [this](double at) {
                const double ratio = std::round(100 * std::clamp(at, 0.0, 1.0)) / 100;
                document().edit<inspections::MatchSettings>(
                    [ratio](inspections::MatchSettings& settings) { settings.ratio = ratio; });
            });
    connect(addPlot<inspections::MatchFindings>("misses", tr("Misses"), missesPlot), &Plot::thresholdDragged, this,
            [this](double at) {
                const double tolerance = std::round(10 * std::clamp(at, 0.1, 10.0)) / 10;
                document().edit<inspections::MatchSettings>(
                    [tolerance](inspections::MatchSettings& settings) { settings.tolerance = tolerance; });
            });
}

std::optional<Distribution> MatchTab::distribution(const inspections::Parameter& parameter) const {
    const bool isRatio = parameter.name == "ratio";
    if (!isRatio && parameter.name != "tolerance") return std::nullopt;
    const auto* found = findings<inspections::MatchFindings>();
    if (found == nullptr) return Distribution();
    const inspections::Curve& counts = isRatio ? found->ratios : found->misses;
    const auto kept = static_cast<double>(isRatio ? std::ssize(found->set->matches) : found->inliers);
    return Distribution{
        .x = counts.x, .heights = counts.y, .keepsAbove = false, .kept = tr("%1 kept").arg(decimalText(kept, 0))};
}

void MatchTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::MatchFindings>();
    const auto count = [](auto number) { return decimalText(static_cast<double>(number), 0); };
    answer.value = static_cast<double>(found.inliers);
    answer.number = count(found.inliers);
    answer.aside = tr("of %1 matches").arg(count(found.set->matches.size()));
    answer.verdict = found.set->homography ? Verdict{Verdict::Pass, tr("They agree on one mapping")}
                                           : Verdict{Verdict::Fail, tr("Too few agree on a mapping")};
    const auto& mapping = found.mapping;
    QString turn = tr("None");
    if (mapping) turn = tr("%1°, × %2").arg(signedDecimalText(mapping->rotationDegrees, 1), numberText(mapping->scale));
    const QString keypoints = found.isLimited() ? tr("Keypoints, cut by a limit") : tr("Keypoints");
    answer.facts = {
        {mapping && mapping->isMirrored ? tr("Mirrored; rotation, scale") : tr("Clockwise turn, scale"), turn},
        {tr("RMS error"), found.rmsErrorPixels ? decimalText(*found.rmsErrorPixels, 2) + " px" : tr("None")},
        {keypoints, tr("%1 and %2").arg(count(found.matched[0]), count(found.matched[1]))}};
    if (found.isLimited()) answer.remedy = {tr("Double the limit"), [this] { raiseLimits(); }, false};
}

void MatchTab::raiseLimits() const {
    const auto* found = findings<inspections::MatchFindings>();
    if (found == nullptr) return;
    const inspections::Parameters& parameters = document().parameters();
    const auto& before = parameters.as<inspections::MatchSettings>();
    inspections::MatchSettings raised = before;
    if (found->isMatchingCut()) raised.mostMatched = 2 * before.mostMatched;
    for (const inspections::Detection& detection : found->detections) {
        if (!detection.limited) continue;
        if (detection.limitIsCount) {
            raised.detector.maxFeatures = 2 * before.detector.maxFeatures;
        } else {
            raised.detector.featuresRatio = std::max(2 * before.detector.featuresRatio, 1e-4);
        }
    }
    for (const auto& [name, value] : parameters.differences(raised))
        document().setParameter(name, std::min(std::get<double>(value), parameters.declaration(name).maximum));
}

void MatchTab::refreshOthers() {
    const auto* found = findings<inspections::MatchFindings>();
    if (found == nullptr || !found->picked) {
        for (PatchView* patch : patches_) patch->clear();
        facts_->setRows({});
        selected_->setUnits({});
        return;
    }
    const inspections::PickedMatch& picked = *found->picked;
    if (!picked.patches) return;  // The last one stays until these are cut.
    for (std::size_t image = 0; image < patches_.size(); ++image)
        patches_.at(image)->setPatch(picked.patches->at(image));
    facts_->setRows(describeMatch(picked));
    selected_->setUnits(tr("%1 of %2, %3")
                            .arg(decimalText(static_cast<double>(picked.place + 1), 0),
                                 decimalText(static_cast<double>(picked.shownCount), 0),
                                 picked.match.inlier ? tr("inlier") : tr("outlier")));
}

void MatchTab::clicked(QPointF scenePoint) {
    const auto* found = findings<inspections::MatchFindings>();
    if (found == nullptr || picture().shownLayer().id != "matches") return;
    const bool inliersOnly = document().parameters().as<inspections::MatchSettings>().inliersOnly;
    const RasterView& view = picture().view();
    if (const auto match = matchNear(scenePoint, *found, inliersOnly, view.transform(), view.visibleRect()))
        document().edit<inspections::MatchSettings>(
            [&match](inspections::MatchSettings& settings) { settings.pick = match->first; });
}

}  // namespace burstlens::window
