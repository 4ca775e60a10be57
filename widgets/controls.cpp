#include "widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>

namespace burstlens {

void setItems(QComboBox& box, const QList<std::pair<QString, QVariant>>& items, const QVariant& chosen) {
    bool same = box.count() == items.size();
    for (int index = 0; same && index < box.count(); ++index)
        same = items[index] == std::pair(box.itemText(index), box.itemData(index));
    if (!same) {
        box.clear();
        for (const auto& [text, data] : items) box.addItem(text, data);
    }
    box.setCurrentIndex(box.findData(chosen));
}

QAbstractButton* makeButton(const QString& name, const QString& text, const std::function<void()>& act) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    QObject::connect(button, &QToolButton::clicked, button, act);
    return button;
}

QAction* addCommand(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void(bool)>& act) {
    QAction* action = menu->addAction(text);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, menu, act);
    return action;
}

QAction* addCommand(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& act) {
    return addCommand(menu, text, keys, [act](bool) { act(); });
}

QWidget* lineUp(Qt::Orientation orientation, const QList<QWidget*>& widgets, qsizetype stretched, int spacing) {
    auto* holder = new QWidget;
    auto* layout =
        new QBoxLayout(orientation == Qt::Horizontal ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, holder);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (qsizetype index = 0; index < widgets.size(); ++index)
        layout->addWidget(widgets[index], index == stretched ? 1 : 0);
    if (stretched >= widgets.size()) layout->addStretch();
    return holder;
}

}  // namespace burstlens
