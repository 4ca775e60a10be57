#pragma once

#include <QImage>
#include <QPaintEvent>
#include <QWidget>

#include "app/inspections/keypoints/patch.h"

namespace burstlens::window {

/// A keypoint's patch in the picture's colours, as large a square as fits.
class PatchView : public QWidget {
public:
    PatchView(const QString& name, const QString& toolTip);

    void setPatch(const inspections::KeypointPatch& patch);
    void clear();

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QImage image_;
};

}  // namespace burstlens::window
