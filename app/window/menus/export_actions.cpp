#include "app/window/menus/export_actions.h"

#include <QDir>
#include <QFileInfo>
#include <cmath>
#include <filesystem>
#include <map>

#include "app/engine/context.h"
#include "app/engine/text.h"
#include "app/insar/stack.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/coherence/settings.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/esd/settings.h"
#include "app/inspections/interferogram/interferogram_inspection.h"
#include "app/inspections/result.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/inspections/wavelet/settings.h"
#include "app/inspections/wavelet/wavelet_inspection.h"
#include "app/io/output/output_file.h"
#include "app/io/readers.h"
#include "app/session/open_data.h"
#include "app/session/task.h"
#include "app/window/document.h"
#include "app/window/figure/figure.h"
#include "app/window/figure/figure_dialog.h"
#include "app/window/menus/map_dialog.h"
#include "app/window/qt_text.h"
#include "app/window/saved_picture.h"
#include "app/window/tabs/table_view.h"
#include "widgets/controls/controls.h"
#include "widgets/plot/card.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

/// An entry of the save dialog's list, with the task that writes it.
struct ExportChoice {
    FileKind kind;
    session::Task task;
};

/// The task with one of its switches turned on for an export alone.
template <class Settings>
session::Task withSwitchOn(session::Task task, bool Settings::*member) {
    task.parameters.edit<Settings>([member](Settings& settings) { settings.*member = true; });
    return task;
}

/// The task that writes the result on a map. None unless the inspection can, and an orbit places the data.
std::optional<session::Task> geocoding(const session::Task& task) {
    const insar::Stack* stack = task.data->input.stack();
    if (stack == nullptr || stack->grid.radar() == nullptr) return std::nullopt;
    if (task.inspection == &inspections::coherenceInspection())
        return withSwitchOn(task, &inspections::CoherenceSettings::geocodes);
    if (task.inspection == &inspections::esdInspection())
        return withSwitchOn(task, &inspections::EsdSettings::geocodes);
    if (task.inspection != &inspections::interferogramInspection()) return std::nullopt;
    session::Task onMap = task;
    onMap.map.emplace();
    return onMap;
}

std::vector<ExportChoice> exportChoices(const session::Task& task) {
    const std::map<std::string, std::string> titles{
        {".tif", "GeoTIFF"},     {".csv", "Table"},       {".json", "JSON"}, {".yml", "OpenCV FileStorage"},
        {".gpkg", "GeoPackage"}, {".png", "PNG"},         {".jpg", "JPEG"},  {".jp2", "JPEG 2000"},
        {".webp", "WebP"},       {".sigmf-data", "SigMF"}};
    std::vector<ExportChoice> choices;
    for (const std::string& extension : task.inspection->about().outputExtensions) {
        if (!titles.contains(extension)) continue;
        const auto offer = [&](const std::string& title, const session::Task& writer) {
            choices.push_back({.kind = {.title = title, .extension = extension}, .task = writer});
        };
        const bool isGeoTiff = extension == ".tif";
        if (task.inspection == &inspections::waveletInspection() && extension != ".csv") {
            const bool isDenoising = task.parameters.as<inspections::WaveletSettings>().isDenoising();
            if (isGeoTiff && !isDenoising) offer("Mosaic of coefficients", task);
            offer((isDenoising ? "Denoised picture, " : "Reconstruction, ") + titles.at(extension),
                  withSwitchOn(task, &inspections::WaveletSettings::writesReconstruction));
            continue;
        }
        offer(task.inspection == &inspections::stackInspection() ? "The good pairs" : titles.at(extension), task);
        if (const std::optional<session::Task> onMap = geocoding(task); onMap && isGeoTiff)
            offer("GeoTIFF, geocoded", *onMap);
    }
    return choices;
}

inspections::Table tableOf(const PlotContent& content) {
    inspections::Table table{.heading = {.key = "series"}, .columns = {{.key = "x"}, {.key = "y"}}};
    for (std::size_t index = 0; index < content.series.size(); ++index) {
        const PlotContent::Series& series = content.series[index];
        const std::string name = series.name.isEmpty() ? std::to_string(index + 1) : series.name.toStdString();
        for (std::size_t at = 0; at < series.x.size(); ++at) {
            const std::optional<double> y = std::isnan(series.y[at]) ? std::nullopt : std::optional(series.y[at]);
            table.rows.push_back({.key = name, .title = name, .values = {series.x[at], y}});
        }
    }
    return table;
}

}  // namespace

ExportActions::ExportActions(const WindowParts& parts, Workbench& workbench)
    : QObject(parts.window), parts_(parts), workbench_(workbench), menu_(new QMenu(parts.window)) {
    figure_ = addCommand(menu_, tr("Export a fig&ure…"), tr("Ctrl+Shift+F"), [this] { exportFigure(); });
    QAction* map = addCommand(menu_, tr("Export a &map…"), {}, [this] { exportMap(); });
    map->setToolTip(tr("A GeoTIFF in any coordinate system, or a KMZ"));
    map->setEnabled(false);
    connect(&parts.picture, &LayerView::shownChanged, map, [this, map] {
        const Layer& layer = parts_.picture.shownLayer();
        map->setEnabled(layer.colour.raster && layer.liesOnGround());
    });
    QAction* result = addCommand(menu_, tr("&Export the result…"), tr("Ctrl+E"), [this] { exportResult(); });
    layer_ = addCommand(menu_, tr("Export the &layer…"), tr("Ctrl+Shift+E"), [this] { exportLayerOnScreen(); });
    QAction* view = addCommand(menu_, tr("Export the &view…"), {}, [this] { exportView(); });
    QAction* table = addCommand(menu_, tr("Export the &table…"), {}, [this] { exportTable(); });
    figure_->setToolTip(tr("For a paper: what is in view, with its title, axes, colour bar and scale"));
    result->setToolTip(tr("The tab's own output, as its command writes it with -o"));
    layer_->setToolTip(tr("The values of the layer on screen, as a GeoTIFF"));
    view->setToolTip(tr("The stage as it is on screen, as a PNG"));
    table->setToolTip(tr("The tab's table as CSV, with every digit"));
    menu_->setToolTipsVisible(true);
    addPlots(menu_->addMenu(tr("Export a &plot")), table);
    addStackTables(menu_->addMenu(tr("Export the stac&k")));

    const auto enable = [=, this, &document = parts.document] {
        result->setEnabled(document.canInspect());
        for (QAction* action : {figure_, layer_, view}) action->setEnabled(document.data() != nullptr);
        table->setEnabled(document.result() != nullptr && document.resultIsCurrent() &&
                          !document.result()->summary().table.rows.empty());
    };
    enable();
    connect(&parts.document, &Document::resultChanged, this, enable);
    connect(&parts.document, &Document::dataChanged, this, [this](bool otherData) {
        const session::OpenData& data = *parts_.document.data();
        if (otherData && !data.files.empty()) folder_ = QFileInfo(toQt(data.products.at(0).path)).path();
    });
}

/// They are in the menus of the stack's cards too.
void ExportActions::addStackTables(QMenu* menu) {
    using inspections::StackTable;
    const auto add = [&](const QString& text, const char* name, StackTable table) {
        return addCommand(menu, text, {}, [this, name, table] {
            const std::optional<SavePlace> place = ask(name, {{"Table", ".csv"}});
            if (!place) return;
            session::Task task = parts_.document.session().taskOf(inspections::stackInspection());
            task.parameters.edit<inspections::StackSettings>([table](auto& settings) { settings.table = table; });
            parts_.document.exportTo(place->path, task);
        });
    };
    const QList<QAction*> ofPairs{add(tr("Export the &good pairs…"), "good-pairs", StackTable::GoodPairs),
                                  add(tr("Export all &pairs…"), "pairs", StackTable::Pairs),
                                  add(tr("Export the &dates…"), "dates", StackTable::Dates)};
    QAction* history = add(tr("Export the &history…"), "history", StackTable::History);
    for (const Card* card : workbench_.stackCards()) {
        const bool isHistory = card == workbench_.stackCards().first();
        card->menu()->insertActions(card->menu()->actions().first(), isHistory ? QList{history} : ofPairs);
    }
    const auto enable = [menu, history, &survey = workbench_.survey()] {
        menu->menuAction()->setVisible(survey.hasStack());
        history->setEnabled(survey.hasStack() && !survey.settings().history.empty());
    };
    enable();
    connect(&workbench_.survey(), &StackSurvey::changed, this, enable);
}

void ExportActions::addPlots(QMenu* menu, QAction* table) {
    for (const Card* card : workbench_.findChildren<Card*>()) {
        QAction* first = card->menu()->actions().first();
        if (const auto* plot = qobject_cast<Plot*>(card->body())) {
            auto* action = new QAction(tr("Export the plot…"), this);
            connect(action, &QAction::triggered, this, [=, this] { exportPlot(*plot, card->title()); });
            card->menu()->insertAction(first, action);
        } else if (dynamic_cast<TableView*>(card->body()) != nullptr) {
            card->menu()->insertAction(first, table);
        }
    }
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        menu->clear();
        for (const Card* card : workbench_.cards()) {
            const auto* plot = qobject_cast<Plot*>(card->body());
            if (plot != nullptr && card->isWanted() && !plot->content().series.empty())
                addCommand(menu, card->title() + "…", {}, [=, this] { exportPlot(*plot, card->title()); });
        }
        if (menu->isEmpty()) menu->addAction(tr("No plot is shown"))->setEnabled(false);
    });
}

std::optional<SavePlace> ExportActions::ask(const std::string& name, const std::vector<FileKind>& kinds) {
    auto place = askWhereToSave(parts_.window, tr("Export"), QDir(folder_).filePath(toQt(name)), kinds);
    if (place) folder_ = QFileInfo(toQt(place->path)).path();
    return place;
}

void ExportActions::exportFigure() {
    const std::optional<Figure> figure = askForFigure(parts_);
    const std::string data =
        std::filesystem::path(io::shortName(parts_.document.data()->products[0].path)).stem().string();
    const auto place =
        figure ? ask(data + '-' + parts_.picture.shownLayer().id + "-figure", {{"PNG", ".png"}, {"PDF", ".pdf"}})
               : std::nullopt;
    if (place)
        parts_.document.exportWith(place->path, [figure](const io::OutputFile& file, Context& context) {
            writeFigure(*figure, file, context);
        });
}

void ExportActions::exportResult() {
    Document& document = parts_.document;
    const session::Task before = document.session().task();
    std::vector<FileKind> kinds;
    for (const ExportChoice& choice : exportChoices(before)) kinds.push_back(choice.kind);
    const std::optional<SavePlace> place = ask(before.inspection->about().name, kinds);
    if (!place) return;
    // A box that loses the focus to the dialog hands in its text only then.
    const session::Task after = document.session().task();
    const bool isSameView = after.data == before.data && after.inspection == before.inspection;
    document.exportTo(place->path, exportChoices(isSameView ? after : before).at(place->kind).task);
}

void ExportActions::exportLayerOnScreen() {
    const auto place = ask(parts_.picture.shownLayer().id, {{"GeoTIFF", ".tif"}});
    if (!place) return;
    parts_.document.exportWith(place->path,
                               [recipe = parts_.picture.recipe()](const io::OutputFile& file, Context& context) {
                                   recipe.write(file, context);
                               });
}

void ExportActions::exportMap() {
    const std::optional<MapExport> wanted = askForMap(parts_);
    if (!wanted) return;
    LayerRecipe recipe = parts_.picture.recipe();
    recipe.task.map = wanted->map;
    if (!wanted->isLayerAlone) {
        if (const auto place = ask(recipe.task.inspection->about().name + "-map", {{"GeoTIFF", ".tif"}}))
            parts_.document.exportTo(place->path, recipe.task);
        return;
    }
    const auto place = ask(parts_.picture.shownLayer().id + "-map", {{"GeoTIFF", ".tif"}, {"KMZ", ".kmz"}});
    if (!place) return;
    parts_.document.exportWith(place->path, [recipe](const io::OutputFile& file, Context& context) {
        file.extension() == ".kmz" ? writeFigure({.recipe = recipe}, file, context) : recipe.write(file, context);
    });
}

void ExportActions::exportView() {
    const auto place = ask(parts_.picture.shownLayer().id + "-view", {{"PNG", ".png"}});
    if (!place) return;
    parts_.document.exportWith(place->path, [image = workbench_.stage().snapshot()](
                                                const io::OutputFile& file, Context&) { writePng(file, image); });
}

void ExportActions::exportPlot(const Plot& plot, const QString& title) {
    const Document& document = parts_.document;
    if (!document.data()) return;
    const auto place = ask(plot.objectName().toStdString(), {{"PDF", ".pdf"}, {"PNG", ".png"}, {"Its points", ".csv"}});
    if (!place) return;
    parts_.workers.attempt([&] {
        const session::Task task = document.session().task();
        io::OutputFile file(place->path, task.inputFiles());
        if (file.extension() == ".csv") {
            std::vector<Fact> record{{"x_axis", plot.content().bottom.label.toStdString()},
                                     {"y_axis", plot.content().left.label.toStdString()}};
            for (const Fact& fact : task.record()) record.push_back(fact);
            file.write(tableOf(plot.content()).csv(record));
        } else {
            requireWholePicture(file, plot.save(toQt(file.temporaryPath()), title, file.extension() == ".pdf"));
        }
        file.commit();
        emit parts_.document.exported(toQt(place->path));
    });
}

void ExportActions::exportTable() {
    Document& document = parts_.document;
    const std::string text = document.result()->summary().table.csv(document.session().task().record());
    if (const auto place = ask(document.inspection().about().name, {{"Table", ".csv"}}))
        document.exportWith(place->path, [text](const io::OutputFile& file, Context&) { file.write(text); });
}

}  // namespace burstlens::window
