#pragma once

#include <QApplication>
#include <QTimer>

#include "app/window/main_window.h"

namespace burstlens::bench {

/// The real window with a picture of 1920 × 1080, and the means to wait until Qt has painted. Every wait throws Error
/// if the window shows a failure.
class TimedWindow : public QObject {
public:
    /// Opens the request's data in its tab, and returns once a first picture of it is on screen.
    explicit TimedWindow(const session::WindowRequest& request);

    window::MainWindow& window() { return window_; }
    RasterView& view() const { return window_.picture().view(); }
    /// Qt's platform, such as "offscreen" or "xcb".
    static std::string platform() { return QGuiApplication::platformName().toStdString(); }
    double firstViewMilliseconds() const { return firstViewMilliseconds_; }

    /// The waits below are for what is painted after this call.
    void startMove();
    void awaitPaint() const;
    /// Waits for any picture of the new settings, which may be provisional or only a part.
    void awaitNewPicture() const;
    void awaitExactPicture() const;
    /// Waits for the result of the present settings, and for the marks that are drawn from it.
    void awaitMarks();
    /// Returns early if a provisional result comes on screen first.
    void awaitFirstResult();
    /// Waits until no work is left.
    void settle();

    /// The longest time for which the GUI thread was busy since the last call.
    double takeLongestStall() { return std::exchange(longestStall_, 0); }
    /// The place of the picture's middle pixel on its colour scale, from 0 to 1.
    double centreOnScale() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    static constexpr QSize pictureSize{1920, 1080};

    void growAroundPicture();
    bool keepsPicture() const;
    bool hasPaintedMarks();
    void await(const std::function<bool()>& isDone) const;

    std::unique_ptr<QApplication> application_;
    std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
    window::MainWindow window_;
    QTimer heartbeat_;
    std::chrono::steady_clock::time_point lastBeat_ = opened_;
    double longestStall_ = 0;
    double firstViewMilliseconds_ = 0;
    std::uint64_t resultsBeforeMove_ = 0;
    bool showsProvisionalResult_ = false;
    bool hasPainted_ = false;
    bool hasNewPicture_ = false;
    bool hasExactPicture_ = false;
    bool hasPaintedNewPicture_ = false;
    bool hasPaintedExactPicture_ = false;
    qint64 paintedPicture_ = 0;
    qint64 paintedMarks_ = 0;
};

}  // namespace burstlens::bench
