#pragma once

#include <QWidget>

#include "app/window/gallery/gallery_model.h"
#include "app/window/gallery/limit_panel.h"

class QAction;
class QLineEdit;

namespace burstlens::window {

/// What can be done about the selected items.
struct ReviewActions {
    QAction* accept;
    QAction* reject;
    QAction* undecide;
    QAction* undo;
    QAction* open;
    QAction* applyLimits;
    QAction* saveLimits;
};

/// The gallery's right panel: an item's verdict against its group, the limit, the review and the other measures.
class ItemInspector : public QWidget {
    Q_OBJECT

public:
    ItemInspector(const GalleryModel& model, const ReviewActions& actions);

    /// Null for none. Another item starts at the measure of its first fault.
    void showItem(const qa::QaItem* item, std::size_t selected);
    /// Of the measure in front. None for an item without measures.
    const std::optional<qa::Spread>& spread() const { return spread_; }
    LimitPanel& limit() const { return *limit_; }
    QLineEdit& note() const { return *note_; }

signals:
    void measureChosen();

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QWidget* makeReview(const ReviewActions& actions);
    void showMeasures(const qa::QaItem& item);
    void showAnswer(const qa::QaItem& item);
    void showReview(const qa::QaItem& item, std::size_t selected);

    const GalleryModel& model_;
    ResultCard* card_;
    QLabel* explanation_;
    LimitPanel* limit_;
    QWidget* trial_ = nullptr;
    QWidget* saving_ = nullptr;
    QWidget* review_ = nullptr;
    QLabel* reviewTitle_;
    QLabel* progress_;
    QLineEdit* note_;
    MeasureRows* rows_;
    Fold* measuresFold_;
    FactList* file_;
    Fold* fileFold_;
    std::string id_;
    std::string measure_;
    bool isMeasureChosen_ = false;
    std::optional<qa::Spread> spread_;
};

}  // namespace burstlens::window
