#pragma once

#include <QAction>
#include <QMenu>
#include <QObject>
#include <QString>
#include <optional>
#include <string>
#include <vector>

#include "app/window/menus/save_dialog.h"
#include "app/window/menus/window_parts.h"
#include "app/window/workbench.h"
#include "widgets/plot/plot.h"

namespace burstlens::window {

/// The exports: a figure, the tab's result, the layer, the view, a plot and the table.
class ExportActions : public QObject {
public:
    /// Each card's menu gets its export too.
    ExportActions(const WindowParts& parts, Workbench& workbench);

    QMenu* menu() const { return menu_; }
    QAction* figureAction() const { return figure_; }
    QAction* layerAction() const { return layer_; }

private:
    void exportFigure();
    std::optional<SavePlace> ask(const std::string& name, const std::vector<FileKind>& kinds);
    void exportResult();
    void exportLayerOnScreen();
    void exportMap();
    void exportView();
    void exportPlot(const Plot& plot, const QString& title);
    void exportTable();
    void addStackTables(QMenu* menu);
    void addPlots(QMenu* menu, QAction* table);

    WindowParts parts_;
    Workbench& workbench_;
    QMenu* menu_;
    QAction* figure_ = nullptr;
    QAction* layer_ = nullptr;
    QString folder_;
};

}  // namespace burstlens::window
