#include "app/window/menus/export_actions.h"

#include <QDir>

#include "app/engine/file_error.h"
#include "app/window/qt_text.h"
#include "app/window/saved_picture.h"
#include "widgets/controls.h"
#include "widgets/plot.h"

namespace burstlens {
namespace {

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

Table tableOf(const PlotContent& content) {
    Table table{{"series"}, {{"x"}, {"y"}}};
    for (std::size_t index = 0; index < content.series.size(); ++index) {
        const PlotContent::Series& series = content.series[index];
        const std::string name = series.name.isEmpty() ? std::to_string(index + 1) : series.name.toStdString();
        for (std::size_t at = 0; at < series.x.size(); ++at)
            table.rows.push_back(
                {name, name, {series.x[at], std::isnan(series.y[at]) ? std::nullopt : std::optional(series.y[at])}});
    }
    return table;
}

}  // namespace

ExportActions::ExportActions(const WindowParts& parts, QMenu* menu) : QObject(parts.window), parts_(parts) {
    QAction* result = addCommand(menu, tr("&Export the result…"), tr("Ctrl+E"), [this] { exportResult(); });
    QAction* layer = addCommand(menu, tr("Export the &layer…"), tr("Ctrl+Shift+E"), [this] { exportLayerOnScreen(); });
    QAction* view = addCommand(menu, tr("Export the &view…"), {}, [this] { exportView(); });
    QAction* table = addCommand(menu, tr("Export the &table…"), {}, [this] { exportTable(); });
    addPlots(menu->addMenu(tr("Export a &plot")));
    const auto enable = [=, &document = parts.document] {
        result->setEnabled(document.scene() && document.refusal().empty());
        for (QAction* action : {layer, view}) action->setEnabled(document.scene() != nullptr);
        table->setEnabled(document.result() != nullptr && document.resultIsCurrent() &&
                          !document.result()->table.rows.empty());
    };
    enable();
    connect(&parts.document, &Document::resultChanged, this, enable);
    connect(&parts.document, &Document::sceneChanged, this, [this](bool otherData) {
        const auto& files = parts_.document.scene()->files;
        if (otherData && !files.empty()) folder_ = QFileInfo(toQt(parts_.document.scene()->datasets[0].path)).path();
    });
}

void ExportActions::addPlots(QMenu* menu) {
    const QList<Plot*> plots = parts_.window->findChildren<Plot*>();
    for (Plot* plot : plots) {
        auto* action = new QAction(tr("Export the plot…"), plot);
        connect(action, &QAction::triggered, this, [=, this] { exportPlot(*plot); });
        plot->addAction(action);
        plot->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        menu->clear();
        for (const Plot* plot : plots) {
            if (plot->isOnScreen() && !plot->content().series.empty())
                addCommand(menu, plot->content().left.label + tr(" over ") + plot->content().bottom.label + "…", {},
                           [=, this] { exportPlot(*plot); });
        }
        if (menu->isEmpty()) menu->addAction(tr("No plot is shown"))->setEnabled(false);
    });
}

std::optional<SavePlace> ExportActions::ask(const std::string& name, const std::vector<FileKind>& kinds) {
    auto place = askWhereToSave(parts_.window, tr("Export"), QDir(folder_).filePath(toQt(name)), kinds);
    if (place) folder_ = QFileInfo(toQt(place->path)).path();
    return place;
}

void ExportActions::exportResult() {
    Document& document = parts_.document;
    const std::vector<ExportChoice> choices = exportChoices(document.inspection(), *document.scene());
    std::vector<FileKind> kinds(choices.size());
    std::transform(choices.begin(), choices.end(), kinds.begin(), [](const ExportChoice& choice) {
        return FileKind{choice.title, choice.extension};
    });
    if (const auto place = ask(document.inspection().about().name, kinds))
        document.exportTo(place->path, choices.at(place->kind).switches);
}

void ExportActions::exportLayerOnScreen() {
    const auto place = ask(parts_.picture.shownLayer().id, {{"GeoTIFF", ".tif"}});
    if (!place) return;
    parts_.document.exportWith(
        place->path, [recipe = parts_.picture.recipe()](const OutputFile& file, Context& context) {
            const Layer layer = recipe.make(context);
            std::vector<Fact> record = recordOf(*recipe.inspection, *recipe.scene, recipe.parameters);
            if (recipe.pinnedScene && recipe.subtracts) {
                for (const Fact& fact : recordOf(*recipe.inspection, *recipe.pinnedScene, recipe.pinnedParameters))
                    record.push_back({"pinned_" + fact.label, fact.text});
            }
            exportLayer(layer, *recipe.scene, record, file, context);
        });
}

void ExportActions::exportView() {
    const auto place = ask(parts_.picture.shownLayer().id + "-view", {{"PNG", ".png"}});
    if (!place) return;
    parts_.document.exportWith(
        place->path, [image = parts_.picture.snapshot()](const OutputFile& file, Context&) { writePng(file, image); });
}

void ExportActions::exportPlot(const Plot& plot) {
    const Document& document = parts_.document;
    if (!document.scene()) return;
    const auto place = ask(plot.objectName().toStdString(), {{"PDF", ".pdf"}, {"PNG", ".png"}, {"Its points", ".csv"}});
    if (!place) return;
    parts_.workers.attempt([&] {
        OutputFile file(place->path, inputFilesOf(*document.scene(), document.parameters()));
        if (file.extension() == ".csv") {
            std::vector<Fact> record{{"x_axis", plot.content().bottom.label.toStdString()},
                                     {"y_axis", plot.content().left.label.toStdString()}};
            for (const Fact& fact : recordOf(document.inspection(), *document.scene(), document.parameters()))
                record.push_back(fact);
            file.write(tableOf(plot.content()).csv(record));
        } else {
            requireWholePicture(file, plot.save(toQt(file.temporaryPath()), file.extension() == ".pdf"));
        }
        file.commit();
        emit parts_.document.exported(toQt(place->path));
    });
}

void ExportActions::exportTable() {
    Document& document = parts_.document;
    const std::string text =
        document.result()->table.csv(recordOf(document.inspection(), *document.scene(), document.parameters()));
    if (const auto place = ask(document.inspection().about().name, {{"Table", ".csv"}}))
        document.exportWith(place->path, [text](const OutputFile& file, Context&) { file.write(text); });
}

}  // namespace burstlens
