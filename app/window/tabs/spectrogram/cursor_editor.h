#pragma once

#include <QObject>
#include <QRectF>
#include <optional>

#include "app/inspections/spectrogram/scene.h"
#include "app/window/tabs/tab.h"
#include "widgets/picture/cursors.h"

namespace burstlens::window {

QRectF placeInScene(const inspections::TimeFrequencyBox& box, const inspections::SpectrogramScene& scene);

/// Ties the cursors on the picture to the spectrogram's settings. Its commands do nothing in another tab.
class CursorEditor : public QObject {
public:
    explicit CursorEditor(const TabParts& parts);

    /// Null unless the spectrogram is in front.
    const inspections::SpectrogramScene* scene() const { return scene_ ? &*scene_ : nullptr; }

    /// Puts the cursors around a box, with the digits that its size needs.
    void select(const inspections::TimeFrequencyBox& box, Qt::Orientations along = Qt::Horizontal | Qt::Vertical);
    void clear();
    void zoomToCursors();

private:
    void follow();
    void selectInScene(const QRectF& place, Qt::Orientations along);
    QString distanceText(Qt::Orientation along, double from, double to) const;

    Document& document_;
    LayerView& picture_;
    Cursors* cursors_;
    std::optional<inspections::SpectrogramScene> scene_;
};

}  // namespace burstlens::window
