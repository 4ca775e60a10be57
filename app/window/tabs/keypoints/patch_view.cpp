#include "app/window/tabs/keypoints/patch_view.h"

#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>

namespace burstlens::window {
namespace {

/// It is transparent where a channel has no data.
QRgb patchColour(const inspections::KeypointPatch& patch, int at) {
    std::array<int, 3> levels{};
    for (std::size_t channel = 0; channel < levels.size(); ++channel) {
        const float value = patch.channels.at(channel % patch.channels.size()).at(at);
        if (std::isnan(value)) return 0;
        levels.at(channel) = qRound(255 * std::clamp(value, 0.0F, 1.0F));
    }
    return qRgb(levels[0], levels[1], levels[2]);
}

}  // namespace

PatchView::PatchView(const QString& name, const QString& toolTip) {
    setObjectName(name);
    setToolTip(toolTip);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PatchView::setPatch(const inspections::KeypointPatch& patch) {
    constexpr int side = inspections::KeypointPatch::side;
    image_ = QImage(side, side, QImage::Format_ARGB32);
    for (int at = 0; at < side * side; ++at) image_.setPixel(at % side, at / side, patchColour(patch, at));
    update();
}

void PatchView::clear() {
    image_ = {};
    update();
}

void PatchView::paintEvent(QPaintEvent*) {
    const int side = std::min(width(), height());
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRect((width() - side) / 2, (height() - side) / 2, side, side), image_);
}

}  // namespace burstlens::window
