#include "app/window/bars/tool_bar.h"

#include <QAction>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QTabBar>
#include <QVariant>
#include <QtMath>
#include <algorithm>

#include "app/engine/layer.h"
#include "app/inspections/inspection.h"
#include "app/session/workspace.h"
#include "app/window/document.h"
#include "app/window/picture/layer_view.h"
#include "app/window/pin.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/all_tabs.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/labels.h"
#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"
#include "widgets/picture/raster_view.h"

namespace burstlens::window {
namespace {

constexpr int widthForGoTo = 1700;
constexpr int widthForMapBar = 1500;
constexpr int widthForTools = 1280;
constexpr int widthForTabs = 1100;

}  // namespace

ToolBar::ToolBar(const WindowParts& parts, const PictureActions& actions)
    : parts_(parts),
      railTitle_(dimLabel()),
      tabs_(new TabStrip),
      tabList_(makeList("inspection-list", tr("Tab"))),
      more_(new Button("more-tabs", {.text = tr("More"), .look = Button::Look::Quiet})),
      layers_(makeList("layer", tr("Layer"))),
      map_(new MapBar(parts, *actions.map)),
      comparison_(makeList("compare", tr("Way to compare"))),
      pin_(new Button("pin", {}, [this] { parts_.pin.variant() != nullptr ? parts_.pin.clear() : parts_.pin.set(); })),
      export_(new Button("export", {.text = tr("Export"), .icon = "download"})) {
    setObjectName("tool-bar");
    setFixedHeight(40);
    railTitle_->setFont(textFont(12));
    railTitle_->setAlignment(Qt::AlignCenter);
    railTitle_->setWordWrap(false);
    layers_->setProperty("icon", "layers");
    layers_->setToolTip(tr("Layer (Ctrl+L)"));
    comparison_->setProperty("icon", "compare");
    comparison_->setFixedWidth(140);
    for (const QAction* action : actions.comparisons) comparison_->addItem(action->text());
    pin_->setCheckable(true);
    makeTabs();
    makeTools(actions);
    makeZoom(actions);

    rightEnd_ = lineUp(Qt::Horizontal, {new QWidget, pin_, export_}, 0, 8);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->setSpacing(0);
    for (QWidget* widget : std::initializer_list<QWidget*>{railTitle_, tabs_, more_}) layout->addWidget(widget);
    layout->addSpacing(8);
    layout->addWidget(tabList_);
    layout->addStretch();
    layout->addWidget(lineUp(Qt::Horizontal, {layers_, map_, comparison_, tools_, toolMenu_, zoom_}, -1, 8));
    layout->addWidget(rightEnd_);

    LayerView& picture = parts.picture;
    for (const auto changed : {&Document::inspectionChanged, &Document::demoRetuned})
        connect(&parts.document, changed, this, &ToolBar::showTabs);
    connect(&parts.document, &Document::dataChanged, this, &ToolBar::showTabs);
    connect(&picture, &LayerView::shownChanged, this, &ToolBar::showLayers);
    connect(&picture.view(), &RasterView::viewChanged, this, &ToolBar::showZoom);
    connect(&parts.pin, &Pin::changed, this, &ToolBar::showPin);
    connect(layers_, &QComboBox::activated, this,
            [this] { parts_.picture.setLayer(fromQt(layers_->currentData().toString())); });
    connect(comparison_, &QComboBox::activated, this,
            [&picture](int index) { picture.compareBy(session::comparisonModes.at(index)); });
    for (int index = 0; index < comparison_->count(); ++index) {
        connect(actions.comparisons[index], &QAction::toggled, this, [this, index](bool on) {
            if (on) comparison_->setCurrentIndex(index);
        });
    }
    showPin();
}

void ToolBar::makeTabs() {
    tabs_->setObjectName("inspections");
    tabs_->setAccessibleName(tr("Tabs"));
    tabList_->setFixedWidth(128);
    more_->setMenu(new QMenu(more_));
    more_->setToolTip(tr("Tabs for pictures, which work on the amplitude or on any layer"));
    for (const TabKind& kind : allTabs())
        tabs_->setTabToolTip(tabs_->addTab(toQt(kind.inspection->about().title)),
                             QString("%1 (%2)").arg(toQt(kind.inspection->about().help), kind.keys));
    const auto choose = [this](int index) { parts_.document.setInspection(*allTabs().at(index).inspection); };
    connect(tabs_, &QTabBar::currentChanged, this, choose);
    connect(tabList_, &QComboBox::activated, this, [this, choose] { choose(tabList_->currentData().toInt()); });
    connect(
        more_->menu(), &QMenu::triggered, this, [choose](const QAction* action) { choose(action->data().toInt()); },
        Qt::QueuedConnection);
    for (int index = 0; index < tabs_->count(); ++index)
        more_->menu()->addAction(tabs_->tabText(index))->setData(index);
}

void ToolBar::makeTools(const PictureActions& actions) {
    QList<QWidget*> buttons;
    for (QAction* action : actions.tools) {
        const QString icon = action->data().toString();
        buttons << new Button("tool-" + icon,
                              {.text = action->text(), .icon = icon, .look = Button::Look::Quiet, .hidesText = true},
                              action);
    }
    tools_ = lineUp(Qt::Horizontal, buttons, -1);
    toolMenu_ = new Button("tools", {.text = tr("Tools to measure with"), .icon = "straighten", .hidesText = true});
    toolMenu_->setMenu(new QMenu(toolMenu_));
    toolMenu_->menu()->addActions(actions.tools);
}

void ToolBar::makeZoom(const PictureActions& actions) {
    zoom_ = new Button("zoom", {});
    zoom_->setFixedWidth(104);
    zoom_->setToolTip(tr("Zoom"));
    auto* menu = new QMenu(zoom_);
    menu->addActions({actions.fit, actions.actualPixels});
    menu->addSeparator();
    for (const int percent : {25, 50, 200, 400, 800})
        addCommand(menu, QString("%1 %").arg(percent), {},
                   [this, percent] { parts_.picture.view().magnifyTo(percent / 100.0); });
    menu->addSeparator();
    menu->addAction(actions.groundProportions);
    zoom_->setMenu(menu);
    showZoom();
}

void ToolBar::alignWith(int railWidth, const QString& railTitle, int inspectorWidth) {
    railTitle_->setFixedWidth(railWidth);
    railTitle_->setText(railTitle);
    railTitle_->setVisible(railWidth > 0);
    inspectorWidth_ = inspectorWidth;
    giveWay();
}

void ToolBar::showTabs() {
    const Document& document = parts_.document;
    if (!document.data()) return;
    const QSignalBlocker quiet(tabs_);
    QList<std::pair<QString, QVariant>> listed;
    int current = 0;
    for (int index = 0; index < tabs_->count(); ++index) {
        const inspections::Inspection& inspection = *allTabs().at(index).inspection;
        const bool isCurrent = &inspection == &document.inspection();
        const TabPlace place = isCurrent ? TabPlace::Shown : placeOfTab(inspection, document.data()->input);
        tabs_->setTabVisible(index, place == TabPlace::Shown);
        more_->menu()->actions().at(index)->setVisible(place == TabPlace::BehindMore);
        if (place != TabPlace::Hidden) listed.emplace_back(tabs_->tabText(index), index);
        if (isCurrent) current = index;
    }
    tabs_->setCurrentIndex(current);
    tabs_->setIconSize(tabs_->iconSize());  // Makes Qt lay the tabs out again, which hiding several does not.
    setItems(*tabList_, listed, current);
    giveWay();
}

void ToolBar::showLayers() {
    const LayerView& picture = parts_.picture;
    if (picture.layers().empty()) return;
    QList<std::pair<QString, QVariant>> titles;
    for (const Layer& layer : picture.layers()) titles.emplace_back(toQt(layer.title), toQt(layer.id));
    setItems(*layers_, titles, toQt(picture.shownLayer().id));
    layers_->setFixedWidth(
        std::clamp(qCeil(widthOf(layers_->currentText(), font())) + 64, 140, width() >= 1500 ? 260 : 200));
    layers_->setVisible(titles.size() > 1);
}

void ToolBar::showZoom() {
    const RasterView& view = parts_.picture.view();
    const double percent = 100 * view.magnification();
    QString text = view.isFitted() ? tr("Fit") : decimalText(percent, percent < 10 ? 1 : 0) + " %";
    if (const MapSheet* sheet = parts_.picture.projection().sheet())
        text = numberText(sheet->pixelMetres() / view.magnification(), 2) + " m/px";
    if (text != zoom_->text()) zoom_->setFace({.text = text});
    zoom_->setAccessibleName(tr("Zoom: %1").arg(text));
}

void ToolBar::showPin() {
    const bool isPinned = parts_.pin.variant() != nullptr;
    pin_->setFace({.text = isPinned ? tr("Pinned as A") : tr("Pin as A"), .icon = "push_pin"});
    pin_->setToolTip(isPinned ? tr("Unpin (Ctrl+Shift+P)") : tr("Keep this result, to compare others with (Ctrl+P)"));
    pin_->setChecked(isPinned);
    comparison_->setVisible(isPinned);
    giveWay();
}

void ToolBar::giveWay() {
    map_->setNarrow(width() < widthForGoTo);
    // The map's buttons take the room that would line the right end up with the inspector.
    const bool hasTools = width() >= widthForTools;
    const bool isTight = !map_->isHidden() && width() < widthForMapBar;
    rightEnd_->setMinimumWidth(hasTools && !isTight ? inspectorWidth_ - 8 : 0);

    tools_->setVisible(hasTools && !isTight);
    toolMenu_->setVisible(!hasTools || isTight);
    // Many tabs beside the way to compare need more room than usual.
    constexpr int widestLayerList = 200;
    const int others = railTitle_->minimumWidth() + more_->sizeHint().width() + widestLayerList +
                       (comparison_->isHidden() ? 0 : comparison_->width()) +
                       (map_->isHidden() ? 0 : map_->sizeHint().width()) + (tools_->isHidden() ? 28 : 112) +
                       zoom_->width() + std::max(rightEnd_->minimumWidth(), rightEnd_->sizeHint().width()) + 48;
    const bool hasTabs =
        width() >= widthForTabs &&
        tabs_->sizeHint().width() + others - (more_->menu()->isEmpty() ? more_->sizeHint().width() : 0) <= width();
    tabs_->setVisible(hasTabs);
    more_->setVisible(hasTabs && !more_->menu()->isEmpty());
    tabList_->setVisible(!hasTabs);
}

void ToolBar::paintEvent(QPaintEvent*) { QPainter(this).fillRect(0, height() - 1, width(), 1, colours().line); }

}  // namespace burstlens::window
