#pragma once

#include <QAction>
#include <QCheckBox>
#include <QColor>
#include <QPaintEvent>
#include <QToolButton>
#include <QWidget>
#include <functional>

namespace burstlens {

/// A button with an icon, a text or both. One with a menu opens it at once.
class Button : public QToolButton {
public:
    enum class Look { Plain, Primary, Quiet, Link };

    struct Face {
        QString text;
        QString icon;
        Look look = Look::Plain;
        bool hidesText = false;  ///< The text is then the tooltip, and the name for screen readers.
    };

    Button(const QString& name, Face face, const std::function<void()>& act = nullptr);
    /// It triggers the action, and follows its state. Its tooltip names the action's key.
    Button(const QString& name, Face face, QAction* action);

    void setFace(Face face);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent*) override;

private:
    double contentWidth() const;
    QColor background() const;

    Face face_;
};

/// A check box as a switch, with its label on the left.
class Switch : public QCheckBox {
public:
    explicit Switch(const QString& label);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool hitButton(const QPoint& point) const override { return rect().contains(point); }
    void paintEvent(QPaintEvent*) override;
};

/// Qt's own `underMouse` stays true after a menu or a dialog has taken the pointer away.
bool isUnderPointer(const QWidget& widget);

/// Whether a control has the focus, and got it by a key. A click shows no ring.
bool hasKeyboardFocus(const QWidget& widget);

}  // namespace burstlens
