#include "app/window/tabs/coherence/coherence_tab.h"

#include <QObject>
#include <QString>
#include <algorithm>
#include <functional>

#include "app/inspections/coherence/findings.h"
#include "app/inspections/coherence/settings.h"
#include "app/window/tabs/offsets/offsets_tab.h"
#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"
#include "widgets/plot/plot.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

PlotContent coherencePlot(const inspections::CoherenceFindings& found, const inspections::Parameters& parameters) {
    const double threshold = parameters.as<inspections::CoherenceSettings>().threshold;
    PlotContent content =
        sharesPlot(found.histogram, QObject::tr("Coherence"),
                   threshold > 0 ? std::function([threshold](double value) { return value >= threshold; }) : nullptr);
    content.units = QObject::tr("% of pixels, by coherence");
    content.bottom.low = -0.005;
    content.bottom.high = 1.005;
    content.marks = {{.orientation = Qt::Vertical, .at = found.noiseCoherence, .label = QObject::tr("Pure noise")}};

    content.threshold = {.orientation = Qt::Vertical,
                         .at = threshold,
                         .label = threshold > 0 ? decimalText(threshold, 3) : QObject::tr("Drag to mask")};
    return content;
}

QString coherenceText(const std::optional<double>& value) {
    return value ? decimalText(*value, 2) : QObject::tr("None");
}

}  // namespace

CoherenceTab::CoherenceTab(const TabParts& parts)
    : Tab(parts, tr("Mean coherence"), {"threshold", "window", "looks", "remove-fringes", "apply-esd"}) {
    const Plot* histogram =
        addPlot<inspections::CoherenceFindings>("coherence-histogram", tr("Histogram"), coherencePlot);
    connect(histogram, &Plot::thresholdDragged, this, [this](double at) {
        document().edit<inspections::CoherenceSettings>(
            [at](inspections::CoherenceSettings& settings) { settings.threshold = std::clamp(at, 0.0, 1.0); });
    });
}

std::optional<Distribution> CoherenceTab::distribution(const inspections::Parameter& parameter) const {
    if (parameter.name != "threshold") return std::nullopt;
    const auto* found = findings<inspections::CoherenceFindings>();
    if (found == nullptr || !found->keptShare) return Distribution();
    return Distribution{.x = found->histogram.x,
                        .heights = found->histogram.y,
                        .kept = tr("%1 kept").arg(percentText(*found->keptShare)),
                        .marks = {{found->noiseCoherence, tr("Noise")}}};
}

void CoherenceTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::CoherenceFindings>();
    answer.value = found.mean;
    answer.number = coherenceText(found.mean);
    if (found.median) answer.aside = tr("(median %1)").arg(coherenceText(found.median));
    if (found.misregistration) {
        answer.verdict = {Verdict::Warning, tr("Too low: not coregistered")};
        answer.remedy = offerCoregistration(document());
    }
    if (const auto& simulation = found.simulation) {
        answer.facts = {{tr("True mean"), coherenceText(simulation->trueMean)},
                        {tr("Theory expects"), coherenceText(simulation->expectedMean)}};
    } else {
        answer.facts = {{tr("Pure noise reads"), coherenceText(found.noiseCoherence)},
                        {tr("Valid pixels"), decimalText(static_cast<double>(found.validPixels), 0)}};
    }
    answer.facts.push_back({tr("Effective looks"), tr("%1 of %2")
                                                       .arg(numberText(found.effectiveLooks, 2),
                                                            decimalText(static_cast<double>(found.windowPixels), 0))});
}

}  // namespace burstlens::window
