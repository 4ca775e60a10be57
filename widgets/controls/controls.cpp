#include "widgets/controls/controls.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QModelIndex>
#include <QPaintEvent>
#include <QSizePolicy>
#include <QStyle>
#include <QStyleOptionComboBox>
#include <QStyleOptionViewItem>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QWheelEvent>
#include <QtMath>
#include <algorithm>

#include "widgets/controls/button.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {
namespace {

class List : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { hasFocus() ? QComboBox::wheelEvent(event) : event->ignore(); }

    /// Qt would close the open list, and then hand Esc on to the window as well.
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
            return QComboBox::eventFilter(watched, event);
        event->accept();
        hidePopup();
        return true;
    }

    void showPopup() override {
        view()->installEventFilter(this);
        view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
        QComboBox::showPopup();
    }

    /// Qt would cut a long text off in the middle of a letter.
    void paintEvent(QPaintEvent*) override {
        QStylePainter painter(this);
        QStyleOptionComboBox option;
        initStyleOption(&option);
        option.state.setFlag(QStyle::State_MouseOver, isUnderPointer(*this));
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        QRect room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
        if (const QString icon = property("icon").toString(); !icon.isEmpty()) {
            drawIcon(painter, QRect(room.topLeft(), QSize(18, room.height())), icon, 17, colours().dim);
            room.setLeft(room.left() + 22);
        }
        drawLine(painter, room.adjusted(2, 0, 0, 0), currentText(), font(),
                 isEnabled() ? colours().text : colours().edge,
                 property("quiet").toBool() ? Qt::AlignRight : Qt::AlignLeft);
    }
};

class RoomyItems : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(8, 10);
    }
};

}  // namespace

QComboBox* makeList(const QString& name, const QString& label) {
    auto* box = new List;
    box->setObjectName(name);
    box->setAccessibleName(label);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setItemDelegate(new RoomyItems(box));
    box->setMaxVisibleItems(16);
    return box;
}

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
    if (stretched >= widgets.size()) layout->addStretch(1);
    return holder;
}

QWidget* labelledRow(const QString& label, QWidget* control, int labelWidth) {
    auto* name = new QLabel(label);
    name->setTextFormat(Qt::PlainText);
    name->setMinimumWidth(std::max(labelWidth, qCeil(widthOf(label, name->font()))));
    name->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Preferred);
    return lineUp(Qt::Horizontal, {name, control}, 1, 8);
}

}  // namespace burstlens
