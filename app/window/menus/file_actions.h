#pragma once

#include <QMenu>

#include "app/window/menus/window_parts.h"

namespace burstlens::window {

/// The File menu: the dialogs that open data, the recent files, and the page that an empty window shows.
class FileActions : public QObject {
public:
    /// With `remembers` off, the recent files are neither read nor written.
    /// `opensStored` gets a lone path first, and says whether it took it: a workspace, a lesson or a check's results.
    FileActions(const WindowParts& parts, bool remembers, QMenu* menu, std::function<bool(const QString&)> opensStored);

    QWidget* makeWelcomePage(const QList<QAction*>& more);
    /// Files dropped on a lone image or date become its secondary. Others open in its place.
    void drop(const QStringList& paths);

private:
    /// Asks about the samples of a raw IQ file first. With `isRawIq`, any file counts as one.
    void open(const QStringList& paths, bool isRawIq = false);
    bool wantsAsSecondary(const std::string& path) const;
    QStringList askForFiles(const QString& title) const;
    QString askForFolder(const QString& title) const;
    QString startFolder() const;
    void addDemoActions(QMenu* menu);
    void addSentinel1Actions(QMenu* menu);
    void useDem(const std::string& path, io::DemDatum datum);
    void useOrbits(const std::string& folder);
    void remember(const QStringList& paths);
    void dataOpened(bool otherData);
    void showRecent();
    void enableActions();

    Document& document_;
    bool remembers_;
    QWidget* window_;
    std::function<bool()> mayLeave_;
    std::function<bool(const QString&)> opensStored_;
    QList<QStringList> recent_;
    QMenu* recentMenu_;
    QList<QAction*> starters_;
    QList<QAction*> needingFiles_;
    QList<QAction*> needingProducts_;
};

}  // namespace burstlens::window
