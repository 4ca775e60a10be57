#pragma once

#include <QApplication>
#include <QComboBox>
#include <QMenuBar>
#include <QMimeData>

#include "app/demos/demos.h"
#include "app/demos/tops_demo.h"
#include "app/window/main_window.h"
#include "app/window/picture/layer_view.h"
#include "tests/support/suite.h"
#include "tests/window/dialogs.h"
#include "widgets/plot/plot.h"

namespace burstlens::testing {

/// The real window, with the pointer and the keys.
class Driven : public window::MainWindow {
public:
    explicit Driven(session::WindowRequest request, bool remembers = false)
        : window::MainWindow(onDevice(std::move(request)), remembers) {
        show();
    }

    static session::WindowRequest demo(const char* name) {
        const session::Demo& found = session::findDemo(demos::allDemos(), name);
        return {.demo = &found, .demoParameters = found.defaults};
    }
    /// The TOPS demo at a size.
    static session::WindowRequest demo(int bursts, int samples) {
        session::WindowRequest request = demo("tops");
        request.demoParameters.edit<demos::TopsDemoSettings>([=](demos::TopsDemoSettings& settings) {
            settings.bursts = bursts;
            settings.samples = samples;
        });
        return request;
    }

    /// Twice, because a result can change the layout, and with it the picture's size.
    bool settle() {
        const auto idle = [this] { return QTest::qWaitFor([this] { return workers().isIdle(); }, 120000); };
        return idle() && (QTest::qWait(20), idle());
    }
    template <class Widget>
    Widget& part(const char* name) const {
        const QList<QWidget*> named = findChildren<QWidget*>(name);
        Widget* found = nullptr;
        for (auto at = named.begin(); at != named.end() && found == nullptr; ++at) found = dynamic_cast<Widget*>(*at);
        require(found != nullptr, name);
        return *found;
    }
    RasterView& view() const { return picture().view(); }
    QImage frame() const { return view().picture().image; }
    /// A copy of the present tab's findings. Throws if there are none of that type.
    template <class Findings>
    Findings found() {
        const inspections::Result* result = document().result();
        require(result != nullptr && result->findings<Findings>() != nullptr, "the window has no such findings");
        return *result->findings<Findings>();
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

    /// Chooses an item from the menus, and answers its dialogs.
    void command(const QString& text, std::initializer_list<Answers::Answer> replies = {}) {
        QAction* action = itemIn(*menuBar(), text);
        require(action != nullptr && action->isEnabled(), qPrintable("no such command: " + text));
        const Answers answers(replies);
        action->trigger();
        settle();
        require(answers.allGiven(), "a dialog did not open");
    }

    void press(const char* buttonName) {
        QTest::mouseClick(&part<QAbstractButton>(buttonName), Qt::LeftButton);
        settle();
    }

    static QAction* itemIn(const QWidget& menu, const QString& text) {
        for (QAction* action : menu.actions()) {
            if (action->text().remove('&') == text) return action;
            if (action->menu() == nullptr) continue;
            emit action->menu()->aboutToShow();
            if (QAction* found = itemIn(*action->menu(), text)) return found;
        }
        return nullptr;
    }

private:
    QPoint onView(QPointF point) const { return view().transform().toWidget(point).toPoint(); }

    static session::WindowRequest onDevice(session::WindowRequest request) {
        request.device = device().id();
        return request;
    }
};

}  // namespace burstlens::testing
