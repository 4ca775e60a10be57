#include "app/window/figure/figure.h"

#include <QApplication>
#include <QBuffer>
#include <QIODevice>
#include <QImage>
#include <QList>
#include <QMarginsF>
#include <QObject>
#include <QPageSize>
#include <QPainter>
#include <QPdfWriter>
#include <QString>
#include <QStringList>
#include <cmath>
#include <variant>

#include "app/engine/frame.h"
#include "app/engine/grid.h"
#include "app/engine/layer.h"
#include "app/engine/text.h"
#include "app/geometry/scene_geometry.h"
#include "app/inspections/blur/blur_inspection.h"
#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/inspections/shapes.h"
#include "app/io/readers.h"
#include "app/session/task.h"
#include "app/window/application.h"
#include "app/window/figure/globe_picture.h"
#include "app/window/inspector/parameter_words.h"
#include "app/window/picture/annotations.h"
#include "app/window/picture/map_parts.h"
#include "app/window/picture/projection.h"
#include "app/window/qt_text.h"
#include "app/window/saved_picture.h"
#include "app/window/tabs/all_tabs.h"
#include "widgets/picture/colour_bar.h"
#include "widgets/picture/figure_painter.h"
#include "widgets/picture/raster_view.h"
#include "widgets/picture/rulers.h"

namespace burstlens::window {
namespace {

/// A PDF has this many of its pixels to the inch, and its pictures twice as many.
constexpr int pdfResolution = 200;
constexpr double pdfPictureRatio = 2;

QString settingText(const inspections::Parameters& parameters, const inspections::Parameter& parameter) {
    const QString value = parameter.kind == inspections::TextKind::File
                              ? toQt(io::shortName(parameters.text(parameter.name)))
                              : valueText(parameters, parameter.name);
    return QString("%1: %2 %3").arg(toQt(parameter.label), value, toQt(parameter.unit)).trimmed();
}

/// A window, a threshold and a filter's strength are always named. The rest is named where it is not at its default.
bool isWorthNaming(const inspections::Parameters& parameters, const inspections::Parameter& parameter) {
    const auto* size = std::get_if<Size>(&parameter.initial);
    const bool isThreshold = (parameter.name.ends_with("threshold") || parameter.name == "filter") &&
                             std::holds_alternative<double>(parameter.initial) &&
                             std::get<double>(parameter.initial) > 0;
    return (size != nullptr && size->pixels() > 1) || isThreshold || !parameters.isDefault(parameter.name);
}

/// The data with its dates, and the settings. Those in which a pinned result differs are given for both.
QString subtitleOf(const session::Task& task, const session::Task* pinned) {
    QStringList parts{toQt(task.data->title)};
    if (task.data->isSimulated()) parts << QObject::tr("simulated");
    if (const std::string& dem = task.data->selection.dem; !dem.empty() && task.data->input.grid().radar() != nullptr &&
                                                           task.data->input.grid().radar()->geometry->terrain())
        parts << QObject::tr("DEM: %1").arg(dem == io::fetchedChoice ? "Copernicus GLO-30" : toQt(io::shortName(dem)));
    const inspections::Parameters& parameters = task.parameters;
    for (const inspections::Parameter& parameter : parameters.declared()) {
        const std::string& name = parameter.name;
        if (!parameter.inForm || parameter.kind == inspections::TextKind::Place || !parameters.whyIdle(name).empty())
            continue;
        if (pinned != nullptr && pinned->parameters.value(name) != parameters.value(name)) {
            parts << QObject::tr("%1 in A, %2 in B")
                         .arg(settingText(pinned->parameters, parameter), valueText(parameters, name));
        } else if (isWorthNaming(parameters, parameter)) {
            parts << settingText(parameters, parameter);
        }
    }
    if (pinned != nullptr && pinned->data != task.data) parts << QObject::tr("A and B differ in their data");
    return parts.join("  ·  ");
}

/// A map's own coordinates if north is up, and else the pixels' numbers.
QList<Ruler> storedRulers(const Layer& layer, bool isRadar) {
    if (layer.axes) return rulersOf(layer);
    const MapGrid* map = layer.onScene ? layer.grid.map() : nullptr;
    if (map != nullptr && map->transform[2] == 0 && map->transform[4] == 0 && !map->crs.empty() && layer.grid.locate) {
        const auto& transform = map->transform;
        const std::optional<GeoPoint> corner = layer.grid.locate(-0.5, -0.5);
        const bool isInDegrees = corner && std::abs(corner->latitude - transform[3]) < 0.1;
        return {{isInDegrees ? QObject::tr("Latitude (°)") : QObject::tr("Northing"), transform[3], transform[5]},
                {isInDegrees ? QObject::tr("Longitude (°)") : QObject::tr("Easting"), transform[0], transform[1]}};
    }
    return {{isRadar ? QObject::tr("Line") : "y (px)", -0.5, 1}, {isRadar ? QObject::tr("Sample") : "x (px)", -0.5, 1}};
}

QList<Ruler> figureRulers(const Layer& layer, const Projection& projection, bool isRadar) {
    QList<Ruler> rulers = storedRulers(layer, isRadar);
    const auto reverse = [](Ruler& ruler, int pixels) {
        ruler = {ruler.title, ruler.origin + pixels * ruler.step, -ruler.step};
    };
    if (projection.flipsDown()) reverse(rulers[0], layer.size().lines);
    if (projection.flipsAcross()) reverse(rulers[1], layer.size().samples);
    return rulers;
}

/// The part of the scene that the figure shows.
QRectF placeOf(const Figure& figure, const Projection& projection) {
    const QRectF scene({}, projection.sceneSize());
    if (figure.place && figure.place->intersects(scene)) return *figure.place & scene;
    const QRectF layer = projection.toScene(QPolygonF(QRectF({}, projection.layerSize()))).boundingRect();
    return projection.sheet() != nullptr ? layer + QMarginsF(1, 1, 1, 1) * layer.height() / 30 : scene;
}

/// The bursts' names would cover the data, and those that are not open are of no use to a reader.
MapDrawing drawMapForPaper(const session::OpenData& data, const MapSheet& sheet, const QRectF& place) {
    MapDrawing map = drawMap(data, sheet, place);
    map.footprints.removeIf([](const MapDrawing::Footprint& footprint) { return !footprint.isOpen; });
    for (MapDrawing::Footprint& footprint : map.footprints) footprint.name.clear();
    return map;
}

/// The profile's line, for a tab whose findings are about it.
QList<QPolygonF> lineOf(const session::Task& task, const Projection& projection) {
    if (!task.inspection->about().followsLine || task.line.size() != 2) return {};
    return {projection.toScene(
        QPolygonF(QList{QPointF(task.line[0].x, task.line[0].y), QPointF(task.line[1].x, task.line[1].y)})
            .translated(0.5, 0.5))};
}

FigureContent::Panel makePanel(const ScenePicture& picture, const QString& name, const Annotations& annotations) {
    return {.picture = picture.image, .name = name, .marks = annotations.marks, .outlines = annotations.outlines};
}

/// The findings are computed only for a tab that draws them.
Annotations annotationsFor(const session::Task& task, const Layer& layer, Context& context) {
    if (tabKindOf(*task.inspection).annotate == nullptr || task.inspection == &inspections::blurInspection() ||
        !task.refusal().empty())
        return {};
    const inspections::Result result = task.analyse(context);
    return annotate({task, &result, layer});
}

FigureContent makeContent(const Figure& figure, double pixelRatio, Context& context) {
    const session::Task& task = figure.recipe.task;
    const ChosenLayer chosen = figure.recipe.choose(figure.recipe.layers(context), context);
    const Layer& layer = chosen.layer;
    const Projection projection = figure.recipe.projectionOf(layer);
    const MapSheet* sheet = projection.sheet();
    const QRectF place = placeOf(figure, projection);
    const auto overlays =
        sheet != nullptr && !figure.overlays.empty() ? readOverlays(figure.overlays, *sheet) : nullptr;
    const Annotations annotations = projected(annotationsFor(task, layer, context), projection, overlays);

    FigureContent content{
        .size = toQt(figure.size),
        .title = toQt(figure.title.empty() ? layer.title : figure.title),
        .subtitle = subtitleOf(task, chosen.isCompared ? &figure.recipe.pinned.value() : nullptr),
        .place = place,
        .rulers = figureRulers(layer, projection, task.data->input.isRadar()),
        .map = sheet != nullptr ? std::optional(drawMapForPaper(*task.data, *sheet, place)) : std::nullopt,
        .shapes = lineOf(task, projection),
        .labels = projected({.outlines = labelsOf(layer)}, projection).outlines,
        .legend = annotations.legend};
    if (!layer.axes)
        content.shape =
            groundAspect(figure.hasGroundProportions || sheet != nullptr ? projection.spacing() : std::nullopt) *
            place.height() / place.width();
    if (layer.isSquare) content.shape = 1;
    if (const auto spacing = projection.spacing(); spacing && (layer.onScene || sheet != nullptr))
        content.metresPerSample = spacing->sample;

    if (!layer.isColourPicture()) content.colours = ColourScale();
    content.panels.resize(layer.before ? 2 : 1);

    const Screen screen(content.frameOf(0).size() * pixelRatio, place);
    renderBoth(layer, projection, screen, context, [&](const Frame& frame, const std::optional<Frame>& before) {
        if (frame.kind != FrameKind::Final) return;
        content.panels.back() = makePanel(pictureOf(frame), before ? toQt(layer.afterTitle) : QString(), annotations);
        if (before) content.panels.front() = makePanel(pictureOf(*before), toQt(layer.before->title), {});
        if (content.colours) content.colours = colourScaleOf(layer, frame.ranges[0]);
    });
    if (layer.before && chosen.isCompared) {
        const Annotations pinned =
            projected(annotationsFor(figure.recipe.pinned.value(), layer, context), projection, overlays);
        content.panels.front().marks = pinned.marks;
        content.panels.front().outlines = pinned.outlines;
    }
    return content;
}

void writePdf(const FigureContent& content, const io::OutputFile& file) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&bytes);
    pdf.setCreator("Burstlens");
    pdf.setTitle(content.title);
    pdf.setResolution(pdfResolution);
    pdf.setPageSize(QPageSize(QSizeF(content.size) / pdfResolution, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    QPainter painter(&pdf);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    paintFigure(painter, content, pdfPictureRatio);
    painter.end();
    file.write(bytes.data().toStdString());
}

}  // namespace

void writeFigure(const Figure& figure, const io::OutputFile& file, Context& context) {
    if (file.extension() == ".kmz")
        return writeGlobePicture(figure.recipe, figure.title, fromQt(subtitleOf(figure.recipe.task, nullptr)), file,
                                 context);
    if (file.extension() == ".pdf") return writePdf(makeContent(figure, pdfPictureRatio, context), file);
    const FigureContent content = makeContent(figure, 1, context);
    QImage image(content.size, QImage::Format_RGB32);
    for (const Fact& fact : figure.recipe.task.record()) image.setText(toQt(fact.label), toQt(fact.text));
    QPainter painter(&image);
    paintFigure(painter, content, 1);
    painter.end();
    writePng(file, image);
}

void writeRequestedFigure(const session::FigureRequest& request, const io::OutputFile& file, Context& context) {
    const auto application = QApplication::instance() == nullptr ? startQt(/*offscreen=*/true) : nullptr;
    // This throws for a name that the recipe would take for the first layer's.
    const Layer layer = request.task.layer(request.layer, context);
    LayerRecipe recipe{.task = request.task, .layer = request.layer, .style = request.style};
    if (!recipe.task.parameters.source())
        recipe.task.parameters = inspections::placedOn(request.task.data->input.grid(), request.task.parameters);
    if (request.isOnMap) {
        recipe.orientation = session::Orientation::Map;
        recipe.sheet = session::sheetFor(*request.task.data);
        if (!recipe.sheet || !layer.liesOnGround())
            throw FileError(request.task.data->input.path, "--map needs a layer that lies on the Earth");
    }
    writeFigure({.recipe = recipe, .title = request.title, .size = request.size, .overlays = request.overlays}, file,
                context);
}

}  // namespace burstlens::window
