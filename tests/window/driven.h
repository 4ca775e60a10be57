#pragma once

#include <QApplication>
#include <QComboBox>
#include <QMimeData>

#include "app/demos/tops_demo.h"
#include "app/window/main_window.h"
#include "app/window/picture/layer_view.h"
#include "tests/support/suite.h"
#include "widgets/plot.h"

namespace burstlens::testing {

/// The real window, with the pointer and the keys.
class Driven : public MainWindow {
public:
    explicit Driven(WindowRequest request) : MainWindow(onDevice(std::move(request)), false) { show(); }

    static WindowRequest demo(double bursts, double samples) {
        WindowRequest request{.demo = topsDemoParameters()};
        request.demo->set("bursts", bursts);
        request.demo->set("samples", samples);
        return request;
    }

    /// Twice, because a result can change the layout, and with it the picture's size.
    bool settle() {
        const auto idle = [this] { return QTest::qWaitFor([this] { return workers().isIdle(); }, 120000); };
        return idle() && (QTest::qWait(20), idle());
    }
    template <class Widget>
    Widget& part(const char* name) const {
        auto* found = findChild<Widget*>(name);
        require(found != nullptr, name);
        return *found;
    }
    RasterView& view() const { return picture().view(); }
    QImage frame() const { return view().picture().image; }
    double mark(const char* name) {
        return document().result() != nullptr ? document().result()->marks.at(name) : qQNaN();
    }

    void dropFiles(const QStringList& paths) {
        QMimeData files;
        QList<QUrl> urls;
        for (const QString& path : paths) urls << QUrl::fromLocalFile(path);
        files.setUrls(urls);
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(this, &enter);
        QApplication::sendEvent(this, &drop);
        settle();
    }

    void dragThreshold(const char* plotName, double from, double to) {
        const auto& plot = part<Plot>(plotName);
        QWidget* canvas = plot.findChild<QWidget*>();
        QTest::mousePress(canvas, Qt::LeftButton, {}, {plot.pixelOf(from), 60});
        QTest::mouseMove(canvas, {plot.pixelOf(to), 60});
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, {plot.pixelOf(to), 60});
        settle();
    }

    /// These take points of the scene.
    QRgb colourAt(QPointF point) const { return frame().pixel(onView(point)); }
    void click(QPointF point) {
        QTest::mouseClick(&view(), Qt::LeftButton, {}, onView(point));
        settle();
    }
    void drag(QPointF from, QPointF to) {
        QTest::mousePress(&view(), Qt::LeftButton, {}, onView(from));
        QTest::mouseMove(&view(), onView(to));
        QTest::mouseRelease(&view(), Qt::LeftButton, {}, onView(to));
        settle();
    }

    void choose(const char* boxName, const QString& text) {
        auto& box = part<QComboBox>(boxName);
        require(box.findText(text) >= 0, "the box has no such item");
        box.setCurrentText(text);
        emit box.activated(box.currentIndex());
        emit box.textActivated(text);
        settle();
    }

private:
    QPoint onView(QPointF point) const { return view().transform().toWidget(point).toPoint(); }

    static WindowRequest onDevice(WindowRequest request) {
        request.device = device().id();
        return request;
    }
};

}  // namespace burstlens::testing
