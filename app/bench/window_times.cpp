#include "app/bench/window_times.h"

#include <QApplication>
#include <QDoubleSpinBox>
#include <QFile>
#include <QProcess>
#include <QTimer>

#include "app/window/application.h"
#include "app/window/main_window.h"
#include "app/window/qt_text.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens::bench {
namespace {

using Clock = std::chrono::steady_clock;

class Watch : public QObject {
public:
    explicit Watch(window::MainWindow& window) : window_(window) {
        window.picture().view().installEventFilter(this);
        heartbeat_.setTimerType(Qt::PreciseTimer);
        connect(&heartbeat_, &QTimer::timeout, this, [this] {
            longestStall = std::max(longestStall, millisecondsSince(std::exchange(beat_, Clock::now())));
        });
        heartbeat_.start(1);
        connect(&window.picture(), &window::LayerView::frameShown, this,
                [this] { exact_ = window_.picture().view().picture().image.cacheKey(); });
    }

    double longestStall = 0;

    void until(const std::function<bool()>& done) const {
        while (!done()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            if (!window_.failure().isEmpty()) throw Error(window_.failure().toStdString());
        }
    }
    void untilNewPicture() const {
        until([this, last = painted_] { return painted_ != last; });
    }
    void untilExactPicture() const {
        until([this] { return painted_ == exact_; });
    }

    double centre() const {
        const QImage& image = window_.picture().view().picture().image;
        const Palette& palette = paletteOf(window_.picture().shownLayer().colourMap);
        return static_cast<double>(std::find(palette.begin(), palette.end(), image.pixel(image.rect().center())) -
                                   palette.begin()) /
               255;
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::Paint) painted_ = window_.picture().view().picture().image.cacheKey();
        return false;
    }

private:
    window::MainWindow& window_;
    QTimer heartbeat_;
    Clock::time_point beat_ = Clock::now();
    qint64 painted_ = 0;
    qint64 exact_ = -1;
};

}  // namespace

WindowTimes timeWindow(const session::WindowRequest& request, const std::vector<int>& widths) {
    const auto application = window::startQt(!window::hasDisplay());
    const auto opened = Clock::now();
    window::MainWindow window({.device = request.device}, false);
    window.show();
    Watch watch(window);
    // The window grows around the picture before the data comes.
    window.showInspecting();
    const RasterView& view = window.picture().view();
    for (int round = 0; round < 3; ++round) {
        QCoreApplication::processEvents();
        window.resize(window.size() + QSize(1920, 1080) - view.size());
    }
    window.document().open(request.paths, request.selection);
    watch.untilNewPicture();
    WindowTimes times{.firstView = millisecondsSince(opened),
                      .centres = {watch.centre()},
                      .platform = QGuiApplication::platformName().toStdString()};
    if (widths.empty()) return times;
    watch.until([&] { return window.workers().isIdle(); });
    watch.untilExactPicture();
    if (view.size() != QSize(1920, 1080))
        throw Error("the screen has no room for a picture of 1920x1080. Run without DISPLAY");
    watch.longestStall = 0;
    for (const int width : widths) {
        const auto start = Clock::now();
        window.findChild<QDoubleSpinBox*>("window-samples")->setValue(width);
        watch.untilNewPicture();
        times.firstFrames.push_back(millisecondsSince(start));
        watch.untilExactPicture();
        times.exactFrames.push_back(millisecondsSince(start));
        times.centres.push_back(watch.centre());
    }
    times.longestStall = watch.longestStall;
    return times;
}

std::string runProgram(const std::vector<std::string>& arguments) {
    QStringList words;
    for (const std::string& argument : arguments) words << window::toQt(argument);
    QProcess process;
    process.start(QFile::symLinkTarget("/proc/self/exe"), words);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw Error(arguments.at(0) + " failed: " + process.readAllStandardError().toStdString());
    return process.readAllStandardOutput().toStdString();
}

}  // namespace burstlens::bench
