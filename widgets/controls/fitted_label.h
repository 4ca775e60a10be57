#pragma once

#include <QFont>
#include <QLabel>
#include <QPaintEvent>
#include <QString>
#include <QtMath>

#include "widgets/look/theme.h"

namespace burstlens {

/// Plain text that wraps, in the largest size up to its own that fits its room.
class FittedLabel : public QLabel {
public:
    explicit FittedLabel(const QString& name, QFont::Weight weight = QFont::Normal);

    void setPixels(double most, double least);
    /// It then wraps only what does not fit in its smallest size.
    void keepLinesWhole() { keepsLinesWhole_ = true; }
    /// The height that it needs in its smallest size.
    int leastHeight() const { return qCeil(boundsAt(least_).height()); }

    QSize sizeHint() const override { return {1, qCeil(1.4 * most_)}; }
    QSize minimumSizeHint() const override { return {1, 1}; }

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QRectF boundsAt(double pixels) const;
    int flags(double pixels) const {
        return static_cast<int>(alignment()) | (keepsLinesWhole_ && pixels > least_ ? 0 : Qt::TextWordWrap);
    }

    QFont::Weight weight_;
    bool keepsLinesWhole_ = false;
    double most_ = bodyTextPixels;
    double least_ = bodyTextPixels;
};

}  // namespace burstlens
