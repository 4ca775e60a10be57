#pragma once

#include <QListView>
#include <QModelIndex>
#include <QString>
#include <string>
#include <vector>

#include "app/session/selection.h"
#include "app/window/document.h"
#include "app/window/menus/window_parts.h"
#include "app/window/rail/rail_model.h"

namespace burstlens::window {

/// The files of a folder, to step through with the same settings and zoom. It is empty once other data is opened.
class Rail : public QListView {
    Q_OBJECT

public:
    explicit Rail(const WindowParts& parts);

    /// Opens the first that can be read. Unless `keepsTab` is on, that moves to the tab that suits it.
    void browse(const std::vector<std::string>& paths, const session::Selection& selection = {}, bool keepsTab = false);
    void step(int by);
    int count() const { return model_.rowCount(); }
    /// The one that is on the stage, or −1.
    int shownRow() const { return shownRow_; }

signals:
    void countChanged();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void openCurrent();
    void followData(bool otherData);
    void markFailure(const QString& message);

    Document& document_;
    RailModel model_;
    session::Selection firstSelection_;
    bool keepsTab_ = false;
    int shownRow_ = -1;
    bool isOpening_ = false;
};

}  // namespace burstlens::window
