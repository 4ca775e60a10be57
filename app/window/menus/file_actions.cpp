#include "app/window/menus/file_actions.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <filesystem>

#include "app/window/menus/raw_iq_dialog.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"

namespace burstlens {
namespace {

constexpr int mostRecent = 6;

QString absoluteName(const std::string& path) {
    std::error_code ignored;
    return toQt(std::filesystem::absolute(path, ignored).lexically_normal().string());
}

void askForImage(QWidget* window, const std::vector<std::string>& names,
                 const std::function<void(std::string)>& choose) {
    QStringList items;
    for (const std::string& name : names) items << toQt(name);
    auto* dialog = new QInputDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Choose the image"));
    dialog->setLabelText(QObject::tr("This file holds several arrays. Which one is the image?"));
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(items);
    QObject::connect(dialog, &QInputDialog::textValueSelected, window,
                     [choose](const QString& name) { choose(fromQt(name)); });
    dialog->open();
}

QString menuText(const QStringList& paths) {
    QStringList names;
    for (const QString& path : paths) names << toQt(shortName(fromQt(path)));
    return names.join(", ").replace('&', "&&");
}

}  // namespace

FileActions::FileActions(const WindowParts& parts, bool remembers, QMenu* menu,
                         std::function<bool(const QString&)> opensStored)
    : QObject(parts.window),
      document_(parts.document),
      remembers_(remembers),
      window_(parts.window),
      mayLeave_(parts.mayLeave),
      opensStored_(std::move(opensStored)) {
    const auto addAll = [this](const QStringList& paths) {
        if (!paths.isEmpty() && !paths[0].isEmpty()) document_.add(fromQt(paths));
    };
    starters_ = {addCommand(menu, tr("&Open…"), QKeySequence::Open,
                            [this] { open(askForFiles(tr("Open an image, or both of a pair"))); }),
                 addCommand(menu, tr("Open a &folder…"), tr("Ctrl+Shift+O"),
                            [this] { open({askForFolder(tr("Open a .SAFE product, or the results of a check"))}); }),
                 addCommand(menu, tr("Open bare &I and Q…"), {}, [this] {
                     open({QFileDialog::getOpenFileName(window_, tr("Open bare I and Q"), startFolder())}, true);
                 })};
    for (const Demo& demo : allDemos())
        starters_ << addCommand(menu, toQt(demo.title), &demo == allDemos().data() ? tr("Ctrl+D") : QString(),
                                [this, &demo] {
                                    if (mayLeave_()) document_.openDemo(demo, demo.defaults);
                                });
    recentMenu_ = menu->addMenu(tr("&Recent"));
    menu->addSeparator();
    needingFiles_ = {addCommand(menu, tr("Add the &secondary…"), tr("Ctrl+Shift+A"),
                                [=, this] { addAll(askForFiles(tr("Add the secondary, or more slices"))); }),
                     addCommand(menu, tr("S&wap the dates"), tr("Ctrl+Shift+X"), [this] { document_.swapDates(); })};
    needingProducts_ = {addCommand(menu, tr("&Add a .SAFE folder…"), {},
                                   [=, this] { addAll({askForFolder(tr("Add the secondary, or another slice"))}); })};
    addSentinel1Actions(menu);

    for (const QVariant& entry : remembers ? QSettings().value("recent").toList() : QVariantList())
        recent_ << entry.toStringList();
    showRecent();
    enableActions();
    connect(&document_, &Document::sceneChanged, this, &FileActions::sceneOpened);
    connect(&document_, &Document::imageChoiceNeeded, this,
            [this](const std::vector<std::string>& names, const std::function<void(std::string)>& choose) {
                askForImage(window_, names, choose);
            });
    connect(&document_, &Document::inspectionChanged, this, &FileActions::enableActions);
}

void FileActions::addSentinel1Actions(QMenu* menu) {
    const auto change = [this](const std::function<void(Selection&)>& edit) {
        Selection selection = document_.scene()->selection;
        edit(selection);
        document_.select(selection);
    };
    const auto chooseDem = [=, this](DemDatum datum) {
        const std::string path = QFileDialog::getOpenFileName(window_, tr("Choose a DEM"), startFolder()).toStdString();
        if (!path.empty())
            change([&](Selection& selection) { std::tie(selection.dem, selection.demDatum) = std::pair(path, datum); });
    };
    QMenu* dem = menu->addMenu(tr("DE&M"));
    addCommand(dem, tr("&Use a DEM…"), {}, [=] { chooseDem(DemDatum::Automatic); });
    addCommand(dem, tr("Use a DEM with heights above the &ellipsoid…"), {}, [=] { chooseDem(DemDatum::Ellipsoid); });
    addCommand(dem, tr("&No DEM"), {}, [=] {
        change([](Selection& selection) {
            std::tie(selection.dem, selection.demDatum) = std::pair("", DemDatum::Automatic);
        });
    });
    QMenu* orbits = menu->addMenu(tr("Or&bits"));
    addCommand(orbits, tr("From a &folder of .EOF files…"), {}, [=, this] {
        const std::string folder = askForFolder(tr("Choose the folder of orbit files")).toStdString();
        if (!folder.empty()) change([&](Selection& selection) { selection.orbits = folder; });
    });
    addCommand(orbits, tr("From the &annotation"), {},
               [=] { change([](Selection& selection) { selection.orbits.clear(); }); });
    needingProducts_ << dem->menuAction() << orbits->menuAction();
}

QString FileActions::startFolder() const {
    return recent_.isEmpty() ? QString() : QFileInfo(recent_[0].value(0)).path();
}

QStringList FileActions::askForFiles(const QString& title) const {
    return QFileDialog::getOpenFileNames(
        window_, title, startFolder(),
        tr("Data and workspaces (*.burstlens *.zip *.safe *.tif *.tiff *.h5 *.slc *.rslc *.dim *.vrt *.img *.json "
           "*.png *.jpg "
           "*.jpeg *.jp2 *.webp *.bmp *.pgm *.ppm *.sigmf *.sigmf-meta *.wav *.iq);;All files (*)"));
}

QString FileActions::askForFolder(const QString& title) const {
    return QFileDialog::getExistingDirectory(window_, title, startFolder());
}

void FileActions::open(const QStringList& paths, bool bare) {
    if (paths.isEmpty() || paths[0].isEmpty()) return;
    if (!bare && paths.size() == 1 && opensStored_(paths[0])) return remember({absoluteName(fromQt(paths[0]))});
    if (!mayLeave_()) return;
    const std::string first = fromQt(paths[0]);
    std::optional<RawIq> iq = RawIq();
    if ((bare || rawIqFormatOf(first)) && !isSigmf(first)) iq = askAboutRawIq(paths[0], window_);
    if (iq) document_.open(fromQt(paths), {.iq = *iq});
}

void FileActions::drop(const QStringList& paths) {
    if (paths.size() == 1 && opensStored_(paths[0])) return remember(paths);
    const auto& scene = document_.scene();
    const bool wantsSecondary = scene && paths.size() == 1 && !scene->pair && !scene->datasets[0].recording &&
                                !isSigmf(fromQt(paths[0])) && !rawIqFormatOf(fromQt(paths[0])) &&
                                !paths[0].endsWith(".wav", Qt::CaseInsensitive) &&
                                (isComplex(scene->reference.raster->type()) ||
                                 (document_.inspection().about().name == "match" && scene->pictures.size() == 1));
    if (wantsSecondary)
        document_.add(fromQt(paths));
    else
        open(paths);
}

void FileActions::sceneOpened(bool otherData) {
    enableActions();
    QStringList paths;
    for (const Dataset& dataset : document_.scene()->datasets) {
        if (!dataset.files.empty() && dataset.format != "raw IQ") paths << absoluteName(dataset.path);
    }
    if (otherData && !paths.isEmpty()) remember(paths);
}

void FileActions::remember(const QStringList& paths) {
    recent_.removeAll(paths);
    recent_.prepend(paths);
    recent_ = recent_.mid(0, mostRecent);
    if (remembers_) QSettings().setValue("recent", QVariantList(recent_.begin(), recent_.end()));
    showRecent();
}

void FileActions::showRecent() {
    for (QAction* action : recentMenu_->actions()) {
        recentMenu_->removeAction(action);  // It may be running, and the welcome page may have a button for it.
    }
    recentMenu_->setEnabled(!recent_.isEmpty());
    for (const QStringList& paths : recent_)
        addCommand(recentMenu_, menuText(paths), {}, [this, paths] { open(QStringList(paths)); });
}

void FileActions::enableActions() {
    const auto& scene = document_.scene();
    for (QAction* action : needingFiles_)
        action->setEnabled(scene && !scene->datasets[0].bursts && !scene->datasets[0].recording);
    for (QAction* action : needingProducts_) action->setEnabled(scene && scene->geometry);
}

QWidget* FileActions::makeWelcomePage(const QList<QAction*>& more) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setAlignment(Qt::AlignCenter);
    layout->addWidget(new QLabel(
        tr("<h2>Burstlens</h2>Drop an image, a radar pair, two Sentinel-1 products or a radio recording here.<br>")));
    const auto addButton = [&](QAction* action) {
        // Without the mnemonics, which are the menus'.
        auto* button = new QPushButton(page->fontMetrics().elidedText(
            action->text().replace(QRegularExpression("&(?!&)(?<!&&)"), ""), Qt::ElideMiddle, 420));
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        button->setMenu(action->menu());
        layout->addWidget(button);
    };
    for (QAction* action : starters_ + more) addButton(action);
    if (!recent_.isEmpty()) layout->addWidget(new QLabel(tr("<br>Recent")));
    for (QAction* action : recentMenu_->actions()) addButton(action);
    return page;
}

}  // namespace burstlens
