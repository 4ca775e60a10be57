#include "widgets/look/flat_style.h"

#include <QApplication>
#include <QCheckBox>
#include <QColor>
#include <QPalette>
#include <QStyle>
#include <QStyleOptionButton>
#include <QStyleOptionFrame>
#include <QStyleOptionHeader>
#include <QStyleOptionMenuItem>
#include <QStyleOptionSlider>
#include <algorithm>

#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {
namespace {

constexpr int controlHeight = 28;
constexpr int chevronWidth = 24;

bool isQuiet(const QWidget* widget) { return widget != nullptr && widget->property("quiet").toBool(); }

bool showsFocus(const QStyleOption& option) {
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isDefaultButton(const QStyleOption* option) {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    return button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton) &&
           option->state.testFlag(QStyle::State_Enabled);
}

void drawField(QPainter& painter, const QStyleOption& option, bool isQuiet) {
    const bool isHovered = option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
    if (isHovered || !isQuiet)
        fillRounded(painter, option.rect, controlRadius, isHovered ? colours().line : colours().field);
    if (showsFocus(option)) drawFocusRing(painter, option.rect);
}

/// A scroll bar has no arrows, so its handle runs over all of it.
QRect scrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part) {
    const bool isUpright = bar.orientation == Qt::Vertical;
    const int length = isUpright ? bar.rect.height() : bar.rect.width();
    const double share = bar.pageStep / std::max(1.0, 1.0 * bar.maximum - bar.minimum + bar.pageStep);
    const int handle = std::min(length, std::max(controlHeight, qRound(share * length)));
    const int start = QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, length - handle);
    const auto span = [&](int from, int to) {
        return isUpright ? QRect(0, from, bar.rect.width(), to - from) : QRect(from, 0, to - from, bar.rect.height());
    };
    switch (part) {
        case QStyle::SC_ScrollBarGroove: return span(0, length);
        case QStyle::SC_ScrollBarSlider: return span(start, start + handle);
        case QStyle::SC_ScrollBarSubPage: return span(0, start);
        case QStyle::SC_ScrollBarAddPage: return span(start + handle, length);
        default: return {};
    }
}

}  // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    if (element == PE_PanelButtonCommand && isDefaultButton(option)) {
        fillRounded(*painter, option->rect, controlRadius, colours().accent);
    } else if (element == PE_PanelButtonCommand || element == PE_PanelButtonTool) {
        drawField(*painter, *option, false);
    } else if (element == PE_PanelMenu || element == PE_FrameMenu) {
        fillRounded(*painter, option->rect, 0, element == PE_PanelMenu ? colours().card : QColor(Qt::transparent),
                    colours().edge);
    } else if (element == PE_PanelLineEdit) {
        // The line in a list or a number box has no frame, and lies on that one's field.
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        if (frame == nullptr || frame->lineWidth == 0) return;
        fillRounded(*painter, option->rect, controlRadius, colours().field);
        if (option->state.testFlag(State_HasFocus)) drawFocusRing(*painter, option->rect);
    } else if (element != PE_FrameFocusRect || qobject_cast<const QCheckBox*>(widget) != nullptr) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    if (element == CE_MenuBarEmptyArea) {
        painter->fillRect(option->rect, colours().panel);
    } else if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
               item != nullptr && element == CE_MenuBarItem) {
        painter->fillRect(option->rect, colours().panel);
        if (option->state.testFlag(State_Selected))
            fillRounded(*painter, option->rect.adjusted(0, 2, 0, -2), controlRadius, colours().field);
        painter->setPen(colours().text);
        const bool underlines = styleHint(SH_UnderlineShortcut, option, widget, nullptr) != 0;
        painter->drawText(
            option->rect,
            static_cast<int>(Qt::AlignCenter) | (underlines ? Qt::TextShowMnemonic : Qt::TextHideMnemonic), item->text);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(option->rect, colours().card);
        painter->fillRect(option->rect.left(), option->rect.bottom(), option->rect.width(), 1, colours().line);
    } else if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
               header != nullptr && element == CE_HeaderLabel) {
        painter->setPen(colours().dim);
        painter->drawText(option->rect, static_cast<int>(header->textAlignment), header->text);
    } else if (element == CE_PushButtonLabel && isDefaultButton(option)) {
        QStyleOptionButton label = *qstyleoption_cast<const QStyleOptionButton*>(option);
        label.palette.setColor(QPalette::ButtonText, colours().onAccent);
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    if (control == CC_ComboBox) {
        painter->save();
        drawField(*painter, *option, isQuiet(widget));
        drawIcon(*painter, subControlRect(control, option, SC_ComboBoxArrow, widget), "expand_more", 18, colours().dim);
        painter->restore();
    } else if (control == CC_ScrollBar) {
        const QRect handle = subControlRect(control, option, SC_ScrollBarSlider, widget);
        painter->fillRect(option->rect, option->palette.window());
        fillRounded(*painter, handle.adjusted(2, 2, -2, -2), 2,
                    option->state.testFlag(State_MouseOver) ? colours().dim : colours().edge);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const QRect whole = option->rect;
    if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        bar != nullptr && control == CC_ScrollBar)
        return scrollBarPart(*bar, part);
    if (control == CC_ComboBox && part == SC_ComboBoxEditField) return whole.adjusted(8, 1, -chevronWidth, -1);
    if (control == CC_ComboBox && part == SC_ComboBoxArrow)
        return whole.adjusted(whole.width() - chevronWidth - 2, 0, -2, 0);
    return QProxyStyle::subControlRect(control, option, part, widget);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int height = qRound(controlHeight * (widget != nullptr ? scaleOf(widget->font()) : 1));
    switch (type) {
        case CT_ComboBox: return {size.width() + chevronWidth + 14, height};
        case CT_PushButton: return {usual.width() + 12, height};
        case CT_LineEdit: return {usual.width(), height};
        case CT_MenuBarItem: return {size.width() + 16, controlHeight};
        case CT_MenuItem: return {usual.width() + 16, usual.height() + (usual.height() > bodyTextPixels ? 3 : 0)};
        default: return usual;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
        case PM_ScrollBarExtent: return 8;
        case PM_MenuBarHMargin: return 4;
        case PM_MenuBarVMargin:
        case PM_MenuBarItemSpacing:
        case PM_MenuBarPanelWidth: return 0;
        default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* answer) const {
    switch (hint) {
        case SH_UnderlineShortcut: return QApplication::keyboardModifiers().testFlag(Qt::AltModifier) ? 1 : 0;
        case SH_ComboBox_Popup:
        case SH_EtchDisabledText:
        case SH_DialogButtonBox_ButtonsHaveIcons: return 0;
        default: return QProxyStyle::styleHint(hint, option, widget, answer);
    }
}

}  // namespace burstlens
