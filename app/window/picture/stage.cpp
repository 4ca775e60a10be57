#include "app/window/picture/stage.h"

#include <QColor>
#include <QVBoxLayout>
#include <algorithm>
#include <string>

#include "app/engine/colour_maps.h"
#include "app/engine/context.h"
#include "app/engine/layer.h"
#include "app/engine/screen_source.h"
#include "app/inspections/input.h"
#include "app/inspections/result.h"
#include "app/window/picture/annotations.h"
#include "app/window/picture/projection.h"
#include "app/window/qt_text.h"
#include "widgets/look/numbers.h"
#include "widgets/look/theme.h"
#include "widgets/picture/outlines.h"
#include "widgets/picture/overview_inset.h"
#include "widgets/picture/raster_view.h"
#include "widgets/picture/rulers.h"

namespace burstlens::window {
namespace {

constexpr int stageMargin = 12;

Tag notice(const QString& icon, const QString& text, const QColor& colour = {}) {
    return {.parts = {{.kind = TagPart::Kind::Icon, .text = icon, .colour = colour}, {.text = text}}};
}

QString simulationText(const inspections::Input& input) {
    if (input.stack() == nullptr || !input.stack()->truth || input.stack()->layout.overlaps.empty())
        return QObject::tr("Simulated");
    return QObject::tr("Simulated, with a true shift of %1 line")
        .arg(signedDecimalText(input.stack()->truth->shiftLines, 5));
}

/// A phase gets the maps whose ends meet, and the diverging one for small angles.
QStringList mapsFor(const Layer& layer) {
    QStringList names;
    for (const std::string& name : colourMapNames()) {
        const ColourMap map = findColourMap(name).value();
        if (!layer.measurand.isCyclic || isCyclic(map) || map == ColourMap::Coolwarm || map == layer.colourMap)
            names << toQt(name);
    }
    return names;
}

}  // namespace

Stage::Stage(Document& document, Pin& pin, Workers& workers, LayerView& picture)
    : document_(document), pin_(pin), workers_(workers), picture_(picture) {
    setObjectName("stage");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(&picture.views());
    for (TagLabel*& label : notices_) label = new TagLabel("notice", this);
    scaleBar_ = new TagLabel("scale", this);
    readout_ = new TagLabel("readout", this);
    legend_ = new TagLabel("legend", this);
    colourTag_ = new TagLabel("colour-scale", this);
    colourBar_ = new ColourBar(this);

    connect(&picture, &LayerView::shownChanged, this, [this] {
        showColours();
        showScale();
        showNotices();
    });
    connect(&picture.view(), &RasterView::viewChanged, this, &Stage::showScale);
    connect(&picture, &LayerView::valuesSampled, colourBar_, &ColourBar::setValues);
    connect(&picture, &LayerView::frameShown, this, &Stage::probe);
    connect(&picture.view(), &RasterView::pointed, this, [this](QPoint pixel) {
        pixel_ = pixel;
        probe();
    });
    for (const auto changed : {&Document::cancelledChanged, &Document::resultToShow})
        connect(&document, changed, this, &Stage::showNotices);
    connect(&document, &Document::dataChanged, this, &Stage::probe);
    connect(colourBar_, &ColourBar::fitWanted, &picture, &LayerView::fitLimits);
    connect(colourBar_, &ColourBar::mapChosen, this,
            [this](const QString& name) { picture_.setStyle({.colours = findColourMap(fromQt(name))}); });
    connect(colourBar_, &ColourBar::limitsEdited, this, [this](double low, double high) {
        picture_.setStyle({.limits = Range{static_cast<float>(low), static_cast<float>(high)}});
    });
}

void Stage::setLegend(const Tag& legend) {
    legend_->setTag(legend);
    layOut();
}

void Stage::setInsetWanted(bool isWanted) { picture_.view().setInsetWanted(wantsInset_ = isWanted); }

void Stage::setPresenting(bool presents, double scale) {
    isPlain_ = presents_ = presents;
    setFont(textFont(bodyTextPixels * scale));
    picture_.view().setInsetWanted(wantsInset_);
    showColours();
    showScale();
    showNotices();
}

QStringList Stage::notices() const {
    QStringList texts;
    for (const TagLabel* label : notices_) {
        if (!label->isHidden()) texts << label->text();
    }
    return texts;
}

QImage Stage::snapshot() {
    isPlain_ = true;
    picture_.view().setInsetWanted(false);
    showColours();
    layOut();
    const bool hasReadout = !readout_->isHidden();
    readout_->hide();
    const QImage image = grab().toImage();
    readout_->setVisible(hasReadout);
    setPresenting(presents_, scaleOf(font()));
    return image;
}

void Stage::showNotices() {
    if (!document_.data()) return;
    const Layer& layer = picture_.shownLayer();
    QList<Tag> tags;
    if (document_.data()->isSimulated())
        tags << notice("science", presents_ ? tr("Simulated") : simulationText(document_.data()->input));
    if (document_.isCancelled()) {
        tags << notice("pause_circle", tr("Cancelled: not up to date. F5 resumes"), colours().undecided);
    } else if (picture_.isProvisional()) {
        tags << notice("hourglass_empty", tr("Provisional"));
    }
    if (picture_.orientation() == session::Orientation::Map && document_.data()->sheet &&
        picture_.projection().sheet() == nullptr)
        tags << notice("public_off", tr("This layer does not lie on the ground"));
    if (pin_.differs() && layer.colour.raster && !picture_.isCompared())
        tags << notice("push_pin", tr("A has no such layer on this grid"));
    if (picture_.showsPinned() && picture_.comparison() == "difference")
        tags << notice("push_pin", tr("No difference: A and B have other looks or units"));
    if (const auto limits = picture_.style().limits; limits && layer.isColourPicture())
        tags << notice("contrast",
                       tr("Stretched from %1 to %2").arg(numberText(limits->low), numberText(limits->high)));
    if (const inspections::Result* result = document_.result();
        result != nullptr && !result->summary().warnings.empty())
        tags << notice("warning", typeset(toQt(result->summary().warnings.front())), colours().undecided);
    for (std::size_t index = 0; index < notices_.size(); ++index)
        notices_.at(index)->setTag(tags.value(static_cast<qsizetype>(index)));
    layOut();
}

void Stage::showColours() {
    const Layer& layer = picture_.shownLayer();
    const bool hasScale = layer.colour.raster && !layer.isColourPicture();
    if (hasScale) {
        // The frame may be older than the user's last choice.
        colourBar_->setScale(colourScaleOf(layer, picture_.style().limits.value_or(picture_.limits())));
        colourBar_->setMaps(mapsFor(layer), toQt(colourMapName(picture_.style().colours.value_or(layer.colourMap))));
    }
    colourBar_->setVisible(hasScale && !isPlain_);
    // Everyone knows the greys of a photograph.
    const bool isObvious = presents_ && layer.colourMap == ColourMap::Plain;
    colourTag_->setTag(hasScale && isPlain_ && !isObvious ? colourBar_->scale().tag(scaleOf(font())) : Tag());
}

void Stage::showScale() {
    const Layer& layer = picture_.shownLayer();
    const Projection& projection = picture_.projection();
    const bool isKnown = projection.sheet() != nullptr || (layer.onScene && layer.grid.spacing && !presents_);
    const double metres = projection.spacing().value_or(PixelSpacing()).sample / picture_.view().transform().zoom;
    scaleBar_->setTag(isKnown ? scaleBar(metres, scaleOf(font())) : Tag());
    layOut();
}

void Stage::probe() {
    const Layer& layer = picture_.shownLayer();
    const Projection& projection = picture_.projection();
    const QPointF point = QPointF(pixel_) + QPointF(0.5, 0.5);
    const bool isOnMap = projection.sheet() != nullptr && picture_.view().sceneRect().contains(point);
    const std::optional<GeoPoint> place = isOnMap ? projection.toGround(point) : std::nullopt;
    const Reading located{.place = place ? std::optional(placeItem(*place)) : std::nullopt, .isOnMap = isOnMap};
    const QPointF inLayer = projection.toLayer(point).value_or(QPointF(-1, -1));
    const QPoint pixel(qFloor(inLayer.x()), qFloor(inLayer.y()));
    if (!layer.colour.raster || !picture_.view().sceneRect().contains(point) ||
        !Region::of(layer.size()).contains(pixel.y(), pixel.x())) {
        workers_.cancel(Workers::Probe);
        reading_ = located;
        layOut();
        return;
    }
    const Screen screen(picture_.view(), picture_.view().visibleRect());
    workers_.compute(Workers::Probe,
                     [this, layer = atScreenScale(layer, screen.viewport), layers = picture_.layers(), pixel, located,
                      isRadar = document_.data()->input.isRadar()](Context& context, const Workers::Post& post) {
                         Reading reading = readPixel(layer, layers, pixel, isRadar, context);
                         reading.isOnMap = located.isOnMap;
                         if (located.place) reading.place = located.place;
                         post([this, reading] {
                             reading_ = reading;
                             layOut();
                         });
                     });
}

void Stage::layOut() {
    const double scale = scaleOf(font());
    const int gap = qRound(6 * scale);
    const QMargins rulers = picture_.shownLayer().axes ? rulerMargins(scale).toMargins() : QMargins();
    const QRect room = rect() - rulers - QMargins(1, 1, 1, 1) * qRound(stageMargin * scale);

    int left = room.left();
    const int insetWidth = picture_.view().inset().isHidden() ? 0 : picture_.view().inset().width() + gap;
    const int noticesEnd = room.right() + 1 - (picture_.view().map() ? qRound(compassSide * scale) + gap : insetWidth);
    // A map has its longitudes along the top.
    const int noticesTop = room.top() + (picture_.view().map() ? qRound(20 * scale) : 0);
    for (TagLabel* label : notices_) {
        label->setGeometry(
            {QPoint(left, noticesTop), label->sizeHint().boundedTo({std::max(0, noticesEnd - left), room.height()})});
        if (!label->isHidden()) left += label->width() + gap;
    }

    int bottom = room.bottom() + 1;
    int free = room.width();
    for (QWidget* widget : std::initializer_list<QWidget*>{colourBar_, colourTag_, legend_}) {
        if (widget->isHidden()) continue;
        if (widget != colourBar_) widget->resize(widget->sizeHint());
        widget->move(room.right() + 1 - widget->width(), bottom - widget->height());
        bottom = widget->y() - gap;
        free = std::min(free, room.width() - widget->width() - gap);
    }

    // On a narrow stage, the left corner's parts stand above the right one's.
    const bool isNarrow = free < 290 * scale;
    if (isNarrow) free = room.width();
    const int leftBottom = isNarrow ? bottom : room.bottom() + 1;
    readout_->setTag(reading_.tag(free, scale));
    const QSize size = readout_->sizeHint().boundedTo({std::max(0, free), room.height()});
    readout_->setGeometry({QPoint(room.left(), leftBottom - size.height()), size});
    const int scaleBottom = readout_->isHidden() ? leftBottom : readout_->y() - gap;
    scaleBar_->setGeometry({QPoint(room.left(), scaleBottom - size.height()), scaleBar_->sizeHint()});

    QList<QRectF> covered;
    for (const QWidget* widget : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!widget->isHidden() && widget != &picture_.views())
            covered << widget->geometry().translated(-picture_.view().pos());
    }
    picture_.view().setCovered(covered);
}

}  // namespace burstlens::window
