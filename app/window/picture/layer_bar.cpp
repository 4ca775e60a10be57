#include "app/window/picture/layer_bar.h"

#include <QComboBox>
#include <QMenu>
#include <QToolButton>

#include "app/window/qt_text.h"
#include "widgets/controls.h"

namespace burstlens::window {

LayerBar::LayerBar(QWidget* parent) : QToolBar(parent), layers_(new QComboBox), colourMaps_(new QComboBox) {
    layers_->setObjectName("layer");
    layers_->setAccessibleName(tr("Layer"));
    layers_->setMinimumContentsLength(22);
    colourMaps_->setAccessibleName(tr("Colour map"));
    colourMaps_->setMinimumContentsLength(8);
    addWidget(layers_);
    addWidget(colourMaps_);
    addSeparator();
    // Qt's own arrow to what does not fit is black in any theme.
    if (auto* more = findChild<QToolButton*>("qt_toolbar_ext_button")) {
        more->setText("»");
        more->setToolButtonStyle(Qt::ToolButtonTextOnly);
    }
    connect(layers_, &QComboBox::activated, this,
            [this] { emit layerChosen(layers_->currentData().toString().toStdString()); });
    connect(colourMaps_, &QComboBox::activated, this,
            [this] { emit coloursChosen(static_cast<ColourMap>(colourMaps_->currentData().toInt())); });
}

void LayerBar::showChoices(const std::vector<Layer>& layers, const Layer& chosen) {
    QList<std::pair<QString, QVariant>> titles;
    for (const Layer& layer : layers) titles.emplace_back(toQt(layer.title), toQt(layer.id));
    setItems(*layers_, titles, toQt(chosen.id));
    const auto item = [](const QString& name, ColourMap map) {
        return std::pair(name, QVariant(static_cast<int>(map)));
    };
    QList maps{item(tr("Viridis"), ColourMap::Viridis),   item(tr("Cividis"), ColourMap::Cividis),
               item(tr("Inferno"), ColourMap::Inferno),   item(tr("Turbo"), ColourMap::Turbo),
               item(tr("Coolwarm"), ColourMap::Coolwarm), item(tr("Grey"), ColourMap::Grey),
               item(tr("Photo"), ColourMap::Plain)};
    if (chosen.colourMap == ColourMap::Twilight || chosen.green.raster)
        maps = {item(chosen.green.raster ? tr("Colour") : tr("Twilight"), chosen.colourMap)};
    setItems(*colourMaps_, maps, static_cast<int>(chosen.colourMap));
    colourMaps_->setEnabled(maps.size() > 1);
}

void LayerBar::nextLayer(int step) {
    if (layers_->count() == 0) return;
    layers_->setCurrentIndex((layers_->currentIndex() + step + layers_->count()) % layers_->count());
    emit layers_->activated(layers_->currentIndex());
}

void LayerBar::addMenu(QMenu* menu) {
    addAction(menu->menuAction());
    static_cast<QToolButton*>(widgetForAction(menu->menuAction()))->setPopupMode(QToolButton::InstantPopup);
}

QAction* LayerBar::addCommand(const QString& text, const QKeySequence& keys, const QString& help,
                              const std::function<void()>& act) {
    QAction* action = addAction(text);
    action->setShortcut(keys);
    action->setToolTip(help + " (" + keys.toString() + ')');
    connect(action, &QAction::triggered, this, act);
    return action;
}

}  // namespace burstlens::window
