#include "widgets/controls/tab_strip.h"

#include <QCursor>
#include <QFont>
#include <QPainter>
#include <QtMath>

#include "widgets/controls/button.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {

TabStrip::TabStrip() {
    setExpanding(false);
    setDrawBase(false);
    setUsesScrollButtons(false);
    setMouseTracking(true);
}

QSize TabStrip::tabSizeHint(int index) const {
    return {qCeil(widthOf(tabText(index), textFont(13, QFont::DemiBold))) + 22, 40};
}

void TabStrip::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const int hovered = underMouse() ? tabAt(mapFromGlobal(QCursor::pos())) : -1;
    for (int index = 0; index < count(); ++index) {
        if (!isTabVisible(index)) continue;
        const QRect box = tabRect(index);
        const bool isCurrent = index == currentIndex();
        drawLine(painter, box, tabText(index), textFont(13, isCurrent ? QFont::DemiBold : QFont::Medium),
                 isCurrent || index == hovered ? colours().text : colours().dim, Qt::AlignHCenter);
        if (isCurrent) painter.fillRect(box.left() + 11, height() - 2, box.width() - 22, 2, colours().accent);
        if (isCurrent && hasKeyboardFocus(*this)) drawFocusRing(painter, box.adjusted(2, 6, -2, -6));
    }
}

}  // namespace burstlens
