#include "app/window/menus/map_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/interferogram/interferogram_inspection.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/labels.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {

namespace {

/// Latitude and longitude, and the projection that is made for a place. Each starts with its code.
QStringList coordinateSystemsFor(GeoPoint place) {
    const bool isNorth = place.latitude >= 0;
    const int zone = std::min(60, qFloor((std::remainder(place.longitude, 360.0) + 180) / 6) + 1);
    const QString utm = QObject::tr("EPSG:%1  (UTM zone %2%3)")
                            .arg((isNorth ? 32600 : 32700) + zone)
                            .arg(zone)
                            .arg(isNorth ? 'N' : 'S');
    const QString polar = QObject::tr("EPSG:%1  (polar stereographic)").arg(isNorth ? 3413 : 3031);
    return {QObject::tr("EPSG:4326  (latitude and longitude)"), std::abs(place.latitude) < 80 ? utm : polar};
}

/// Throws InvalidArgument.
io::MapRequest readMapRequest(const QComboBox& crs, const QLineEdit& pixel) {
    const QString text = crs.currentText().trimmed();
    io::MapRequest request{.crs = fromQt(crs.findText(text) >= 0 ? text.section(' ', 0, 0) : text)};
    if (!io::isMapCrs(request.crs))
        throw InvalidArgument("That is no coordinate system of a map. Type its code, as in EPSG:32629.");
    if (pixel.text().trimmed().isEmpty()) return request;
    request.metres = readNumber(pixel.text()).value_or(0);
    require(request.metres > 0 && request.metres <= 1e5, "The pixel is a length in metres, as in 30.");
    return request;
}

}  // namespace

std::optional<MapExport> askForMap(const WindowParts& parts) {
    const Layer& layer = parts.picture.shownLayer();
    QDialog dialog(parts.window);
    dialog.setWindowTitle(QObject::tr("Export a map"));
    dialog.setMinimumWidth(480);
    auto* form = new QFormLayout(&dialog);
    form->addRow(
        dimLabel(QObject::tr("Next you choose where to save it: as a GeoTIFF of values for a GIS, or as a KMZ of the "
                             "layer's colours for a globe. A KMZ is always in latitude and longitude.")));

    QComboBox* content = makeList("map-content", QObject::tr("Content"));
    content->addItem(QObject::tr("The layer on screen: %1").arg(toQt(layer.title)));
    const inspections::Inspection* inspection = &parts.document.inspection();
    if (parts.document.canInspect() &&
        (inspection->defaults().has("geocode") || inspection == &inspections::interferogramInspection()))
        content->addItem(QObject::tr("All bands of the result"));
    QComboBox* crs = makeList("map-crs", QObject::tr("Coordinate system"));
    crs->setEditable(true);
    crs->setInsertPolicy(QComboBox::NoInsert);
    crs->addItems(coordinateSystemsFor(
        layer.grid.locate(layer.size().lines / 2.0, layer.size().samples / 2.0).value_or(GeoPoint())));
    auto* pixel = new QLineEdit;
    pixel->setObjectName("map-pixel");
    pixel->setAccessibleName(QObject::tr("Pixel, in metres"));
    const PixelSpacing cell = layer.grid.inBlocks(layer.looks).spacing.value();
    pixel->setPlaceholderText(QObject::tr("Auto: %1").arg(numberText(std::max(cell.line, cell.sample))));
    for (QWidget* control : std::initializer_list<QWidget*>{content, crs, pixel})
        form->addRow(control->accessibleName(), control);

    auto* refusal = new Banner(Banner::Warning, "map-refusal");
    form->addRow(refusal);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setText(QObject::tr("Save as…"));
    form->addRow(buttons);

    std::optional<MapExport> wanted;
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        try {
            wanted = {readMapRequest(*crs, *pixel), content->currentIndex() == 0};
            dialog.accept();
        } catch (const InvalidArgument& error) {
            refusal->setText(toQt(error.what()));
        }
    });
    dialog.exec();
    return wanted;
}

}  // namespace burstlens::window
