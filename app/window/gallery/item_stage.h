#pragma once

#include <QWidget>

#include "app/window/gallery/gallery_model.h"
#include "app/window/workers.h"
#include "widgets/look/tag.h"
#include "widgets/picture/raster_view.h"

namespace burstlens::window {

class DetailInset;

/// One item at full detail, read from its own files, with a piece of it beside a piece of a typical item.
class ItemStage : public QWidget {
public:
    ItemStage(const GalleryModel& model, Workers& workers);

    /// Null for none. `position` is its place in the list, in words.
    void showItem(const qa::QaItem* item, const QString& position);
    /// The measure that the inset is about, or none for no inset.
    void compareBy(const std::optional<qa::Spread>& spread);
    RasterView& view() const { return *view_; }

protected:
    void resizeEvent(QResizeEvent*) override { layOut(); }

private:
    using LayerSource = std::function<Layer(Context&)>;

    LayerSource sourceOf(const qa::QaItem& item) const;
    void load(const qa::QaItem& item);
    void showNotice(const QString& text);
    void requestFrame();
    void requestDetails();
    void probe(QPoint pixel);
    void layOut();

    const GalleryModel& model_;
    Workers& workers_;
    RasterView* view_;
    TagLabel* title_;
    TagLabel* notice_;
    TagLabel* readout_;
    DetailInset* inset_;
    std::string id_;
    std::string typicalId_;  ///< Empty without an inset.
    Layer layer_;            ///< It has no raster until the item has opened.
    QPointF detailCentre_;
};

}  // namespace burstlens::window
