#include "app/window/picture/readout.h"

#include <fmt/format.h>

#include <QObject>
#include <QStringList>
#include <cmath>
#include <set>
#include <string>

#include "app/engine/grid.h"
#include "app/engine/raster.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/geometry/places.h"
#include "app/inspections/layer_values.h"
#include "app/window/qt_text.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {
namespace {

QString pixelValueText(float value, const Layer& layer) {
    if (layer.measurand.isCyclic) return signedDecimalText(value, 2);
    if (layer.measurand.id == coherenceMeasurand.id) return decimalText(value, 2);
    return layer.unit == "dB" ? decimalText(value, 1) : numberText(value);
}

Reading::Item readLayer(const Layer& layer, const QString& name, QPoint pixel, Context& context) {
    QStringList texts;
    QStringList exact;
    bool hasData = false;
    // Reaching one pixel of a zip that is still being inflated could take seconds.
    if (!layer.colour.raster->seeksCheaply()) return {name, "…", "…"};
    for (const float value : inspections::valuesAt(layer, pixel.y(), pixel.x(), context)) {
        hasData = hasData || !std::isnan(value);
        texts << (std::isnan(value) ? QObject::tr("None") : pixelValueText(value, layer));
        exact << toQt(fmt::format("{}", value));
    }
    if (!hasData) return {name, QObject::tr("No data"), QObject::tr("No data")};
    const QString unit = layer.unit.empty() ? "" : ' ' + toQt(layer.unit);
    return {name, texts.join(", ") + unit, exact.join(", ") + unit};
}

QList<Reading::Item> readPosition(const Layer& layer, QPoint pixel, bool isRadar) {
    if (layer.describePixel) {
        QList<Reading::Item> items;
        for (const auto& [label, text] : layer.describePixel(pixel.y(), pixel.x()))
            items.push_back({toQt(label), typeset(toQt(text)), toQt(text)});
        return items;
    }
    if (layer.axes) {
        const auto along = [](const LayerAxis& axis, int index, int looks) {
            const double value = axis.origin + (index + 0.5) * axis.step;
            return Reading::Item{toQt(axis.title), tickText(value, std::abs(axis.step) * looks),
                                 toQt(exactText(value))};
        };
        return {along(layer.axes->first, pixel.y(), layer.looks.lines),
                along(layer.axes->second, pixel.x(), layer.looks.samples)};
    }
    const auto item = [](const QString& name, int index) {
        return Reading::Item{name, decimalText(index, 0), QString::number(index)};
    };
    if (isRadar) return {item(QObject::tr("Line"), pixel.y()), item(QObject::tr("Sample"), pixel.x())};
    return {item("x", pixel.x()), item("y", pixel.y())};
}

Tag tagOfItems(const QList<Reading::Item>& items) {
    Tag tag;
    for (const Reading::Item& item : items) {
        if (!item.name.isEmpty())
            tag.parts.push_back({.kind = TagPart::Kind::Dim, .text = item.name, .startsGroup = true});
        tag.parts.push_back({.text = item.text, .startsGroup = item.name.isEmpty()});
    }
    return tag;
}

}  // namespace

Reading::Item placeItem(const GeoPoint& place) {
    return {.text = toQt(placeText(place)),
            .exact = toQt(fmt::format("{}, {}", place.latitude, std::remainder(place.longitude, 360.0)))};
}

Tag Reading::tag(double width, double scale) const {
    const QList<Item> places = place ? QList{*place} : QList<Item>();
    const QList<Item>& first = isOnMap ? places : position;
    for (qsizetype count = values.size(); count > 0; --count) {
        const Tag whole = tagOfItems(first + values.first(count) + (isOnMap ? QList<Item>() : places));
        if (whole.size(scale).width() <= width) return whole;
    }
    return tagOfItems(first + values.mid(0, 1));
}

QString Reading::exactText() const {
    QStringList lines;
    for (const Item& item : position + values) lines << item.name + '\t' + item.exact;
    if (place) lines << QObject::tr("Latitude, longitude") + '\t' + place->exact;
    return lines.join('\n');
}

Reading readPixel(const Layer& shown, const std::vector<Layer>& layers, QPoint pixel, bool isRadar, Context& context) {
    Reading reading{.position = readPosition(shown, pixel, isRadar)};
    const std::string quantity = shown.readout.empty() ? shown.quantityName() : "Coefficient";
    const QString name = shown.isColourPicture() && shown.readout.empty() ? "RGB" : toQt(quantity);
    reading.values << readLayer(shown, shown.before ? toQt(shown.afterTitle) : name, pixel, context);
    if (shown.before) reading.values.prepend(readLayer(*shown.before, toQt(shown.before->title), pixel, context));
    if (shown.alpha.raster) reading.values << readLayer({.colour = shown.alpha}, QObject::tr("Alpha"), pixel, context);

    std::set<std::string> known{"", shown.measurand.id};
    for (const Layer& other : layers) {
        const bool liesThere = other.colour.raster && other.size() == shown.size() && other.onScene == shown.onScene;
        if (liesThere && known.insert(other.measurand.id).second)
            reading.values << readLayer(other, other.isColourPicture() ? "RGB" : toQt(other.quantityName()), pixel,
                                        context);
    }
    if (shown.onScene && shown.grid.locate) {
        if (const std::optional<GeoPoint> place = shown.grid.locate(pixel.y(), pixel.x()))
            reading.place = placeItem(*place);
    }
    return reading;
}

}  // namespace burstlens::window
