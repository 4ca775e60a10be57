#pragma once

#include <QAction>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDragLeaveEvent>
#include <QDropEvent>
#include <QMainWindow>
#include <QMenu>
#include <QUndoGroup>
#include <QWidget>
#include <optional>

#include "app/session/window_request.h"
#include "app/window/bars/status_corner.h"
#include "app/window/close_guard.h"
#include "app/window/document.h"
#include "app/window/gallery/gallery.h"
#include "app/window/lessons/lesson_menu.h"
#include "app/window/lessons/lesson_player.h"
#include "app/window/menus/clipboard_actions.h"
#include "app/window/menus/export_actions.h"
#include "app/window/menus/file_actions.h"
#include "app/window/menus/window_parts.h"
#include "app/window/menus/workspace_actions.h"
#include "app/window/picture/layer_view.h"
#include "app/window/pin.h"
#include "app/window/preferences.h"
#include "app/window/presentation.h"
#include "app/window/start/start_page.h"
#include "app/window/workbench.h"
#include "app/window/workers.h"
#include "widgets/controls/labels.h"

class QStackedWidget;

namespace burstlens::window {

/// Holds the menus and three pages: the start page, the workbench and the gallery.
class MainWindow : public QMainWindow {
public:
    /// With `remembers` off, no setting is read or written.
    MainWindow(const session::WindowRequest& request, bool remembers);
    ~MainWindow() override;

    Workers& workers() { return workers_; }
    Document& document() { return document_; }
    Pin& pin() { return pin_; }
    LayerView& picture() { return picture_; }
    const LayerView& picture() const { return picture_; }
    Workbench& workbench() const { return *workbench_; }

    /// Gives it the size that was asked for or the last one used, within what the screen has.
    void fitScreen(const std::optional<Size>& asked);

    /// Leaves the start page or the gallery.
    void showInspecting() { showPage(workbench_); }

    /// The message that the window shows for the last failure, if any.
    QString failure() const { return failure_->text(); }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent*) override { start_->showDropTarget(false); }
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    WindowParts parts();
    void makeCentre();
    void makeMenus(const QString& theme);
    void fillFileMenu(QMenu* menu);
    /// Returns the action that checks a delivery.
    QAction* fillToolsMenu(QMenu* menu);
    void makePictureMenu(const ClipboardActions& clipboard);
    void escape();

    void open(const session::WindowRequest& request);
    void showOnMap(const std::vector<std::string>& overlays);
    bool openStored(const QString& path, int step = 0);
    void showPage(QWidget* page);
    QString manualPage() const;

    Preferences preferences_;
    Workers workers_;
    Document document_;
    Pin pin_;
    LayerView picture_;
    LessonPlayer lessons_;

    QUndoGroup histories_;  ///< The document's, and the gallery's while that is in front.
    QUndoStack* edits_ = nullptr;
    QStackedWidget* pages_;
    Banner* failure_;
    Workbench* workbench_ = nullptr;
    Gallery* gallery_ = nullptr;
    StartPage* start_ = nullptr;
    StatusCorner* corner_ = nullptr;
    Presentation* presentation_ = nullptr;
    LessonMenu* lessonMenu_ = nullptr;
    WorkspaceActions* workspaces_ = nullptr;
    FileActions* files_ = nullptr;
    ExportActions* exports_ = nullptr;
    CloseGuard* closeGuard_ = nullptr;
    QAction* startAction_ = nullptr;
};

}  // namespace burstlens::window
