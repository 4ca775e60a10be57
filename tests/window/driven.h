#pragma once

#include <QApplication>
#include <QComboBox>
#include <QMenuBar>
#include <QMimeData>

#include "app/demos/demos.h"
#include "app/demos/tops_demo.h"
#include "app/window/lessons/lesson_files.h"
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
    /// The radar demo at a size.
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
    /// Of several with one name, it is the one that is shown.
    template <class Part>
    Part& part(const char* name) const {
        Part* found = nullptr;
        for (QObject* named : findChildren<QObject*>(name)) {
            auto* candidate = dynamic_cast<Part*>(named);
            const auto* widget = qobject_cast<QWidget*>(named);
            if (candidate != nullptr && (found == nullptr || (widget != nullptr && widget->isVisible())))
                found = candidate;
        }
        require(found != nullptr, name);
        return *found;
    }

    QStringList notices() const { return workbench().stage().notices(); }
    const Answer& answer() const { return part<ResultCard>("answer").answer(); }

    /// The keys then reach the window's shortcuts.
    void pressKey(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        activateWindow();
        require(QTest::qWaitForWindowActive(this), "the window does not get the keys");
        QTest::keyClick(focusWidget() != nullptr ? focusWidget() : this, key, modifiers);
        settle();
    }

    /// Starts a built-in lesson, by its number.
    void startLesson(int number) {
        press(qPrintable("lesson-" + QFileInfo(window::builtInLessons().at(number - 1)).completeBaseName()));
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
        dragAcross(*plot.findChild<QWidget*>(), {plot.pixelOf(from), 60}, {plot.pixelOf(to), 60});
    }

    void dragAcross(QWidget& widget, QPoint from, QPoint to) {
        QTest::mousePress(&widget, Qt::LeftButton, {}, from);
        QTest::mouseMove(&widget, to);
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
        settle();
    }

    void hover(QWidget& widget, QPointF point) {
        QMouseEvent move(QEvent::MouseMove, point, widget.mapToGlobal(point), Qt::NoButton, Qt::NoButton, {});
        QApplication::sendEvent(&widget, &move);
        settle();
    }

    /// These take points of the scene.
    QRgb colourAt(QPointF point) const { return frame().pixel(onView(point)); }
    void click(QPointF point) {
        QTest::mouseClick(&view(), Qt::LeftButton, {}, onView(point));
        settle();
    }
    void drag(QPointF from, QPointF to) { dragAcross(view(), onView(from), onView(to)); }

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
