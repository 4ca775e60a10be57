#include "app/window/gallery/gallery.h"

#include <QDateTime>
#include <QDesktopServices>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QShortcut>
#include <QVBoxLayout>

#include "app/window/gallery/filter_bar.h"
#include "app/window/gallery/gallery_exports.h"
#include "app/window/gallery/item_inspector.h"
#include "app/window/gallery/item_list.h"
#include "app/window/gallery/item_stage.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"
#include "widgets/plot/card_strip.h"
#include "widgets/plot/plot.h"

namespace burstlens::window {
namespace {

/// One measure over a group's items in the order of their paths, which shows a drift or a bad run of files.
PlotContent plotByItem(const qa::Spread& spread, const qa::Delivery& delivery, const qa::QaItem& shown) {
    using Ink = PlotContent::Ink;
    const qa::Measure& measure = *spread.measure;
    const double unit = measure.shownPerUnit();
    std::map<std::string, const qa::QaItem*> byPath;
    for (const qa::QaItem& item : delivery.items) {
        if (item.group == shown.group && measure.suits(item)) byPath[item.path] = &item;
    }
    PlotContent content{
        .units = measure.isShare ? QObject::tr("%, by file name") : QObject::tr("by file name"),
        .bottom = {QObject::tr("Item"), 0, static_cast<double>(byPath.size() + 1)},
        .left = {measure.title, 0, spread.axisEnd * unit},
        .series = {{.style = PlotContent::Style::Points}, {.style = PlotContent::Style::Points, .ink = Ink::Bad}}};
    double place = 0;
    for (const auto& [path, item] : byPath) {
        const double value = std::abs(item->measures.at(measure.name));
        PlotContent::Series& series = content.series[spread.isBeyond(value) ? 1 : 0];
        series.x.push_back(++place);
        series.y.push_back(value * unit);
        if (item == &shown) content.marks.push_back({Qt::Vertical, place, QObject::tr("This item")});
    }
    if (spread.limit) content.marks.push_back({Qt::Horizontal, *spread.limit * unit, QObject::tr("Limit")});
    return content;
}

}  // namespace

Gallery::Gallery(const WindowParts& parts)
    : parts_(parts),
      list_(new ItemList(model_)),
      stage_(new ItemStage(model_, parts.workers)),
      inspector_(new ItemInspector(model_, makeActions())),
      bar_(new FilterBar(model_, makeBarButtons())),
      unsaved_(new Banner(Banner::Failure, "unsaved")) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    QWidget* middle = lineUp(Qt::Vertical, {stage_, makePlots()}, 0);
    layout->addWidget(
        lineUp(Qt::Vertical, {bar_, unsaved_, lineUp(Qt::Horizontal, {list_, middle, inspector_}, 1)}, 2));
    setFocusProxy(list_);
    // Keys that the part with the focus has no use for come up to the page. The list would search for letters.
    list_->installEventFilter(this);
    stage_->view().installEventFilter(this);
    installEventFilter(this);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this,
            [this] { bar_->search().setFocus(); });
    connectParts();
    connectSaving();
}

Gallery::~Gallery() {
    finishSummaries();
    // The parts refer to the model, which as a member would go first.
    inspector_->note().disconnect(this);
    list_->selectionModel()->disconnect(this);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

ReviewActions Gallery::makeActions() {
    const auto action = [this](const QString& text, const std::function<void()>& act) {
        auto* made = new QAction(text, this);
        connect(made, &QAction::triggered, this, act);
        return made;
    };
    return {.accept = action(tr("Accept, and go on to the next"), [this] { decide("accept"); }),
            .reject = action(tr("Reject, and go on to the next"), [this] { decide("reject"); }),
            .undecide = action(tr("Take the decision back (U)"), [this] { decide(""); }),
            .undo = history_.createUndoAction(this),
            .open = action(tr("Open it in its tab"), [this] { openItem(); }),
            .applyLimits = action(tr("Judge the results by these limits"), [this] { applyLimits(); }),
            .saveLimits = action(tr("Keep these limits for other checks"), [this] { savePreset(); })};
}

QList<QWidget*> Gallery::makeBarButtons() {
    auto* zoom = new Button("item-zoom", {.text = tr("Zoom"), .icon = "zoom_in", .hidesText = true});
    zoom->setMenu(new QMenu(zoom));
    addCommand(zoom->menu(), tr("Fit the item"), {}, [this] { stage_->view().fit(); });
    addCommand(zoom->menu(), tr("100 %"), {}, [this] { stage_->view().zoomToPixels(); });
    auto* report = new Button("report", {.text = tr("Open report"), .icon = "description"}, [this] {
        finishSummaries();
        QDesktopServices::openUrl(fileUrl(session::resolvedPath("report.html", model_.results().folder())));
    });
    auto* exports = new Button("export-items", {.text = tr("Export"), .icon = "download"});
    exports->setMenu(makeGalleryExports(model_, parts_));
    return {zoom, report, exports};
}

QWidget* Gallery::makePlots() {
    plot_ = new Plot("by-item", tr("By item"));
    plotCard_ = new Card(tr("By item"), plot_);
    plotCard_->showButtons(false);
    auto* strip = new CardStrip;
    strip->setObjectName("item-plots");
    strip->setCards({plotCard_});
    strip->setFolded(true);
    connect(strip, &CardStrip::foldWanted, strip, &CardStrip::setFolded);
    return strip;
}

void Gallery::connectParts() {
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Gallery::followList);
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, &Gallery::followList);
    connect(list_, &QListView::doubleClicked, this, &Gallery::openItem);
    connect(&model_, &GalleryModel::modelAboutToBeReset, this,
            [this] { scrolled_ = list_->verticalScrollBar()->value(); });
    connect(&model_, &GalleryModel::modelReset, this, [this] {
        list_->doItemsLayout();
        list_->verticalScrollBar()->setValue(scrolled_);
        select(std::max(0, model_.rowOf(currentId_)));
    });
    connect(&model_, &GalleryModel::itemsChanged, this, &Gallery::showItem);
    connect(inspector_, &ItemInspector::measureChosen, this, &Gallery::showItem);
    connect(&inspector_->limit(), &LimitPanel::limitChosen, &history_, &ReviewHistory::limit);
    connect(&inspector_->limit(), &LimitPanel::dragEnded, this, &Gallery::showItem);
    connect(&history_, &ReviewHistory::revisited, this, [this](const std::string& id) {
        if (model_.rowOf(id) >= 0) select(model_.rowOf(id));
    });
    for (QLineEdit* edit : {&inspector_->note(), &bar_->search()})
        connect(edit, &QLineEdit::returnPressed, list_, qOverload<>(&QWidget::setFocus));
}

void Gallery::connectSaving() {
    connect(&inspector_->note(), &QLineEdit::editingFinished, this, &Gallery::saveNote);
    connect(&history_, &ReviewHistory::failed, unsaved_, &Banner::setText);
    connect(&history_, &ReviewHistory::reviewsSaved, this, [this] {
        summariesAreStale_ = true;
        pause_.start(1000);
    });
    // The file is polled, because a change from another machine on a shared disk sends no notification.
    connect(&reviewsPoll_, &QTimer::timeout, this,
            [this] { parts_.workers.attempt([this] { model_.followOtherWindows(); }); });
    reviewsPoll_.start(500);
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, [this] {
        parts_.workers.compute(Workers::Reviewing,
                               [this, results = model_.results()](Context&, const Workers::Post& post) {
                                   results.refreshSummaries();
                                   post([this] { summariesAreStale_ = pause_.isActive(); });
                               });
    });
}

void Gallery::finishSummaries() {
    saveNote();
    pause_.stop();
    if (std::exchange(summariesAreStale_, false))
        parts_.workers.attempt([this] { model_.results().refreshSummaries(); });
}

void Gallery::open(const std::string& folder) {
    finishSummaries();
    if (!parts_.workers.attempt([&] { model_.open(folder); })) return;
    history_.clear();
    unsaved_->setText({});
    bar_->clear();
    select(0);
    emit opened(toQt(folder));
}

void Gallery::run(const qa::Check& check) {
    finishSummaries();
    parts_.workers.compute(Workers::Checking, [this, check](Context& context, const Workers::Post& post) {
        qa::runCheck(check, context);
        post([this, folder = check.results] { open(folder); });
    });
}

QString Gallery::title() const {
    // Only a run writes this file.
    const QDateTime checked = QFileInfo(toQt(model_.results().pathOf("origin.json"))).lastModified();
    const QString name = toQt(delivery().cover.name);
    if (name.isEmpty() || !checked.isValid()) return name;
    return tr("%1 · checked %2").arg(name, QLocale::c().toString(checked, "d MMM yyyy, HH:mm"));
}

void Gallery::resizeEvent(QResizeEvent*) {
    list_->setFixedWidth(width() >= 1200 ? 304 : 160);
    inspector_->setFixedWidth(width() >= 1500 ? 304 : 288);
    QTimer::singleShot(0, list_, [this] { list_->scrollTo(list_->currentIndex()); });
}

void Gallery::select(int row) {
    list_->selectionModel()->setCurrentIndex(model_.index(row), QItemSelectionModel::ClearAndSelect);
    followList();
}

void Gallery::followList() {
    const int row = list_->currentIndex().row();
    currentId_ = row >= 0 ? model_.itemAt(row).id : "";
    model_.keepListed(currentId_);
    saveNote();
    notedIds_ = list_->selectedIds();
    showItem();
}

void Gallery::showItem() {
    const qa::QaItem* item = model_.find(currentId_);
    stage_->showItem(item, tr("%1 of %2").arg(model_.rowOf(currentId_) + 1).arg(model_.rowCount()));
    inspector_->showItem(item, notedIds_.size());
    const std::optional<qa::Spread>& spread = inspector_->spread();
    stage_->compareBy(spread);
    plotCard_->setTitle(spread ? tr("%1 by item").arg(spread->measure->title) : tr("By item"));
    plot_->setContent(spread ? plotByItem(*spread, delivery(), *item) : PlotContent());
}

void Gallery::openItem() {
    const qa::QaItem* item = model_.find(currentId_);
    if (item == nullptr) return;
    parts_.workers.attempt([&] {
        const session::Workspace workspace = qa::workspaceOf(*item, delivery(), model_.results());
        if (parts_.mayLeave()) parts_.document.openWorkspace(workspace);
    });
}

void Gallery::saveNote() {
    QLineEdit& note = inspector_->note();
    if (!note.isModified()) return;
    note.setModified(false);
    history_.review(std::vector(notedIds_), {.note = fromQt(note.text())});
}

void Gallery::decide(const std::string& decision) {
    saveNote();
    const std::vector<std::string> ids = list_->selectedIds();
    if (ids.empty()) return;
    const int after = model_.rowOf(ids.back()) + 1;
    const std::string next = after < model_.rowCount() ? model_.itemAt(after).id : "";
    if (history_.review(ids, {.decision = decision}) && !decision.empty() && model_.rowOf(next) >= 0)
        select(model_.rowOf(next));
    list_->setFocus();
}

void Gallery::usePreset(const session::Preset& preset) {
    qa::checkLimits(preset);
    history_.replaceLimits(preset.limits);
}

void Gallery::savePreset() {
    if (saveLimitsAsPreset(model_, parts_)) applyLimits();
}

void Gallery::applyLimits() {
    parts_.workers.attempt([this] { model_.applyLimits(); });
}

bool Gallery::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress ||
        static_cast<QKeyEvent*>(event)->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return false;
    switch (static_cast<QKeyEvent*>(event)->key()) {
        case Qt::Key_A: decide("accept"); return true;
        case Qt::Key_R: decide("reject"); return true;
        case Qt::Key_U: decide(""); return true;
        case Qt::Key_N: inspector_->note().setFocus(); return true;
        case Qt::Key_Return:
        case Qt::Key_Enter:
            // Enter in a field ends the typing, and no more.
            if (watched != this) openItem();
            return true;
        default: return false;
    }
}

}  // namespace burstlens::window
