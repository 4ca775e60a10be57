#pragma once

#include <QLockFile>
#include <QTimer>

#include "app/window/menus/workspace_actions.h"

namespace burstlens::window {

/// Keeps a copy of the workspace while the window lives, and offers back one that a crash has left. A lock beside
/// each copy tells a living window's from a dead one's.
class Recovery : public QObject {
public:
    Recovery(const WindowParts& parts, WorkspaceActions& workspaces);
    ~Recovery() override;

private:
    void offer();
    void keep();

    WindowParts parts_;
    WorkspaceActions& workspaces_;
    QString path_;
    QLockFile lock_;
    QTimer pause_;
    QString recovered_;  ///< Stays until this window has a copy of its own.
};

}  // namespace burstlens::window
