#include "app/window/gallery/review_history.h"

#include "app/window/qt_text.h"

namespace burstlens::window {

/// It has been made by the time that it is pushed.
class ReviewHistory::ReviewStep : public QUndoCommand {
public:
    ReviewStep(ReviewHistory& history, const QString& text, Changes before, Changes after, std::string first)
        : QUndoCommand(text),
          history_(history),
          before_(std::move(before)),
          after_(std::move(after)),
          first_(std::move(first)) {}

    void undo() override { make(before_); }
    void redo() override {
        if (std::exchange(isPushed_, true)) make(after_);
    }

private:
    void make(const Changes& changes) {
        if (history_.save(changes)) emit history_.revisited(first_);
    }

    ReviewHistory& history_;
    Changes before_;
    Changes after_;
    std::string first_;
    bool isPushed_ = false;
};

class ReviewHistory::LimitStep : public QUndoCommand {
public:
    LimitStep(ReviewHistory& history, std::string measure, qa::Limits after)
        : QUndoCommand(tr("the limit")),
          history_(history),
          measure_(std::move(measure)),
          before_(history.model_.limits()),
          after_(std::move(after)) {}

    int id() const override { return 1; }
    void undo() override { history_.tryLimits(before_); }
    void redo() override { setObsolete(!history_.tryLimits(after_)); }
    bool mergeWith(const QUndoCommand* later) override {
        const auto& step = static_cast<const LimitStep&>(*later);
        if (measure_.empty() || step.measure_ != measure_ || step.isObsolete()) return false;
        after_ = step.after_;
        return true;
    }

private:
    ReviewHistory& history_;
    std::string measure_;
    qa::Limits before_;
    qa::Limits after_;
};

bool ReviewHistory::review(const std::vector<std::string>& ids, const qa::ReviewChange& change) {
    Changes before;
    Changes after;
    for (const std::string& id : ids) after[id] = change;
    for (const qa::QaItem& item : model_.delivery().items) {
        if (!after.contains(item.id)) continue;
        before[item.id] = change.decision ? qa::ReviewChange{.decision = item.review.decision}
                                          : qa::ReviewChange{.note = item.review.note};
    }
    if (before.empty() || !save(after)) return false;
    push(new ReviewStep(*this, change.decision ? tr("the decision") : tr("the note"), before, after, ids[0]));
    return true;
}

void ReviewHistory::limit(const std::string& measure, std::optional<double> value) {
    qa::Limits limits = model_.limits();
    if (value) {
        (qa::measureNamed(measure)->worse > 0 ? limits[measure].most : limits[measure].least) = value;
    } else {
        limits.erase(measure);
    }
    push(new LimitStep(*this, measure, limits));
}

void ReviewHistory::replaceLimits(const qa::Limits& limits) { push(new LimitStep(*this, {}, limits)); }

bool ReviewHistory::save(const Changes& changes) {
    try {
        model_.changeReviews(changes);
    } catch (const std::exception& error) {
        const auto& [id, change] = *changes.begin();
        const QString sentence =
            change.decision ? tr("Your decision on %1 is not saved. %2") : tr("Your note on %1 is not saved. %2");
        emit failed(
            sentence.arg(changes.size() > 1 ? tr("%1 items").arg(changes.size()) : toQt(model_.find(id)->shortName()),
                         toQt(error.what())));
        return false;
    }
    emit failed({});
    emit reviewsSaved();
    return true;
}

bool ReviewHistory::tryLimits(const qa::Limits& limits) {
    try {
        model_.tryLimits(limits);
    } catch (const std::exception& error) {
        emit failed(tr("Another limit cannot be tried until the check is run again. %1").arg(toQt(error.what())));
        return false;
    }
    return true;
}

}  // namespace burstlens::window
