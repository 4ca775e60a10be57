#pragma once

#include <QList>
#include <QString>
#include <optional>
#include <vector>

#include "app/engine/context.h"
#include "app/engine/layer.h"
#include "widgets/look/tag.h"

namespace burstlens::window {

/// What lies at one pixel of the picture.
struct Reading {
    struct Item {
        QString name;
        QString text;
        QString exact;  ///< With every digit.
    };

    QList<Item> position;
    QList<Item> values;         ///< The shown layer's come first, from left to right.
    std::optional<Item> place;  ///< On the Earth.
    bool isOnMap = false;       ///< The place then stands for the position.

    /// With as much as fits a width: the position and one value always, then the place, then the other values.
    Tag tag(double width, double scale) const;
    /// A line for each item, with every digit.
    QString exactText() const;
};

Reading::Item placeItem(const GeoPoint& place);

/// Reads the shown layer, and one of each other quantity among `layers`.
Reading readPixel(const Layer& shown, const std::vector<Layer>& layers, QPoint pixel, bool isRadar, Context& context);

}  // namespace burstlens::window
