#include "app/window/history.h"

#include <QApplication>
#include <QKeyEvent>

namespace burstlens::window {
namespace {

constexpr int mostSteps = 200;
constexpr int wheelRestMilliseconds = 600;

bool haveSameValues(const session::Variant& one, const session::Variant& other) {
    return one.swapped == other.swapped && one.edits.hasValuesOf(other.edits) &&
           one.selection.choices() == other.selection.choices();
}

}  // namespace

class History::Step : public QUndoCommand {
public:
    Step(History& history, session::Variant before, session::Variant after)
        : history_(history), gesture_(history.gesture_), before_(std::move(before)), after_(std::move(after)) {}

    int id() const override { return gesture_; }
    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const Step*>(later)->after_;
        setObsolete(haveSameValues(before_, after_));
        return true;
    }
    void undo() override { goTo(before_); }
    void redo() override {
        // The stack calls this for a new step too, which the document has already.
        if (std::exchange(isDone_, true)) goTo(after_);
    }

private:
    void goTo(const session::Variant& variant) {
        history_.document_.restore(variant);
        history_.last_ = variant;
        ++history_.gesture_;
    }

    History& history_;
    int gesture_;
    session::Variant before_;
    session::Variant after_;
    bool isDone_ = false;
};

History::History(Document& document, QObject* parent)
    : QUndoStack(parent), document_(document), last_(document.session().variant()) {
    setUndoLimit(mostSteps);
    gestureEnd_.setSingleShot(true);
    connect(&gestureEnd_, &QTimer::timeout, this, [this] { gesture_ += held_ ? 0 : 1; });
    QApplication::instance()->installEventFilter(this);
    connect(&document, &Document::edited, this, &History::record);
    connect(&document, &Document::dataChanged, this, [this](bool otherData) {
        if (otherData)
            clear();
        else
            record();
        last_ = document_.session().variant();
    });
    for (const auto moved : {&Document::inspectionChanged, &Document::demoRetuned})
        connect(&document, moved, this, [this] { last_ = document_.session().variant(); });
}

void History::record() {
    session::Variant now = document_.session().variant();
    if (haveSameValues(now, last_)) return;
    push(new Step(*this, std::exchange(last_, now), now));
    if (!gestureEnd_.isActive()) gestureEnd_.start(0);
}

bool History::eventFilter(QObject*, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool key =
        (type == QEvent::KeyPress || type == QEvent::KeyRelease) && !static_cast<QKeyEvent*>(event)->isAutoRepeat();
    if (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick || (key && type == QEvent::KeyPress)) {
        ++gesture_;
        held_ = true;
    } else if (type == QEvent::MouseButtonRelease || key) {
        held_ = false;
        gestureEnd_.start(0);
    } else if (type == QEvent::Wheel) {
        gestureEnd_.start(wheelRestMilliseconds);
    }
    return false;
}

}  // namespace burstlens::window
