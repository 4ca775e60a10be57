#pragma once

#include <QMenu>

#include "app/window/menus/window_parts.h"

namespace burstlens::window {

/// Opens and saves workspaces, and knows whether the open one has changed.
class WorkspaceActions : public QObject {
public:
    /// `asks` is whether there is a user who can say where a file went.
    WorkspaceActions(const WindowParts& parts, bool asks, QMenu* menu);

    /// With `adopts`, Save writes to that file from then on. False if it cannot be read, or the user gives up.
    bool open(const std::string& path, bool adopts = true);
    /// Offers to save a workspace that has changed. False if the user wants to stay.
    bool mayLeave();

private:
    bool save(bool anew);
    bool findMovedFiles(session::Workspace& workspace) const;
    void setPath(const std::string& path);

    WindowParts parts_;
    bool asks_;
    std::string path_;
    std::string pathToCome_;
};

}  // namespace burstlens::window
