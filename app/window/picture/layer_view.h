#pragma once

#include "app/window/picture/layer_recipe.h"
#include "app/window/pin.h"

namespace burstlens {
class ColourBar;
}  // namespace burstlens

namespace burstlens {
class ComparedView;
}  // namespace burstlens

namespace burstlens::window {

class LayerBar;
class MarkOverlay;

/// The picture with its layer and colour choices. It asks for a frame whenever the document or the view changes.
class LayerView : public QWidget {
    Q_OBJECT

public:
    LayerView(Document& document, Pin& pin, Workers& workers, QWidget* parent = nullptr);

    RasterView& view() const { return *view_; }
    ComparedView& views() const { return *views_; }
    MarkOverlay& marks() const { return *marks_; }
    /// The layer of the picture on screen. It has no raster before the first.
    const Layer& shownLayer() const { return shown_; }
    /// For the present inspection. An unknown name shows its first layer.
    void setLayer(const std::string& id);
    void nextLayer(int step);
    /// Unless the one on screen takes shapes.
    void showLayerForShapes();
    /// Whether the picture on screen holds the pinned result beside the present one.
    bool showsPinned() const { return shownIsCompared_ && shown_.before; }
    LayerRecipe recipe() const;
    session::ViewState state() const;
    /// The picture with its marks and colour bar, at the screen's resolution.
    QImage snapshot();
    /// For the menus.
    QList<QAction*> viewActions() const { return actions_; }
    QList<QAction*> compareActions() const { return compareActions_; }

signals:
    /// From the request to the final frame.
    void frameShown(double milliseconds);
    /// Another layer is on screen.
    void layerChanged();
    void recipeChanged();

private:
    void addCommands();
    void addComparison();
    void compareBy(const std::string& mode);
    void restore(const session::ViewState& state);
    void reset(bool otherData);
    double aspectOf(const Layer& layer) const;
    void refresh();
    void requestFrame();
    void requestInset();
    void showFrame(const Frame& frame, const std::optional<Frame>& before, const ChosenLayer& chosen);
    void showChoices(const std::vector<Layer>& layers, const Layer& chosen);
    void showBefore(const std::optional<Frame>& before);
    void showAnnotations();
    void keepStretches(const Frame& frame, const Layer& layer);
    void showScale(const Frame& frame, const Layer& layer);
    void showBadges();

    Document& document_;
    Pin& pin_;
    Workers& workers_;
    ComparedView* views_;
    RasterView* view_;
    ColourBar* colourBar_;
    LayerBar* bar_;
    MarkOverlay* marks_;
    QAction* groundProportions_ = nullptr;
    QList<QAction*> actions_;
    QList<QAction*> compareActions_;
    std::string comparison_ = session::comparisonModes[0];
    /// A stored place to go to, once the layer's size is known.
    std::optional<QRectF> wantedPlace_;
    std::map<const inspections::Inspection*, std::string> chosenLayers_;
    std::map<std::string, ColourMap> chosenColours_;
    std::map<std::string, Range> stretches_;
    Layer shown_;
    bool shownIsCompared_ = false;
    std::optional<PixelSpacing> sceneSpacing_;  ///< For the layers that have none of their own.
    std::string layerForShapes_;
    const inspections::Inspection* shownInspection_ = nullptr;
    bool provisional_ = false;
    bool insetIsCurrent_ = false;
};

}  // namespace burstlens::window
