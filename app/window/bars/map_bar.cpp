#include "app/window/bars/map_bar.h"

#include <QHBoxLayout>
#include <QInputDialog>

#include "app/geometry/places.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {

GeoPoint readTypedPlace(const QString& text) {
    std::vector<GivenPlace> places;
    try {
        places = parsePlaces(fromQt(QString(text).replace(u'−', '-')));
    } catch (const InvalidArgument&) {
        places.clear();  // Its message is about shapes.
    }
    if (places.size() == 1 && std::holds_alternative<GeoPoint>(places[0])) return std::get<GeoPoint>(places[0]);
    const Point numbers = places.size() == 1 ? std::get<Point>(places[0]) : Point{qInf(), qInf()};
    require(std::abs(numbers.x) <= 90 && std::abs(numbers.y) <= 360,
            "A place is a latitude and a longitude in degrees, as in 38.30, 22.36 or 31.25N 8.4W");
    return {numbers.x, numbers.y};
}

MapBar::MapBar(const WindowParts& parts, const MapActions& actions)
    : parts_(parts),
      actions_(actions),
      goTo_(new QAction(tr("&Go to a place…"), this)),
      radar_(new Button("radar", {}, [this] { choose(false); })),
      map_(new Button("map", {.text = tr("Map")}, [this] { choose(true); })),
      place_(new QLineEdit),
      search_(new Button("go-to-button", {.text = tr("Go to a place"), .icon = "search", .hidesText = true}, goTo_)) {
    goTo_->setShortcut(tr("Ctrl+F"));
    for (Button* button : {radar_, map_}) {
        button->setCheckable(true);
        button->setToolTip(tr("The data's own pixels, or north up (Ctrl+M)"));
    }
    place_->setObjectName("go-to");
    place_->setAccessibleName(tr("Go to a place"));
    place_->setPlaceholderText(tr("Go to latitude, longitude"));
    place_->setTextMargins(6, 0, 0, 0);
    place_->setFixedSize(200, 28);

    auto* more = new Button(
        "map-menu", {.text = tr("Bursts and vector files on the map"), .icon = "more_horiz", .hidesText = true});
    more->setMenu(new QMenu(more));
    more->menu()->addActions(
        {actions.chooseBursts, actions.allBursts, actions.addOverlay, actions.clearOverlays, actions.flips});

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(lineUp(Qt::Horizontal, {radar_, map_, more}, -1, 1));
    layout->addWidget(place_);
    layout->addWidget(search_);

    connect(&parts.document, &Document::dataChanged, this, [this](bool otherData) {
        if (otherData) place_->clear();
    });
    connect(goTo_, &QAction::triggered, this, &MapBar::ask);
    connect(place_, &QLineEdit::returnPressed, this, [this] { go(place_->text()); });
    connect(&parts.picture, &LayerView::recipeChanged, this, &MapBar::follow);
    follow();
}

void MapBar::setNarrow(bool isNarrow) {
    isNarrow_ = isNarrow;
    follow();
}

void MapBar::choose(bool wantsMap) {
    if (actions_.showsMap->isChecked() != wantsMap) actions_.showsMap->trigger();
    follow();
}

void MapBar::ask() {
    if (place_->isVisible()) {
        place_->setFocus();
        place_->selectAll();
        return;
    }
    bool isAccepted = false;
    const QString text = QInputDialog::getText(parts_.window, tr("Go to a place"),
                                               tr("Latitude and longitude, as in 38.30, 22.36 or 31.25N 8.4W"),
                                               QLineEdit::Normal, place_->text(), &isAccepted);
    if (!isAccepted) return;
    place_->setText(text);
    go(text);
}

void MapBar::go(const QString& text) {
    if (text.trimmed().isEmpty()) return parts_.picture.map().forgetPlace();
    parts_.workers.attempt([&] { parts_.picture.map().goTo(readTypedPlace(text)); });
}

void MapBar::follow() {
    const session::OpenDataPtr& opened = parts_.document.data();
    const bool hasMap = opened && opened->sheet;
    setVisible(hasMap);
    goTo_->setEnabled(hasMap);
    const QString name = hasMap && opened->input.isRadar() ? tr("Radar") : tr("Pixels");
    if (name != radar_->text()) radar_->setFace({.text = name});
    radar_->setChecked(parts_.picture.orientation() != session::Orientation::Map);
    map_->setChecked(!radar_->isChecked());
    place_->setVisible(!isNarrow_);
    search_->setVisible(isNarrow_);
}

}  // namespace burstlens::window
