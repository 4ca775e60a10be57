#pragma once

#include <QMenu>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QWidget>

#include "app/window/bars/map_bar.h"
#include "app/window/menus/picture_actions.h"
#include "app/window/menus/window_parts.h"
#include "widgets/controls/button.h"
#include "widgets/controls/tab_strip.h"

class QComboBox;
class QLabel;

namespace burstlens::window {

/// The tabs that apply, the layer, the way to compare, the tools and the zoom, and then Pin as A and Export.
class ToolBar : public QWidget {
public:
    ToolBar(const WindowParts& parts, const PictureActions& actions);

    /// The ends lie over the rail and the inspector. `railTitle` is empty without a rail.
    void alignWith(int railWidth, const QString& railTitle, int inspectorWidth);
    MapBar& mapBar() const { return *map_; }
    void setExportMenu(QMenu* menu) { export_->setMenu(menu); }

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override { giveWay(); }

private:
    void makeTabs();
    void makeTools(const PictureActions& actions);
    void makeZoom(const PictureActions& actions);
    void showTabs();
    void showLayers();
    void showZoom();
    void showPin();
    void giveWay();

    WindowParts parts_;
    QLabel* railTitle_;
    TabStrip* tabs_;
    QComboBox* tabList_;
    Button* more_;
    QComboBox* layers_;
    MapBar* map_;
    QComboBox* comparison_;
    QWidget* tools_ = nullptr;
    Button* toolMenu_ = nullptr;
    Button* zoom_ = nullptr;
    Button* pin_;
    Button* export_;
    QWidget* rightEnd_;
    int inspectorWidth_ = 8;
};

}  // namespace burstlens::window
