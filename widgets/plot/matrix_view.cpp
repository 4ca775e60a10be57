#include "widgets/plot/matrix_view.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <optional>

#include "widgets/look/painting.h"
#include "widgets/look/tag.h"

namespace burstlens {
namespace {

constexpr double matrixLabelHeight = 16;
constexpr double matrixBarWidth = 40;

}  // namespace

MatrixView::MatrixView(const QString& name, const QString& title) : readout_(new TagLabel(name + "-readout", this)) {
    setObjectName(name);
    setAccessibleName(title);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void MatrixView::setContent(Content content) {
    content_ = std::move(content);
    update();
}

QRectF MatrixView::grid() const {
    const double scale = scaleOf(font());
    double names = 0;
    for (const QString& name : content_.names) names = std::max(names, widthOf(name, textFont(11 * scale)));
    QRectF box = QRectF(rect()).adjusted(std::min(names, width() / 3.0) + 10, 4, -matrixBarWidth * scale,
                                         -matrixLabelHeight * scale - 2);
    const double spare = std::max(0.0, box.width() - 1.8 * box.height()) / 2;
    return box.adjusted(spare, 0, -spare, 0);
}

QRectF MatrixView::boxOf(int row, int column) const {
    const QRectF all = grid();
    const QSizeF cell = all.size() / static_cast<double>(std::max<qsizetype>(1, content_.names.size()));
    return {all.topLeft() + QPointF(column * cell.width(), row * cell.height()), cell};
}

std::optional<MatrixView::Cell> MatrixView::cellAt(QPointF point) const {
    const QRectF first = boxOf(0, 0);
    const int row = qFloor((point.y() - first.top()) / first.height());
    const int column = qFloor((point.x() - first.left()) / first.width());
    Cell found{std::min(row, column), std::max(row, column), qQNaN()};
    if (found.row < 0 || found.column >= content_.names.size() || row == column) return std::nullopt;
    for (const Cell& cell : content_.cells) {
        if (cell.row == found.row && cell.column == found.column) found.value = cell.value;
    }
    return found;
}

void MatrixView::paintEvent(QPaintEvent*) {
    if (content_.names.isEmpty()) return;
    QPainter painter(this);
    paintCells(painter);
    paintLabels(painter);
    if (hasFocus()) drawFocusRing(painter, QRectF(rect()).adjusted(1, 1, -1, -1));
}

void MatrixView::paintCells(QPainter& painter) const {
    const QRectF first = boxOf(0, 0);
    const double gap = first.height() >= 6 ? 1 : 0;
    painter.fillRect(grid(), colours().field);
    for (const Cell& cell : content_.cells) {
        const QColor colour =
            std::isnan(cell.value)
                ? colours().mute
                : content_.ramp.pixelColor(qRound(std::clamp(cell.value, 0.0, 1.0) * (content_.ramp.width() - 1)), 0);
        for (const QRectF& box : {boxOf(cell.row, cell.column), boxOf(cell.column, cell.row)})
            painter.fillRect(box.adjusted(0, 0, -gap, -gap), colour);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours().text, 2));
    painter.drawRoundedRect(boxOf(content_.chosen.row, content_.chosen.column).adjusted(-1, -1, 0, 0), 2, 2);
}

void MatrixView::paintLabels(QPainter& painter) const {
    const double scale = scaleOf(font());
    const double height = matrixLabelHeight * scale;
    const QRectF all = grid();
    QList<QRectF> taken;
    const auto label = [&](int index, bool isRow, bool isChosen) {
        const QFont font = textFont(11 * scale, isChosen ? QFont::DemiBold : QFont::Normal);
        const QString text = content_.names.value(index);
        const QPointF middle = boxOf(index, index).center();
        const double width = widthOf(text, font) + 2;
        const QRectF box = isRow ? QRectF(0, middle.y() - height / 2, all.left() - 5, height)
                                 : QRectF(middle.x() - width / 2, all.bottom() + 2, width, height);
        // The rows' names are compared by their heights alone.
        const QRectF room = isRow ? QRectF(-9, box.top() + 2, 1, height - 4) : box.adjusted(-3, 0, 3, 0);
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(room); })) return;
        taken << room;
        drawLine(painter, box, text, font, isChosen ? colours().text : colours().dim,
                 isRow ? Qt::AlignRight : Qt::AlignHCenter);
    };
    label(content_.chosen.row, true, true);
    label(content_.chosen.column, false, true);
    const auto last = static_cast<int>(content_.names.size()) - 1;
    for (const bool isRow : {true, false}) {
        for (const int index : {0, last}) label(index, isRow, false);
        for (int index = 1; index < last && all.height() > 240; ++index) label(index, isRow, false);
    }

    const QRectF bar(all.right() + 8, all.top(), 7 * scale, all.height());
    painter.drawImage(bar, content_.ramp.transformed(QTransform().rotate(-90)));
    for (const double value : {0.0, 0.5, 1.0})
        drawLine(painter,
                 {bar.right() + 4, bar.bottom() - height - value * (bar.height() - height), 24 * scale, height},
                 QString::number(value), textFont(11 * scale), colours().dim);
}

void MatrixView::mousePressEvent(QMouseEvent* event) {
    const std::optional<Cell> cell = cellAt(event->position());
    if (cell && event->button() == Qt::LeftButton) emit chosen(cell->row, cell->column);
}

void MatrixView::mouseMoveEvent(QMouseEvent* event) {
    const std::optional<Cell> cell = cellAt(event->position());
    if (!cell) return readout_->setTag({});
    readout_->setTag(Tag::naming(tr("%1 and %2").arg(content_.names[cell->row], content_.names[cell->column]),
                                 std::isnan(cell->value) ? tr("not measured") : QString::number(cell->value, 'f', 2)));
    const QSize size = readout_->sizeHint().boundedTo(this->size());
    const int top =
        event->pos().y() > size.height() + 12 ? event->pos().y() - size.height() - 12 : event->pos().y() + 20;
    readout_->setGeometry(
        {QPoint(std::clamp(event->pos().x() - size.width() / 2, 0, width() - size.width()), top), size});
}

void MatrixView::keyPressEvent(QKeyEvent* event) {
    const QMap<int, QPoint> steps{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (!steps.contains(event->key())) return QWidget::keyPressEvent(event);
    const QPoint step = steps[event->key()];
    if (const auto cell = cellAt(boxOf(content_.chosen.row + step.y(), content_.chosen.column + step.x()).center()))
        emit chosen(cell->row, cell->column);
}

void MatrixView::leaveEvent(QEvent*) { readout_->setTag({}); }

}  // namespace burstlens
