#pragma once

#include <QMainWindow>

#include "app/inspections/window_request.h"
#include "app/window/document.h"

class QStackedWidget;
class QTabBar;

namespace burstlens {

class Banner;
class FileActions;
class LayerView;
class Tab;

/// Wires the parts together: datasets on the left, the picture in the middle, parameters on the right, plots below.
class MainWindow : public QMainWindow {
public:
    /// With `remembers` off, no setting is read or written.
    MainWindow(const WindowRequest& request, bool remembers);
    ~MainWindow() override;

    Workers& workers() { return workers_; }
    Document& document() { return document_; }
    LayerView& picture() const { return *picture_; }
    /// The message that the window shows for the last failure, if any.
    QString failure() const;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void makeCentre();
    void makeDocks(QMenu* menu);
    void makeViewMenu(QMenu* menu, const QString& theme);
    void start(const WindowRequest& request);
    void showInspection();
    Tab& tab() const;

    bool remembers_;
    Workers workers_;
    Document document_;
    LayerView* picture_;
    FileActions* files_ = nullptr;
    Banner* failure_;
    Banner* refusal_;
    QTabBar* tabBar_;
    QStackedWidget* pages_;
    QStackedWidget* plots_;
};

}  // namespace burstlens
