#pragma once

#include <QUndoStack>

#include "app/window/gallery/gallery_model.h"

namespace burstlens::window {

/// Makes the gallery's changes, so that each can be undone.
class ReviewHistory : public QUndoStack {
    Q_OBJECT

public:
    explicit ReviewHistory(GalleryModel& model) : model_(model) {}

    /// Says whether it is saved.
    bool review(const std::vector<std::string>& ids, const qa::ReviewChange& change);
    /// None takes a fixed limit away. Changes of one measure's limit in a row are one step.
    void limit(const std::string& measure, std::optional<double> value);

    void replaceLimits(const qa::Limits& limits);

signals:
    /// Empty after a change that has worked.
    void failed(const QString& message);
    /// Reviews are on disk, of which the summaries know nothing yet.
    void reviewsSaved();
    /// The first item of a review that has been undone or redone.
    void revisited(const std::string& id);

private:
    using Changes = std::map<std::string, qa::ReviewChange>;
    class ReviewStep;
    class LimitStep;

    bool save(const Changes& changes);
    bool tryLimits(const qa::Limits& limits);

    GalleryModel& model_;
};

}  // namespace burstlens::window
