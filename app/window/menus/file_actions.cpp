#include "app/window/menus/file_actions.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QKeySequence>
#include <QTransform>
#include <array>
#include <filesystem>
#include <optional>
#include <utility>

#include "app/demos/demos.h"
#include "app/engine/text.h"
#include "app/inspections/input.h"
#include "app/inspections/keypoints/match_inspection.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/io/reader.h"
#include "app/io/readers.h"
#include "app/io/sigmf/sigmf.h"
#include "app/model/product.h"
#include "app/session/browsing.h"
#include "app/session/open_data.h"
#include "app/session/settings.h"
#include "app/session/workspace.h"
#include "app/window/menus/open_dialog.h"
#include "app/window/menus/raw_iq_dialog.h"
#include "app/window/picture/layer_view.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"
#include "widgets/picture/raster_view.h"

namespace burstlens::window {
namespace {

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

/// One line for the list of recent files.
QString describeData(const session::OpenData& data) {
    const Product& first = data.products[0];
    if (data.input.hasManyDates()) return QObject::tr("Stack · %1 dates").arg(data.input.dateCount());
    if (!data.days.empty()) return toQt("Sentinel-1 · " + joined(data.days, " and "));
    if (first.recording() != nullptr) return QObject::tr("Recording · %1").arg(toQt(first.format));
    const std::array kinds{QObject::tr("Image"), QObject::tr("Two images"), QObject::tr("Complex image"),
                           QObject::tr("Radar pair")};
    return kinds.at((data.input.stack() != nullptr ? 2 : 0) + (data.input.imageCount() > 1 ? 1 : 0)) + " · " +
           toQt(pixelSizeText(data.input.first().size()));
}

}  // namespace

FileActions::FileActions(const WindowParts& parts, Rail& rail, QMenu* menu,
                         std::function<bool(const QString&)> opensStored)
    : QObject(parts.window),
      parts_(parts),
      document_(parts.document),
      window_(parts.window),
      rail_(rail),
      opensStored_(std::move(opensStored)),
      recent_(parts.preferences, nullptr),
      watch_(new FileWatch(parts)) {
    open_ = addCommand(menu, tr("&Open…"), QKeySequence::Open,
                       [this] { open(askForData(window_, tr("Open files, products or a folder"), startFolder())); });
    openFolder_ = addCommand(menu, tr("Open a &folder…"), tr("Ctrl+Shift+O"), [this] {
        open({askForFolder(tr("Open a folder of images or of dates, a product, or the results of a check"))});
    });
    addCommand(menu, tr("Open raw &IQ…"), {}, [this] {
        open({QFileDialog::getOpenFileName(window_, tr("Open a raw IQ file"), startFolder())}, true);
    });
    addDemoActions(menu->addMenu(tr("&Demos")));
    recentMenu_ = menu->addMenu(tr("&Recent"));
    reload_ = addCommand(menu, tr("Reload"), tr("Ctrl+F5"), [this] { reload(); });
    menu->addSeparator();
    needingFiles_ = {addCommand(menu, tr("Add the &secondary…"), tr("Ctrl+Shift+A"), [this] { addSecondary(); })};
    dropSecond_ = addCommand(menu, tr("Remove the secondary"), {},
                             [this] { document_.replace({document_.data()->products[0].path}); });
    swap_ = addCommand(menu, tr("S&wap the dates"), tr("Ctrl+Shift+X"), [this] { document_.swapDates(); });
    addSentinel1Actions(menu);
    showRecent();
    enableActions();

    connect(&recent_, &RecentFiles::changed, this, &FileActions::showRecent);
    connect(&document_, &Document::dataChanged, this, &FileActions::dataOpened);
    connect(&document_, &Document::secondaryWanted, this, &FileActions::addSecondary);
    connect(&document_, &Document::imageChoiceNeeded, this,
            [this](const session::ImageChoiceNeeded& needed, const Document::ImageChooser& choose) {
                askForImage(window_, needed.arrays, choose);
            });
    connect(&document_, &Document::inspectionChanged, this, &FileActions::enableActions);
    connect(&parts.picture, &LayerView::frameShown, this, &FileActions::keepThumbnail);
}

void FileActions::addDemoActions(QMenu* menu) {
    for (const session::Demo& demo : demos::allDemos()) {
        const QString keys = &demo == &demos::allDemos().front() ? tr("Ctrl+D") : QString();
        addCommand(menu, toQt(demo.title), keys, [this, &demo] { openDemo(demo); });
    }
}

void FileActions::openDemo(const session::Demo& demo) {
    if (parts_.mayLeave()) document_.openDemo(demo, demo.forWindow());
}

void FileActions::addSecondary() {
    const bool isRadar = document_.data()->input.isRadar();
    const QStringList paths = askForData(
        window_, isRadar ? tr("Add the secondary, or more slices") : tr("Add a second image"), startFolder());
    if (!paths.isEmpty()) document_.add(fromQt(paths));
}

void FileActions::reload() {
    if (rail_.count() > 0 && railSource_.size() == 1)
        parts_.workers.attempt([this] { rail_.relist(session::separateDatasets(railSource_)); });
    watch_->reload();
}

void FileActions::paste(const QStringList& paths) {
    if (rail_.count() > 0 && paths.size() == 1 && paths[0].startsWith(toQt(session::userFolder("pasted"))))
        return rail_.append(fromQt(paths[0]));
    drop(paths);
}

void FileActions::addSentinel1Actions(QMenu* menu) {
    const auto chooseDem = [this](io::DemDatum datum) {
        const QString path = QFileDialog::getOpenFileName(window_, tr("Choose a DEM"), startFolder());
        if (!path.isEmpty()) useDem(fromQt(path), datum);
    };
    QMenu* dem = menu->addMenu(tr("DE&M"));
    addCommand(dem, tr("&Download Copernicus GLO-30"), {}, [this] { document_.fetch(&session::Selection::dem); });
    addCommand(dem, tr("&Use a DEM…"), {}, [=] { chooseDem(io::DemDatum::Automatic); });
    addCommand(dem, tr("Use a DEM with heights above the &ellipsoid…"), {},
               [=] { chooseDem(io::DemDatum::Ellipsoid); });
    addCommand(dem, tr("&No DEM"), {}, [this] { useDem("", io::DemDatum::Automatic); });
    QMenu* orbits = menu->addMenu(tr("Or&bits"));
    addCommand(orbits, tr("&Download precise orbits"), {}, [this] { document_.fetch(&session::Selection::orbits); });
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
    QStringList paths;
    if (document_.data() && document_.session().demo() == nullptr)
        paths << absoluteName(document_.data()->products[0].path);
    for (const RecentFiles::Entry& entry : recent_.entries()) paths << entry.paths.value(0);
    paths.removeIf([](const QString& path) { return path.startsWith(toQt(session::userFolder("pasted"))); });
    return paths.isEmpty() ? QString() : QFileInfo(paths[0]).path();
}

QString FileActions::askForFolder(const QString& title) const {
    return QFileDialog::getExistingDirectory(window_, title, startFolder());
}

void FileActions::open(const QStringList& paths, bool isRawIq) {
    if (paths.isEmpty() || paths[0].isEmpty()) return;
    if (!isRawIq && paths.size() == 1 && opensStored_(paths[0])) return rememberStored(paths[0]);
    if (!parts_.mayLeave()) return;
    const std::string first = fromQt(paths[0]);
    std::optional<io::RawIq> iq = io::RawIq();
    if ((isRawIq || io::rawIqFormatOf(first)) && !io::isSigmf(first)) iq = askAboutRawIq(paths[0], window_);
    if (iq) openData(fromQt(paths), {.iq = *iq});
}

void FileActions::openData(const std::vector<std::string>& paths, const session::Selection& selection,
                           const inspections::Inspection* inspection) {
    std::vector<std::string> apart;
    std::vector<std::string> together = paths;
    const auto sort = [&] {
        apart = session::separateDatasets(paths, inspection);
        if (inspection == &inspections::stackInspection()) together = session::datasetsOfStack(paths);
    };
    if (!parts_.workers.attempt(sort)) return;
    isOpeningStored_ = false;
    browsed_.clear();
    railSource_ = apart.empty() ? std::vector<std::string>() : paths;
    // A command's window shows what the command would compute.
    session::Selection wanted = selection;
    wanted.prefersFrame = inspection == nullptr;
    for (const std::string& path : paths) browsed_ << absoluteName(path);
    if (apart.empty()) return document_.open(together, wanted, inspection != nullptr);
    rail_.browse(apart, wanted, inspection != nullptr);
}

void FileActions::drop(const QStringList& paths) {
    if (paths.size() == 1 && opensStored_(paths[0])) return rememberStored(paths[0]);
    if (paths.size() == 1 && wantsAsSecondary(fromQt(paths[0]))) {
        document_.add(fromQt(paths));
    } else {
        open(paths);
    }
}

/// A lone complex image wants a secondary, and so does a lone picture in the Matches tab.
bool FileActions::wantsAsSecondary(const std::string& path) const {
    const bool isPlainFolder = QFileInfo(toQt(path)).isDir() && !io::isProductFolder(path);
    if (!document_.data() || looksLikeRecording(path) || isPlainFolder) return false;
    const inspections::Input& input = document_.data()->input;
    if (input.imageCount() != 1 || input.phase) return false;
    return input.stack() != nullptr || &document_.inspection() == &inspections::matchInspection();
}

void FileActions::dataOpened(bool otherData) {
    enableActions();
    if (!otherData) return;
    const session::OpenData& data = *document_.data();
    QStringList paths;
    for (const Product& product : data.products) {
        // A raw IQ file does not open by its path alone.
        if (!product.files.empty() && !product.isRawIq) paths << absoluteName(product.path);
    }
    const QStringList browsed = std::exchange(browsed_, {});
    const bool isStored = std::exchange(isOpeningStored_, false);
    wantsThumbnail_ = isStored || !paths.isEmpty();
    if (!browsed.isEmpty() && rail_.count() > 0) {
        recent_.remember(
            browsed,
            (browsed.size() == 1 ? tr("Folder · %1 files") : tr("%1 files")).arg(decimalText(rail_.count(), 0)));
    } else if (!isStored && !paths.isEmpty()) {
        recent_.remember(data.input.hasManyDates() && !browsed.isEmpty() ? browsed : paths, describeData(data));
    }
}

void FileActions::rememberStored(const QString& path) {
    const bool isLesson = path.endsWith(".lesson", Qt::CaseInsensitive);
    isOpeningStored_ = isLesson || session::isWorkspace(fromQt(path));
    const QString kind = isLesson ? tr("Lesson") : tr("Workspace");
    recent_.remember({absoluteName(fromQt(path))}, isOpeningStored_ ? kind : tr("Checked delivery"));
}

void FileActions::keepThumbnail() {
    if (!std::exchange(wantsThumbnail_, false) || !parts_.preferences.remembers) return;
    const RasterView& view = parts_.picture.view();
    const auto& [image, place] = view.picture();
    const QRectF scene = (view.sceneRect() & place).translated(-place.topLeft());
    recent_.setThumbnail(image.copy(
        QTransform::fromScale(image.width() / place.width(), image.height() / place.height()).mapRect(scene).toRect()));
}

void FileActions::showRecent() {
    // One of them may be running.
    for (QAction* action : recentMenu_->actions()) {
        recentMenu_->removeAction(action);
        action->deleteLater();
    }
    recentMenu_->setEnabled(!recent_.entries().isEmpty());
    for (const RecentFiles::Entry& entry : recent_.entries())
        addCommand(recentMenu_, entry.name().replace('&', "&&"), {},
                   [this, paths = entry.paths] { open(QStringList(paths)); });
}

void FileActions::enableActions() {
    reload_->setEnabled(watch_->canReload());
    const Product* first = document_.data() ? &document_.data()->products.at(0) : nullptr;
    const bool takesFiles = first != nullptr && !first->hasCoregisteredBursts() && first->recording() == nullptr;
    const bool hasOrbit =
        first != nullptr && first->satelliteDate() != nullptr && first->satelliteDate()->hasBurstGeometry();
    swap_->setEnabled(first != nullptr && (takesFiles || document_.data()->stackCard) &&
                      document_.data()->input.pair());
    dropSecond_->setEnabled(watch_->canReload() && document_.data()->products.size() == 2 &&
                            first->satelliteDate() == nullptr);
    for (QAction* action : needingFiles_) action->setEnabled(takesFiles);
    for (QAction* action : needingProducts_) action->setEnabled(hasOrbit);
}

}  // namespace burstlens::window
