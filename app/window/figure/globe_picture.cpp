#include "app/window/figure/globe_picture.h"

#include <fmt/format.h>

#include <QBuffer>
#include <QPainter>

#include "app/geometry/places.h"
#include "app/io/gdal/map_sheet.h"
#include "app/io/output/kmz_file.h"
#include "app/window/picture/annotations.h"

namespace burstlens::window {

namespace {

/// Globes show a picture as one texture, and shrink a larger one.
constexpr int usualGlobeSide = 4096;
constexpr int largestGlobeSide = 16384;

std::string pngOf(const QImage& image) {
    QBuffer bytes;
    if (!image.save(&bytes, "PNG")) throw std::bad_alloc();
    return bytes.data().toStdString();
}

MapSheet globeSheet(const Layer& layer, double wantedMetres) {
    const std::vector<GeoPoint> outline = outlineOf(layer.grid, layer.size());
    const PixelSpacing cell = layer.grid.inBlocks(layer.looks).spacing.value();
    MapSheet sheet =
        io::makeMapSheet(outline, {.metres = wantedMetres > 0 ? wantedMetres : std::max(cell.line, cell.sample)});
    const int side = std::max(sheet.size.lines, sheet.size.samples);
    if (wantedMetres > 0 && side > largestGlobeSide)
        throw Error(fmt::format("a KMZ holds up to {} pixels a side, and pixels of {} m make {}", largestGlobeSide,
                                roughText(wantedMetres), side));
    if (wantedMetres > 0 || side <= usualGlobeSide) return sheet;
    return io::makeMapSheet(outline, {.metres = 1.01 * sheet.pixelMetres() * side / usualGlobeSide});
}

QImage legendOf(const ColourScale& scale) {
    constexpr double enlarged = 1.25;
    const Tag tag = scale.tag(enlarged);
    QImage image(tag.size(enlarged).toSize() + QSize(1, 1), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    tag.paint(painter, {{}, tag.size(enlarged)}, enlarged, coloursOf(Theme::Light));
    painter.end();
    return image;
}

}  // namespace

void writeGlobePicture(const LayerRecipe& recipe, const std::string& title, const std::string& description,
                       const io::OutputFile& file, Context& context) {
    const Layer layer = recipe.make(context);
    if (!layer.liesOnGround()) throw FileError(file.path(), "a KMZ needs a layer that lies on the Earth");
    io::GroundOverlay overlay{.title = title.empty() ? layer.title : title,
                              .description = description,
                              .sheet = globeSheet(layer, recipe.task.map.value_or(io::MapRequest()).metres)};

    const Projection projection(session::Orientation::Map, layer, overlay.sheet);
    const QSizeF size = projection.sceneSize();
    projection.render(layer, Screen(size, {{}, size}), context, [&](const Frame& frame) {
        if (frame.kind != FrameKind::Final) return;
        // The globe's own ground shows through what the threshold hides.
        QImage image = pictureOf(frame).image.copy();
        std::ranges::replace(std::span(reinterpret_cast<Argb*>(image.bits()), image.sizeInBytes() / sizeof(Argb)),
                             maskedColour, Argb());
        overlay.png = pngOf(image);
        if (!layer.isColourPicture()) overlay.legend = pngOf(legendOf(colourScaleOf(layer, frame.ranges[0])));
    });
    io::writeKmz(file, overlay);
}

}  // namespace burstlens::window
