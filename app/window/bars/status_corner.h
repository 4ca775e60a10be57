#pragma once

#include <QEvent>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QTimer>
#include <QWidget>

#include "app/window/menus/window_parts.h"
#include "widgets/controls/button.h"

namespace burstlens::window {

/// The right corner of the menu bar: the data's name and the device. Long work puts its progress and Cancel in the
/// device's place, and a short message takes the name's for a moment.
class StatusCorner : public QWidget {
public:
    explicit StatusCorner(const WindowParts& parts);

    /// While another page is in front, its title stands in for the data's name.
    void showName(bool shown, const QString& otherwise);
    /// It goes before the name.
    void addButton(QWidget* button);

    QString deviceText() const { return device_; }
    /// The message, the exports that are running, or else the name.
    QString text() const;

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override { layOut(); }
    bool event(QEvent* event) override;

private:
    void say(const QString& message);
    void showBusy();
    void showProgress(bool shown);
    void layOut();

    WindowParts parts_;
    Button* cancel_;
    QWidget* button_ = nullptr;
    QString device_;
    QString whyThisDevice_;
    QString message_;
    QString pageTitle_;
    QString activity_;
    double fraction_ = 0;
    bool showsName_ = false;
    QTimer patience_;
    QTimer messageEnd_;
};

}  // namespace burstlens::window
