#pragma once

#include <QWidget>

#include "app/engine/frame.h"
#include "app/window/document.h"

class QComboBox;
class QToolBar;

namespace burstlens {

class ColourBar;
class RasterView;

/// The picture with its layer and colour choices. It asks for a frame whenever the document or the view changes.
class LayerView : public QWidget {
    Q_OBJECT

public:
    LayerView(Document& document, Workers& workers, QWidget* parent = nullptr);

    RasterView& view() const { return *view_; }
    /// The layer of the picture on screen. It has no raster before the first.
    const Layer& shownLayer() const { return shown_; }
    /// For the present inspection. An unknown name shows its first layer.
    void setLayer(const std::string& id);
    void nextLayer(int step);
    /// For the menu.
    QList<QAction*> viewActions() const { return actions_; }

signals:
    /// From the request to the final frame.
    void frameShown(double milliseconds);

private:
    /// All that a worker needs to make the layer.
    struct Recipe;

    QToolBar* makeToolBar();
    Recipe recipe() const;
    void reset(bool otherData);
    void applyAspect();
    void requestFrame();
    void requestInset();
    void showFrame(const Frame& frame, const Layer& layer);
    void showChoices(const std::vector<Layer>& layers, const Layer& chosen);
    void showBadges();

    Document& document_;
    Workers& workers_;
    RasterView* view_;
    ColourBar* colourBar_;
    QComboBox* layers_;
    QComboBox* colourMaps_;
    QAction* groundProportions_ = nullptr;
    QList<QAction*> actions_;
    std::map<const Inspection*, std::string> chosenLayers_;
    std::map<std::string, ColourMap> chosenColours_;
    /// Stretches that the first view of a raster gave, by its key. Keeping them stops a pan from changing the contrast.
    std::map<std::string, Range> stretches_;
    Layer shown_;
    bool provisional_ = false;
    bool insetIsCurrent_ = false;
};

}  // namespace burstlens
