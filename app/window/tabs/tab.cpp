#include "app/window/tabs/tab.h"

#include <cmath>

#include "app/window/tabs/table_view.h"

namespace burstlens::window {

Tab::Tab(const TabParts& parts, QString quantity, std::vector<std::string> mainControls)
    : QObject(parts.home), parts_(parts), quantity_(std::move(quantity)), mainControls_(std::move(mainControls)) {}

Answer Tab::answerOf(const inspections::Result* result) const {
    Answer answer{.quantity = quantity_};
    if (result != nullptr) fillAnswer(*result, answer);
    return answer;
}

Card* Tab::addCard(const QString& title, QWidget* body, double share) {
    auto* card = new Card(title, body, share);
    card->setParent(parts_.home);
    card->hide();
    return cards_.emplace_back(card);
}

void Tab::markOnPicture(Plot* plot, std::function<QPolygonF(double x)> placeOf) {
    connect(plot, &Plot::pointed, this, [this, placeOf = std::move(placeOf)](double x) {
        picture().highlight(std::isnan(x) || document().result() == nullptr ? QPolygonF() : placeOf(x));
    });
}

void Tab::refresh() {
    const inspections::Result* result = document().result();
    const Pin& pin = parts_.pin;
    for (const auto& [plot, draw] : plots_) {
        std::optional<PlotContent> content = result != nullptr ? draw(*result, document().parameters()) : PlotContent();
        if (!content) continue;
        if (pin.result() != nullptr) content->addPinned(draw(*pin.result(), pin.parameters()).value_or(PlotContent()));
        plot->setContent(std::move(*content));
    }
    for (Card* card : cards_) {
        if (dynamic_cast<TableView*>(card->body()) != nullptr) card->setUnits(pin.differs() ? tr("of B") : QString());
    }
    refreshOthers();
}

}  // namespace burstlens::window
