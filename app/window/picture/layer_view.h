#pragma once

#include <QWidget>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/frame.h"
#include "app/engine/grid.h"
#include "app/engine/layer.h"
#include "app/inspections/inspection.h"
#include "app/session/workspace.h"
#include "app/window/document.h"
#include "app/window/picture/colour_choices.h"
#include "app/window/picture/layer_recipe.h"
#include "app/window/picture/map_view.h"
#include "app/window/picture/mark_overlay.h"
#include "app/window/pin.h"
#include "app/window/workers.h"
#include "widgets/picture/compared_view.h"
#include "widgets/picture/raster_view.h"

namespace burstlens::window {

/// Keeps the picture up to date. It holds the choice of layer and colours, and asks for a frame whenever the document
/// or the view changes.
class LayerView : public QObject {
    Q_OBJECT

public:
    /// Its views are `window`'s children until they are placed.
    LayerView(Document& document, Pin& pin, Workers& workers, QWidget* window);

    RasterView& view() const { return *view_; }
    ComparedView& views() const { return *views_; }
    MarkOverlay& marks() const { return *marks_; }
    MapView& map() const { return *map_; }

    /// The layer of the picture on screen, which has no raster before the first, and those that can be chosen.
    const Layer& shownLayer() const { return shown_; }
    const std::vector<Layer>& layers() const { return layers_; }
    /// For the present inspection. An unknown name shows its first layer.
    void setLayer(const std::string& id);
    void nextLayer(int step);
    /// Unless the one on screen takes shapes.
    void showLayerForShapes();
    bool isProvisional() const { return provisional_; }

    /// The values at the two ends of the shown layer's colours.
    Range limits() const { return limits_; }
    /// What the user has chosen for it.
    session::ColourStyle style() const { return colours_.styleOf(shown_); }
    /// For the layer on screen, or before its first frame for the one that is coming.
    void setStyle(const session::ColourStyle& style);
    void fitLimits();
    void resetLimits();

    /// What the user has asked for. Data or a layer that does not lie on the ground is shown as it is stored.
    session::Orientation orientation() const { return orientation_; }
    /// The middle of the view and its scale carry over.
    void setOrientation(session::Orientation orientation);
    /// How the shown layer lies in the view's scene.
    const Projection& projection() const { return projection_; }
    /// Marks a point or a shape of the layer for a moment. Empty for none.
    void highlight(const QPolygonF& shape) { view_->setHighlight(projection_.toScene(shape)); }

    bool hasGroundProportions() const { return groundProportions_; }
    void setGroundProportions(bool on);
    /// The ground size of the shown layer's pixels, if they have one.
    std::optional<PixelSpacing> spacing() const;

    /// One of `session::comparisonModes`.
    const std::string& comparison() const { return comparison_; }
    void compareBy(const std::string& mode);
    bool isCompared() const { return shownIsCompared_; }
    /// Whether the picture on screen holds the pinned result beside the present one.
    bool showsPinned() const { return shownIsCompared_ && shown_.before; }

    LayerRecipe recipe() const;
    session::ViewState state() const;

signals:
    /// From the request to the final frame.
    void frameShown(double milliseconds);
    /// After any frame, and once the picture is dropped.
    void shownChanged();
    /// Another layer is on screen.
    void layerChanged();
    void recipeChanged();
    /// The layer's pixels lie elsewhere in the scene.
    void projectionChanged();
    /// Some of the values in view, sorted.
    void valuesSampled(const std::vector<float>& values);

private:
    void restore(const session::ViewState& state);
    void reset(bool otherData);
    double aspect() const;
    void refresh();
    Projection projectionOfScene() const;
    void adopt(const Projection& projection);
    void showOpenPart();
    void requestFrame();
    void render(Workers::Lane lane);
    void requestInset();
    void requestValues();
    void prepareAlternatives();
    void showFrame(const Frame& frame, const std::optional<Frame>& before, const ChosenLayer& chosen,
                   const Projection& projection);
    void showBefore(const std::optional<Frame>& before);

    Document& document_;
    Pin& pin_;
    Workers& workers_;
    ComparedView* views_;
    RasterView* view_;
    MarkOverlay* marks_;
    MapView* map_ = nullptr;

    std::map<const inspections::Inspection*, std::string> chosenLayers_;
    ColourChoices colours_;
    std::string comparison_ = session::comparisonModes[0];
    bool groundProportions_ = true;
    session::Orientation orientation_ = session::Orientation::AsStored;
    Projection projection_;
    std::string storedType_;  ///< Of the data that the limits are for.
    /// These wait for the first frame of a layer, which tells its size and its scale.
    std::optional<QRectF> wantedPlace_;
    session::ColourStyle wantedStyle_;
    bool keepsZoom_ = false;

    Layer shown_;
    std::vector<Layer> layers_;
    Range limits_;
    bool shownIsCompared_ = false;
    std::optional<PixelSpacing> sceneSpacing_;  ///< For the layers that have none of their own.
    const inspections::Inspection* shownInspection_ = nullptr;
    bool provisional_ = false;
    bool insetIsCurrent_ = false;
    bool wantsFit_ = false;
    /// The computing thread's. Its jobs share it, since they may outlive this view.
    std::shared_ptr<KeptFrame> keptBefore_ = std::make_shared<KeptFrame>();
    std::uint64_t requests_ = 0;  ///< Counts the frames that were asked for.
};

}  // namespace burstlens::window
