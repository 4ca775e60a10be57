#pragma once

#include <QAction>
#include <QMimeData>
#include <QObject>
#include <QStringList>
#include <functional>

#include "app/window/menus/window_parts.h"
#include "app/window/picture/stage.h"

namespace burstlens::window {

/// Copies the picture, and pastes a picture or files.
class ClipboardActions : public QObject {
public:
    /// `open` gets the files that were pasted, or the one that a pasted picture is kept in.
    ClipboardActions(const WindowParts& parts, Stage& stage, std::function<void(const QStringList&)> open);

    QAction* copyPicture;
    QAction* copyValues;
    QAction* paste;

private:
    void takeClipboard();
    void copyLayer();

    WindowParts parts_;
    std::function<void(const QStringList&)> open_;
};

/// Those of the addresses that are files on this machine.
QStringList localPaths(const QMimeData& data);

}  // namespace burstlens::window
