#pragma once

#include "app/window/document.h"
#include "app/window/picture/map_parts.h"

namespace burstlens::window {

class LayerView;

/// What the stage has only as a map: the graticule, the bursts to choose, the vector files, and the place that the user
/// went to.
class MapView : public QObject {
    Q_OBJECT

public:
    MapView(Document& document, Workers& workers, LayerView& picture);

    const std::vector<std::string>& overlayFiles() const { return files_; }
    /// Files that cannot be read are reported, and the ones before stay.
    void setOverlayFiles(const std::vector<std::string>& paths);

    /// Brings a place to the middle, and marks it. One that lies outside is reported.
    void goTo(const GivenPlace& place);
    void forgetPlace();

    /// Opens only the bursts under a point or a rectangle of the map.
    void chooseBursts(const QRectF& place);
    /// Adds the burst under a point, unless it is open. False if there is none to add.
    bool addBurst(QPointF point);
    void openAllBursts();

    /// Annotations in the layer's pixels, as the stage shows them, with the overlays and the marked place.
    Annotations complete(const Annotations& annotations) const;

signals:
    /// What `complete` adds has changed.
    void changed();

private:
    void draw();
    void readFiles(const std::vector<std::string>& paths);
    void widen(std::map<std::string, insar::BurstSpan>& bursts, const QRectF& place) const;
    void open(const std::map<std::string, insar::BurstSpan>& bursts);

    Document& document_;
    Workers& workers_;
    LayerView& picture_;
    std::vector<std::string> files_;
    std::shared_ptr<const Overlays> overlays_;
    std::optional<GeoPoint> marked_;
};

}  // namespace burstlens::window
