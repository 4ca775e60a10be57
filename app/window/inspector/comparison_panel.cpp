#include "app/window/inspector/comparison_panel.h"

#include <QSizePolicy>
#include <QStringList>
#include <QVBoxLayout>
#include <algorithm>

#include "app/inspections/parameters.h"
#include "app/window/inspector/parameter_words.h"
#include "app/window/qt_text.h"
#include "widgets/controls/button.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {
namespace {

/// Adds a row with both values for each name whose values differ. Each row of `a` and `b` is a name and a value.
void addDifferences(const FactList::Rows& a, const FactList::Rows& b, FactList::Rows& rows) {
    const auto valueIn = [](const FactList::Rows& side, const QString& name) {
        const auto found = std::ranges::find_if(side, [&](const QStringList& row) { return row[0] == name; });
        return found != side.end() ? found->at(1) : QObject::tr("None");
    };
    for (const QStringList& row : b + a) {
        const QStringList both{row[0], valueIn(a, row[0]), valueIn(b, row[0])};
        if (both[1] != both[2] && !rows.contains(both)) rows << both;
    }
}

FactList::Rows settingsOf(const inspections::Parameters& parameters, const Tab& tab) {
    FactList::Rows rows;
    for (const inspections::Parameter& parameter : parameters.declared()) {
        if (parameters.whyIdle(parameter.name).empty())
            rows.push_back({tab.labelOf(parameter), valueText(parameters, parameter.name)});
    }
    return rows;
}

/// The number, and the facts that both sides have.
void addDifferingFindings(const Answer& a, const Answer& b, FactList::Rows& rows) {
    if (a.number != b.number) rows.push_back({a.quantity, a.number, b.number});
    for (const QStringList& fact : b.facts) {
        const auto same = std::ranges::find_if(a.facts, [&](const QStringList& other) { return other[0] == fact[0]; });
        if (same != a.facts.end() && *same != fact) rows.push_back({fact[0], same->at(1), fact[1]});
    }
}

}  // namespace

ComparisonPanel::ComparisonPanel(Document& document, Pin& pin) : document_(document), pin_(pin), rows_(new FactList) {
    rows_->setObjectName("pinned");
    auto* back = new Button("back-to-a", {.text = tr("Go back to A"), .icon = "undo"},
                            [this] { document_.returnTo(*pin_.variant()); });
    auto* unpin = new Button("unpin", {.text = tr("Unpin")}, [this] { pin_.clear(); });
    for (Button* button : {back, unpin}) button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(rows_);
    layout->addWidget(lineUp(Qt::Horizontal, {back, unpin}, -1, 8));
}

FactList::Rows ComparisonPanel::differingSettings(const Tab& tab) const {
    FactList::Rows rows;
    addDifferences(toQt(pin_.variant()->selection.choices()), toQt(document_.data()->selection.choices()), rows);
    addDifferences(settingsOf(pin_.variant()->edits.demo, tab), settingsOf(document_.edits().demo, tab), rows);
    addDifferences(settingsOf(pin_.parameters(), tab), settingsOf(document_.parameters(), tab), rows);
    return rows;
}

QString ComparisonPanel::compare(const Tab& tab) {
    FactList::Rows rows = differingSettings(tab);
    const qsizetype settings = rows.size();
    if (pin_.result() != nullptr && document_.result() != nullptr)
        addDifferingFindings(tab.answerOf(pin_.result()), tab.answerOf(document_.result()), rows);
    rows.prepend(rows.isEmpty() ? QStringList{tr("Change a setting, and B appears beside A")}
                                : QStringList{"", "A", "B"});
    rows_->setRows(rows);
    if (settings == 0) return tr("No setting differs");
    return settings == 1 ? tr("1 setting differs") : tr("%1 settings differ").arg(settings);
}

}  // namespace burstlens::window
