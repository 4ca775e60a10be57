#pragma once

#include <QImage>
#include <QResizeEvent>
#include <QStringList>
#include <QWidget>
#include <array>

#include "app/window/document.h"
#include "app/window/picture/layer_view.h"
#include "app/window/picture/readout.h"
#include "app/window/pin.h"
#include "app/window/workers.h"
#include "widgets/look/tag.h"
#include "widgets/picture/colour_bar.h"

namespace burstlens::window {

/// The picture, with what lies on it: notices at the top left, the scale and the readout at the bottom left, and the
/// colour bar and the legend at the bottom right.
class Stage : public QWidget {
public:
    Stage(Document& document, Pin& pin, Workers& workers, LayerView& picture);

    void setLegend(const Tag& legend);
    /// A presentation's colour bar is only to read. `scale` enlarges all text.
    void setPresenting(bool presents, double scale);

    void setInsetWanted(bool isWanted);

    QStringList notices() const;
    /// Empty while the pointer is off the picture.
    const Reading& reading() const { return reading_; }
    /// The picture with its marks and its colour scale, at the screen's resolution.
    QImage snapshot();

protected:
    void resizeEvent(QResizeEvent*) override { layOut(); }

private:
    void showNotices();
    void showColours();
    void showScale();
    void probe();
    void layOut();

    Document& document_;
    Pin& pin_;
    Workers& workers_;
    LayerView& picture_;
    std::array<TagLabel*, 4> notices_{};
    TagLabel* scaleBar_;
    TagLabel* readout_;
    TagLabel* legend_;
    TagLabel* colourTag_;
    ColourBar* colourBar_;
    QPoint pixel_{-1, -1};
    Reading reading_;
    bool presents_ = false;
    bool wantsInset_ = true;
    bool isPlain_ = false;  ///< The colour bar is only to read.
};

}  // namespace burstlens::window
