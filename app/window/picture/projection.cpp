#include "app/window/picture/projection.h"

#include <QLineF>
#include <algorithm>

#include "app/geometry/orbit.h"
#include "app/insar/geocoding.h"
#include "app/window/qt_text.h"

namespace burstlens::window {

namespace {

std::optional<GeoPoint> groundUnder(const Grid& grid, QPointF point) {
    try {
        return grid.locate ? grid.locate(point.y() - 0.5, point.x() - 0.5) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;  // Far beyond a radar's scene, its range does not reach the ground.
    }
}

/// Leaves out the points that have no place.
QPolygonF carried(const QPolygonF& polygon, bool bends, const std::function<std::optional<QPointF>(QPointF)>& carry) {
    constexpr qsizetype pointsInAll = 32;
    const qsizetype steps = bends && polygon.size() > 2 ? std::max<qsizetype>(1, pointsInAll / polygon.size()) : 1;
    QPolygonF result;
    for (qsizetype index = 0; index < polygon.size(); ++index) {
        const QLineF edge(polygon[index], polygon[(index + 1) % polygon.size()]);
        for (qsizetype step = 0; step < steps; ++step) {
            if (const auto point = carry(edge.pointAt(static_cast<double>(step) / static_cast<double>(steps))))
                result << *point;
        }
    }
    return result;
}

}  // namespace

std::optional<QPointF> pointOn(const Grid& grid, GeoPoint place) {
    const std::optional<Position> found = grid.find ? grid.find(place) : std::nullopt;
    if (!found || !(std::abs(found->line) + std::abs(found->sample) < 1e8)) return std::nullopt;
    return QPointF(found->sample + 0.5, found->line + 0.5);
}

Screen::Screen(const QWidget& widget, const QRectF& place)
    : Screen(QSizeF(widget.size()) * widget.devicePixelRatioF(), place) {}

Screen::Screen(QSizeF pixels, const QRectF& place)
    : size{std::max(1, qRound(pixels.height())), std::max(1, qRound(pixels.width()))},
      viewport{place.top(), place.left(), place.height() / size.lines, place.width() / size.samples} {}

Projection::Projection(session::Orientation wanted, const Layer& layer, const std::optional<MapSheet>& sheet)
    : Projection(layer.liesOnGround() ? wanted : session::Orientation::AsStored, layer.grid, layer.size(), sheet) {}

Projection::Projection(session::Orientation wanted, const Grid& grid, Size size, const std::optional<MapSheet>& sheet)
    : grid_(grid), size_(size) {
    if (wanted == session::Orientation::Map) sheet_ = sheet;
    if (wanted != session::Orientation::Flipped) return;
    const QPointF middle(size.samples / 2.0, size.lines / 2.0);
    const auto centre = groundUnder(grid, middle);
    const auto below = groundUnder(grid, {middle.x(), 1.5 * middle.y()});
    const auto beside = groundUnder(grid, {1.5 * middle.x(), middle.y()});
    if (!centre || !below || !beside) return;
    flipsDown_ = below->latitude > centre->latitude;
    flipsAcross_ = unwrapLongitude(beside->longitude, centre->longitude) < centre->longitude;
}

QSize Projection::sceneSize() const { return toQt(sheet_ ? sheet_->size : size_); }

bool Projection::hasSceneOf(const Projection& other) const {
    if (sceneSize() != other.sceneSize() || sheet_.has_value() != other.sheet_.has_value()) return false;
    return sheet_ ? sheet_->grid.key() == other.sheet_.value().grid.key()
                  : flipsDown_ == other.flipsDown_ && flipsAcross_ == other.flipsAcross_;
}

QPointF Projection::mirrored(QPointF point) const {
    return {flipsAcross_ ? size_.samples - point.x() : point.x(), flipsDown_ ? size_.lines - point.y() : point.y()};
}

std::optional<QPointF> Projection::toScene(GeoPoint place) const {
    if (sheet_) return pointOn(sheet_->grid, place);
    const std::optional<QPointF> inLayer = pointOn(grid_, place);
    return inLayer ? std::optional(mirrored(*inLayer)) : std::nullopt;
}

std::optional<GeoPoint> Projection::toGround(QPointF inScene) const {
    return sheet_ ? groundUnder(sheet_->grid, inScene) : groundUnder(grid_, mirrored(inScene));
}

std::optional<QPointF> Projection::toScene(QPointF inLayer) const {
    if (!sheet_) return mirrored(inLayer);
    const std::optional<GeoPoint> place = groundUnder(grid_, inLayer);
    return place ? toScene(*place) : std::nullopt;
}

std::optional<QPointF> Projection::toLayer(QPointF inScene) const {
    if (!sheet_) return mirrored(inScene);
    const std::optional<GeoPoint> place = toGround(inScene);
    return place ? pointOn(grid_, *place) : std::nullopt;
}

QPolygonF Projection::toScene(const QPolygonF& inLayer) const {
    return carried(inLayer, sheet_.has_value(), [this](QPointF point) { return toScene(point); });
}

QPolygonF Projection::toLayer(const QPolygonF& inScene) const {
    return carried(inScene, sheet_.has_value(), [this](QPointF point) { return toLayer(point); });
}

Viewport Projection::mirrored(Viewport viewport, Size screen) const {
    if (flipsDown_) viewport.line = size_.lines - viewport.line - screen.lines * viewport.linesPerPixel;
    if (flipsAcross_) viewport.sample = size_.samples - viewport.sample - screen.samples * viewport.samplesPerPixel;
    return viewport;
}

Frame Projection::mirrored(const Frame& frame) const {
    const View<Argb> from = frame.pixels.as<Argb>();
    const Region region = from.region;
    Frame turned = frame;
    turned.viewport = mirrored(frame.viewport, region.size());
    turned.pixels = Tile::onHost(region, frame.pixels.view.type);
    for (int row = 0; row < region.lines; ++row) {
        const std::span source(from.pointer(region.line + (flipsDown_ ? region.lines - 1 - row : row), region.sample),
                               region.samples);
        Argb* target = turned.pixels.as<Argb>().pointer(region.line + row, region.sample);
        flipsAcross_ ? std::reverse_copy(source.begin(), source.end(), target)
                     : std::copy(source.begin(), source.end(), target);
    }
    return turned;
}

void Projection::render(const Layer& layer, const Screen& screen, Context& context,
                        const std::function<void(const Frame&)>& show) const {
    if (isAsStored()) return renderFrame(layer, screen.viewport, screen.size, context, show);
    if (!sheet_)
        return renderFrame(layer, mirrored(screen.viewport, screen.size), screen.size, context,
                           [&](const Frame& frame) { show(mirrored(frame)); });
    renderFrame(insar::geocodedForScreen(layer, *sheet_, screen.viewport, screen.size), {0, 0, 1, 1}, screen.size,
                context, [&](Frame frame) {
                    const Viewport& at = screen.viewport;
                    frame.viewport = {at.line, at.sample, frame.viewport.linesPerPixel * at.linesPerPixel,
                                      frame.viewport.samplesPerPixel * at.samplesPerPixel};
                    show(frame);
                });
}

std::vector<float> Projection::valuesInView(const Layer& layer, const Screen& screen, Context& context) const {
    if (!sheet_) return burstlens::valuesInView(layer, mirrored(screen.viewport, screen.size), screen.size, context);
    return burstlens::valuesInView(insar::geocodedForScreen(layer, *sheet_, screen.viewport, screen.size), {0, 0, 1, 1},
                                   screen.size, context);
}

}  // namespace burstlens::window
