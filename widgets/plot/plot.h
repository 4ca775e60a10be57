#pragma once

#include <QEvent>
#include <QMouseEvent>
#include <QResizeEvent>
#include <QShowEvent>
#include <QWheelEvent>
#include <QWidget>

#include "widgets/look/tag.h"
#include "widgets/plot/plot_content.h"

class QCustomPlot;

namespace burstlens {

/// A plot in the theme's colours. The wheel zooms, a drag moves the threshold or else the view, a double click shows
/// all, and the point under the pointer is read out.
class Plot : public QWidget {
    Q_OBJECT

public:
    Plot(const QString& name, const QString& title);

    /// A zoomed view stays, as long as the bottom axis means the same.
    void setContent(PlotContent content);
    const PlotContent& content() const { return content_; }

    /// Where a value of the bottom axis lies in the widget.
    int pixelOf(double x) const;

    /// As it is on screen, but on white, under a title and with its axes named. False if the file cannot be written.
    bool save(const QString& path, const QString& title, bool asPdf) const;

    void showAll() { setZoom({0, 0, 1, 1}); }

signals:
    void contentChanged();
    void thresholdDragged(double at);
    /// A click without a drag has come near the line or the point of a series.
    void seriesClicked(std::size_t series);
    /// The x of the point that is read out, or NaN once the pointer has left.
    void pointed(double x);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent*) override { redraw(); }
    void resizeEvent(QResizeEvent*) override { redraw(); }
    void leaveEvent(QEvent*) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void redraw();
    void replotInTurn();
    void replotIfOutdated();
    void applyZoom(QCustomPlot& plot) const;
    void keepSquare(QCustomPlot& plot) const;
    void zoom(const QWheelEvent& wheel);
    void drag(const QMouseEvent& mouse);
    void setZoom(QRectF shown);
    void readOut(QPointF pointer);
    void hideReadout();
    void pick(QPointF pointer);

    QCustomPlot* plot_;
    TagLabel* readout_;
    QWidget* dot_;  ///< On the point that is read out.
    PlotContent content_;
    /// The part that is shown, as shares of the axes from their low ends.
    QRectF zoom_{0, 0, 1, 1};
    QPointF lastPointer_;
    QPointF pressedAt_;
    bool isOutdated_ = false;  ///< The plot's image does not show its content yet.
};

}  // namespace burstlens
