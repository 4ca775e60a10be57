#include "app/window/main_window.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

#include "app/window/dataset_panel.h"
#include "app/window/file_actions.h"
#include "app/window/parameter_panel.h"
#include "app/window/qt_text.h"
#include "app/window/status_line.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls.h"
#include "widgets/labels.h"
#include "widgets/theme.h"

namespace burstlens {
namespace {

QStringList localPaths(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) paths << url.toLocalFile();
    }
    return paths;
}

}  // namespace

MainWindow::MainWindow(const WindowRequest& request, bool remembers)
    : remembers_(remembers),
      workers_(request.device, request.memoryLimit),
      document_(workers_),
      picture_(new LayerView(document_, workers_)),
      failure_(new Banner(Banner::Failure)),
      refusal_(new Banner(Banner::Note)),
      tabBar_(new QTabBar),
      pages_(new QStackedWidget),
      plots_(new QStackedWidget) {
    setAcceptDrops(true);
    resize(request.windowSize.samples, request.windowSize.lines);
    files_ = new FileActions(document_, remembers, menuBar()->addMenu(tr("&File")), this);
    QMenu* view = menuBar()->addMenu(tr("&View"));
    makeCentre();
    makeViewMenu(view, toQt(request.theme));
    makeDocks(view);
    addCommand(menuBar()->addMenu(tr("&Help")), tr("&About"), {}, [this] {
        QMessageBox::about(this, tr("Burstlens"),
                           tr("Burstlens %1\nRadar and image data, live.\nGPL-3.0-or-later.").arg(BURSTLENS_VERSION));
    });
    setStatusBar(new StatusLine(document_, workers_, *picture_));
    if (remembers) restoreState(QSettings().value("docks").toByteArray());

    connect(&workers_, &Workers::failed, failure_, &Banner::setText);
    connect(&document_, &Document::sceneChanged, this, [this] {
        failure_->setText({});
        setWindowTitle(toQt(document_.scene()->title));
        pages_->setCurrentIndex(1);
        showInspection();
    });
    connect(&document_, &Document::inspectionChanged, this, &MainWindow::showInspection);
    const auto showMarks = [this] { picture_->marks().setSource(tab().marks()); };
    connect(&document_, &Document::resultChanged, this, [this, showMarks] {
        tab().refresh();
        showMarks();
    });
    connect(picture_, &LayerView::layerChanged, this, showMarks);
    connect(&picture_->view(), &RasterView::clicked, this, [this](QPointF point) { tab().clicked(point); });
    // A failure that the parameters caused ends with them.
    for (const auto changed : {&Document::parametersChanged, &Document::inspectionChanged})
        connect(&document_, changed, this, [this] { failure_->setText({}); });
    start(request);
}

// The parts refer to the document and the workers, which as members would go first.
MainWindow::~MainWindow() { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

void MainWindow::makeCentre() {
    tabBar_->setObjectName("inspections");
    tabBar_->setExpanding(false);
    tabBar_->setDocumentMode(true);
    for (const Inspection* inspection : allInspections()) {
        tabBar_->addTab(toQt(inspection->about().title));
        plots_->addWidget(makeTab(*inspection, document_, *picture_));
    }
    connect(tabBar_, &QTabBar::currentChanged, this,
            [this](int index) { document_.setInspection(*allInspections().at(index)); });
    refusal_->setObjectName("refusal");
    pages_->addWidget(files_->makeWelcomePage());
    pages_->addWidget(lineUp(Qt::Vertical, {tabBar_, refusal_, picture_}, 2));
    setCentralWidget(lineUp(Qt::Vertical, {failure_, pages_}, 1));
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
    QAction* dark = addCommand(menu, tr("&Dark theme"), tr("Ctrl+Shift+D"), [this](bool on) {
        applyTheme(on ? Theme::Dark : Theme::Light);
        if (remembers_) QSettings().setValue("theme", on ? "dark" : "light");
    });
    dark->setCheckable(true);
    dark->setChecked((theme.isEmpty() && remembers_ ? QSettings().value("theme").toString() : theme) != "light");
    applyTheme(dark->isChecked() ? Theme::Dark : Theme::Light);
}

void MainWindow::makeDocks(QMenu* menu) {
    const auto addDock = [&](const char* name, QWidget* content, Qt::DockWidgetArea area) {
        auto* dock = new QDockWidget(tr(name), this);
        dock->setObjectName(name);
        dock->setWidget(content);
        addDockWidget(area, dock);
        menu->addAction(dock->toggleViewAction());
        return dock;
    };
    auto* datasets = new DatasetPanel(document_);
    connect(datasets, &DatasetPanel::linesPicked, this, [this](int first, int end) {
        RasterView& view = picture_->view();
        view.zoomTo(QRectF(0, first, view.sceneRect().width(), end - first));
    });
    resizeDocks({addDock("Datasets", datasets, Qt::LeftDockWidgetArea),
                 addDock("Parameters", new ParameterPanel(document_, *new ShapeEditor(document_, *picture_)),
                         Qt::RightDockWidgetArea)},
                {width() * 23 / 100, width() * 23 / 100}, Qt::Horizontal);
    resizeDocks({addDock("Plots", plots_, Qt::BottomDockWidgetArea)}, {height() / 4}, Qt::Vertical);
}

void MainWindow::start(const WindowRequest& request) {
    if (request.inspection != nullptr) {
        document_.setInspection(*request.inspection);
        for (const Parameter& parameter : request.parameters.declared())
            document_.setParameter(parameter.name, request.parameters.value(parameter.name));
    }

    if (request.demo) {
        document_.openDemo(demoNamed(request.demoName), *request.demo, request.inspection != nullptr);
    } else if (!request.paths.empty()) {
        document_.open(request.paths, request.selection, request.inspection != nullptr);
    }
    picture_->setLayer(request.layer);
}

Tab& MainWindow::tab() const { return *static_cast<Tab*>(plots_->currentWidget()); }

void MainWindow::showInspection() {
    const auto& all = allInspections();
    const auto index = static_cast<int>(std::find(all.begin(), all.end(), &document_.inspection()) - all.begin());
    tabBar_->setCurrentIndex(index);
    plots_->setCurrentIndex(index);
    const std::string refusal = document_.refusal();
    QString note = refusal.empty() ? QString() : toQt(refusal) + '.';
    for (const Dataset& dataset : refusal.empty() ? std::vector<Dataset>() : document_.scene()->datasets) {
        note.replace(toQt(dataset.path) + ':', toQt(shortName(dataset.path)) + ':');
    }
    refusal_->setText(note);
    picture_->view().setOutlines(document_.scene() && refusal.empty() ? tab().outlines(*document_.scene())
                                                                      : QList<SceneOutline>());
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
    document_.cancel();
    if (remembers_) QSettings().setValue("docks", saveState());
    QMainWindow::closeEvent(event);
}

}  // namespace burstlens
