#include "app/window/gallery/item_stage.h"

#include <QVBoxLayout>

#include "app/engine/frame.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/image/image_inspection.h"
#include "app/io/readers.h"
#include "app/qa/check.h"
#include "app/qa/measuring.h"
#include "app/window/picture/annotations.h"
#include "app/window/picture/layer_recipe.h"
#include "app/window/picture/readout.h"
#include "app/window/qt_text.h"
#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"

namespace burstlens::window {
namespace {

constexpr QSize detailSize{160, 120};
constexpr int itemStageMargin = 12;

/// A pair shows its coherence, whichever tab it opens in.
Layer openItemLayer(const session::Workspace& workspace, bool isPair, Context& context) {
    const session::Edits& edits = workspace.current.edits;
    const session::OpenData data = session::openData(io::openProducts(workspace.files), workspace.current.selection);
    const inspections::Inspection* inspection = isPair ? &inspections::coherenceInspection() : edits.inspection;
    if (data.products[0].satelliteDate() != nullptr && !isPair) inspection = &inspections::imageInspection();
    return inspection->layer(data.input, edits.parameters.at(inspection), {}, context);
}

/// The other item of the group that passes and lies nearest to the median. Null if there is none.
const qa::QaItem* findTypical(const qa::Delivery& delivery, const qa::QaItem& shown, const qa::Spread& spread) {
    const qa::Measure& measure = *spread.measure;
    const auto distance = [&](const qa::QaItem& item) {
        return std::abs(item.measures.at(measure.name) - spread.median);
    };
    const qa::QaItem* typical = nullptr;
    for (const qa::QaItem& item : delivery.items) {
        const bool fits =
            &item != &shown && item.group == shown.group && item.status == qa::Status::Pass && measure.suits(item);
        if (fits && (typical == nullptr || distance(item) < distance(*typical))) typical = &item;
    }
    return typical;
}

QRect detailAround(QPointF centre, QSize scene) {
    const QSize size = detailSize.boundedTo(scene);
    return {QPoint(std::clamp(qRound(centre.x()) - size.width() / 2, 0, scene.width() - size.width()),
                   std::clamp(qRound(centre.y()) - size.height() / 2, 0, scene.height() - size.height())),
            size};
}

QImage renderDetail(const Layer& layer, QPointF centre, Context& context) {
    const QRect place = detailAround(centre, toQt(layer.size()));
    const Screen screen(place.size(), place);
    QImage image;
    renderFrame(layer, screen.viewport, screen.size, context,
                [&](const Frame& frame) { image = pictureOf(frame).image.copy(); });
    return image;
}

}  // namespace

class DetailInset : public QWidget {
public:
    explicit DetailInset(QWidget* parent) : QWidget(parent) {
        setObjectName("detail");
        setAccessibleName(tr("This item beside a typical one"));
        setFixedSize(2 * detailSize.width() + 28, detailSize.height() + 58);
        hide();
    }

    QString title;
    std::array<QImage, 2> pictures;
    std::array<QString, 2> values;
    QString otherName;

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        fillRounded(painter, rect(), controlRadius, colours().panel, colours().mute);
        QRectF head(10, 5, width() - 20, 22);
        head.setLeft(head.left() + 8 + drawLine(painter, head, title, textFont(12, QFont::DemiBold), colours().text));
        drawLine(painter, head, tr("at 100 %, where you click"), textFont(12), colours().dim);
        for (int side = 0; side < 2; ++side) {
            const QRectF box(QPointF(10 + side * (detailSize.width() + 8), 30), detailSize);
            painter.fillRect(box, colours().field);
            painter.drawImage(box.topLeft(), pictures.at(side));
            QRectF caption(box.left(), box.bottom() + 3, box.width(), 20);
            caption.setLeft(
                caption.left() + 8 +
                drawLine(painter, caption, side == 0 ? tr("This item") : otherName, textFont(12), colours().text));
            drawLine(painter, caption, values.at(side), textFont(12), colours().dim);
        }
    }
};

ItemStage::ItemStage(const GalleryModel& model, Workers& workers)
    : model_(model),
      workers_(workers),
      view_(new RasterView(this)),
      title_(new TagLabel("item-title", this)),
      notice_(new TagLabel("item-notice", this)),
      readout_(new TagLabel("item-readout", this)),
      inset_(new DetailInset(this)) {
    view_->setObjectName("item-picture");
    view_->setAccessibleName(tr("The item"));
    view_->setInsetWanted(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(view_);
    connect(view_, &RasterView::viewChanged, this, &ItemStage::requestFrame);
    connect(view_, &RasterView::pointed, this, &ItemStage::probe);
    connect(view_, &RasterView::clicked, this, [this](QPointF point) {
        detailCentre_ = point;
        requestDetails();
    });
}

ItemStage::LayerSource ItemStage::sourceOf(const qa::QaItem& item) const {
    return [item, record = model_.delivery().record, results = model_.results()](Context& context) {
        const session::Workspace workspace = qa::workspaceOf(item, {.record = record}, results);
        return qa::madeVisible(item, openItemLayer(workspace, item.kind == "pair", context), context);
    };
}

void ItemStage::showItem(const qa::QaItem* item, const QString& position) {
    title_->setTag(item != nullptr
                       ? Tag{{{TagPart::Kind::Strong, toQt(item->shortName())}, {TagPart::Kind::Dim, position}}}
                       : Tag());
    const std::string id = item != nullptr ? item->id : "";
    if (std::exchange(id_, id) != id) {
        for (const Workers::Lane lane : {Workers::Browsing, Workers::Detailing, Workers::Probe}) workers_.cancel(lane);
        layer_ = {};
        inset_->pictures = {};
        readout_->setTag({});
        view_->setShapes({});
        view_->setPicture({});
        showNotice({});
        if (item != nullptr) load(*item);
    }
    layOut();
}

void ItemStage::load(const qa::QaItem& item) {
    if (item.status == qa::Status::Error || item.kind == "archive") return showNotice(toQt(item.reasons.at(0)));
    // The thumbnail stands in until the file has been read, and for good if it has gone.
    const QImage thumbnail = model_.thumbnail(item);
    view_->setScene(item.size.pixels() > 0 ? toQt(item.size) : thumbnail.size().expandedTo({1, 1}));
    view_->setAspect(1);
    view_->setPicture({thumbnail, view_->sceneRect()});
    const std::optional<Region> fault = item.faultyMeasures.empty() ? std::nullopt : item.faultPlace;
    workers_.compute(Workers::Browsing,
                     [this, fault, source = sourceOf(item)](Context& context, const Workers::Post& post) {
                         try {
                             post([this, fault, layer = source(context)] {
                                 if (toQt(layer.size()) != view_->sceneRect().size())
                                     view_->setScene(toQt(layer.size()));
                                 view_->setAspect(groundAspect(layer.grid.spacing));
                                 layer_ = layer;
                                 detailCentre_ = fault ? QPointF(fault->sample + fault->samples / 2.0, fault->line)
                                                       : view_->sceneRect().center();
                                 requestFrame();
                                 requestDetails();
                             });
                         } catch (const FileError& error) {
                             post([this, cause = toQt(error.what())] {
                                 showNotice(tr("Only its thumbnail can be shown. %1").arg(cause));
                             });
                         }
                     });
}

void ItemStage::showNotice(const QString& text) {
    notice_->setTag(text.isEmpty()
                        ? Tag()
                        : Tag{{{TagPart::Kind::Icon, "broken_image", colours().fail}, {TagPart::Kind::Plain, text}}});
    layOut();
}

void ItemStage::compareBy(const std::optional<qa::Spread>& spread) {
    const qa::QaItem* shown = model_.find(id_);
    const qa::QaItem* typical = nullptr;
    if (spread && shown != nullptr && shown->kind == "image") {
        const qa::Measure& measure = *spread->measure;
        typical = findTypical(model_.delivery(), *shown, *spread);
        inset_->title = measure.title;
        inset_->otherName = tr("Typical item");
        if (typical != nullptr)
            inset_->values = {toQt(measure.text(shown->measures.at(measure.name))),
                              toQt(measure.text(typical->measures.at(measure.name)))};
    }
    if (!spread && shown != nullptr && shown->details.contains(qa::originalDetail)) {
        typical = model_.find(shown->details.at(qa::originalDetail));
        inset_->title = tr("Duplicate");
        inset_->otherName = typical != nullptr ? toQt(typical->shortName()) : QString();
        inset_->values = {};
    }
    const std::string id = typical != nullptr ? typical->id : "";
    if (std::exchange(typicalId_, id) != id) requestDetails();
    inset_->update();
    layOut();
}

void ItemStage::requestFrame() {
    if (!layer_.colour.raster) return;
    const Screen screen(*view_, view_->visibleRect());
    workers_.compute(Workers::Browsing,
                     [this, screen, id = id_, layer = layer_](Context& context, const Workers::Post& post) {
                         renderFrame(layer, screen.viewport, screen.size, context, [&](const Frame& frame) {
                             post([this, frame, id] {
                                 if (id != id_) return;
                                 frame.kind == FrameKind::Partial ? view_->setPartialPicture(pictureOf(frame))
                                                                  : view_->setPicture(pictureOf(frame));
                             });
                         });
                     });
}

void ItemStage::requestDetails() {
    const qa::QaItem* typical = model_.find(typicalId_);
    view_->setShapes({});
    if (!layer_.colour.raster || typical == nullptr) return;
    view_->setShapes({QPolygonF(QRectF(detailAround(detailCentre_, toQt(layer_.size()))))});
    workers_.compute(Workers::Detailing, [this, layer = layer_, centre = detailCentre_, source = sourceOf(*typical)](
                                             Context& context, const Workers::Post& post) {
        std::array<QImage, 2> pictures{renderDetail(layer, centre, context)};
        try {
            const Layer other = source(context);
            pictures[1] = renderDetail(other,
                                       {centre.x() * other.size().samples / layer.size().samples,
                                        centre.y() * other.size().lines / layer.size().lines},
                                       context);
        } catch (const FileError&) {  // That item says why, once it is on the stage itself.
        }
        post([this, pictures] {
            inset_->pictures = pictures;
            inset_->update();
        });
    });
}

void ItemStage::probe(QPoint pixel) {
    if (!layer_.colour.raster || !Region::of(layer_.size()).contains(pixel.y(), pixel.x())) {
        workers_.cancel(Workers::Probe);
        return readout_->setTag({});
    }
    const bool isRadar = layer_.grid.radar() != nullptr;
    workers_.compute(Workers::Probe,
                     [this, layer = layer_, pixel, isRadar](Context& context, const Workers::Post& post) {
                         post([this, reading = readPixel(layer, {}, pixel, isRadar, context)] {
                             readout_->setTag(reading.tag(width() - inset_->width() - 3 * itemStageMargin, 1));
                             layOut();
                         });
                     });
}

void ItemStage::layOut() {
    const QRect room = rect() - QMargins(1, 1, 1, 1) * itemStageMargin;
    for (TagLabel* label : {title_, notice_, readout_}) label->resize(label->sizeHint().boundedTo(room.size()));
    title_->move(room.topLeft());
    notice_->move(room.left(), title_->geometry().bottom() + 7);
    readout_->move(room.left(), room.bottom() + 1 - readout_->height());
    inset_->move(room.bottomRight() + QPoint(1 - inset_->width(), 1 - inset_->height()));
    inset_->setVisible(!typicalId_.empty() && room.width() > 1.5 * inset_->width() &&
                       room.height() > 2.5 * inset_->height());
}

}  // namespace burstlens::window
