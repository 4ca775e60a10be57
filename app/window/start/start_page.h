#pragma once

#include <QAction>
#include <QResizeEvent>
#include <QScrollArea>
#include <QShowEvent>
#include <QWidget>

#include "app/window/lessons/lesson_menu.h"
#include "app/window/menus/file_actions.h"
#include "widgets/controls/button.h"

namespace burstlens::window {

/// What an empty window shows: a drop zone over the recent files, and beside them the demos and the lessons.
class StartPage : public QScrollArea {
public:
    StartPage(FileActions& files, LessonMenu& lessons, QAction* checkDelivery, QAction* goBack);

    /// While data is open.
    void showWayBack(bool shown) { back_->setVisible(shown); }

    /// While files are dragged over the window.
    void showDropTarget(bool isOver);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeLeftColumn(QAction* checkDelivery);
    QWidget* makeRightColumn(LessonMenu& lessons);
    void listRecent();

    FileActions& files_;
    Button* back_;
    QWidget* left_ = nullptr;
    QWidget* dropZone_ = nullptr;
    QWidget* recentHeading_ = nullptr;
    QWidget* recent_ = nullptr;
    Button* showAll_ = nullptr;
    bool showsAll_ = false;
};

}  // namespace burstlens::window
