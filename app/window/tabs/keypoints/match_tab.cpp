#include "app/window/tabs/keypoints/match_tab.h"

#include <QObject>
#include <QString>
#include <algorithm>
#include <cmath>

#include "app/inspections/keypoints/findings.h"
#include "app/inspections/keypoints/settings.h"
#include "app/window/tabs/plots.h"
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

}  // namespace

MatchTab::MatchTab(const TabParts& parts)
    : Tab(parts, tr("Inliers"), {"ratio", "tolerance", "detector", "threshold", "sift-threshold", "orb-threshold"}) {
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
    answer.facts = {
        {tr("RMS error"), found.rmsErrorPixels ? decimalText(*found.rmsErrorPixels, 2) + " px" : tr("None")},
        {tr("Keypoints"), tr("%1 and %2").arg(count(found.keypoints[0]), count(found.keypoints[1]))}};
}

}  // namespace burstlens::window
