#include "app/window/main_window.h"

#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStringList>
#include <string>

#include "app/inspections/measure.h"
#include "app/inspections/parameters.h"
#include "app/qa/results.h"
#include "app/session/area.h"
#include "app/session/workspace.h"
#include "app/window/export_queue.h"
#include "app/window/gallery/check_dialog.h"
#include "app/window/help/help_menu.h"
#include "app/window/history.h"
#include "app/window/menus/edit_menu.h"
#include "app/window/menus/picture_actions.h"
#include "app/window/menus/recovery.h"
#include "app/window/menus/view_menu.h"
#include "app/window/picture/stage.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/all_tabs.h"
#include "widgets/controls/button.h"
#include "widgets/controls/controls.h"
#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

constexpr QSize leastWindow{960, 600};

}  // namespace

MainWindow::MainWindow(const session::WindowRequest& request, bool remembers)
    : preferences_{remembers},
      workers_(request.device, request.memoryLimit),
      document_(workers_),
      pin_(document_, workers_),
      picture_(document_, pin_, workers_, this),
      lessons_(document_, picture_),
      pages_(new QStackedWidget),
      failure_(new Banner(Banner::Failure, "failure")) {
    applyTheme(startingTheme(preferences_, toQt(request.theme)));
    setAcceptDrops(true);
    const QSize size = toQt(request.windowSize.value_or(session::defaultPictureSize));
    setMinimumSize(leastWindow);
    resize(size);
    makeCentre();
    makeMenus(toQt(request.theme));
    if (remembers) new Recovery(parts(), *workspaces_);

    connect(&workers_, &Workers::failed, failure_, &Banner::setText);
    connect(&document_, &Document::dataChanged, this, [this](bool otherData) {
        failure_->setText({});
        if (otherData) showInspecting();
    });
    connect(gallery_, &Gallery::opened, this, [this](const QString& folder) {
        files_->rememberStored(folder);
        showPage(gallery_);
    });
    // A failure that the parameters caused ends with them.
    for (const auto changed : {&Document::parametersChanged, &Document::inspectionChanged})
        connect(&document_, changed, this, [this] { failure_->setText({}); });
    showPage(start_);
    open(request);
}

// The parts refer to the document and the workers, which as members would go first.
MainWindow::~MainWindow() {
    hide();  // The pointer and the focus leave the parts now, while all that listens to them is alive.
    delete gallery_;
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

WindowParts MainWindow::parts() {
    return {this, workers_, document_, pin_, picture_, preferences_, [this] { return workspaces_->mayLeave(); }};
}

void MainWindow::fitScreen(const std::optional<Size>& asked) {
    const QSize room = screen()->availableSize() - QSize(20, 60);  // Less the title bar and the borders.
    setMinimumSize(leastWindow.boundedTo(room));
    if (asked || !restoreGeometry(preferences_.value("geometry").toByteArray()))
        resize(toQt(asked.value_or(session::defaultPictureSize)).boundedTo(room));
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, workbench_->isPresenting()));
}

void MainWindow::makeCentre() {
    workbench_ = new Workbench(parts(), lessons_);
    gallery_ = new Gallery(parts());
    pages_->addWidget(workbench_);
    pages_->addWidget(gallery_);

    auto* fallback = new Banner(Banner::Note, "fallback");
    connect(&workers_, &Workers::deviceFailed, fallback, [fallback](const QString& cause) {
        fallback->setText(tr("The GPU has failed: %1. Work goes on with the CPU, and nothing is lost. To try the GPU "
                             "again, restart Burstlens.")
                              .arg(cause));
    });
    // The failure's own message goes with the next slider or dataset, which may be before the user has seen it.
    auto* unwritten = new Banner(Banner::Note, "unwritten");
    connect(&document_.exports(), &ExportQueue::unwrittenChanged, unwritten, [unwritten](const QStringList& names) {
        unwritten->setText(names.isEmpty() ? QString()
                                           : tr("These exports were not written: %1.").arg(names.join(", ")));
    });
    auto* reset = new Banner(Banner::Note, "reset");
    connect(&document_, &Document::settingsReset, reset, [reset](const QStringList& labels) {
        reset->setText(tr("These settings do not fit the new choice, and are now off: %1.").arg(labels.join(", ")));
    });
    connect(&document_, &Document::edited, reset, [reset] { reset->setText({}); });
    connect(&document_, &Document::dataChanged, reset, [reset](bool otherData) {
        if (otherData) reset->setText({});
    });
    auto* closing = new Banner(Banner::Note, "closing");
    closeGuard_ = new CloseGuard(this, workers_, document_.exports(), *closing);
    setCentralWidget(lineUp(Qt::Vertical, {fallback, unwritten, reset, closing, failure_, pages_}, 5));
}

void MainWindow::makeMenus(const QString& theme) {
    corner_ = new StatusCorner(parts());
    menuBar()->setCornerWidget(corner_);
    presentation_ = new Presentation(this, *workbench_, lessons_, [this] {
        if (document_.data()) showInspecting();
    });
    presentation_->action()->setEnabled(false);
    connect(&document_, &Document::dataChanged, this, [this] { presentation_->action()->setEnabled(true); });

    fillFileMenu(menuBar()->addMenu(tr("&File")));
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    histories_.addStack(edits_ = new History(document_, edit));
    histories_.addStack(&gallery_->history());
    fillEditMenu(edit, parts(), histories_);
    const auto* clipboard =
        new ClipboardActions(parts(), workbench_->stage(), [this](const QStringList& paths) { files_->paste(paths); });
    edit->addSeparator();
    edit->addActions({clipboard->copyPicture, clipboard->paste});
    auto* view = new ViewMenu(parts(), *workbench_, lessons_, theme, [this] { escape(); });
    view->addAction(presentation_->action());
    menuBar()->addMenu(view);
    QAction* check = fillToolsMenu(menuBar()->addMenu(tr("&Tools")));
    fillPresetMenu(menuBar()->addMenu(tr("&Presets")), parts(), *gallery_);
    menuBar()->addMenu(lessonMenu_ = new LessonMenu(parts(), lessons_, *workbench_));
    menuBar()->addMenu(new HelpMenu(this, [this] { return manualPage(); }));
    makePictureMenu(*clipboard);
    pages_->addWidget(start_ = new StartPage(*files_, *lessonMenu_, check, startAction_));
}

void MainWindow::fillFileMenu(QMenu* menu) {
    files_ =
        new FileActions(parts(), workbench_->rail(), menu, [this](const QString& path) { return openStored(path); });
    menu->addSeparator();
    workspaces_ = new WorkspaceActions(parts(), preferences_.remembers, menu);
    menu->addSeparator();
    exports_ = new ExportActions(parts(), *workbench_);
    menu->addActions(exports_->menu()->actions());
    workbench_->toolBar().setExportMenu(exports_->menu());
    menu->addSeparator();
    startAction_ = addCommand(menu, tr("To the start pa&ge and back"), tr("Ctrl+W"), [this] {
        presentation_->leave();
        showPage(pages_->currentWidget() == start_ && document_.data() ? static_cast<QWidget*>(workbench_) : start_);
    });
    addCommand(menu, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

QAction* MainWindow::fillToolsMenu(QMenu* menu) {
    const PictureActions& shared = workbench_->pictureActions();
    menu->addActions(QList{shared.pin, shared.unpin} + shared.comparisons);
    menu->addSeparator();
    menu->addActions(shared.tools + QList{shared.clearShapes});
    menu->addMenu(shared.useIn);
    menu->addSeparator();
    menu->addActions({shared.map->chooseBursts, shared.map->allBursts});
    menu->addSeparator();
    QAction* check = addCommand(menu, tr("&Check a delivery…"), {}, [this] {
        if (const auto asked = askForCheck(this)) gallery_->run(*asked);
    });
    // A second check would end the first.
    connect(&workers_, &Workers::busyChanged, check,
            [this, check] { check->setEnabled(!workers_.isBusy(Workers::Checking)); });
    QAction* back = addCommand(menu, tr("To the &gallery and back"), tr("Ctrl+B"), [this] {
        showPage(pages_->currentWidget() == gallery_ && document_.data() ? static_cast<QWidget*>(workbench_)
                                                                         : gallery_);
    });
    back->setEnabled(false);
    connect(gallery_, &Gallery::opened, back, [this, back] {
        if (back->isEnabled()) return;
        back->setEnabled(true);
        corner_->addButton(
            new Button("to-gallery", {.text = tr("Gallery"), .icon = "grid_view", .look = Button::Look::Link}, back));
    });
    return check;
}

void MainWindow::makePictureMenu(const ClipboardActions& clipboard) {
    const PictureActions& shared = workbench_->pictureActions();
    auto* menu = new QMenu(this);
    menu->setObjectName("picture-menu");
    const auto addGroup = [menu](const QList<QAction*>& actions) {
        menu->addActions(actions);
        menu->addSeparator();
    };
    addGroup({shared.fit, shared.actualPixels, shared.fitLimits, shared.resetLimits});
    addGroup({clipboard.copyPicture, clipboard.copyValues, exports_->figureAction(), exports_->layerAction()});
    addGroup(shared.tools.mid(1) + QList{shared.clearShapes});
    addGroup({shared.pin, shared.unpin, shared.useIn->menuAction()});

    Stage& stage = workbench_->stage();
    stage.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&stage, &QWidget::customContextMenuRequested, menu, [menu, &stage, &clipboard](QPoint point) {
        clipboard.copyValues->setEnabled(!stage.reading().values.isEmpty());
        menu->popup(stage.mapToGlobal(point));
    });
}

void MainWindow::escape() {
    if (workbench_->enlarged() != nullptr) {
        workbench_->enlarge(nullptr);
    } else if (workbench_->isPresenting()) {
        presentation_->leave();
    } else {
        document_.cancel();
    }
}

void MainWindow::open(const session::WindowRequest& request) {
    const bool keepsTab = request.inspection != nullptr;
    if (keepsTab) {
        document_.setInspection(*request.inspection);
        for (const inspections::Parameter& parameter : request.parameters.declared())
            document_.setParameter(parameter.name, request.parameters.value(parameter.name));
    }
    document_.takeMeasure(request.measure);
    if (request.presents && (request.demo != nullptr || !request.paths.empty()))
        presentation_->start(/*fillsScreen=*/false);
    if (!keepsTab && request.paths.size() == 1 && openStored(toQt(request.paths[0]), request.step - 1)) return;

    if (request.demo != nullptr) {
        document_.openDemo(*request.demo, request.demoParameters, keepsTab);
    } else if (!request.paths.empty()) {
        files_->openData(request.paths, request.selection, request.inspection);
    }
    // The data decides the tab that the layer is of.
    connect(
        &document_, &Document::dataChanged, this,
        [this, request] {
            if (!request.layer.empty()) picture_.setLayer(request.layer);
            if (request.style.colours || request.style.limits) picture_.setStyle(request.style);
            if (request.isOnMap) showOnMap(request.overlays);
            // Once the view has its size.
            if (request.at) QTimer::singleShot(0, this, [this, place = *request.at] { picture_.map().goTo(place); });
        },
        Qt::SingleShotConnection);
}

void MainWindow::showOnMap(const std::vector<std::string>& overlays) {
    if (document_.data()->sheet) return addOverlays(picture_, overlays);
    failure_->setText(
        tr("%1: there is no map, since this data does not lie on the Earth").arg(toQt(document_.data()->input.path)));
}

bool MainWindow::openStored(const QString& path, int step) {
    const std::string name = fromQt(path);
    const QFileInfo file(path);
    const qa::Results results(file.fileName() == "summary.json" ? fromQt(file.path()) : name);
    if (results.isComplete()) {
        gallery_->open(results.folder());
    } else if (path.endsWith(".lesson", Qt::CaseInsensitive)) {
        lessonMenu_->start(path, step);
    } else if (session::isWorkspace(name)) {
        if (workspaces_->mayLeave()) workspaces_->open(name);
    } else {
        return false;
    }
    return true;
}

void MainWindow::showPage(QWidget* page) {
    failure_->setText({});
    pages_->setCurrentWidget(page);
    corner_->showName(page == workbench_, page == gallery_ ? gallery_->title() : QString());
    histories_.setActiveStack(page == gallery_ ? &gallery_->history() : edits_);
    start_->showWayBack(document_.data() != nullptr);
    if (page == gallery_) gallery_->setFocus();
    if (page == workbench_) picture_.view().setFocus();
}

QString MainWindow::manualPage() const {
    if (pages_->currentWidget() != workbench_) return pages_->currentWidget() == gallery_ ? "checking.md" : "window.md";
    return tabKindOf(document_.inspection()).manualPage;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (localPaths(*event->mimeData()).isEmpty()) return;
    event->acceptProposedAction();
    start_->showDropTarget(true);
}

void MainWindow::dropEvent(QDropEvent* event) {
    start_->showDropTarget(false);
    const QStringList paths = localPaths(*event->mimeData());
    // A .json may be a workspace or a burst list.
    const auto isVectorFile = [](const QString& path) {
        return session::isAreaFile(fromQt(path)) && !path.endsWith(".json", Qt::CaseInsensitive);
    };
    document_.data() && !paths.isEmpty() && std::ranges::all_of(paths, isVectorFile) ? showOnMap(fromQt(paths))
                                                                                     : files_->drop(paths);
    event->acceptProposedAction();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!closeGuard_->mayClose() || !workspaces_->mayLeave()) return event->ignore();
    document_.exports().cancel();
    document_.cancel();
    preferences_.set("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

}  // namespace burstlens::window
