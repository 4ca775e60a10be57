#include "app/window/menus/clipboard_actions.h"

#include <QApplication>
#include <QClipboard>
#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QImage>
#include <QLabel>
#include <QPainter>
#include <QString>
#include <QUrl>
#include <optional>

#include "app/engine/context.h"
#include "app/engine/frame.h"
#include "app/io/output/output_file.h"
#include "app/model/product.h"
#include "app/session/settings.h"
#include "app/window/picture/layer_recipe.h"
#include "app/window/picture/mark_overlay.h"
#include "app/window/qt_text.h"
#include "app/window/saved_picture.h"
#include "app/window/tabs/all_tabs.h"
#include "app/window/workers.h"
#include "widgets/picture/marks.h"
#include "widgets/picture/raster_view.h"

namespace burstlens::window {
namespace {

/// A pasted picture becomes a file, so that a workspace and a copied command can name it. Throws FileError.
QString keepPasted(const QImage& picture) {
    const QDir folder(toQt(session::userFolder("pasted")));
    folder.mkpath(".");
    const QString time = QDateTime::currentDateTime().toString("yyyy-MM-dd HH.mm.ss");
    QString path = folder.filePath(QString("Pasted %1.png").arg(time));
    for (int copy = 2; QFileInfo::exists(path); ++copy)
        path = folder.filePath(QString("Pasted %1 (%2).png").arg(time).arg(copy));
    io::OutputFile file(fromQt(path));
    writePng(file, picture);
    file.commit();
    return path;
}

}  // namespace

QStringList localPaths(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) paths << toQt(localPath(url));
    }
    return paths;
}

ClipboardActions::ClipboardActions(const WindowParts& parts, Stage& stage, std::function<void(const QStringList&)> open)
    : QObject(parts.window),
      copyPicture(new QAction(tr("Copy the &picture"), this)),
      copyValues(new QAction(tr("Copy the &values at the pointer"), this)),
      paste(new QAction(tr("P&aste a picture or files"), this)),
      parts_(parts),
      open_(std::move(open)) {
    copyPicture->setShortcut(tr("Ctrl+C"));
    paste->setShortcut(tr("Ctrl+V"));
    connect(copyPicture, &QAction::triggered, this, [this] {
        // A label cannot take the key for the text that is selected in it.
        if (const auto* label = qobject_cast<QLabel*>(QApplication::focusWidget());
            label != nullptr && label->hasSelectedText())
            return QApplication::clipboard()->setText(label->selectedText());
        if (parts_.document.data()) copyLayer();
    });
    connect(copyValues, &QAction::triggered, this, [this, &stage] {
        QApplication::clipboard()->setText(stage.reading().exactText());
        emit parts_.document.announced(tr("Copied the values, with every digit"));
    });
    connect(paste, &QAction::triggered, this, &ClipboardActions::takeClipboard);
}

/// The part in view at its own resolution, with its marks and nothing else.
void ClipboardActions::copyLayer() {
    constexpr double longestSide = 6000;
    const RasterView& view = parts_.picture.view();
    const QRectF place = view.visibleRect().toAlignedRect() & view.sceneRect().toRect();
    if (place.isEmpty()) return;
    QSizeF size(place.width(), place.height() * view.transform().aspect);
    if (view.transform().aspect < 1) size /= view.transform().aspect;
    const QSize pixels =
        size.scaled(size.boundedTo({longestSide, longestSide}), Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
    const MarkOverlay::Source marks = parts_.picture.map()
                                          .complete(annotate({parts_.document.session().task(),
                                                              parts_.document.result(), parts_.picture.shownLayer()}))
                                          .marks;
    parts_.workers.compute(Workers::Copying, [=, this, recipe = parts_.picture.recipe()](Context& context,
                                                                                         const Workers::Post& post) {
        const Screen screen(pixels, place);
        QImage picture;
        const Layer layer = recipe.make(context);
        renderBoth(layer, recipe.projectionOf(layer), screen, context,
                   [&](const Frame& frame, const std::optional<Frame>&) { picture = pictureOf(frame).image; });
        picture = picture.copy();
        const double zoom = pixels.width() / place.width();
        if (marks)
            QPainter(&picture).drawImage(
                0, 0,
                drawMarks(marks(place), {place.topLeft(), zoom, pixels.height() / place.height() / zoom}, pixels, 1));
        post([this, picture] {
            QApplication::clipboard()->setImage(picture);
            emit parts_.document.announced(
                tr("Copied the picture, %1 × %2 px").arg(picture.width()).arg(picture.height()));
        });
    });
}

void ClipboardActions::takeClipboard() {
    const QMimeData* data = QApplication::clipboard()->mimeData();
    QStringList paths = data != nullptr ? localPaths(*data) : QStringList();
    if (const QImage picture = QApplication::clipboard()->image(); paths.isEmpty() && !picture.isNull()) {
        if (!parts_.workers.attempt([&] { paths << keepPasted(picture); })) return;
    }
    if (paths.isEmpty()) {
        emit parts_.document.announced(tr("The clipboard holds no picture and no file"));
    } else {
        open_(paths);
    }
}

}  // namespace burstlens::window
