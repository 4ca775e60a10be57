#pragma once

#include <QTimer>
#include <QWidget>

#include "app/qa/check.h"
#include "app/window/gallery/gallery_model.h"
#include "app/window/menus/window_parts.h"

class QLabel;
class QLineEdit;
class QListView;

namespace burstlens {
class Banner;
}  // namespace burstlens

namespace burstlens {
class FactList;
}  // namespace burstlens

namespace burstlens::window {

/// The results of a check, worst first, to step through and review.
class Gallery : public QWidget {
    Q_OBJECT

public:
    explicit Gallery(const WindowParts& parts);
    ~Gallery() override;

    void open(const std::string& folder);
    /// Opens the results when it is done.
    void run(const qa::Check& check);
    const qa::Delivery& delivery() const { return model_.delivery(); }

signals:
    void opened(const QString& folder);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeDetails();
    int row() const;
    void showItem();
    void showReviews();
    void openItem();
    void decide(const std::string& decision);
    void review(int at, const qa::ReviewChange& change);
    void finishSummaries();

    WindowParts parts_;
    GalleryModel model_;
    QListView* list_;
    QLabel* counts_;
    QLabel* picture_;
    FactList* facts_;
    QLineEdit* note_;
    int notedRow_ = -1;
    Banner* unsaved_;  ///< Says that a review could not be written, until that item's next one is.
    int unsavedRow_ = -1;
    QTimer pause_;
    QTimer reviewsPoll_;
    bool summariesAreStale_ = false;
};

}  // namespace burstlens::window
