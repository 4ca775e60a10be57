#pragma once

#include <QListView>
#include <QModelIndex>
#include <QString>
#include <string>
#include <vector>

#include "app/session/selection.h"
#include "app/window/document.h"
#include "app/window/menus/window_parts.h"
#include "app/window/rail/tile_list.h"

namespace burstlens::window {

/// The files of a folder, to step through with the same settings and zoom. It is empty once other data is opened.
class Rail : public TileList {
public:
    explicit Rail(const WindowParts& parts);

    /// Opens the first that can be read. Unless `keepsTab` is on, that moves to the tab that suits it.
    void browse(const std::vector<std::string>& paths, const session::Selection& selection = {}, bool keepsTab = false);
    /// With one file open and no rail, it first lists that file's folder.
    void step(int by);
    /// Lists other files, and leaves the open one where it is.
    void relist(const std::vector<std::string>& paths);
    /// Lists one more file, and opens it.
    void append(const std::string& path);

    /// The one that the files are matched with, or −1.
    int secondRow() const;
    Tile tileAt(int row) const override;
    /// The one that is on the stage, or −1.
    int shownRow() const { return shownRow_; }

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void setPaths(const std::vector<std::string>& paths);
    int rowOf(const std::string& path) const;
    void openCurrent();
    void followData(bool otherData);
    void markFailure(const QString& message);

    Document& document_;
    Workers& workers_;
    std::vector<std::string> paths_;
    session::Selection firstSelection_;
    bool keepsTab_ = false;
    int shownRow_ = -1;
    bool isOpening_ = false;
};

}  // namespace burstlens::window
