#include "app/window/menus/view_menu.h"

#include <QAction>
#include <QKeySequence>
#include <QList>

#include "app/window/document.h"
#include "app/window/menus/picture_actions.h"
#include "app/window/picture/layer_view.h"
#include "app/window/qt_text.h"
#include "app/window/rail/rail.h"
#include "app/window/tabs/all_tabs.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {

Theme startingTheme(const Preferences& preferences, const QString& asked) {
    return (asked.isEmpty() ? preferences.value("theme").toString() : asked) == "light" ? Theme::Light : Theme::Dark;
}

ViewMenu::ViewMenu(const WindowParts& parts, Workbench& workbench, LessonPlayer& lessons, const QString& theme,
                   const std::function<void()>& escape)
    : QMenu(tr("&View"), parts.window), parts_(parts) {
    LayerView& picture = parts.picture;
    const PictureActions& shared = workbench.pictureActions();
    addTabs();
    addCommand(this, tr("&Next layer"), tr("Ctrl+L"), [&picture] { picture.nextLayer(1); });
    addCommand(this, tr("&Previous layer"), tr("Ctrl+Shift+L"), [&picture] { picture.nextLayer(-1); });
    addSteps(workbench, lessons);
    addCommand(this, tr("&Keys to the picture"), tr("F6"), [&picture] { picture.view().setFocus(); });
    addSeparator();
    addActions({shared.fit, shared.actualPixels, shared.groundProportions, shared.fitLimits, shared.resetLimits});
    addSeparator();
    addActions({shared.map->showsMap, shared.map->flips, workbench.toolBar().mapBar().goToAction(),
                shared.map->addOverlay, shared.map->clearOverlays});
    addSeparator();
    addCommand(this, tr("&Cancel"), tr("Esc"), escape);
    addCommand(this, tr("&Resume"), tr("F5"), [this] { parts_.document.resume(); });
    addSeparator();
    addActions(workbench.panelActions());
    addTheme(theme);
}

void ViewMenu::addTabs() {
    QMenu* tabs = addMenu(tr("&Tab"));
    for (const TabKind& kind : allTabs())
        addCommand(tabs, toQt(kind.inspection->about().title), QKeySequence(kind.keys),
                   [this, &kind] { parts_.document.setInspection(*kind.inspection); });
}

/// While a lesson runs, these keys are a clicker's. With neither a lesson nor files to step through, they are left to
/// the sliders.
void ViewMenu::addSteps(Workbench& workbench, LessonPlayer& lessons) {
    Rail& rail = workbench.rail();
    DateRail& dates = workbench.dates();
    const auto step = [&rail, &dates, &lessons](int by) {
        return [&rail, &dates, &lessons, by] {
            if (lessons.step() != nullptr) return lessons.go(by);
            dates.count() > 0 && rail.count() <= 1 ? dates.step(by) : rail.step(by);
        };
    };
    const QList<QAction*> steps{addCommand(this, tr("Next &file, date or step"), tr("PgDown"), step(1)),
                                addCommand(this, tr("Previous f&ile, date or step"), tr("PgUp"), step(-1))};
    const auto enable = [this, steps, &rail, &dates, &lessons] {
        const bool hasFolder = parts_.document.session().workspace().files.size() == 1;
        for (QAction* action : steps)
            action->setEnabled(lessons.step() != nullptr || rail.count() > 1 || hasFolder || dates.count() > 0);
    };
    enable();
    connect(&rail, &Rail::countChanged, this, enable);
    connect(&parts_.document, &Document::dataChanged, this, enable);
    connect(&lessons, &LessonPlayer::stepChanged, this, enable);
}

void ViewMenu::addTheme(const QString& theme) {
    QAction* dark = addCommand(this, tr("&Dark theme"), tr("Ctrl+Shift+D"), [this](bool on) {
        applyTheme(on ? Theme::Dark : Theme::Light);
        parts_.preferences.set("theme", on ? "dark" : "light");
    });
    dark->setCheckable(true);
    dark->setChecked(startingTheme(parts_.preferences, theme) == Theme::Dark);
}

}  // namespace burstlens::window
