#include "app/window/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

#include "app/io/readers.h"
#include "app/window/close_guard.h"
#include "app/window/dataset_panel.h"
#include "app/window/gallery/check_dialog.h"
#include "app/window/gallery/gallery.h"
#include "app/window/lessons/lesson_menu.h"
#include "app/window/measure_panel.h"
#include "app/window/menus/edit_menu.h"
#include "app/window/menus/export_actions.h"
#include "app/window/menus/file_actions.h"
#include "app/window/menus/recovery.h"
#include "app/window/parameter_panel.h"
#include "app/window/qt_text.h"
#include "app/window/status_line.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls.h"
#include "widgets/labels.h"
#include "widgets/theme.h"

namespace burstlens::window {
namespace {

QStringList localPaths(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) paths << toQt(localPath(url));
    }
    return paths;
}

}  // namespace

MainWindow::MainWindow(const session::WindowRequest& request, bool remembers)
    : remembers_(remembers),
      workers_(request.device, request.memoryLimit),
      document_(workers_),
      pin_(document_, workers_),
      picture_(new LayerView(document_, pin_, workers_)),
      lesson_(new LessonPanel(document_)),
      failure_(new Banner(Banner::Failure)),
      refusal_(new Banner(Banner::Note)),
      tabBar_(new QTabBar),
      pages_(new QStackedWidget),
      plots_(new QStackedWidget),
      usualFont_(QApplication::font()) {
    setAcceptDrops(true);
    resize(request.windowSize.samples, request.windowSize.lines);
    makeCentre();
    makeMenus(toQt(request.theme));
    setStatusBar(new StatusLine(document_, workers_, *picture_));
    if (remembers) {
        restoreState(QSettings().value("docks").toByteArray());
        new Recovery(parts(), *workspaces_);
    }

    watchExports();
    connect(&workers_, &Workers::failed, failure_, &Banner::setText);
    connect(&document_, &Document::dataChanged, this, [this] {
        showPage(inspecting_);
        showInspection();
        if (document_.session().demo() == nullptr) lesson_->hide();
    });
    connect(gallery_, &Gallery::opened, this, [this] { showPage(gallery_); });
    for (const auto changed : {&Document::inspectionChanged, &Document::demoRetuned})
        connect(&document_, changed, this, &MainWindow::showInspection);
    connect(&document_, &Document::resultToShow, this, [this] {
        tab().refresh();
        showMarks();
    });
    connect(&pin_, &Pin::resultChanged, this, &MainWindow::showMarks);
    connect(picture_, &LayerView::layerChanged, this, &MainWindow::showMarks);
    connect(&picture_->view(), &RasterView::clicked, this, [this](QPointF point) { tab().clicked(point); });
    // A failure that the parameters caused ends with them.
    for (const auto changed : {&Document::parametersChanged, &Document::inspectionChanged})
        connect(&document_, changed, this, [this] { failure_->setText({}); });
    start(request);
}

// The parts refer to the document and the workers, which as members would go first.
MainWindow::~MainWindow() {
    delete gallery_;
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    if (QApplication::font() != usualFont_) QApplication::setFont(usualFont_);
}

WindowParts MainWindow::parts() {
    return {this, workers_, document_, pin_, *picture_, [this] { return workspaces_->mayLeave(); }};
}

void MainWindow::makeMenus(const QString& theme) {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    fillEditMenu(menuBar()->addMenu(tr("&Edit")), parts());
    QMenu* view = menuBar()->addMenu(tr("&View"));
    QMenu* tools = menuBar()->addMenu(tr("&Tools"));
    fillPresetMenu(menuBar()->addMenu(tr("&Presets")), parts());
    QMenu* lessons = menuBar()->addMenu(tr("&Lessons"));
    fillLessonMenu(lessons, *lesson_, parts());
    addCommand(menuBar()->addMenu(tr("&Help")), tr("&About"), {}, [this] {
        QMessageBox::about(this, tr("Burstlens"),
                           tr("Burstlens %1\nRadar and image data, live.\nGPL-3.0-or-later.").arg(BURSTLENS_VERSION));
    });
    makeViewMenu(view, theme);
    tools->addActions(picture_->compareActions());
    tools->addSeparator();
    makeDocks(view, tools);
    tools->addSeparator();
    QAction* check = addCommand(tools, tr("&Check a delivery…"), {}, [this] {
        if (const auto asked = askForCheck(this)) gallery_->run(*asked);
    });
    // A second check would end the first.
    connect(&workers_, &Workers::busyChanged, check,
            [this, check] { check->setEnabled(!workers_.isBusy(Workers::Checking)); });
    QAction* back = addCommand(tools, tr("To the &gallery and back"), tr("Ctrl+B"), [this] {
        showPage(pages_->currentWidget() == gallery_ && document_.data() ? inspecting_ : gallery_);
    });
    back->setEnabled(false);
    connect(gallery_, &Gallery::opened, back, [this, back] {
        if (!back->isEnabled())
            menuBar()->setCornerWidget(makeButton("to-gallery", tr("Gallery"), [back] { back->trigger(); }));
        menuBar()->cornerWidget()->show();
        back->setEnabled(true);
    });

    files_ = new FileActions(parts(), remembers_, file, [this](const QString& path) { return openStored(path); });
    file->addSeparator();
    workspaces_ = new WorkspaceActions(parts(), remembers_, file);
    file->addSeparator();
    new ExportActions(parts(), file);
    file->addSeparator();
    addCommand(file, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
    pages_->setCurrentIndex(pages_->addWidget(files_->makeWelcomePage({check, lessons->menuAction()})));
}

bool MainWindow::openStored(const QString& path) {
    const std::string name = fromQt(path);
    const QFileInfo file(path);
    const qa::Results results(file.fileName() == "summary.json" ? fromQt(file.path()) : name);
    if (results.isComplete()) {
        gallery_->open(results.folder());
    } else if (path.endsWith(".lesson", Qt::CaseInsensitive)) {
        if (workspaces_->mayLeave()) workers_.attempt([&] { lesson_->start(readLesson(path)); });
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
    for (QDockWidget* dock : std::exchange(docksAway_, {})) dock->show();
    if (page != gallery_) return;
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        if (!dock->isHidden()) docksAway_.emplace_back(dock)->hide();
    }
    gallery_->setFocus();
}

void MainWindow::present(bool on) {
    constexpr double enlargement = 1.5;
    QFont font = usualFont_;
    if (on) font.setPointSizeF(enlargement * font.pointSizeF());
    QApplication::setFont(font);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
}

void MainWindow::showMarks() {
    const auto marksOf = [this](const inspections::Result* result, const inspections::Parameters& parameters) {
        return result != nullptr ? tab().marks(*result, parameters) : nullptr;
    };
    std::optional<MarkOverlay::Source> pinned;
    if (picture_->showsPinned() && pin_.data()) pinned = marksOf(pin_.result(), pin_.parameters());
    picture_->marks().setSource(marksOf(document_.result(), document_.parameters()), pinned);
}

void MainWindow::makeCentre() {
    tabBar_->setObjectName("inspections");
    tabBar_->setExpanding(false);
    tabBar_->setDocumentMode(true);
    for (const inspections::Inspection* inspection : inspections::allInspections()) {
        tabBar_->addTab(toQt(inspection->about().title));
        plots_->addWidget(makeTab(*inspection, document_, *picture_));
    }
    connect(tabBar_, &QTabBar::currentChanged, this,
            [this](int index) { document_.setInspection(*inspections::allInspections().at(index)); });
    refusal_->setObjectName("refusal");
    inspecting_ = lineUp(Qt::Vertical, {lesson_, tabBar_, refusal_, picture_}, 3);
    gallery_ = new Gallery(parts());
    pages_->addWidget(inspecting_);
    pages_->addWidget(gallery_);
    auto* fallback = new Banner(Banner::Note);
    fallback->setObjectName("fallback");
    connect(&workers_, &Workers::deviceFailed, fallback, [fallback](const QString& cause) {
        fallback->setText(tr("The GPU has failed: %1. Work goes on with the CPU, and nothing is lost. "
                             "To try the GPU again, restart Burstlens.")
                              .arg(cause));
    });
    unwritten_ = new Banner(Banner::Note);
    unwritten_->setObjectName("unwritten");
    closing_ = new Banner(Banner::Note);
    closing_->setObjectName("closing");
    setCentralWidget(lineUp(Qt::Vertical, {fallback, unwritten_, closing_, failure_, pages_}, 4));
}

void MainWindow::watchExports() {
    ExportQueue& exports = document_.exports();
    closeGuard_ = new CloseGuard(this, workers_, exports, *closing_);
    // The failure's own message goes with the next slider or dataset, which may be before the user has seen it.
    connect(&exports, &ExportQueue::unwrittenChanged, unwritten_, [this](const QStringList& names) {
        unwritten_->setText(names.isEmpty() ? QString()
                                            : tr("These exports were not written: %1.").arg(names.join(", ")));
    });
}

void MainWindow::makeViewMenu(QMenu* menu, const QString& theme) {
    for (int index = 0; index < tabBar_->count(); ++index) {
        addCommand(menu, tabBar_->tabText(index), tr("Ctrl+%1").arg(index + 1),
                   [this, index] { tabBar_->setCurrentIndex(index); });
    }
    addCommand(menu, tr("&Next layer"), tr("Ctrl+L"), [this] { picture_->nextLayer(1); });
    addCommand(menu, tr("&Previous layer"), tr("Ctrl+Shift+L"), [this] { picture_->nextLayer(-1); });
    addCommand(menu, tr("&Keys to the picture"), tr("F6"), [this] { picture_->view().setFocus(); });
    menu->addSeparator();
    menu->addActions(picture_->viewActions());
    menu->addSeparator();
    addCommand(menu, tr("&Cancel"), tr("Esc"), [this] { document_.cancel(); });
    addCommand(menu, tr("&Resume"), tr("F5"), [this] { document_.resume(); });
    menu->addSeparator();
    addCommand(menu, tr("Pre&sentation"), tr("F11"), [this](bool on) { present(on); })->setCheckable(true);
    QAction* dark = addCommand(menu, tr("&Dark theme"), tr("Ctrl+Shift+D"), [this](bool on) {
        applyTheme(on ? Theme::Dark : Theme::Light);
        if (remembers_) QSettings().setValue("theme", on ? "dark" : "light");
    });
    dark->setCheckable(true);
    dark->setChecked((theme.isEmpty() && remembers_ ? QSettings().value("theme").toString() : theme) != "light");
    applyTheme(dark->isChecked() ? Theme::Dark : Theme::Light);
}

void MainWindow::makeDocks(QMenu* view, QMenu* tools) {
    const auto addDock = [&](const char* name, QWidget* content, Qt::DockWidgetArea area) {
        auto* dock = new QDockWidget(tr(name), this);
        dock->setObjectName(name);
        dock->setWidget(content);
        addDockWidget(area, dock);
        view->addAction(dock->toggleViewAction());
        return dock;
    };
    auto* datasets = new DatasetPanel(document_);
    connect(datasets, &DatasetPanel::linesPicked, this, [this](int first, int end) {
        picture_->view().zoomTo(QRectF(0, first, picture_->view().sceneRect().width(), end - first));
    });
    auto* shapes = new ShapeEditor(document_, *picture_);
    resizeDocks({addDock("Datasets", datasets, Qt::LeftDockWidgetArea),
                 addDock("Parameters", new ParameterPanel(document_, pin_, *shapes), Qt::RightDockWidgetArea)},
                {width() * 23 / 100, width() * 23 / 100}, Qt::Horizontal);
    auto* measure = new MeasurePanel(document_, workers_, *picture_, *shapes);
    QDockWidget* plots = addDock("Plots", plots_, Qt::BottomDockWidgetArea);
    QDockWidget* measuring = addDock("Measure", measure, Qt::BottomDockWidgetArea);
    tabifyDockWidget(plots, measuring);
    plots->raise();
    resizeDocks({plots}, {height() / 4}, Qt::Vertical);
    tools->addActions(measure->tools());
    const auto raiseWhatIsInUse = [=, this] {
        const bool isMeasuring = document_.edits().measure != inspections::measureParameters();
        QDockWidget* front = isMeasuring ? measuring : plots;
        front->raise();
    };
    connect(&document_, &Document::inspectionChanged, plots, raiseWhatIsInUse);
    const auto raiseForNewData = [=](bool otherData) {
        if (otherData) raiseWhatIsInUse();
    };
    connect(&document_, &Document::dataChanged, plots, raiseForNewData, Qt::QueuedConnection);
    connect(&document_, &Document::measured, measuring, [measuring] {
        measuring->show();
        measuring->raise();
    });
}

void MainWindow::start(const session::WindowRequest& request) {
    if (request.inspection != nullptr) {
        document_.setInspection(*request.inspection);
        for (const inspections::Parameter& parameter : request.parameters.declared())
            document_.setParameter(parameter.name, request.parameters.value(parameter.name));
    }

    document_.setMeasure(request.measure.as<inspections::MeasureSettings>());
    if (request.inspection == nullptr && request.paths.size() == 1 && openStored(toQt(request.paths[0]))) return;
    if (request.demo != nullptr) {
        document_.openDemo(*request.demo, request.demoParameters, request.inspection != nullptr);
    } else if (!request.paths.empty()) {
        document_.open(request.paths, request.selection, request.inspection != nullptr);
    }
    picture_->setLayer(request.layer);
}

Tab& MainWindow::tab() const { return *static_cast<Tab*>(plots_->currentWidget()); }

void MainWindow::showInspection() {
    const auto& all = inspections::allInspections();
    const auto index = static_cast<int>(std::find(all.begin(), all.end(), &document_.inspection()) - all.begin());
    tabBar_->setCurrentIndex(index);
    plots_->setCurrentIndex(index);
    refusal_->setText(refusalNote());
    picture_->view().setOutlines(document_.canInspect() ? tab().outlines(document_.data()->input)
                                                        : QList<SceneOutline>());
}

/// Says why the tab cannot work on the data, with short names in place of paths; or nothing.
QString MainWindow::refusalNote() const {
    const std::string refusal = document_.refusal();
    if (refusal.empty()) return {};
    QString note = toQt(refusal) + '.';
    for (const Product& product : document_.data()->products)
        note.replace(toQt(product.path) + ':', toQt(io::shortName(product.path)) + ':');
    return note;
}

QString MainWindow::failure() const { return failure_->text(); }

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localPaths(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    files_->drop(localPaths(*event->mimeData()));
    event->acceptProposedAction();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!closeGuard_->mayClose() || !workspaces_->mayLeave()) return event->ignore();
    document_.exports().cancel();
    document_.cancel();
    showPage(inspecting_);
    if (remembers_) QSettings().setValue("docks", saveState());
    QMainWindow::closeEvent(event);
}

}  // namespace burstlens::window
