#pragma once

#include <QPolygonF>
#include <QWidget>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/window/document.h"
#include "app/window/picture/layer_view.h"
#include "app/window/picture/shape_editor.h"
#include "app/window/pin.h"
#include "app/window/qt_text.h"
#include "widgets/controls/result_card.h"
#include "widgets/controls/track.h"
#include "widgets/plot/card.h"
#include "widgets/plot/plot.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {

struct TabParts {
    Document& document;
    Pin& pin;
    LayerView& picture;
    ShapeEditor& shapes;
    QWidget* home;  ///< It owns the tab and its cards.
};

/// What one inspection adds to the window: its answer, the order of its controls, and its cards.
class Tab : public QObject {
public:
    /// `quantity` names the answer. `mainControls` are up to five parameters that count at a time, by their flags. The
    /// rest are folded.
    Tab(const TabParts& parts, QString quantity, std::vector<std::string> mainControls);

    const QList<Card*>& cards() const { return cards_; }
    const std::vector<std::string>& mainControls() const { return mainControls_; }

    /// Of the document's result or of the pinned one. Without a result, it only names the quantity.
    Answer answerOf(const inspections::Result* result) const;

    // The rest is called while the tab is the present one.

    /// Shows the document's result in the cards, with A's beside it.
    void refresh();
    /// For a threshold, the histogram that it cuts. It is empty while there is no result.
    virtual std::optional<Distribution> distribution(const inspections::Parameter&) const { return std::nullopt; }
    /// For a parameter that the form has no control for. The control keeps itself up to date.
    virtual QWidget* makeControl(const inspections::Parameter&) { return nullptr; }
    /// In the open data's own words.
    virtual QString labelOf(const inspections::Parameter& parameter) const { return toQt(parameter.label); }
    /// In the layer's pixels.
    virtual void clicked(QPointF /*point*/) {}

protected:
    virtual void fillAnswer(const inspections::Result& result, Answer& answer) const = 0;
    /// For the cards that are no plots.
    virtual void refreshOthers() {}

    Document& document() const { return parts_.document; }
    LayerView& picture() const { return parts_.picture; }
    ShapeEditor& shapes() const { return parts_.shapes; }

    /// The document's findings, or null without a result.
    template <class Findings>
    const Findings* findings() const {
        return document().result() != nullptr ? document().result()->findings<Findings>() : nullptr;
    }

    /// The table of the document's result. It is empty without one.
    inspections::Table resultTable() const {
        return document().result() != nullptr ? document().result()->summary().table : inspections::Table();
    }

    Card* addCard(const QString& title, QWidget* body, double share = 1);

    /// `draw` gets the document's findings and parameters, and then A's. If it gives none, the plot before stays.
    template <class Findings, class Draw>
    Plot* addPlot(const QString& name, const QString& title, Draw draw, double share = 1) {
        auto* plot = new Plot(name, title);
        addCard(title, plot, share);
        plots_.emplace_back(plot,
                            [draw](const inspections::Result& result,
                                   const inspections::Parameters& parameters) -> std::optional<PlotContent> {
                                const auto* found = result.findings<Findings>();
                                if (found == nullptr) return PlotContent();
                                if constexpr (std::is_invocable_v<Draw, const Findings&>) {
                                    return draw(*found);
                                } else {
                                    return draw(*found, parameters);
                                }
                            });
        return plot;
    }

    /// While the pointer is in the plot, the picture marks the point or the line that `placeOf` gives for its x.
    void markOnPicture(Plot* plot, std::function<QPolygonF(double x)> placeOf);

private:
    using Drawing =
        std::function<std::optional<PlotContent>(const inspections::Result&, const inspections::Parameters&)>;

    TabParts parts_;
    QString quantity_;
    std::vector<std::string> mainControls_;
    QList<Card*> cards_;
    std::vector<std::pair<Plot*, Drawing>> plots_;
};

}  // namespace burstlens::window
