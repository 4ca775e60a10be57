#include "app/window/stack/stack_survey.h"

#include <algorithm>
#include <optional>
#include "app/inspections/stack/stack_inspection.h"
#include "app/window/qt_text.h"

namespace burstlens::window {

StackSurvey::StackSurvey(Document& document, Workers& workers, QObject* parent)
    : QObject(parent), document_(document), workers_(workers) {
    connect(&document, &Document::dataChanged, this, &StackSurvey::follow);
    connect(&document, &Document::parametersChanged, this, &StackSurvey::follow);
    connect(&document, &Document::inspectionChanged, this, &StackSurvey::follow);
    connect(&document, &Document::cancelledChanged, this,
            [this] { document_.isCancelled() ? asked_.reset() : follow(); });
    // The Stack tab's own analysis is the same survey.
    connect(&document, &Document::resultChanged, this, [this] {
        const inspections::Result* result = document_.result();
        if (result != nullptr && result->findings<inspections::StackFindings>() != nullptr) adopt(*result);
    });
}

bool StackSurvey::hasStack() const { return document_.data() && document_.data()->input.hasManyDates(); }

std::string StackSurvey::stackKey() const {
    if (!hasStack()) return {};
    const inspections::Input& input = document_.data()->input;
    return input.network ? input.network->key : input.stack()->key;
}

const inspections::StackSettings& StackSurvey::settings() const {
    return document_.edits().parameters.at(&inspections::stackInspection()).as<inspections::StackSettings>();
}

void StackSurvey::setHistoryPlace(const std::vector<Point>& place) {
    session::Edits edits = document_.edits();
    edits.parameters.at(&inspections::stackInspection())
        .edit<inspections::StackSettings>([&](inspections::StackSettings& changed) { changed.history = place; });
    document_.takeValues(edits);
}

QStringList StackSurvey::shortNames() const {
    if (!hasStack()) return {};
    const inspections::Input& input = document_.data()->input;
    QStringList names;
    for (insar::DateIndex date = 0; date < input.dateCount(); ++date) {
        const std::optional<Instant> time = input.timeOf(date);
        names << toQt(time ? dayText(*time) : input.nameOf(date));
    }
    const QString year = names[0].right(5);
    if (input.timeOf(0) && std::ranges::all_of(names, [&](const QString& name) { return name.endsWith(year); })) {
        for (QString& name : names) name.chop(year.size());
    }
    return names;
}

void StackSurvey::adopt(std::optional<inspections::Result> result) {
    result_ = std::move(result);
    emit changed();
}

void StackSurvey::follow() {
    const std::string key = stackKey();
    if (std::exchange(stackKey_, key) != key) {
        asked_.reset();
        adopt(std::nullopt);
    }
    if (key.empty() || &document_.inspection() == &inspections::stackInspection()) {
        if (workers_.isBusy(Workers::Surveying)) workers_.cancel(Workers::Surveying);
        return asked_.reset();
    }
    const session::Task task = document_.session().taskOf(inspections::stackInspection());
    if (std::exchange(asked_, task.parameters) == task.parameters) return;
    workers_.cancel(Workers::Surveying);
    workers_.compute(Workers::Surveying, [this, task](Context& context, const Workers::Post& post) {
        const auto publish = [&](const inspections::Result& result) { post([this, result] { adopt(result); }); };
        publish(task.analyse(context, publish));
    });
}

}  // namespace burstlens::window
