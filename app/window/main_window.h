#pragma once

#include <QMainWindow>

#include "app/session/window_request.h"
#include "app/window/menus/window_parts.h"

class QStackedWidget;
class QTabBar;

namespace burstlens {
class Banner;
}  // namespace burstlens

namespace burstlens::window {

class CloseGuard;
class FileActions;
class Gallery;
class LessonPanel;
class Tab;
class WorkspaceActions;

/// Wires the parts together: datasets on the left, the picture in the middle, parameters on the right, plots below.
class MainWindow : public QMainWindow {
public:
    /// With `remembers` off, no setting is read or written.
    MainWindow(const session::WindowRequest& request, bool remembers);
    ~MainWindow() override;

    Workers& workers() { return workers_; }
    Document& document() { return document_; }
    Pin& pin() { return pin_; }
    LayerView& picture() const { return *picture_; }
    /// Leaves the welcome page or the gallery.
    void showInspecting() { showPage(inspecting_); }
    /// The message that the window shows for the last failure, if any.
    QString failure() const;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    WindowParts parts();
    void makeMenus(const QString& theme);
    void makeCentre();
    void watchExports();
    void makeDocks(QMenu* view, QMenu* tools);
    void present(bool on);
    bool openStored(const QString& path);
    void showPage(QWidget* page);
    void showMarks();
    void makeViewMenu(QMenu* menu, const QString& theme);
    void start(const session::WindowRequest& request);
    void showInspection();
    QString refusalNote() const;
    Tab& tab() const;

    bool remembers_;
    Workers workers_;
    Document document_;
    Pin pin_;
    LayerView* picture_;
    LessonPanel* lesson_;
    Gallery* gallery_ = nullptr;
    WorkspaceActions* workspaces_ = nullptr;
    FileActions* files_ = nullptr;
    CloseGuard* closeGuard_ = nullptr;
    Banner* failure_;
    Banner* unwritten_ = nullptr;  ///< Names exports that failed or were cancelled.
    Banner* closing_ = nullptr;    ///< Says that the window closes once its exports are written.
    Banner* refusal_;
    QTabBar* tabBar_;
    QStackedWidget* pages_;
    QStackedWidget* plots_;
    QWidget* inspecting_ = nullptr;
    QList<QDockWidget*> docksAway_;  ///< While the gallery is shown.
    QFont usualFont_;
};

}  // namespace burstlens::window
