#include "app/bench/timed_window.h"

#include "app/window/application.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens::bench {

TimedWindow::TimedWindow(const session::WindowRequest& request)
    : application_(window::startQt(!window::hasDisplay())), window_({.device = request.device}, false) {
    view().installEventFilter(this);
    heartbeat_.setTimerType(Qt::PreciseTimer);
    connect(&heartbeat_, &QTimer::timeout, this, [this] {
        const auto before = std::exchange(lastBeat_, std::chrono::steady_clock::now());
        longestStall_ = std::max(longestStall_, millisecondsSince(before));
    });
    heartbeat_.start(1);
    connect(&window_.picture(), &window::LayerView::frameShown, this, [this] { hasExactPicture_ = true; });
    connect(&window_.picture(), &window::LayerView::shownChanged, this,
            [this] { hasNewPicture_ = window_.picture().shownLayer().colour.raster != nullptr; });
    connect(&window_.document(), &window::Document::resultToShow, this, [this] {
        const window::Document& shown = window_.document();
        showsProvisionalResult_ = !shown.resultIsCurrent() && shown.resultCount() != resultsBeforeMove_;
    });
    window_.show();
    window_.showInspecting();
    growAroundPicture();
    window::Document& document = window_.document();
    const bool keepsTab = request.inspection != nullptr;
    if (keepsTab) document.setInspection(*request.inspection);
    if (request.demo != nullptr) {
        document.openDemo(*request.demo, request.demo->forWindow());
    } else {
        document.open(request.paths, request.selection, keepsTab);
    }
    awaitNewPicture();
    firstViewMilliseconds_ = millisecondsSince(opened_);
}

void TimedWindow::growAroundPicture() {
    // A new size may fold or unfold the parts around the picture.
    for (int round = 0; round < 3; ++round) {
        QCoreApplication::processEvents();
        window_.resize(window_.size() + pictureSize - view().size());
    }
}

void TimedWindow::await(const std::function<bool()>& isDone) const {
    while (!isDone()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        if (!window_.failure().isEmpty()) throw Error(window_.failure().toStdString());
    }
}

void TimedWindow::startMove() {
    resultsBeforeMove_ = window_.document().resultCount();
    showsProvisionalResult_ = false;
    hasPainted_ = hasNewPicture_ = hasExactPicture_ = hasPaintedNewPicture_ = hasPaintedExactPicture_ = false;
}

void TimedWindow::awaitPaint() const {
    await([this] { return hasPainted_; });
}

void TimedWindow::awaitNewPicture() const {
    await([this] { return hasNewPicture_ && (hasPaintedNewPicture_ || keepsPicture()); });
}

void TimedWindow::awaitExactPicture() const {
    await([this] { return hasExactPicture_ && (hasPaintedExactPicture_ || keepsPicture()); });
}

/// An exact frame that is like the one on screen is not painted again.
bool TimedWindow::keepsPicture() const {
    return hasExactPicture_ && paintedPicture_ == view().picture().image.cacheKey();
}

bool TimedWindow::hasPaintedMarks() {
    return window_.document().resultIsCurrent() && !window_.workers().isBusy(window::Workers::Drawing) &&
           paintedMarks_ == view().overlay().image.cacheKey();
}

void TimedWindow::awaitMarks() {
    await([this] { return hasPaintedMarks(); });
}

void TimedWindow::awaitFirstResult() {
    await([this] { return showsProvisionalResult_ || hasPaintedMarks(); });
    if (showsProvisionalResult_) QCoreApplication::processEvents();
}

void TimedWindow::settle() {
    const auto isIdle = [this] { return window_.workers().isIdle(); };
    await(isIdle);
    growAroundPicture();
    await(isIdle);
    QCoreApplication::processEvents();
    if (view().size() != pictureSize)
        throw Error("the screen has no room for a picture of 1920x1080. Run without DISPLAY");
}

double TimedWindow::centreOnScale() const {
    const QImage& image = view().picture().image;
    const Palette& palette = paletteOf(window_.picture().shownLayer().colourMap);
    return static_cast<double>(std::ranges::find(palette, image.pixel(image.rect().center())) - palette.begin()) / 255;
}

bool TimedWindow::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Paint) {
        hasPainted_ = true;
        paintedPicture_ = view().picture().image.cacheKey();
        hasPaintedNewPicture_ = hasNewPicture_;
        hasPaintedExactPicture_ = hasExactPicture_;
        paintedMarks_ = view().overlay().image.cacheKey();
    }
    return false;
}

}  // namespace burstlens::bench
