#include "app/window/stack/pair_picker.h"

#include <QComboBox>
#include <QFormLayout>
#include <algorithm>
#include <array>

#include "app/session/chosen_pair.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {

PairPicker::PairPicker(Document& document)
    : document_(document),
      lists_{makeList("reference-date", tr("Reference")), makeList("secondary-date", tr("Secondary"))} {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    for (std::size_t role = 0; role < lists_.size(); ++role) {
        form->addRow(lists_.at(role)->accessibleName(), lists_.at(role));
        connect(lists_.at(role), &QComboBox::activated, this, [this, role] { take(role); });
    }
    hide();
    connect(&document, &Document::dataChanged, this, &PairPicker::showPair);
    connect(&document, &Document::demoRetuned, this, &PairPicker::showPair);
}

void PairPicker::showPair() {
    const inspections::Input& input = document_.data()->input;
    setVisible(input.hasManyDates());
    std::array<QList<std::pair<QString, QVariant>>, 2> items;
    for (insar::DateIndex date = 0; input.hasManyDates() && date < input.dateCount(); ++date) {
        const std::pair item(toQt(input.nameOf(date)), QVariant(static_cast<int>(date)));
        if (!input.network || std::ranges::count(input.network->arcs, date, &insar::Arc::first) > 0) items[0] << item;
        if (session::isPair(input, {input.chosen[0], date})) items[1] << item;
    }
    for (std::size_t role = 0; role < lists_.size(); ++role)
        setItems(*lists_.at(role), items.at(role), static_cast<int>(input.chosen.at(role)));
}

void PairPicker::take(std::size_t role) {
    const inspections::Input& input = document_.data()->input;
    const auto date = static_cast<insar::DateIndex>(lists_.at(role)->currentData().toInt());
    showPair();  // Until the pair has opened, and for good if it does not.
    document_.choosePair(session::pairWith(input, date, role));
}

}  // namespace burstlens::window
