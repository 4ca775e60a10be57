#pragma once

#include <QListView>

#include "app/window/gallery/gallery_model.h"

namespace burstlens::window {

/// The gallery's items as two columns of tiles, of which several can be selected.
class ItemList : public QListView {
public:
    explicit ItemList(GalleryModel& model);

    /// In the order of their rows.
    std::vector<std::string> selectedIds() const;

protected:
    /// Left and Right go on past the end of a row.
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void paintEvent(QPaintEvent* event) override;

private:
    GalleryModel& items_;
};

}  // namespace burstlens::window
