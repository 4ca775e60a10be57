#pragma once

#include <QTimer>
#include <QWidget>

#include "app/qa/check.h"
#include "app/window/gallery/gallery_model.h"
#include "app/window/gallery/review_history.h"
#include "app/window/menus/window_parts.h"

namespace burstlens {
class Card;
class Plot;
}  // namespace burstlens

namespace burstlens::window {

class FilterBar;
class ItemInspector;
class ItemList;
class ItemStage;
struct ReviewActions;

/// The page on which a check's items are reviewed: the filters on top, the list on the left, the inspector on the
/// right, and the item between them.
class Gallery : public QWidget {
    Q_OBJECT

public:
    explicit Gallery(const WindowParts& parts);
    ~Gallery() override;

    void open(const std::string& folder);
    /// Opens the results when it is done.
    void run(const qa::Check& check);
    const qa::Delivery& delivery() const { return model_.delivery(); }
    /// The delivery's name, and when it was checked.
    QString title() const;
    QUndoStack& history() { return history_; }
    /// Tries a preset's limits. Throws FileError for a limit on something that is not measured.
    void usePreset(const session::Preset& preset);
    void savePreset();

signals:
    void opened(const QString& folder);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent*) override;

private:
    ReviewActions makeActions();
    QList<QWidget*> makeBarButtons();
    QWidget* makePlots();
    void connectParts();
    void connectSaving();
    void followList();
    void select(int row);
    void showItem();
    void openItem();
    void decide(const std::string& decision);
    void saveNote();
    void applyLimits();
    void finishSummaries();

    WindowParts parts_;
    GalleryModel model_;
    ReviewHistory history_{model_};
    ItemList* list_;
    ItemStage* stage_;
    ItemInspector* inspector_;
    FilterBar* bar_;
    Plot* plot_ = nullptr;
    Card* plotCard_ = nullptr;
    Banner* unsaved_;  ///< Says that a review could not be written, until the next one is.
    std::string currentId_;
    std::vector<std::string> notedIds_;  ///< The items that a note which is being typed is for.
    int scrolled_ = 0;                   ///< Where the list was before its rows changed.
    QTimer pause_;
    QTimer reviewsPoll_;
    bool summariesAreStale_ = false;
};

}  // namespace burstlens::window
