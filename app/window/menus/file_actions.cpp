#include "app/window/menus/file_actions.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <filesystem>

#include "app/demos/demos.h"
#include "app/inspections/keypoints/match_inspection.h"
#include "app/io/readers.h"
#include "app/window/menus/raw_iq_dialog.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"

namespace burstlens::window {
namespace {

constexpr int mostRecent = 6;

QString absoluteName(const std::string& path) {
    std::error_code ignored;
    return toQt(std::filesystem::absolute(path, ignored).lexically_normal().string());
}

void askForImage(QWidget* window, const std::vector<Listing>& arrays, const Document::ImageChooser& choose) {
    QStringList items;
    for (const Listing& array : arrays)
        items << QString("%1  (%2, %3)").arg(toQt(array.name), toQt(sizeText(array.size)), toQt(array.storedType));
    auto* dialog = new QInputDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Choose the image"));
    dialog->setLabelText(
        QObject::tr("This file holds several arrays. Which one is the image?\nSizes are lines x samples."));
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(items);
    QObject::connect(dialog, &QInputDialog::textValueSelected, window,
                     [=](const QString& item) { choose(arrays.at(items.indexOf(item)).name); });
    dialog->open();
}

bool looksLikeRecording(const std::string& path) {
    return io::isSigmf(path) || io::rawIqFormatOf(path) || lowerCase(path).ends_with(".wav");
}

QString menuText(const QStringList& paths) {
    QStringList names;
    for (const QString& path : paths) names << toQt(io::shortName(fromQt(path)));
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
                 addCommand(menu, tr("Open raw &IQ…"), {}, [this] {
                     open({QFileDialog::getOpenFileName(window_, tr("Open a raw IQ file"), startFolder())}, true);
                 })};
    addDemoActions(menu);
    recentMenu_ = menu->addMenu(tr("&Recent"));
    menu->addSeparator();
    needingFiles_ = {addCommand(menu, tr("Add the &secondary…"), tr("Ctrl+Shift+A"),
                                [=, this] { addAll(askForFiles(tr("Add the secondary, or more slices"))); }),
                     addCommand(menu, tr("S&wap the dates"), tr("Ctrl+Shift+X"), [this] { document_.swapDates(); })};
    needingProducts_ = {addCommand(menu, tr("&Add a .SAFE folder…"), {},
                                   [=, this] { addAll({askForFolder(tr("Add the secondary, or another slice"))}); })};
    addSentinel1Actions(menu);

    if (remembers) {
        for (const QVariant& entry : QSettings().value("recent").toList()) recent_ << entry.toStringList();
    }
    showRecent();
    enableActions();
    connect(&document_, &Document::dataChanged, this, &FileActions::dataOpened);
    connect(&document_, &Document::imageChoiceNeeded, this,
            [this](const session::ImageChoiceNeeded& needed, const Document::ImageChooser& choose) {
                askForImage(window_, needed.arrays, choose);
            });
    connect(&document_, &Document::inspectionChanged, this, &FileActions::enableActions);
}

void FileActions::addDemoActions(QMenu* menu) {
    for (const session::Demo& demo : demos::allDemos()) {
        const QString keys = &demo == &demos::allDemos().front() ? tr("Ctrl+D") : QString();
        starters_ << addCommand(menu, toQt(demo.title), keys, [this, &demo] {
            if (mayLeave_()) document_.openDemo(demo, demo.defaults);
        });
    }
}

void FileActions::addSentinel1Actions(QMenu* menu) {
    const auto chooseDem = [this](io::DemDatum datum) {
        const QString path = QFileDialog::getOpenFileName(window_, tr("Choose a DEM"), startFolder());
        if (!path.isEmpty()) useDem(fromQt(path), datum);
    };
    QMenu* dem = menu->addMenu(tr("DE&M"));
    addCommand(dem, tr("&Use a DEM…"), {}, [=] { chooseDem(io::DemDatum::Automatic); });
    addCommand(dem, tr("Use a DEM with heights above the &ellipsoid…"), {},
               [=] { chooseDem(io::DemDatum::Ellipsoid); });
    addCommand(dem, tr("&No DEM"), {}, [this] { useDem("", io::DemDatum::Automatic); });
    QMenu* orbits = menu->addMenu(tr("Or&bits"));
    addCommand(orbits, tr("From a &folder of .EOF files…"), {}, [this] {
        const QString folder = askForFolder(tr("Choose the folder of orbit files"));
        if (!folder.isEmpty()) useOrbits(fromQt(folder));
    });
    addCommand(orbits, tr("From the &annotation"), {}, [this] { useOrbits(""); });
    needingProducts_ << dem->menuAction() << orbits->menuAction();
}

void FileActions::useDem(const std::string& path, io::DemDatum datum) {
    session::Selection selection = document_.data()->selection;
    selection.dem = path;
    selection.demDatum = datum;
    document_.select(selection);
}

void FileActions::useOrbits(const std::string& folder) {
    session::Selection selection = document_.data()->selection;
    selection.orbits = folder;
    document_.select(selection);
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

void FileActions::open(const QStringList& paths, bool isRawIq) {
    if (paths.isEmpty() || paths[0].isEmpty()) return;
    if (!isRawIq && paths.size() == 1 && opensStored_(paths[0])) return remember({absoluteName(fromQt(paths[0]))});
    if (!mayLeave_()) return;
    const std::string first = fromQt(paths[0]);
    std::optional<io::RawIq> iq = io::RawIq();
    if ((isRawIq || io::rawIqFormatOf(first)) && !io::isSigmf(first)) iq = askAboutRawIq(paths[0], window_);
    if (iq) document_.open(fromQt(paths), {.iq = *iq});
}

void FileActions::drop(const QStringList& paths) {
    if (paths.size() == 1 && opensStored_(paths[0])) return remember(paths);
    if (paths.size() == 1 && wantsAsSecondary(fromQt(paths[0]))) {
        document_.add(fromQt(paths));
    } else {
        open(paths);
    }
}

/// A lone complex image wants a secondary, and so does a lone picture in the Matches tab.
bool FileActions::wantsAsSecondary(const std::string& path) const {
    if (!document_.data() || looksLikeRecording(path)) return false;
    const inspections::Input& input = document_.data()->input;
    if (input.imageCount() != 1) return false;
    return input.stack() != nullptr || &document_.inspection() == &inspections::matchInspection();
}

void FileActions::dataOpened(bool otherData) {
    enableActions();
    QStringList paths;
    for (const Product& product : document_.data()->products) {
        // A raw IQ file does not open by its path alone.
        if (!product.files.empty() && !product.isRawIq) paths << absoluteName(product.path);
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
    const Product* first = document_.data() ? &document_.data()->products.at(0) : nullptr;
    const bool takesFiles = first != nullptr && !first->hasCoregisteredBursts() && first->recording() == nullptr;
    const bool hasOrbit =
        first != nullptr && first->satelliteDate() != nullptr && first->satelliteDate()->hasBurstGeometry();
    for (QAction* action : needingFiles_) action->setEnabled(takesFiles);
    for (QAction* action : needingProducts_) action->setEnabled(hasOrbit);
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

}  // namespace burstlens::window
