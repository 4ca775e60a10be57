#include "widgets/picture/band_painting.h"

#include <QImage>
#include <QPaintEngine>
#include <QRegion>
#include <QSemaphore>
#include <QThreadPool>
#include <algorithm>
#include <atomic>
#include <memory>

namespace burstlens {
namespace {

/// Fewer pixels are painted before another thread has woken.
constexpr int fewestBandPixels = 1 << 17;
constexpr int mostBands = 8;

/// The calling thread takes bands too, so it never waits for a helper that has not started.
void shareOut(int bands, const std::function<void(int)>& paintBand) {
    struct Progress {
        std::atomic<int> taken = 0;
        QSemaphore done;
    };
    const auto progress = std::make_shared<Progress>();
    const auto work = [progress, bands, &paintBand] {
        for (int band = progress->taken++; band < bands; band = progress->taken++) {
            paintBand(band);
            progress->done.release();
        }
    };
    QThreadPool& pool = *QThreadPool::globalInstance();
    for (int helper = 1; helper < std::min(bands, pool.maxThreadCount()); ++helper) pool.tryStart(work);
    work();
    progress->done.acquire(bands);
}

}  // namespace

void paintInBands(QPainter& painter, const std::function<void(QPainter&)>& paint) {
    const QPaintEngine& engine = *painter.paintEngine();
    auto* target = dynamic_cast<QImage*>(engine.paintDevice());
    const QRegion wanted = engine.systemClip();
    const QRect box = wanted.boundingRect();
    const int bands = std::min(box.width() * box.height() / fewestBandPixels, mostBands);
    if (target == nullptr || bands < 2) return paint(painter);

    uchar* pixels = target->bits();
    const QTransform toTarget = painter.deviceTransform();
    const int lines = box.height() / bands + 1;
    shareOut(bands, [&](int band) {
        // An image takes one painter at a time, so each band has its own over the same pixels.
        QImage image(pixels, target->width(), target->height(), target->bytesPerLine(), target->format());
        QPainter own(&image);
        own.setClipRegion(wanted & QRect(box.left(), box.top() + band * lines, box.width(), lines));
        own.setTransform(toTarget);
        paint(own);
    });
}

}  // namespace burstlens
