#pragma once

#include <QToolBar>

#include "app/engine/layer.h"

class QComboBox;

namespace burstlens::window {

/// The choice of layer and colour map above the picture, and room for its actions.
class LayerBar : public QToolBar {
    Q_OBJECT

public:
    explicit LayerBar(QWidget* parent = nullptr);

    void showChoices(const std::vector<Layer>& layers, const Layer& chosen);
    void nextLayer(int step);
    QAction* addCommand(const QString& text, const QKeySequence& keys, const QString& help,
                        const std::function<void()>& act);
    void addMenu(QMenu* menu);

signals:
    void layerChosen(const std::string& id);
    void coloursChosen(burstlens::ColourMap map);

private:
    QComboBox* layers_;
    QComboBox* colourMaps_;
};

}  // namespace burstlens::window
