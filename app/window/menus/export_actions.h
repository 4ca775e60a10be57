#pragma once

#include <QMenu>

#include "app/window/menus/save_dialog.h"
#include "app/window/menus/window_parts.h"

namespace burstlens {
class Plot;
}  // namespace burstlens

namespace burstlens::window {

/// The File menu's exports: the tab's result, the layer, the view, a plot and the table.
class ExportActions : public QObject {
public:
    /// The window must have its plots already. Each gets a context menu.
    ExportActions(const WindowParts& parts, QMenu* menu);

private:
    std::optional<SavePlace> ask(const std::string& name, const std::vector<FileKind>& kinds);
    void exportResult();
    void exportLayerOnScreen();
    void exportView();
    void exportPlot(const Plot& plot);
    void exportTable();
    void addPlots(QMenu* menu);

    WindowParts parts_;
    QString folder_;
};

}  // namespace burstlens::window
