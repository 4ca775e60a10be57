#include "app/window/file_actions.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QSettings>

#include "app/window/qt_text.h"
#include "app/window/raw_iq_dialog.h"
#include "widgets/controls.h"

namespace burstlens {
namespace {

constexpr int mostRecent = 6;

QString menuText(const QStringList& paths) {
    QStringList names;
    for (const QString& path : paths) names << toQt(shortName(path.toStdString()));
    return names.join(", ").replace('&', "&&");
}

struct ExportChoice {
    std::string title;
    std::string extension;
    std::vector<std::string> switches;
};

std::vector<ExportChoice> exportChoices(const Inspection& inspection, const Scene& scene) {
    const std::map<std::string, std::string> titles{
        {".tif", "GeoTIFF"},     {".csv", "Table"},       {".json", "JSON"}, {".yml", "OpenCV FileStorage"},
        {".gpkg", "GeoPackage"}, {".png", "PNG"},         {".jpg", "JPEG"},  {".jp2", "JPEG 2000"},
        {".webp", "WebP"},       {".sigmf-data", "SigMF"}};
    const Parameters parameters = inspection.defaults();
    std::vector<ExportChoice> choices;
    for (const std::string& extension : inspection.about().outputExtensions) {
        if (!titles.contains(extension)) continue;
        const bool reconstructs = parameters.has("reconstruction") && extension != ".csv";
        if (reconstructs && extension == ".tif") choices.push_back({"Mosaic of coefficients", extension});
        choices.push_back({titles.at(extension), extension});
        if (reconstructs) choices.back() = {"Reconstruction, " + titles.at(extension), extension, {"reconstruction"}};
        if (extension == ".tif" && parameters.has("geocode") && scene.geometry)
            choices.push_back({"GeoTIFF, geocoded", extension, {"geocode"}});
    }
    return choices;
}

}  // namespace

FileActions::FileActions(Document& document, bool remembers, QMenu* menu, QWidget* window)
    : QObject(window), document_(document), remembers_(remembers), window_(window) {
    const auto addAll = [this](const QStringList& paths) {
        if (!paths.isEmpty() && !paths[0].isEmpty()) document_.add(fromQt(paths));
    };
    starters_ = {addCommand(menu, tr("&Open…"), QKeySequence::Open,
                            [this] { open(askForFiles(tr("Open an image, or both of a pair"))); }),
                 addCommand(menu, tr("Open a .SAFE &folder…"), tr("Ctrl+Shift+O"),
                            [this] { open({askForFolder(tr("Open a product"))}); }),
                 addCommand(menu, tr("Open bare &I and Q…"), {}, [this] {
                     open({QFileDialog::getOpenFileName(window_, tr("Open bare I and Q"), startFolder())}, true);
                 })};
    for (const Demo& demo : allDemos())
        starters_ << addCommand(menu, toQt(demo.title), &demo == allDemos().data() ? tr("Ctrl+D") : QString(),
                                [this, &demo] { document_.openDemo(demo, demo.defaults); });
    recentMenu_ = menu->addMenu(tr("&Recent"));
    menu->addSeparator();
    needingFiles_ = {addCommand(menu, tr("Add the &secondary…"), tr("Ctrl+Shift+A"),
                                [=, this] { addAll(askForFiles(tr("Add the secondary, or more slices"))); }),
                     addCommand(menu, tr("S&wap the dates"), tr("Ctrl+Shift+X"), [this] { document_.swapDates(); })};
    needingProducts_ = {addCommand(menu, tr("&Add a .SAFE folder…"), {},
                                   [=, this] { addAll({askForFolder(tr("Add the secondary, or another slice"))}); })};
    addSentinel1Actions(menu);
    menu->addSeparator();
    export_ = addCommand(menu, tr("&Export…"), tr("Ctrl+E"), [this] { exportResult(); });
    addCommand(menu, tr("&Quit"), tr("Ctrl+Q"), [window] { window->close(); });

    for (const QVariant& entry : remembers ? QSettings().value("recent").toList() : QVariantList())
        recent_ << entry.toStringList();
    showRecent();
    enableActions();
    connect(&document, &Document::sceneChanged, this, &FileActions::sceneOpened);
    connect(&document, &Document::inspectionChanged, this, &FileActions::enableActions);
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
        tr("Radar data and images (*.zip *.safe *.tif *.tiff *.h5 *.slc *.rslc *.dim *.vrt *.img *.json *.png *.jpg "
           "*.jpeg *.jp2 *.webp *.bmp *.pgm *.ppm *.sigmf *.sigmf-meta *.iq);;All files (*)"));
}

QString FileActions::askForFolder(const QString& title) const {
    return QFileDialog::getExistingDirectory(window_, title, startFolder());
}

void FileActions::open(const QStringList& paths, bool bare) {
    if (paths.isEmpty() || paths[0].isEmpty()) return;
    const std::string first = paths[0].toStdString();
    std::optional<RawIq> iq = RawIq();
    if ((bare || rawIqFormatOf(first)) && !isSigmf(first)) iq = askAboutRawIq(paths[0], window_);
    if (iq) document_.open(fromQt(paths), {.iq = *iq});
}

void FileActions::drop(const QStringList& paths) {
    const auto& scene = document_.scene();
    const bool wantsSecondary = scene && paths.size() == 1 && !scene->pair && !scene->datasets[0].recording &&
                                !isSigmf(paths[0].toStdString()) && !rawIqFormatOf(paths[0].toStdString()) &&
                                (isComplex(scene->reference.raster->type()) ||
                                 (document_.inspection().about().name == "match" && scene->pictures.size() == 1));
    wantsSecondary ? document_.add(fromQt(paths)) : open(paths);
}

void FileActions::exportResult() {
    const Inspection::About& about = document_.inspection().about();
    const std::vector<ExportChoice> choices = exportChoices(document_.inspection(), *document_.scene());
    QStringList filters;
    for (const ExportChoice& choice : choices) filters << toQt(choice.title + " (*" + choice.extension + ')');
    QFileDialog dialog(window_, tr("Export"), startFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectFile(toQt(about.name));
    const auto chosen = [&]() -> const ExportChoice& {
        return choices.at(std::max<qsizetype>(0, filters.indexOf(dialog.selectedNameFilter())));
    };
    const auto follow = [&] { dialog.setDefaultSuffix(toQt(chosen().extension)); };
    follow();
    connect(&dialog, &QFileDialog::filterSelected, this, follow);
    if (dialog.exec() == QDialog::Accepted)
        document_.exportTo(dialog.selectedFiles().value(0).toStdString(), chosen().switches);
}

void FileActions::sceneOpened(bool otherData) {
    enableActions();
    QStringList paths;
    for (const Dataset& dataset : document_.scene()->datasets) {
        if (!dataset.files.empty() && dataset.format != "raw IQ")
            paths << QFileInfo(toQt(dataset.path)).absoluteFilePath();
    }
    if (!otherData || paths.isEmpty()) return;
    recent_.removeAll(paths);
    recent_.prepend(paths);
    recent_ = recent_.mid(0, mostRecent);
    if (remembers_) QSettings().setValue("recent", QVariantList(recent_.begin(), recent_.end()));
    showRecent();
}

void FileActions::showRecent() {
    recentMenu_->clear();
    recentMenu_->setEnabled(!recent_.isEmpty());
    for (const QStringList& paths : recent_)
        addCommand(recentMenu_, menuText(paths), {}, [this, paths] { open(paths); });
}

void FileActions::enableActions() {
    const auto& scene = document_.scene();
    for (QAction* action : needingFiles_)
        action->setEnabled(scene && !scene->datasets[0].bursts && !scene->datasets[0].recording);
    for (QAction* action : needingProducts_) action->setEnabled(scene && scene->geometry);
    export_->setEnabled(scene && document_.refusal().empty());
}

QWidget* FileActions::makeWelcomePage() {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setAlignment(Qt::AlignCenter);
    layout->addWidget(new QLabel(
        tr("<h2>Burstlens</h2>Drop an image, a radar pair, two Sentinel-1 products or a radio recording here.<br>")));
    const auto addButton = [&](QAction* action) {
        auto* button = new QPushButton(page->fontMetrics().elidedText(action->text(), Qt::ElideMiddle, 420));
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        layout->addWidget(button);
    };
    std::for_each(starters_.begin(), starters_.end(), addButton);
    if (!recent_.isEmpty()) layout->addWidget(new QLabel(tr("<br>Recent")));
    for (QAction* action : recentMenu_->actions()) addButton(action);
    return page;
}

}  // namespace burstlens
