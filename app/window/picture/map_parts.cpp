#include "app/window/picture/map_parts.h"

#include <QRgb>
#include <QtMath>

#include "app/geometry/orbit.h"
#include "app/io/vector/vector_file.h"
#include "app/window/qt_text.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {

namespace {

constexpr int graticuleSteps = 24;
/// Each mark costs a search for the ground under it.
constexpr std::size_t mostMarksOnMap = 20000;
constexpr qsizetype mostOverlayNames = 500;

struct DegreeSpan {
    double low = 1e9;
    double high = -1e9;

    void add(double degrees) {
        low = std::min(low, degrees);
        high = std::max(high, degrees);
    }

    double at(int step) const { return std::lerp(low, high, 1.0 * step / graticuleSteps); }

    /// Round values within it. They divide 360°, so that the meridians meet evenly at the anti-meridian.
    QList<double> ticks(int count) const {
        constexpr double widestStep = 30;
        if (high - low <= 10 * count) return ticksBetween(low, high, count);
        QList<double> values;
        for (int step = qCeil(low / widestStep); step * widestStep < high; ++step) values << step * widestStep;
        return values;
    }
};

/// The latitudes and the longitudes in view, with a margin. The longitudes do not jump.
std::pair<DegreeSpan, DegreeSpan> degreesIn(const Grid& grid, const QRectF& visible) {
    constexpr int probes = 6;
    DegreeSpan latitudes;
    DegreeSpan longitudes;
    const double middle = grid.locate(visible.center().y(), visible.center().x()).value_or(GeoPoint()).longitude;
    for (int row = 0; row <= probes; ++row) {
        for (int column = 0; column <= probes; ++column) {
            const auto place = grid.locate(visible.top() + visible.height() * (1.04 * row / probes - 0.02),
                                           visible.left() + visible.width() * (1.04 * column / probes - 0.02));
            if (!place) continue;
            latitudes.add(place->latitude);
            longitudes.add(unwrapLongitude(place->longitude, middle));
        }
    }
    for (const double pole : {90, -90}) {
        if (const auto point = pointOn(grid, {pole, 0}); point && visible.contains(*point)) {
            latitudes.add(pole);
            longitudes = {-180, 180};
        }
    }
    return {latitudes, longitudes};
}

QString degreesText(double degrees, const QList<double>& ticks, const char* positive, const char* negative) {
    const double step = ticks.size() > 1 ? ticks[1] - ticks[0] : 0.001;
    const bool hasSide = std::abs(degrees) > step / 2 && std::abs(degrees) < 180 - step / 2;
    return tickText(std::abs(degrees), step) + "°" +
           (hasSide ? QString(" ") + (degrees < 0 ? negative : positive) : QString());
}

void addGraticule(const Grid& grid, const QRectF& visible, MapDrawing& map) {
    const std::pair<DegreeSpan, DegreeSpan> spans = degreesIn(grid, visible);
    const DegreeSpan& latitudes = spans.first;
    const DegreeSpan& longitudes = spans.second;
    if (!(latitudes.high > latitudes.low)) return;
    const auto lineThrough = [&grid](const std::function<GeoPoint(int)>& placeAt) {
        QPolygonF points;
        for (int step = 0; step <= graticuleSteps; ++step) {
            if (const auto point = pointOn(grid, placeAt(step))) points << *point;
        }
        return points;
    };

    const QList<double> meridians = longitudes.ticks(6);
    for (const double longitude : meridians)
        map.meridians.push_back({lineThrough([&](int step) {
                                     return GeoPoint{latitudes.at(graticuleSteps - step), longitude};
                                 }),
                                 degreesText(std::remainder(longitude, 360.0), meridians, "E", "W")});
    const QList<double> parallels = latitudes.ticks(4);
    for (const double latitude : parallels)
        map.parallels.push_back({lineThrough([&](int step) {
                                     return GeoPoint{latitude, longitudes.at(step)};
                                 }),
                                 degreesText(latitude, parallels, "N", "S")});
}

QPointF directionOf(QPointF from, QPointF to) {
    const QLineF unit = QLineF(from, to).unitVector();
    return {unit.dx(), unit.dy()};
}

QPointF northAt(const Grid& grid, QPointF point) {
    const std::optional<GeoPoint> place = grid.locate(point.y() - 0.5, point.x() - 0.5);
    const auto south =
        place ? pointOn(grid, {std::max(-90.0, place->latitude - 1e-3), place->longitude}) : std::nullopt;
    const auto north = place ? pointOn(grid, {std::min(90.0, place->latitude + 1e-3), place->longitude}) : std::nullopt;
    return south && north ? directionOf(*south, *north) : QPointF(0, -1);
}

SceneOutline projected(SceneOutline outline, const Projection& projection) {
    using Style = SceneOutline::Style;
    if (projection.sheet() == nullptr) {
        outline.place = projection.toScene(QPolygonF(outline.place)).boundingRect();
        return outline;
    }
    // The map has the bursts' own outlines, so a part of the scene is only named.
    if (outline.style != Style::Spot) outline.style = Style::Name;
    outline.place = {projection.toScene(outline.place.center()).value_or(QPointF(-1e9, -1e9)), QSizeF(0, 0)};
    return outline;
}

Marks projected(const Marks& marks, const Projection& projection) {
    Marks moved;
    const std::size_t stride = projection.sheet() != nullptr ? 1 + marks.dots.size() / mostMarksOnMap : 1;
    for (std::size_t index = 0; index < marks.dots.size(); index += stride) {
        if (const auto centre = projection.toScene(marks.dots[index].centre))
            moved.dots.push_back({*centre, marks.dots[index].colour});
    }
    for (const Marks::Circle& circle : marks.circles) {
        const QLineF spoke =
            QLineF::fromPolar(circle.radius, std::isnan(circle.angle) ? 0 : -circle.angle).translated(circle.centre);
        const QPolygonF ends = projection.toScene(QPolygonF(QList{spoke.p1(), spoke.p2()}));
        if (ends.size() < 2) continue;
        const QLineF turned(ends[0], ends[1]);
        moved.circles.push_back({ends[0], static_cast<float>(turned.length()),
                                 std::isnan(circle.angle) ? circle.angle : static_cast<float>(-turned.angle()),
                                 circle.colour});
    }
    for (const Marks::Line& line : marks.lines) {
        if (const QPolygonF ends = projection.toScene(QPolygonF(QList{line.line.p1(), line.line.p2()}));
            ends.size() == 2)
            moved.lines.push_back({{ends[0], ends[1]}, line.colour});
    }
    for (const QPolygonF& polygon : marks.highlights) moved.highlights.push_back(projection.toScene(polygon));
    return moved;
}

void addOverlays(const Marks& overlays, const QRectF& visible, Marks& marks) {
    marks.dots.insert(marks.dots.end(), overlays.dots.begin(), overlays.dots.end());
    for (const QPolygonF& path : overlays.paths) {
        if (path.boundingRect().adjusted(-1, -1, 1, 1).intersects(visible)) marks.paths.push_back(path);
    }
}

}  // namespace

QPolygonF ringOn(const MapSheet& sheet, const BurstFootprint& footprint) {
    QPolygonF ring;
    for (const GeoPoint& place : footprint.ring) ring << pointOn(sheet.grid, place).value_or(QPointF());
    return ring;
}

MapDrawing drawMap(const session::OpenData& data, const MapSheet& sheet, const QRectF& visible) {
    MapDrawing map{.north = northAt(sheet.grid, visible.center())};
    addGraticule(sheet.grid, visible, map);

    const auto open = data.selection.burstsBySwath();
    const bool hasSwaths = !data.footprints.empty() && data.footprints.front().swath != data.footprints.back().swath;
    for (const BurstFootprint& footprint : data.footprints) {
        const QString name =
            hasSwaths ? QObject::tr("%1 burst %2").arg(toQt(footprint.swath)) : QObject::tr("Burst %1");
        const bool isOpen =
            !data.lacksSamples && open.contains(footprint.swath) && open.at(footprint.swath).holds(footprint.burst);
        map.footprints.push_back({toQt(footprint.swath), name.arg(footprint.burst), ringOn(sheet, footprint), isOpen});
    }
    if (map.footprints.isEmpty()) return map;
    const QPolygonF& ring = map.footprints[map.footprints.size() / 2].ring;
    map.look = directionOf(ring.front(), ring[ring.size() / 2 - 1]);
    return map;
}

std::shared_ptr<const Overlays> readOverlays(const std::vector<std::string>& paths, const MapSheet& sheet) {
    constexpr QRgb dotColour = 0xFFFFD640;
    auto overlays = std::make_shared<Overlays>();
    const QRectF whole({}, toQt(sheet.size));
    for (const std::string& path : paths) {
        for (const GroundShape& shape : io::readVectorFile(path)) {
            QPolygonF points;
            for (const GeoPoint& place : shape.points) {
                if (const auto point = pointOn(sheet.grid, place)) points << *point;
            }
            if (points.isEmpty()) continue;
            points.size() == 1 ? overlays->marks.dots.push_back({points[0], dotColour})
                               : overlays->marks.paths.push_back(points);

            const QPointF middle = points[(points.size() - 1) / 2];
            if (shape.name.empty() || overlays->names.size() == mostOverlayNames || !whole.contains(middle)) continue;
            overlays->names.push_back(
                {.place = {middle, QSizeF(0, 0)},
                 .label = toQt(shape.name).simplified().left(40),
                 .style = points.size() == 1 ? SceneOutline::Style::Spot : SceneOutline::Style::Name});
        }
    }
    return overlays;
}

Annotations projected(Annotations annotations, const Projection& projection,
                      const std::shared_ptr<const Overlays>& overlays) {
    if (projection.isAsStored()) return annotations;
    const bool isMap = projection.sheet() != nullptr;
    if (isMap)
        annotations.outlines.removeIf(
            [](const SceneOutline& outline) { return outline.style == SceneOutline::Style::Strip; });
    for (SceneOutline& outline : annotations.outlines) outline = projected(outline, projection);

    const std::shared_ptr<const Overlays> drawn = isMap ? overlays : nullptr;
    if (drawn) annotations.outlines += drawn->names;
    if (!annotations.marks && !drawn) return annotations;
    annotations.marks = [own = annotations.marks, projection, drawn](const QRectF& visible) {
        Marks marks = own ? projected(own(projection.toLayer(QPolygonF(visible)).boundingRect()), projection) : Marks();
        if (drawn) addOverlays(drawn->marks, visible, marks);
        return marks;
    };
    return annotations;
}

}  // namespace burstlens::window
