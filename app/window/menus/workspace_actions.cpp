#include "app/window/menus/workspace_actions.h"

#include <QAction>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QKeySequence>
#include <QMessageBox>
#include <QWidget>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/demos/demos.h"
#include "app/io/readers.h"
#include "app/session/workspace.h"
#include "app/window/document.h"
#include "app/window/menus/save_dialog.h"
#include "app/window/pin.h"
#include "app/window/qt_text.h"
#include "app/window/workers.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {
namespace {

/// QFileInfo would miss a name that is not UTF-8.
bool isThere(const QString& path) {
    std::error_code ignored;
    return std::filesystem::exists(fromQt(path), ignored);
}

/// Empty if the user gives up.
QString askForMoved(QWidget* window, const QString& path) {
    QMessageBox box(QMessageBox::Question, QObject::tr("A file has moved"),
                    QObject::tr("The workspace needs %1, which is not there. Where is it now?").arg(path),
                    QMessageBox::Open | QMessageBox::Cancel, window);
    box.setTextFormat(Qt::PlainText);
    if (box.exec() != QMessageBox::Open) return {};
    const QFileInfo old(path);
    const QString title = QObject::tr("Find %1").arg(old.fileName());
    return old.suffix().isEmpty() || old.suffix().toLower() == "safe" ? QFileDialog::getExistingDirectory(window, title)
                                                                      : QFileDialog::getOpenFileName(window, title);
}

}  // namespace

WorkspaceActions::WorkspaceActions(const WindowParts& parts, bool asks, QMenu* menu)
    : QObject(parts.window), parts_(parts), asks_(asks) {
    const QList<QAction*> actions{
        addCommand(menu, tr("Save the wor&kspace"), QKeySequence::Save, [this] { save(false); }),
        addCommand(menu, tr("Save the workspace as…"), tr("Ctrl+Shift+S"), [this] { save(true); })};
    for (QAction* action : actions) action->setEnabled(false);
    const auto touch = [this] { parts_.window->setWindowModified(!path_.empty()); };
    connect(&parts.document, &Document::dataChanged, this, [=, this](bool otherData) {
        for (QAction* action : actions) action->setEnabled(true);
        setPath(otherData ? "" : path_);
        touch();
    });
    connect(&parts.document, &Document::workspaceOpened, this, [this] { setPath(std::exchange(pathToCome_, "")); });
    connect(&parts.workers, &Workers::failed, this, [this](const QString&, Workers::Lane lane) {
        if (lane == Workers::Opening) pathToCome_.clear();
    });
    connect(&parts.document, &Document::imageChoiceNeeded, this, [this] { pathToCome_.clear(); });
    for (const auto changed : {&Document::edited, &Document::measureChanged})
        connect(&parts.document, changed, this, touch);
    connect(&parts.pin, &Pin::moved, this, touch);
}

void WorkspaceActions::setPath(const std::string& path) {
    path_ = path;
    const std::string title = parts_.document.data()->title;
    parts_.window->setWindowTitle(path.empty() ? toQt(title) : toQt(io::shortName(path) + "[*] — " + title));
    parts_.window->setWindowModified(false);
}

bool WorkspaceActions::findMovedFiles(session::Workspace& workspace) const {
    std::map<QString, QString> found;
    bool givenUp = false;
    workspace.changePaths([&](const std::string& stored) {
        const QString path = toQt(stored);
        if (givenUp || isThere(path)) return stored;
        // Files tend to move together.
        for (const auto& [old, now] : std::map(found)) {
            const QString guess =
                QDir::cleanPath(QFileInfo(now).dir().filePath(QFileInfo(old).dir().relativeFilePath(path)));
            if (isThere(guess)) found.emplace(path, guess);
        }
        if (!found.contains(path)) found[path] = askForMoved(parts_.window, path);
        givenUp = found[path].isEmpty();
        return fromQt(found[path]);
    });
    return !givenUp;
}

bool WorkspaceActions::open(const std::string& path, bool adopts) {
    session::Workspace workspace;
    if (!parts_.workers.attempt([&] { workspace = session::Workspace::read(path, demos::allDemos()); }) ||
        (asks_ && !findMovedFiles(workspace)))
        return false;
    pathToCome_ = adopts ? path : "";
    parts_.document.openWorkspace(workspace);
    return true;
}

bool WorkspaceActions::save(bool anew) {
    std::optional<SavePlace> place = SavePlace{path_};
    if (anew || path_.empty()) {
        const std::vector<std::string> files = parts_.document.session().workspace().files;
        const QString beside = QDir(files.empty() ? "" : QFileInfo(toQt(files[0])).path()).filePath("workspace");
        place = askWhereToSave(parts_.window, tr("Save the workspace"), path_.empty() ? beside : toQt(path_),
                               {{"Workspace", session::workspaceExtension}});
    }
    if (!place || !parts_.workers.attempt([&] { parts_.workspace().write(place->path); })) return false;
    setPath(place->path);
    emit parts_.document.exported(toQt(path_));
    return true;
}

bool WorkspaceActions::mayLeave() {
    if (!asks_ || !parts_.window->isWindowModified()) return true;
    const auto answer =
        QMessageBox::question(parts_.window, tr("Unsaved changes"), tr("The workspace has changed. Save it?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

}  // namespace burstlens::window
