#pragma once

#include <QPaintEvent>
#include <QWidget>
#include <string>
#include <vector>

#include "app/window/inspector/comparison_panel.h"
#include "app/window/inspector/parameter_form.h"
#include "app/window/menus/window_parts.h"
#include "app/window/picture/shape_editor.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/labels.h"
#include "widgets/controls/result_card.h"

class QScrollArea;

namespace burstlens::window {

/// The answer, and under it the tab's main controls and the folds with all the rest.
class Inspector : public QWidget {
public:
    Inspector(const WindowParts& parts, ShapeEditor& shapes);

    /// For the document's inspection, and again for new data. A lesson's `leading` parameters come first.
    void showTab(Tab& tab, const std::vector<std::string>& leading);
    /// After the tab has been refreshed.
    void showResult();

protected:
    void paintEvent(QPaintEvent*) override;

private:
    Fold* addFold(const QString& name, const QString& title, QWidget* body, bool isOpen);
    void showData();
    void showDetails();
    void showComparison();
    Answer answer() const;

    WindowParts parts_;
    Tab* tab_ = nullptr;
    ResultCard* card_;
    Banner* refusal_;
    Banner* warnings_;
    ParameterForm* main_;
    ParameterForm* advanced_;
    ParameterForm* simulation_;
    FactList* details_;
    ComparisonPanel* comparison_;
    QScrollArea* scroll_;
    Fold* advancedFold_;
    Fold* simulationFold_;
    Fold* detailsFold_;
    Fold* comparisonFold_;
    Fold* dataFold_;
};

}  // namespace burstlens::window
