#pragma once

#include <QListView>
#include <optional>

#include "app/window/rail/rail_model.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {

/// The column of named thumbnails that a rail is.
class TileList : public QListView {
    Q_OBJECT

public:
    /// How a row stands out.
    struct Tile {
        bool isShown = false;
        QString chip;
        std::optional<Verdict> verdict;
    };

    TileList(const QString& name, const QString& title, Workers& workers);

    int count() const { return tiles_.rowCount(); }
    virtual Tile tileAt(int row) const = 0;

signals:
    void countChanged();

protected:
    RailModel& tiles() { return tiles_; }

private:
    RailModel tiles_;
};

}  // namespace burstlens::window
