#include "app/window/menus/edit_menu.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QDir>
#include <QFileDialog>
#include <QInputDialog>
#include <QKeySequence>
#include <QMessageBox>
#include <QObject>
#include <QString>
#include <QUrl>
#include <algorithm>
#include <string>
#include <vector>

#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/esd/settings.h"
#include "app/inspections/inspection.h"
#include "app/inspections/measure.h"
#include "app/session/command_text.h"
#include "app/session/open_data.h"
#include "app/session/preset.h"
#include "app/session/settings.h"
#include "app/session/workspace.h"
#include "app/window/document.h"

#include "app/window/gallery/gallery.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {
namespace {

void copy(const WindowParts& parts, const std::string& text) {
    QApplication::clipboard()->setText(toQt(text));
    emit parts.document.announced(QObject::tr("Copied: %1").arg(toQt(text).replace('\n', "  ")));
}

/// The command lines that give the numbers on screen. A pinned result's line comes first.
std::string commandLines(const WindowParts& parts) {
    const inspections::Inspection& inspection = parts.document.inspection();
    const std::string& device = parts.workers.deviceId();
    const session::OpenDataPtr& pinnedData = parts.pin.data();
    session::Workspace present = parts.workspace();
    present.view.layers[inspection.about().name] = parts.picture.shownLayer().id;
    // No one command measures a difference.
    if (pinnedData && parts.picture.recipe().subtracts)
        present.current.edits.measure = inspections::measureParameters();
    std::string presentLine = session::commandOf(present, parts.document.data(), device);
    if (!pinnedData) return presentLine;

    session::Workspace pinned = present;
    pinned.current = *parts.pin.variant();
    pinned.current.edits.inspection = &inspection;
    pinned.current.edits.measure = inspections::measureParameters();
    return session::commandOf(pinned, pinnedData, device) + '\n' + presentLine;
}

std::string esdToolSetting(const Document& document) {
    return document.edits()
        .parameters.at(&inspections::esdInspection())
        .as<inspections::EsdSettings>()
        .selection.toolSetting();
}

void usePreset(const WindowParts& parts, Gallery& gallery, const std::string& nameOrPath) {
    parts.workers.attempt([&] {
        const session::Preset preset = session::Preset::read(nameOrPath);
        if (gallery.isVisible()) return gallery.usePreset(preset);
        session::Edits edits = parts.document.edits();
        for (auto& [inspection, parameters] : edits.parameters) {
            parameters.forgetGiven();
            preset.applyTo(*inspection, parameters);
        }
        parts.document.takeValues(edits);
    });
}

}  // namespace

bool askToSavePreset(const WindowParts& parts, const QString& question, const session::Preset& preset) {
    const QString title = QObject::tr("Save a preset");
    const std::string name = QInputDialog::getText(parts.window, title, question).trimmed().toStdString();
    if (name.empty()) return false;
    if (std::ranges::count(session::presetNames(), name) > 0 &&
        QMessageBox::question(parts.window, title,
                              QObject::tr("There is a preset of that name. Replace its parameters?")) !=
            QMessageBox::Yes)
        return false;
    if (!parts.workers.attempt([&] { preset.save(name); })) return false;
    emit parts.document.exported(toQt(session::presetPath(name)));
    return true;
}

void fillEditMenu(QMenu* menu, const WindowParts& parts, const QUndoGroup& histories) {
    menu->addActions({histories.createUndoAction(menu), histories.createRedoAction(menu)});
    menu->actions().at(0)->setShortcut(QKeySequence::Undo);
    menu->actions().at(1)->setShortcuts({QObject::tr("Ctrl+Shift+Z"), QObject::tr("Ctrl+Y")});
    menu->addSeparator();
    QAction* command = addCommand(menu, QObject::tr("Copy as &command"), QObject::tr("Ctrl+Shift+C"),
                                  [parts] { parts.workers.attempt([&] { copy(parts, commandLines(parts)); }); });
    QAction* setting = addCommand(menu, QObject::tr("Copy the ESD &threshold for ISCE2 or SNAP"), {},
                                  [parts] { copy(parts, esdToolSetting(parts.document)); });
    const auto enable = [=, &document = parts.document] {
        command->setEnabled(document.canInspect());
        setting->setEnabled(!esdToolSetting(document).empty());
    };
    enable();
    QObject::connect(&parts.document, &Document::resultChanged, menu, enable);
}

void fillPresetMenu(QMenu* menu, const WindowParts& parts, Gallery& gallery) {
    addCommand(menu, QObject::tr("&Save as a preset…"), {}, [parts, &gallery] {
        if (gallery.isVisible()) return gallery.savePreset();
        askToSavePreset(parts, QObject::tr("A name for the parameters of all tabs"),
                        {.parameters = parts.document.edits().parameters});
    });
    addCommand(menu, QObject::tr("From a &file…"), {}, [parts, &gallery] {
        const QString path = QFileDialog::getOpenFileName(parts.window, QObject::tr("Use a preset"), {},
                                                          QObject::tr("Presets (*.json)"));
        if (!path.isEmpty()) usePreset(parts, gallery, fromQt(path));
    });
    addCommand(menu, QObject::tr("&Defaults"), {}, [parts, &gallery] {
        if (gallery.isVisible()) return gallery.usePreset({});
        session::Edits edits = parts.document.edits();
        edits.parameters = session::defaultParameters();
        parts.document.takeValues(edits);
    });
    addCommand(menu, QObject::tr("Show the presets' f&older"), {}, [] {
        const QString folder = toQt(session::userFolder("presets"));
        if (QDir().mkpath(folder)) QDesktopServices::openUrl(QUrl::fromLocalFile(folder));
    });
    menu->addSeparator();
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, parts, &gallery, fixed = menu->actions().size()] {
        qDeleteAll(menu->actions().mid(fixed));
        for (const std::string& name : session::presetNames())
            addCommand(menu, toQt(name).replace('&', "&&"), {},
                       [parts, &gallery, name] { usePreset(parts, gallery, session::presetPath(name)); });
    });
}

}  // namespace burstlens::window
