#pragma once

#include <QEvent>
#include <QObject>
#include <QPointF>

class QKeyEvent;

namespace burstlens {

class RasterView;

/// Moves a view: the wheel zooms at the pointer, a drag or the arrow keys pan, and plus and minus zoom.
class PanZoom : public QObject {
public:
    explicit PanZoom(RasterView* view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeKey(const QKeyEvent& key);

    RasterView* view_;
    QPointF last_;
    double travel_ = qInf();  ///< Since the button went down.
};

}  // namespace burstlens
