#pragma once

#include <QPaintEvent>
#include <QTabBar>
#include <QWheelEvent>

namespace burstlens {

/// Tabs as words, with a line under the present one.
class TabStrip : public QTabBar {
public:
    TabStrip();

protected:
    QSize tabSizeHint(int index) const override;
    QSize minimumTabSizeHint(int index) const override { return tabSizeHint(index); }
    void paintEvent(QPaintEvent*) override;
    void leaveEvent(QEvent*) override { update(); }
    void mouseMoveEvent(QMouseEvent*) override { update(); }
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace burstlens
