#include "app/window/tabs/image/image_tab.h"

#include <QObject>
#include <optional>

#include "app/inspections/image/findings.h"
#include "app/inspections/input.h"
#include "app/inspections/measure.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

PlotContent valuesPlot(const inspections::ImageFindings& found) {
    return sharesPlot(found.grey.histogram,
                      withUnit(found.shown.size() > 1 ? QObject::tr("Brightness") : QObject::tr("Value"), found.unit));
}

}  // namespace

ImageTab::ImageTab(const TabParts& parts)
    : Tab(parts, tr("Mean"), {}), table_(new TableView("image-bands", tr("Bands"), {"minimum", "maximum", "mean"})) {
    addPlot<inspections::ImageFindings>("image-histogram", tr("Histogram"), valuesPlot);
    addCard(tr("Bands"), table_);
}

void ImageTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::ImageFindings>();
    const inspections::RegionStatistics& grey = found.grey;
    const auto text = [](const std::optional<double>& value) { return numberText(value.value_or(qQNaN())); };
    if (grey.meanIsOfPower) answer.quantity = tr("Mean power");
    if (found.shown.size() > 1) answer.quantity = tr("Mean brightness");
    answer.value = grey.mean;
    answer.number = text(grey.mean);
    answer.aside = toQt(found.unit);
    const auto holes = static_cast<double>(found.size.pixels() - grey.pixels);
    answer.facts = {
        {tr("Range"), grey.minimum ? tr("%1 to %2").arg(text(grey.minimum), text(grey.maximum)) : tr("None")},
        {tr("Deviation"), text(grey.deviation)},
        {tr("No data"), holes > 0 ? percentText(holes / static_cast<double>(found.size.pixels())) : tr("None")}};

    const inspections::Input& input = document().data()->input;
    const bool wantsSecondary = input.stack() != nullptr && input.imageCount() == 1 &&
                                !document().data()->products[0].isDerived && !document().data()->lacksSamples;
    if (wantsSecondary)
        answer.remedy = {tr("Add a secondary for coherence"), [this] { emit document().secondaryWanted(); }};
}

}  // namespace burstlens::window
