#include "app/window/menus/map_actions.h"

#include <QFileDialog>

#include "app/io/vector/vector_file.h"
#include "app/window/qt_text.h"

namespace burstlens::window {

void addOverlays(LayerView& picture, const std::vector<std::string>& paths) {
    std::vector<std::string> all = picture.map().overlayFiles();
    for (const std::string& path : paths) {
        if (std::ranges::count(all, path) == 0) all.push_back(path);
    }
    picture.map().setOverlayFiles(all);
    picture.setOrientation(session::Orientation::Map);
}

MapActions::MapActions(const WindowParts& parts, ShapeEditor& shapes) : QObject(parts.window), parts_(parts) {
    using session::Orientation;
    LayerView& picture = parts.picture;
    showsMap = make(tr("On the &map"), tr("Ctrl+M"), [this, &picture] {
        picture.setOrientation(picture.orientation() == Orientation::Map ? offMap_ : Orientation::Map);
    });
    flips = make(tr("Flip to look like the map"), tr("Ctrl+Shift+M"), [&picture] {
        picture.setOrientation(picture.orientation() == Orientation::Flipped ? Orientation::AsStored
                                                                             : Orientation::Flipped);
    });
    chooseBursts = make(tr("Choose bursts on the map"), tr("Ctrl+Shift+B"), [&picture, &shapes] {
        picture.setOrientation(Orientation::Map);
        shapes.tool().shape() == ShapeTool::Shape::Choice ? shapes.tool().stop() : shapes.chooseBursts();
    });
    allBursts = make(tr("Open all swaths and bursts"), {}, [&picture] { picture.map().openAllBursts(); });
    addOverlay = make(tr("Draw a vector file on the map…"), {}, [this] { askForOverlays(); });
    clearOverlays = make(tr("Remove the vector files"), {}, [&picture] { picture.map().setOverlayFiles({}); });
    for (QAction* action : {showsMap, flips, chooseBursts}) action->setCheckable(true);

    connect(&shapes.tool(), &ShapeTool::shapeChanged, this,
            [this, &shapes] { chooseBursts->setChecked(shapes.tool().shape() == ShapeTool::Shape::Choice); });
    connect(&picture, &LayerView::recipeChanged, this, &MapActions::follow);
    connect(&picture.map(), &MapView::changed, this, &MapActions::follow);
    follow();
}

QAction* MapActions::make(const QString& text, const QString& keys, const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, act);
    return action;
}

void MapActions::askForOverlays() {
    const QString patterns = '*' + toQt(joined(io::vectorExtensions(), " *"));
    const QStringList paths =
        QFileDialog::getOpenFileNames(parts_.window, tr("Draw a vector file on the map"), {},
                                      tr("GeoJSON, KML, GeoPackage and shapefiles (%1)").arg(patterns));
    if (!paths.isEmpty()) addOverlays(parts_.picture, fromQt(paths));
}

void MapActions::follow() {
    const session::OpenDataPtr& data = parts_.document.data();
    const bool hasMap = data && data->sheet;
    const session::Orientation orientation = parts_.picture.orientation();
    if (orientation != session::Orientation::Map) offMap_ = orientation;
    for (QAction* action : {showsMap, flips, addOverlay}) action->setEnabled(hasMap);
    for (QAction* action : {chooseBursts, allBursts}) action->setEnabled(hasMap && data->footprints.size() > 1);
    showsMap->setChecked(hasMap && orientation == session::Orientation::Map);
    flips->setChecked(hasMap && orientation == session::Orientation::Flipped);
    clearOverlays->setEnabled(!parts_.picture.map().overlayFiles().empty());
}

}  // namespace burstlens::window
