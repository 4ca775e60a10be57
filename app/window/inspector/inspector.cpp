#include "app/window/inspector/inspector.h"

#include <QFrame>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>
#include <QStringList>
#include <QTimer>
#include <QVBoxLayout>
#include <algorithm>
#include <optional>
#include <utility>

#include "app/engine/grid.h"
#include "app/engine/text.h"
#include "app/inspections/input.h"
#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/io/readers.h"
#include "app/model/product.h"
#include "app/session/open_data.h"
#include "app/window/document.h"
#include "app/window/inspector/dataset_panel.h"
#include "app/window/picture/layer_view.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/offsets/offsets_tab.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"
#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

/// Says why the tab cannot work on the data, with short names in place of paths; or nothing.
QString refusalNote(const Document& document) {
    const std::string refusal = document.refusal();
    if (refusal.empty()) return {};
    QString note = toQt(refusal) + '.';
    for (const Product& product : document.data()->products)
        note.replace(toQt(product.path) + ':', toQt(io::shortName(product.path)) + ':');
    return note;
}

QString settingsNote(int count) {
    return count == 1 ? QObject::tr("1 setting") : QObject::tr("%1 settings").arg(count);
}

/// Does not grow wider than its scroll area for anything in it.
class Column : public QWidget {
public:
    QSize minimumSizeHint() const override { return {1, QWidget::minimumSizeHint().height()}; }
};

}  // namespace

Inspector::Inspector(const WindowParts& parts, ShapeEditor& shapes)
    : parts_(parts),
      card_(new ResultCard),
      refusal_(new Banner(Banner::Note, "refusal")),
      warnings_(new Banner(Banner::Warning, "warnings")),
      main_(new ParameterForm(parts.document, shapes, &parts.pin)),
      advanced_(new ParameterForm(parts.document, shapes, &parts.pin)),
      simulation_(new ParameterForm(parts.document, shapes, &parts.pin)),
      details_(new FactList),
      comparison_(new ComparisonPanel(parts.document, parts.pin)),
      scroll_(new QScrollArea) {
    setObjectName("inspector");
    setAccessibleName(tr("Inspector"));
    main_->setObjectName("main-controls");
    details_->setObjectName("details");
    auto* column = new QVBoxLayout(new Column);
    column->setContentsMargins({});
    column->setSpacing(0);
    QWidget* controls = lineUp(Qt::Vertical, {refusal_, main_, warnings_}, -1, 12);
    controls->setContentsMargins(15, 6, 15, 14);
    column->addWidget(controls);
    scroll_->setWidget(column->parentWidget());
    scroll_->setWidgetResizable(true);
    scroll_->setFrameShape(QFrame::NoFrame);
    scroll_->setFocusPolicy(Qt::NoFocus);
    scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* datasets = new DatasetPanel(parts.document);
    advancedFold_ = addFold("advanced", tr("Advanced"), advanced_, false);
    simulationFold_ = addFold("simulation", tr("Simulation"), simulation_, false);
    detailsFold_ = addFold("details-fold", tr("Details"), details_, false);
    comparisonFold_ = addFold("comparison", tr("A against B"), comparison_, true);
    dataFold_ = addFold("data", tr("File"), datasets, false);
    column->addStretch(1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 0, 0, 0);
    layout->setSpacing(0);
    QWidget* top = lineUp(Qt::Vertical, {card_}, -1);
    top->setContentsMargins(7, 8, 8, 8);
    layout->addWidget(top);
    layout->addWidget(scroll_, 1);

    LayerView& picture = parts.picture;
    connect(datasets, &DatasetPanel::linesPicked, this, [&picture](int first, int end) {
        picture.view().zoomTo(QRectF(0, first, picture.view().sceneRect().width(), end - first));
    });
    connect(&picture, &LayerView::frameShown, this, [this](double milliseconds) {
        detailsFold_->setNote(tr("Frame in %1 ms").arg(numberText(milliseconds, 2)));
    });
    connect(&parts.document, &Document::parametersChanged, this,
            [this] { advancedFold_->setNote(settingsNote(advanced_->shownCount())); });
}

Fold* Inspector::addFold(const QString& name, const QString& title, QWidget* body, bool isOpen) {
    auto* fold = new Fold(name, title, body);
    const QString key = "folds/" + name;
    fold->setOpen(parts_.preferences.value(key, isOpen).toBool());
    connect(fold, &Fold::toggled, this, [this, key, fold](bool open) {
        parts_.preferences.set(key, open);
        // Once the fold has its height.
        if (open)
            QTimer::singleShot(30, fold, [this, fold] {
                scroll_->ensureVisible(0, fold->y() + std::min(fold->height(), scroll_->height() * 2 / 3), 0, 0);
            });
    });
    scroll_->widget()->layout()->addWidget(fold);
    return fold;
}

void Inspector::showTab(Tab& tab, const std::vector<std::string>& leading) {
    const Document& document = parts_.document;
    if (std::exchange(tab_, &tab) != &tab || !leading.empty()) scroll_->verticalScrollBar()->setValue(0);
    std::vector<std::string> first = leading;
    const auto isFirst = [&first](const std::string& name) { return std::ranges::count(first, name) > 0; };
    for (const std::string& name : tab.mainControls()) {
        if (!isFirst(name)) first.push_back(name);
    }
    const auto restOf = [&](const inspections::Parameters& parameters) {
        std::vector<std::string> names;
        for (const inspections::Parameter& parameter : parameters.declared()) {
            if (parameter.inForm && !isFirst(parameter.name)) names.push_back(parameter.name);
        }
        return names;
    };
    const std::vector<std::string> simulated = restOf(document.edits().demo);
    main_->setParameters(tab, first);
    advanced_->setParameters(tab, restOf(document.parameters()));
    simulation_->setParameters(tab, simulated);

    refusal_->setText(refusalNote(document));
    main_->setVisible(document.canInspect() && main_->shownCount() > 0);
    advancedFold_->setVisible(document.canInspect() && advanced_->shownCount() > 0);
    advancedFold_->setNote(settingsNote(advanced_->shownCount()));
    simulationFold_->setVisible(!simulated.empty());
    simulationFold_->setNote(settingsNote(simulation_->shownCount()));
    showData();
    showResult();
}

void Inspector::showData() {
    const session::OpenDataPtr& opened = parts_.document.data();
    if (!opened) return;
    const inspections::Input& input = opened->input;
    dataFold_->setTitle(input.imageCount() > 1 || input.network ? tr("Pair") : tr("File"));
    const Field first = input.first();
    if (!opened->swaths.empty()) {
        dataFold_->setNote(toQt(opened->selection.swath + ' ' + opened->selection.polarisation));
    } else {
        dataFold_->setNote(toQt(input.recording() != nullptr ? opened->storedType : pixelSizeText(first.size())));
    }
}

Answer Inspector::answer() const {
    Document& document = parts_.document;
    if (document.canInspect()) return tab_->answerOf(document.result());
    Answer refused{.quantity = toQt(document.inspection().about().title), .number = tr("No result")};
    if (document.data() && document.data()->input.imageCount() == 1 && !document.data()->isSimulated())
        refused.remedy = {tr("Add a second image"), [&document] { emit document.secondaryWanted(); }};
    if (document.data() && document.session().task().awaitsCoregistration())
        refused.remedy = offerCoregistration(document);
    return refused;
}

void Inspector::showResult() {
    if (tab_ == nullptr) return;
    const Document& document = parts_.document;
    card_->setAnswer(answer(), document.canInspect() && !document.resultIsCurrent());
    showDetails();
    showComparison();
}

void Inspector::showDetails() {
    const Document& document = parts_.document;
    FactList::Rows facts;
    QStringList warnings;
    if (const inspections::Result* result = document.result()) {
        const inspections::Summary& summary = result->summary();
        if (!summary.verdict.empty()) facts.push_back({tr("Verdict"), typeset(toQt(summary.verdict))});
        for (const Fact& fact : summary.facts) facts.push_back({toQt(fact.label), typeset(toQt(fact.text))});
        for (const std::string& warning : summary.warnings) warnings << typeset(toQt(warning));
    }
    if (document.data()) {
        for (const std::string& warning : document.data()->warnings) warnings << toQt(warning);
    }
    warnings_->setText(warnings.join("\n\n"));
    details_->setRows(facts);
    details_->setEnabled(document.resultIsCurrent());
    detailsFold_->setVisible(document.canInspect());
}

void Inspector::showComparison() {
    const bool isPinned = parts_.pin.variant() != nullptr;
    card_->setPinned(isPinned ? std::optional(tab_->answerOf(parts_.pin.result()).number) : std::nullopt);
    comparisonFold_->setVisible(isPinned);
    if (isPinned) comparisonFold_->setNote(comparison_->compare(*tab_));
}

void Inspector::paintEvent(QPaintEvent*) { QPainter(this).fillRect(0, 0, 1, height(), colours().line); }

}  // namespace burstlens::window
