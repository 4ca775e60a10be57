#pragma once

#include <array>
#include "app/window/stack/stack_survey.h"
#include "app/window/tabs/tab.h"
#include "widgets/plot/matrix_view.h"

namespace burstlens::window {

/// The cards that a stack adds to every tab: a place's history, the coherence matrix and the baselines.
class StackCards : public QObject {
public:
    StackCards(const TabParts& parts, StackSurvey& survey);

    const QList<Card*>& cards() const { return cards_; }
    /// Marks the place of the history on a layer of the scene.
    QList<SceneOutline> outlinesOn(const Layer& layer) const;
    /// Asks for the history of a place in the layer on screen, if that lies on the scene.
    void clicked(QPointF point);

private:
    bool liesOnScene(const Layer& layer) const;
    void refresh();
    void showMatrix(const inspections::StackFindings& findings);
    void showBaselines(const inspections::StackFindings& findings);

    Document& document_;
    LayerView& picture_;
    StackSurvey& survey_;
    Plot* history_;
    MatrixView* matrix_;
    Plot* baselines_;
    QList<Card*> cards_;
    /// The pair that a click on each of the baseline plot's series opens.
    std::vector<std::array<insar::DateIndex, 2>> pairsOfSeries_;
};

}  // namespace burstlens::window
