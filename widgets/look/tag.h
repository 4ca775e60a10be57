#pragma once

#include <QColor>
#include <QEvent>
#include <QImage>
#include <QPaintEvent>
#include <QPainter>
#include <QPixmap>
#include <QWidget>

#include "widgets/look/theme.h"

namespace burstlens {

/// One piece of a tag.
struct TagPart {
    enum class Kind { Plain, Dim, Strong, Icon, Dot, ScaleBar, Ramp };

    Kind kind = Kind::Plain;
    QString text;      ///< For an icon, its name.
    QColor colour;     ///< Of an icon or a dot.
    double width = 0;  ///< Of a scale bar or a ramp.
    QImage ramp;
    bool startsGroup = false;  ///< It stands further from the one before.

    bool operator==(const TagPart&) const = default;
};

/// A line of words and signs on a small opaque plate, which can be read on any picture.
struct Tag {
    QList<TagPart> parts;
    bool isSmall = false;  ///< One that names a place in the picture is small and has no border.

    /// A name with its value, either of which may be empty.
    static Tag naming(const QString& name, const QString& value = {});

    QSizeF size(double scale) const;
    /// A box that is too narrow elides the end.
    void paint(QPainter& painter, const QRectF& box, double scale, const Colours& inks = colours()) const;
    QString text() const;
    bool operator==(const Tag&) const = default;
};

/// A tag as a widget, which lets the pointer through. It is hidden while it has no part.
class TagLabel : public QWidget {
public:
    TagLabel(const QString& name, QWidget* parent);

    void setTag(Tag tag);
    QString text() const { return tag_.text(); }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent*) override;
    void changeEvent(QEvent* event) override;

private:
    Tag tag_;
    QPixmap painted_;  ///< Kept, since every frame of the picture under it has it painted again.
};

}  // namespace burstlens
