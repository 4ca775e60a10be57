#pragma once

#include <QWidget>

#include "app/window/gallery/gallery_model.h"

class QButtonGroup;
class QComboBox;
class QLineEdit;

namespace burstlens::window {

/// The gallery's tool bar: a chip for each status, the search and the order, and then the caller's buttons.
class FilterBar : public QWidget {
public:
    FilterBar(GalleryModel& model, const QList<QWidget*>& buttons);

    /// Lists all items again.
    void clear();
    QLineEdit& search() const { return *search_; }

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override { showCounts(); }

private:
    void filter();
    void showCounts();
    void showSkipped();

    GalleryModel& model_;
    QButtonGroup* chips_;
    Button* skipped_;
    QLineEdit* search_;
    QComboBox* order_;
};

}  // namespace burstlens::window
