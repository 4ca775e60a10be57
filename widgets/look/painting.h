#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QPainter>
#include <QString>

namespace burstlens {

/// @file
/// The few shapes that all controls are made of.

inline constexpr double cardRadius = 8;
inline constexpr double controlRadius = 6;

/// With a border of one pixel, if its colour is valid.
void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& fill, const QColor& border = {});
void drawFocusRing(QPainter& painter, const QRectF& box, double radius = controlRadius);
void drawKnob(QPainter& painter, QPointF centre, double scale = 1);

/// Draws one of the Material Icons, such as "push_pin", in the middle of a box.
void drawIcon(QPainter& painter, const QRectF& box, const QString& name, double pixels, const QColor& colour);
/// It follows the theme.
QIcon iconNamed(const QString& name);

/// Draws one line, centred in the box's height and elided to its width. Returns the width that it took.
double drawLine(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, const QColor& colour,
                Qt::Alignment alignment = Qt::AlignLeft);
double widthOf(const QString& text, const QFont& font);

}  // namespace burstlens
