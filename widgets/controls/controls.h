#pragma once

#include <QAction>
#include <QKeySequence>
#include <QVariant>
#include <QWidget>
#include <functional>

class QComboBox;
class QMenu;

namespace burstlens {

/// @file
/// Short forms for Qt's own controls.

/// A list that asks for little width, and that the wheel passes over unless it has the focus.
QComboBox* makeList(const QString& name, const QString& label);

/// Each item is a text and its data. A box that has these already is left open if it is.
void setItems(QComboBox& box, const QList<std::pair<QString, QVariant>>& items, const QVariant& chosen);

/// The function gets whether the action is checked.
QAction* addCommand(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void(bool)>& act);
QAction* addCommand(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& act);

/// Without margins. The widget at `stretched` takes the room that is left.
QWidget* lineUp(Qt::Orientation orientation, const QList<QWidget*>& widgets, qsizetype stretched, int spacing = 0);

/// A label of at least some width, and a control that fills the rest.
QWidget* labelledRow(const QString& label, QWidget* control, int labelWidth = 112);

}  // namespace burstlens
