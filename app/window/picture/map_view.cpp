#include "app/window/picture/map_view.h"

#include "app/geometry/places.h"
#include "app/inspections/shapes.h"
#include "app/window/picture/layer_view.h"
#include "app/window/picture/projection.h"
#include "app/window/qt_text.h"

namespace burstlens::window {

MapView::MapView(Document& document, Workers& workers, LayerView& picture)
    : QObject(&picture), document_(document), workers_(workers), picture_(picture) {
    connect(&picture.view(), &RasterView::viewChanged, this, &MapView::draw);
    connect(&document, &Document::dataChanged, this, [this](bool otherData) {
        if (otherData) marked_.reset();
        readFiles(files_);
    });
}

void MapView::draw() {
    const MapSheet* sheet = picture_.projection().sheet();
    picture_.views().setMap(sheet != nullptr
                                ? std::optional(drawMap(*document_.data(), *sheet, picture_.view().visibleRect()))
                                : std::nullopt);
}

void MapView::setOverlayFiles(const std::vector<std::string>& paths) {
    if (paths != files_) readFiles(paths);
}

void MapView::readFiles(const std::vector<std::string>& paths) {
    workers_.cancel(Workers::Overlaying);
    const session::OpenDataPtr& data = document_.data();
    const auto take = [this, paths](std::shared_ptr<const Overlays> read) {
        files_ = paths;
        overlays_ = std::move(read);
        emit changed();
    };
    if (paths.empty() || !data || !data->sheet) return take(nullptr);

    // Those on screen may be for another map.
    if (paths == files_) take(nullptr);
    workers_.compute(Workers::Overlaying, [paths, take, sheet = *data->sheet](Context&, const Workers::Post& post) {
        post([take, read = readOverlays(paths, sheet)] { take(read); });
    });
}

void MapView::goTo(const GivenPlace& place) {
    workers_.attempt([&] {
        const Projection& projection = picture_.projection();
        const auto* ground = std::get_if<GeoPoint>(&place);
        const Point pixel = ground != nullptr && projection.sheet() != nullptr
                                ? Point()
                                : pixelOf(place, document_.data()->input.grid());
        const std::optional<QPointF> point =
            ground != nullptr ? projection.toScene(*ground) : projection.toScene(QPointF(pixel.x + 0.5, pixel.y + 0.5));
        RasterView& view = picture_.view();
        if (!point || !view.sceneRect().contains(*point))
            throw Error((ground != nullptr ? placeText(*ground) : inspections::pointsText({pixel})) +
                        " lies outside the scene");

        marked_ = projection.toGround(*point);
        const bool showsAll = view.keptPlace().has_value();
        view.centreOn(*point);
        if (showsAll) view.zoomBy(3, QRectF(view.rect()).center());
        emit view.pointed({qFloor(point->x()), qFloor(point->y())});
        emit changed();
    });
}

void MapView::forgetPlace() {
    marked_.reset();
    emit changed();
}

void MapView::widen(std::map<std::string, insar::BurstSpan>& bursts, const QRectF& place) const {
    const MapSheet* sheet = picture_.projection().sheet();
    if (sheet == nullptr) return;
    for (const BurstFootprint& footprint : document_.data()->footprints) {
        if (!ringOn(*sheet, footprint).intersects(QPolygonF(place.normalized().adjusted(0, 0, 0.01, 0.01)))) continue;
        insar::BurstSpan& span =
            bursts.try_emplace(footprint.swath, insar::BurstSpan{footprint.burst, footprint.burst}).first->second;
        span = {std::min(span.first, footprint.burst), std::max(span.last, footprint.burst)};
    }
}

void MapView::open(const std::map<std::string, insar::BurstSpan>& bursts) {
    session::Selection selection = document_.data()->selection;
    selection.chooseBursts(bursts);
    document_.select(selection);
}

void MapView::chooseBursts(const QRectF& place) {
    std::map<std::string, insar::BurstSpan> bursts;
    widen(bursts, place);
    if (bursts.empty()) {
        emit document_.announced(tr("There is no burst there"));
    } else {
        open(bursts);
    }
}

bool MapView::addBurst(QPointF point) {
    const auto before = document_.data()->selection.burstsBySwath();
    auto bursts = before;
    widen(bursts, {point, point});
    if (bursts != before) open(bursts);
    return bursts != before;
}

void MapView::openAllBursts() {
    session::Selection selection = document_.data()->selection;
    selection.chooseBursts({});
    selection.swath = insar::allSwaths;
    document_.select(selection);
}

Annotations MapView::complete(const Annotations& annotations) const {
    const Projection& projection = picture_.projection();
    Annotations all = projected(annotations, projection, overlays_);
    if (const auto point = marked_ ? projection.toScene(*marked_) : std::nullopt)
        all.outlines.prepend({.place = {*point, QSizeF(0, 0)},
                              .label = toQt(placeText(marked_.value())),
                              .style = SceneOutline::Style::Spot});
    return all;
}

}  // namespace burstlens::window
