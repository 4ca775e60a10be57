#pragma once

#include <QWidget>
#include <optional>
#include <vector>

namespace burstlens {

class TagLabel;

/// A symmetric matrix of values from 0 to 1, as coloured cells with a colour bar. It reads out the cell under the
/// pointer. A click or the arrow keys choose one.
class MatrixView : public QWidget {
    Q_OBJECT

public:
    struct Cell {
        int row = 0;
        int column = 0;
        double value = 0;  ///< NaN while it is awaited.
    };

    struct Content {
        QStringList names;  ///< Of the rows, and of the columns.
        std::vector<Cell> cells;
        Cell chosen;
        QImage ramp;  ///< One line of colours, from 0 to 1.
    };

    MatrixView(const QString& name, const QString& title);

    void setContent(Content content);
    const Content& content() const { return content_; }
    QRectF boxOf(int row, int column) const;

signals:
    /// The first is the smaller.
    void chosen(int first, int second);

protected:
    void paintEvent(QPaintEvent*) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent*) override;

private:
    QRectF grid() const;
    /// Its value is NaN unless it has one. None outside the grid and on the diagonal.
    std::optional<Cell> cellAt(QPointF point) const;
    void paintCells(QPainter& painter) const;
    void paintLabels(QPainter& painter) const;

    Content content_;
    TagLabel* readout_;
};

}  // namespace burstlens
