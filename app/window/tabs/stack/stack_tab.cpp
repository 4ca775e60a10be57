#include "app/window/tabs/stack/stack_tab.h"

#include <algorithm>
#include "app/inspections/stack/findings.h"

namespace burstlens::window {
namespace {

Verdict stackVerdict(const inspections::StackFindings& found) {
    using Status = inspections::StackFindings::Status;
    if (found.measuredPairs() < std::ssize(found.pairs))
        return {Verdict::Undecided,
                QObject::tr("Measured: %1 of %2 pairs").arg(found.measuredPairs()).arg(found.pairs.size())};
    if (found.count(Status::Fail) > 1)
        return {Verdict::Fail, QObject::tr("%1 dates are bad").arg(found.count(Status::Fail))};
    const auto bad = std::ranges::find(found.dates, Status::Fail, &inspections::StackFindings::Date::status);
    if (bad != found.dates.end()) return {Verdict::Fail, QObject::tr("%1 is a bad date").arg(toQt(bad->name))};
    if (found.count(Status::Warn) > 0) return {Verdict::Warning, QObject::tr("The network falls into parts")};
    return {Verdict::Pass, QObject::tr("All dates are joined")};
}

}  // namespace

StackTab::StackTab(const TabParts& parts)
    : Tab(parts, tr("Good dates"), {"neighbours", "window", "threshold", "reference", "history"}),
      table_(new TableView("stack-table", tr("Dates"), {"mean_coherence", "displacement_cm"})) {
    addCard(tr("Dates"), table_);
}

void StackTab::refreshOthers() { table_->setTable(resultTable()); }

void StackTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::StackFindings>();
    answer.value = static_cast<double>(found.count(inspections::StackFindings::Status::Pass));
    answer.number = decimalText(*answer.value, 0);
    answer.aside = tr("of %1").arg(found.dates.size());
    answer.verdict = stackVerdict(found);
    answer.facts = {{tr("Good pairs"), tr("%1 of %2").arg(found.goodPairs()).arg(found.pairs.size())}};
    if (const auto& range = found.displacementCm)
        answer.facts.push_back(
            {tr("Displacement"),
             tr("%1 to %2 cm").arg(signedDecimalText(range->low, 1), signedDecimalText(range->high, 1))});
    if (const auto& closure = found.closure; closure && closure->medianRadians) {
        answer.facts.push_back({tr("Median closure"), decimalText(*closure->medianRadians, 2) + " rad"});
        answer.facts.push_back(
            {tr("Pixels with closure errors"), decimalText(static_cast<double>(closure->pixelsWithError), 0)});
    }
    const bool hasReference =
        found.closure || !document().parameters().as<inspections::StackSettings>().reference.empty();
    answer.remedy = {hasReference ? tr("Move the reference place") : tr("Set a reference place"),
                     [this] { shapes().drawParameter("reference", ShapeTool::Shape::Point); }, false};
}

Annotations annotateStack(const Annotated& subject) {
    const auto* found = subject.findings<inspections::StackFindings>();
    std::vector<Point> places = subject.task.parameters.as<inspections::StackSettings>().reference;
    if (found != nullptr && found->closure) places = {found->closure->reference};
    Annotations annotations;
    for (const Point& place : places) annotations.outlines << spotAt(place, QObject::tr("Reference, 0 cm"));
    return annotations;
}

}  // namespace burstlens::window
