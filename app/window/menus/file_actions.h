#pragma once

#include <QAction>
#include <QMenu>
#include <QStringList>
#include <QWidget>
#include <functional>
#include <string>
#include <vector>

#include "app/inspections/inspection.h"
#include "app/io/dem/dem.h"
#include "app/session/demo.h"
#include "app/session/selection.h"
#include "app/window/document.h"
#include "app/window/menus/file_watch.h"
#include "app/window/menus/window_parts.h"
#include "app/window/rail/rail.h"
#include "app/window/start/recent_files.h"

namespace burstlens::window {

/// The File menu's ways to open data.
class FileActions : public QObject {
public:
    /// `opensStored` gets a lone path first, and says whether it took it: a workspace, a lesson or a check's results.
    FileActions(const WindowParts& parts, Rail& rail, QMenu* menu, std::function<bool(const QString&)> opensStored);

    /// Asks about unsaved work, and about the samples of a raw IQ file. With `isRawIq`, any file counts as one.
    void open(const QStringList& paths, bool isRawIq = false);
    /// Asks nothing. A folder, or more files than make a pair, go on the rail. `inspection` is the tab that was asked
    /// for, if any.
    void openData(const std::vector<std::string>& paths, const session::Selection& selection,
                  const inspections::Inspection* inspection = nullptr);
    void openDemo(const session::Demo& demo);
    /// Files dropped on a lone image or date become its secondary. Others open in its place.
    void drop(const QStringList& paths);

    /// A pasted picture joins the rail, if there is one.
    void paste(const QStringList& paths);

    QAction* openAction() const { return open_; }
    QAction* openFolderAction() const { return openFolder_; }
    const RecentFiles& recent() const { return recent_; }
    /// Puts a workspace, a lesson or a check's results among the recent files.
    void rememberStored(const QString& path);

private:
    bool wantsAsSecondary(const std::string& path) const;
    void addSecondary();
    void reload();
    QString askForFolder(const QString& title) const;
    QString startFolder() const;
    void addDemoActions(QMenu* menu);
    void addSentinel1Actions(QMenu* menu);
    void useDem(const std::string& path, io::DemDatum datum);
    void useOrbits(const std::string& folder);

    void keepThumbnail();
    void dataOpened(bool otherData);
    void showRecent();
    void enableActions();

    WindowParts parts_;
    Document& document_;
    QWidget* window_;
    Rail& rail_;
    std::function<bool(const QString&)> opensStored_;
    RecentFiles recent_;
    FileWatch* watch_;
    /// The folder or the many files that are being opened on the rail, which the recent files name in place of the
    /// first.
    QStringList browsed_;
    std::vector<std::string> railSource_;  ///< What the rail was listed from.
    bool isOpeningStored_ = false;
    bool wantsThumbnail_ = false;
    QMenu* recentMenu_ = nullptr;
    QAction* open_ = nullptr;
    QAction* openFolder_ = nullptr;
    QAction* reload_ = nullptr;
    QAction* swap_ = nullptr;
    QAction* dropSecond_ = nullptr;
    QList<QAction*> needingFiles_;
    QList<QAction*> needingProducts_;
};

}  // namespace burstlens::window
