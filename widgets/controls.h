#pragma once

#include <QAbstractButton>
#include <QAction>
#include <QVariant>
#include <functional>

class QComboBox;
class QMenu;

/// Short forms for Qt's own controls.
namespace burstlens {

/// Each item is a text and its data. A box that has these already is left open if it is.
void setItems(QComboBox& box, const QList<std::pair<QString, QVariant>>& items, const QVariant& chosen);

QAbstractButton* makeButton(const QString& name, const QString& text, const std::function<void()>& act);
/// The function gets whether the action is checked.
QAction* addCommand(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void(bool)>& act);
QAction* addCommand(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& act);

/// Without margins. The widget at `stretched` takes the room that is left.
QWidget* lineUp(Qt::Orientation orientation, const QList<QWidget*>& widgets, qsizetype stretched, int spacing = 0);

}  // namespace burstlens
